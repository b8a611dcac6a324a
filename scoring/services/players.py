from collections import Counter
from collections.abc import Sequence
from uuid import UUID

from django.utils.translation import gettext as _

from scoring.models import Club, FormerId, Player
from scoring.names import clean_name, name_key
from scoring.problems import Problem, conflict
from scoring.roster import cells
from scoring.roster.names import names_in
from scoring.services.locks import locked

MOST_PLAYERS = 10_000


def add(club: Club, name: str) -> Player:
    with locked(club):
        _require_free(club, clean_name(name))
        return named(club, [name])[0]


def named(club: Club, names: Sequence[str]) -> list[Player]:
    """The players with these names, in order. Those whom the club does not know are added."""
    cleaned = [clean_name(name) for name in names]
    with locked(club):
        known = {player.name_key: player for player in club.players.all()}
        new = []
        for name in cleaned:
            if (key := name_key(name)) not in known:
                known[key] = Player(club=club, name=name, name_key=key)
                new.append(known[key])
        if len(known) > MOST_PLAYERS:
            detail = _("A club can have %(most)s players at most.") % {"most": MOST_PLAYERS}
            raise conflict("too_many_players", detail)
        Player.objects.bulk_create(new)
    return [known[name_key(name)] for name in cleaned]


def arrived(club: Club, names: Sequence[str]) -> list[Player]:
    """As `named`, for people who have come to play: whoever was archived is back."""
    players = named(club, names)
    club.players.filter(pk__in=[each.pk for each in players if each.archived]).update(
        archived=False
    )
    return players


def name_keys(club: Club) -> set[str]:
    return set(club.players.values_list("name_key", flat=True))


def listed(club: Club, text: str, field: str) -> list[str]:
    """The names in a list that was typed or pasted into a form's field."""
    known = name_keys(club)
    try:
        return names_in(cells.from_text(text, known), known=known)
    except Problem as problem:
        problem.field = field
        raise


def change(player: Player, name: str | None = None, archived: bool | None = None) -> Player:
    with locked(player.club) as club:
        (player,) = fetch(club, [player.pk], "player")
        if name is not None:
            player.name = clean_name(name)
            _require_free(club, player.name, but=player)
            player.name_key = name_key(player.name)
        if archived is not None:
            player.archived = archived
        player.save()
        club.version += 1
        club.save()
    return player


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
