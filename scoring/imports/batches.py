"""Writes and removes an import's matches, in transactions so short that no deal notices.

Each step records its own progress, so it is safe to run late, twice, or beside another. What a
killed request leaves undone, `finish_abandoned` completes.
"""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from time import monotonic
from typing import Any, NamedTuple
from uuid import UUID, uuid4

from django.db.models import F
from django.utils import timezone

from engine.rules import HouseRules
from engine.score import Score
from engine.sheet import Sheet
from scoring.common.locks import locked
from scoring.common.versions import changed
from scoring.imports.inserting import insert
from scoring.matches import hosts, sheets
from scoring.models import PAPER, Club, Import, ImportBatch, Match, Seat, columns
from scoring.models.log import Authored
from scoring.players import roster
from scoring.results import sums

MATCHES_A_STEP, PLAYERS_A_STEP = 100, 20
ABANDONED_AFTER = timedelta(seconds=30)
CATCHING_UP_SECONDS = 2


class Waiting(NamedTuple):
    at: datetime
    players: list[UUID]
    totals: list[int]
    rules: HouseRules
    left: list[int]


def as_stored(match: Waiting) -> dict[str, Any]:
    return {
        "at": match.at.isoformat(),
        "players": list(map(str, match.players)),
        "totals": match.totals,
        "target": match.rules.target,
        "partners": match.rules.partners,
        "left": match.left,
    }


def read_stored(stored: dict[str, Any]) -> Waiting:
    return Waiting(
        at=datetime.fromisoformat(stored["at"]),
        players=list(map(UUID, stored["players"])),
        totals=stored["totals"],
        rules=HouseRules(target=stored["target"], partners=stored["partners"]),
        left=stored["left"],
    )


def store(source: Import, matches: Sequence[Waiting]) -> None:
    """In the order played, so that a batch touches the results of few months."""
    stored = [as_stored(match) for match in sorted(matches, key=lambda match: match.at)]
    ImportBatch.objects.bulk_create(
        ImportBatch(source=source, matches=stored[start : start + MATCHES_A_STEP])
        for start in range(0, len(stored), MATCHES_A_STEP)
    )


def progress(source: Import) -> int:
    """How many of its matches have been written, or after a reversal removed."""
    if not source.busy_since:
        return source.size
    present = source.matches.count()
    return source.size - present if source.reversed_at else present


def finish(club: Club) -> None:
    for source_id in club.imports.exclude(busy_since=None).values_list("pk", flat=True):
        while step(source_id):
            pass


def finish_abandoned() -> None:
    """For the worker. It gives way after a while, and goes on at its next round."""
    now, until = timezone.now(), monotonic() + CATCHING_UP_SECONDS
    busy = Import.objects.filter(busy_since__isnull=False)
    abandoned = busy.exclude(busy_since__range=(now - ABANDONED_AFTER, now))
    for source_id in abandoned.values_list("pk", flat=True):
        while monotonic() < until and step(source_id):
            pass


def step(source_id: UUID) -> bool:
    """Says whether there may be more to do."""
    busy = Import.objects.filter(pk=source_id).exclude(busy_since=None)
    if not (source := busy.select_related("club").first()):
        return False
    if source.reversed_at:
        _remove_some(source)
    elif batch := source.batches.order_by("pk").first():
        _write(source, batch)
    else:
        with locked(source.club) as club:
            if busy.filter(reversed_at=None).update(busy_since=None):
                hosts.host.results_changed(club, source.first_played_at)
    return True


def _write(source: Import, batch: ImportBatch) -> None:
    waiting = list(map(read_stored, batch.matches))
    with locked(source.club) as club:
        if not ImportBatch.objects.filter(pk=batch.pk).delete()[0]:
            return  # another has written it, or the import was reversed
        ids = roster.by_any_id(club, list({player for each in waiting for player in each.players}))
        sound = {}
        for each in waiting:
            players = [ids[player] for player in each.players if player in ids]
            if len(set(players)) == len(each.players):
                sound[uuid4()] = each._replace(players=players)
            else:  # its players have been merged or deleted meanwhile
                Import.objects.filter(pk=source.pk).update(size=F("size") - 1)
        _insert(source, sound)
        sums.recount(club, [each.at for each in waiting])


def _insert(source: Import, by_id: Mapping[UUID, Waiting]) -> None:
    """As `sheets.store` would leave matches that were given their totals from paper."""
    matches, seats, entries = [], [], []
    for match_id, past in by_id.items():
        score = Score(past.rules, tuple(past.totals), frozenset(past.left))
        matches.append(
            {
                "id": match_id,
                "rules": columns.of_rules(past.rules),
                "started_at": past.at,
                "finished_at": past.at,
                "decided_at": past.at,
                "totals": past.totals,
                "winner": Sheet.ended_at(score, stopped=False).winner,
            }
        )
        for number, player in enumerate(past.players):
            seats.append({"match_id": match_id, "player_id": player, "number": number})
        body = sheets.paper(past.totals, left=past.left)
        entries.append(
            {"match_id": match_id, "entry_id": uuid4(), "body": body, "played_at": past.at}
        )
    author = {field.attname: getattr(source, field.attname) for field in Authored._meta.fields}
    insert(Match(club_id=source.club_id, imported=source, status=Match.Status.FINISHED), matches)
    insert(Seat(), seats)
    insert(sheets.line(PAPER, {}, position=1, made_at=source.made_at, **author), entries)


def _remove_some(source: Import) -> None:
    """First the matches, and then the players who came with them and have done nothing else."""
    some = list(source.matches.values_list("pk", flat=True)[:MATCHES_A_STEP])
    with locked(source.club) as club:
        source.refresh_from_db()
        if some:
            matches = Match.objects.filter(pk__in=some)
            dates = list(matches.values_list("finished_at", flat=True))
            # One may have been given an earlier date since.
            source.first_played_at = min(filter(None, [*dates, source.first_played_at]))
            matches.delete()
            sums.recount(club, dates)
        else:
            _remove_players(club, source.added_players[:PLAYERS_A_STEP])
            del source.added_players[:PLAYERS_A_STEP]
            hosts.host.results_changed(club, source.first_played_at)
            if not source.added_players:
                source.busy_since = None
        source.save(update_fields=["first_played_at", "added_players", "busy_since"])


def _remove_players(club: Club, ids: list[str]) -> None:
    for player in club.players.filter(pk__in=ids, pay_to="", former_ids=None):
        if not roster.has_history(player):
            player.delete()
    changed(club)
