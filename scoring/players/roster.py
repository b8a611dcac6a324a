from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from uuid import UUID

from django.db.models import CASCADE, ForeignObjectRel
from django.utils.translation import gettext as _

from scoring.clubs.access import Access
from scoring.common import problems
from scoring.common.locks import locked, require_lock
from scoring.common.names import clean_name, clean_note, name_key
from scoring.common.problems import Problem, conflict
from scoring.common.versions import changed
from scoring.models import Club, FormerId, Player, Role

MOST_PLAYERS = 10_000


class Guest(NamedTuple):
    """Someone whom a phone seated with no server. The id counts if the club knows it."""

    name: str
    id: UUID | None = None


Who = UUID | str | Guest
"""A player's id, a name as it was typed, or both."""


def add(club: Club, name: str) -> Player:
    with locked(club):
        _require_free(club, clean_name(name))
        return named(club, [name])[0]


def as_they_would_be(club: Club, names: Sequence[str]) -> list[Player]:
    """The players with these names, in order. Those whom the club does not know are not saved."""
    wanted = [(name_key(name), name) for name in map(clean_name, names)]
    found = {each.name_key: each for each in club.players.filter(name_key__in=dict(wanted))}
    players = [
        found.setdefault(key, Player(club=club, name=name, name_key=key)) for key, name in wanted
    ]
    if (new := unsaved(players)) and club.players.count() + len(new) > MOST_PLAYERS:
        detail = _("A club can have %(most)s players at most.") % {"most": MOST_PLAYERS}
        raise conflict("too_many_players", detail)
    return players


def unsaved(players: Iterable[Player]) -> set[Player]:
    return {player for player in players if player._state.adding}


def named(club: Club, names: Sequence[str]) -> list[Player]:
    """The players with these names, in order. Those whom the club does not know are added."""
    with locked(club):
        players = as_they_would_be(club, names)
        Player.objects.bulk_create(unsaved(players))
    return players


def arrived(club: Club, people: Sequence[Who]) -> list[UUID]:
    """Their ids. Whoever is named has come to play, and so is added, or back from the archive."""
    require_lock(club.pk)
    guests = [
        Guest(each) if isinstance(each, str) else each
        for each in people
        if not isinstance(each, UUID)
    ]
    known = by_any_id(club, [guest.id for guest in guests if guest.id])
    new = iter(named(club, [guest.name for guest in guests if guest.id not in known]))
    come = [known[guest.id] if guest.id in known else next(new).pk for guest in guests]
    club.players.filter(pk__in=come, archived=True).update(archived=False)
    return [each if isinstance(each, UUID) else come.pop(0) for each in people]


def by_any_id(club: Club, ids: Sequence[UUID]) -> dict[UUID | None, UUID]:
    """Those of the ids that are the club's, each with the id that its player has now."""
    here = set(club.players.filter(pk__in=(now := as_merged(ids))).values_list("pk", flat=True))
    return {old: new for old, new in zip(ids, now, strict=True) if new in here}


def change(
    access: Access,
    player: Player,
    name: str | None = None,
    archived: bool | None = None,
    pay_to: str | None = None,
) -> Player:
    with locked(player.club) as club:
        (player,) = fetch(club, [player.pk], "player")
        if (name, archived) != (None, None):
            access.require(Role.ORGANISER)
        if pay_to is not None:
            player.pay_to = _pay_to(access, player, pay_to)
        if name is not None:
            player.name = clean_name(name)
            _require_free(club, player.name, but=player)
            player.name_key = name_key(player.name)
        if archived is not None:
            player.archived = archived
        player.save()
        changed(club)
    return player


def has_history(player: Player) -> bool:
    """In whatever refers to a player, the tournaments' rows included."""
    others = (
        each
        for each in Player._meta.get_fields(include_hidden=True)
        if isinstance(each, ForeignObjectRel)
    )
    return any(
        each.field.model._default_manager.filter(**{each.field.name: player}).exists()
        for each in others
        if each.on_delete is not CASCADE
    )


def delete(player: Player) -> None:
    with locked(player.club) as club:
        if has_history(player):
            detail = _(
                "“%(name)s” has matches, tournaments or money. Archive or merge them instead."
            )
            raise conflict("player_has_history", detail % {"name": player})
        club.players.filter(pk=player.pk).delete()
        changed(club)


def _pay_to(access: Access, player: Player, typed: str) -> str:
    """Anyone with the players' link could otherwise turn another's money towards themselves."""
    pay_to = clean_note(typed, "pay_to")
    if player.pay_to not in {"", pay_to} and not access.is_organiser:
        raise problems.forbidden(
            _("Only the organiser can change payment details once they are given.")
        )
    return pay_to


def as_merged(ids: Sequence[UUID]) -> list[UUID]:
    """For a request that was made before a merge, and waited on a phone."""
    moved = dict(FormerId.objects.filter(pk__in=ids).values_list("pk", "player"))
    return [moved.get(each, each) for each in ids]


def fetch(club: Club, ids: Sequence[UUID], field: str) -> list[Player]:
    found = club.players.in_bulk(ids)
    if found.keys() != set(ids):
        raise Problem("unknown_player", _("There is no such player in this club."), field=field)
    return [found[player_id] for player_id in ids]


def to_seat(club: Club, ids: Sequence[UUID], field: str = "players") -> list[Player]:
    """As `fetch`, for sitting down to play: each only once, and nobody from the archive."""
    players = fetch(club, ids, field)
    for player, times in Counter(players).items():
        if times > 1:
            detail = _("“%(name)s” is listed twice. For namesakes, add a surname or an initial.")
            raise Problem("player_twice", detail % {"name": player}, field=field)
        if player.archived:
            detail = _("“%(name)s” is in the archive. Bring them back first.")
            raise Problem("player_archived", detail % {"name": player}, field=field)
    return players


def _require_free(club: Club, name: str, but: Player | None = None) -> None:
    holder = club.players.filter(name_key=name_key(name)).first()
    if holder and holder != but:
        detail = _("The club already has “%(name)s”. For a namesake, add a surname or an initial.")
        raise conflict("name_taken", detail % {"name": holder}, field="name")
