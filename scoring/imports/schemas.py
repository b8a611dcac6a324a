from typing import Literal, TypedDict, cast
from uuid import UUID

from scoring.common import money
from scoring.common.evenings import evening_of, iso
from scoring.imports import balances, batches, results
from scoring.imports.people import People
from scoring.imports.reading.columns import Column, Skipped
from scoring.models import Club, Import

KindName = Literal["matches", "balances"]


class SkippedRowJson(TypedDict):
    text: str
    why: str
    worksheet: str
    row: int


class ColumnJson(TypedDict):
    heading: str
    examples: list[str]
    meaning: str


class WhoJson(TypedDict):
    """A name in the file, and whom it is taken for. A new player has no `player`."""

    name: str
    called: str
    player: UUID | None
    similar: str | None


class ReadJson(TypedDict):
    id: UUID | None
    columns: list[ColumnJson]
    who: list[WhoJson]
    skipped: list[SkippedRowJson]


class PastMatchJson(TypedDict):
    """It `resembles` the totals of these players' match that evening, if the file lacks that."""

    date: str
    players: list[str]
    totals: list[int]
    known: bool
    resembles: list[int] | None


class PastResultsJson(ReadJson):
    """There is no `id` in a preview, or if nothing was new."""

    matches: list[PastMatchJson]
    dates: Literal["dmy", "mdy"] | None


class OpeningBalanceJson(TypedDict):
    name: str
    amount: str
    before: str
    known: bool


class OpeningBalancesJson(ReadJson):
    """There is no `id` in a preview, or if nothing was new."""

    balances: list[OpeningBalanceJson]


class PastImportJson(TypedDict):
    """While it is `busy`, `done` of its `size` matches have been written, or removed."""

    id: UUID
    kind: KindName
    size: int
    done: int
    busy: bool
    since: str | None
    until: str | None
    made_at: str
    reversed_at: str | None


def import_json(source: Import, club: Club) -> PastImportJson:
    first, last = source.first_played_at, source.last_played_at
    return PastImportJson(
        id=source.pk,
        kind=cast(KindName, source.kind),
        size=source.size,
        done=batches.progress(source),
        busy=source.busy_since is not None,
        since=evening_of(club, first).isoformat() if first else None,
        until=evening_of(club, last).isoformat() if last else None,
        made_at=source.made_at.isoformat(),
        reversed_at=iso(source.reversed_at),
    )


def results_json(found: results.Preview, made: Import | None) -> PastResultsJson:
    matches = [
        PastMatchJson(
            date=match.when.evening.isoformat(),
            players=[found.people.by_name[name].name for name in match.names],
            totals=match.totals,
            known=is_known,
            resembles=resembles,
        )
        for match, is_known, resembles in found.matches
    ]
    shared = _read_json(made, found.reading.columns, found.people, found.skipped)
    return {**shared, "matches": matches, "dates": found.reading.order}


def balances_json(found: balances.Preview, made: Import | None, club: Club) -> OpeningBalancesJson:
    rows = [
        OpeningBalanceJson(
            name=each.person.name,
            amount=money.plain(each.amount, club),
            before=money.plain(each.before, club),
            known=not each.change,
        )
        for each in found.balances
    ]
    shared = _read_json(made, found.reading.columns, found.people, found.reading.skipped)
    return {**shared, "balances": rows}


def _read_json(
    made: Import | None, columns: list[Column], people: People, skipped: list[Skipped]
) -> ReadJson:
    return ReadJson(
        id=made.pk if made else None,
        columns=[cast(ColumnJson, each._asdict()) for each in columns],
        who=[
            WhoJson(
                name=name,
                called=person.name,
                player=person.id,
                similar=people.similar.get(person.name),
            )
            for name, person in people.by_name.items()
        ],
        skipped=[cast(SkippedRowJson, each._asdict()) for each in skipped],
    )
