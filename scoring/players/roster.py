from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from uuid import UUID

from django.db.models import CASCADE, ForeignObjectRel
from django.utils.translation import gettext as _

from scoring.clubs import log
from scoring.clubs.access import Access
from scoring.common.locks import locked, require_lock
from scoring.common.names import clean_name, name_key
from scoring.common.problems import Problem, conflict
from scoring.common.versions import changed
from scoring.models import Club, FormerId, Player, Role
from scoring.players import avatars, payment_details

MOST_PLAYERS = 10_000


class Guest(NamedTuple):
    """Someone whom a phone seated with no server. The id counts if the club knows it."""

    name: str
    id: UUID | None = None
    colour: int | None = None
    """The one that they had on that phone."""


Who = UUID | str | Guest
"""A player's id, a name as it was typed, or both."""


def add(access: Access, name: str) -> Player:
    with locked(access.club) as club:
        _require_free(club, clean_name(name))
        return add_all(access, [name])[0]


def add_all(access: Access, names: Sequence[str]) -> list[Player]:
    """As `named`, where adding them is the whole change. Any in the archive come back."""
    with locked(access.club) as club:
        players = as_they_would_be(club, names)
        new = [player for player in dict.fromkeys(players) if player._state.adding]
        back = [player for player in dict.fromkeys(players) if player.archived]
        Player.objects.bulk_create(new)
        for player in back:
            player.archived = False
        if Player.objects.bulk_update(back, ["archived"], batch_size=200):
            changed(club)
        if come := new + back:
            about = [player.pk for player in come]
            log.record(access, "players.added", about=about, names=[each.name for each in come])
    return players


def may_be(guest: Guest, player: Player) -> bool:
    """Whether a phone could have meant this player, by their id or by any name that they had."""
    if guest.id and as_merged([guest.id]) == [player.pk]:
        return True
    wanted = name_key(guest.name)
    if wanted == player.name_key or player.aliases.filter(name_key=wanted).exists():
        return True
    entries = log.newest_first(player.club, str(player.pk))
    changes = entries.filter(action__in=["player.renamed", "player.merged"])
    return any(name_key(entry.data["old"]) == wanted for entry in changes)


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
    if new:
        colours = avatars.least_used(club.players.values_list("colour", flat=True))
        for player in dict.fromkeys(players):
            if player in new:
                player.colour = next(colours)
    return players


def unsaved(players: Iterable[Player]) -> set[Player]:
    return {player for player in players if player._state.adding}


def named(club: Club, names: Sequence[str]) -> list[Player]:
    """The players with these names, in order. Those whom the club does not know are added."""
    return _added(club, list(map(Guest, names)))


def _added(club: Club, guests: Sequence[Guest]) -> list[Player]:
    with locked(club):
        players = as_they_would_be(club, [guest.name for guest in guests])
        new = unsaved(players)
        wishes = {
            player: guest.colour
            for player, guest in zip(players, guests, strict=True)
            if player in new
        }
        if any(colour is not None for colour in wishes.values()):
            taken = club.players.values_list("colour", flat=True)
            colours = avatars.as_wished(list(wishes.values()), taken)
            for player, colour in zip(wishes, colours, strict=True):
                player.colour = colour
        Player.objects.bulk_create(new)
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
    new = iter(_added(club, [guest for guest in guests if guest.id not in known]))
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
            access.require(Role.HELPER)
        if pay_to is not None:
            payment_details.enter(access, player, pay_to)
        if name is not None:
            _rename(access, player, name)
        if archived is not None and archived != player.archived:
            player.archived = archived
            action = "player.archived" if archived else "player.unarchived"
            log.record(access, action, about=[player.pk], name=player.name)
        player.save()
        changed(club)
    return player


def _rename(access: Access, player: Player, typed: str) -> None:
    old, name = player.name, clean_name(typed)
    if name != old:
        _require_free(access.club, name, but=player)
        player.name, player.name_key = name, name_key(name)
        log.record(access, "player.renamed", about=[player.pk], old=old, name=name)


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


def delete(access: Access, player: Player) -> None:
    with locked(player.club) as club:
        if has_history(player):
            detail = _(
                "“%(name)s” has matches, tournaments or money. Archive or merge them instead."
            )
            raise conflict("player_has_history", detail % {"name": player})
        if club.players.filter(pk=player.pk).delete()[0]:
            log.record(access, "player.deleted", name=player.name)
        changed(club)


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
