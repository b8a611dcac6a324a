"""Past results: which of a file's matches the club lacks, and adding those."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from itertools import groupby
from typing import NamedTuple, cast
from uuid import UUID

from django.db.models import Count
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.clubs import log
from scoring.clubs.access import Access
from scoring.common.evenings import Period, evening_of
from scoring.common.locks import locked, snapshot
from scoring.imports import batches, uploads, wording
from scoring.imports.batches import Waiting
from scoring.imports.people import People
from scoring.imports.reading import results as files
from scoring.imports.reading.columns import Skipped
from scoring.imports.reading.results import PastMatch, Reading
from scoring.imports.uploads import Upload
from scoring.matches.dating import Clock
from scoring.models import Club, EntryRow, Import, ImportBatch, Match, Role, Seat
from scoring.players import roster

Signature = tuple[date, frozenset[tuple[UUID | None, int]]]
"""An evening, and each player with their total: the order of the seats does not matter."""
Table = tuple[date, frozenset[UUID | None]]
"""An evening, and who played."""


class Compared(NamedTuple):
    match: PastMatch
    is_known: bool
    resembles: list[int] | None = None
    """For a new row, the totals of a match that it may be a correction of, in the row's order."""


class Existing(NamedTuple):
    """A match that the club has, or is about to have."""

    key: object
    source: UUID | None
    """The import that brought it."""


@dataclass(frozen=True)
class Preview:
    reading: Reading
    people: People
    matches: list[Compared]
    skipped: list[Skipped]
    latest: dict[date, datetime]
    """When the club's last match of each evening finished."""
    builds_on: set[UUID]
    """The imports that brought the matches which are known."""
    seen: object
    """See `_state`."""

    @property
    def new(self) -> list[PastMatch]:
        return [each.match for each in self.matches if not each.is_known]


def preview(access: Access, upload: Upload) -> Preview:
    club = access.require(Role.HELPER).club
    reading = files.read(
        club, upload.data, columns=upload.columns, dates=upload.dates, target=upload.target
    )
    return _compare(club, reading, upload)


def add(access: Access, upload: Upload) -> tuple[Preview, Import | None]:
    """No import is made of a file that has nothing new.

    One short transaction stores all that is to be written, and `batches` then writes it.
    """
    found = preview(access, upload)
    while True:
        moments = _moments(access.club, found)
        with locked(access.club) as club:
            made = uploads.sent_before(access, upload, Import.Kind.MATCHES)
            if made or _state(club) == found.seen:
                made = made or _begin(access, upload, found, moments)
                break
        found = _compare(club, found.reading, upload)
    batches.finish(club)
    if made:
        made.refresh_from_db()
    return found, made


def _state(club: Club) -> object:
    """Changes with another import, its reversal, or a change of names: all alter what is new."""
    counts = club.imports.aggregate(Count("pk"), Count("reversed_at"))
    return counts, Club.objects.filter(pk=club.pk).values_list("version").first()


def _compare(club: Club, reading: Reading, upload: Upload) -> Preview:
    evenings = [match.when.evening for match in reading.matches]
    with snapshot():
        seen = _state(club)
        names = (name for match in reading.matches for name in match.names)
        people = People.named(club, names, upload.who)
        held = _Held(Period(club, min(evenings), max(evenings)) if evenings else None)
    rows, skipped = [], list(reading.skipped)
    for match in reading.matches:
        seated = [people.by_name[name] for name in match.names]
        if len({person.key for person in seated}) < len(seated):
            skipped.append(match.place._replace(why=_("Somebody is listed twice.")))
            continue
        ids = [person.id for person in seated]
        rows.append((match, ids, held.take(_signature(match.when.evening, ids, match.totals))))
    # Only now is it known which of the club's matches the file lacks.
    matches = []
    for match, ids, is_known in rows:
        totals = None if is_known else held.take_alike(match.when.evening, ids)
        matches.append(Compared(match, is_known, totals and totals[: len(match.totals)]))
    skipped.sort(key=lambda each: (each.worksheet, each.row))
    return Preview(
        reading=reading,
        people=people,
        matches=matches,
        skipped=skipped,
        latest=held.latest,
        builds_on=held.sources_taken,
        seen=seen,
    )


def _signature(evening: date, players: Iterable[UUID | None], totals: list[int]) -> Signature:
    seats = enumerate(players)
    return evening, frozenset((player, totals[seat % len(totals)]) for seat, player in seats)


class _Held:
    """The matches that a club has in a period, or is about to have. Each answers for one row."""

    def __init__(self, period: Period | None) -> None:
        self.latest: dict[date, datetime] = {}
        self.sources_taken: set[UUID] = set()
        self._matches: dict[Signature, list[Existing]] = defaultdict(list)
        self._by_table: dict[Table, list[tuple[Existing, Signature]]] = defaultdict(list)
        self._taken: set[object] = set()
        if period:
            self._add_written(period)
            self._add_waiting(period.club)

    def take(self, signature: Signature) -> bool:
        alike = self._matches.get(signature, [])
        while alike:
            match = alike.pop()
            if match.key not in self._taken:
                self._taken.add(match.key)
                if match.source:
                    self.sources_taken.add(match.source)
                return True
        return False

    def take_alike(self, evening: date, players: Sequence[UUID | None]) -> list[int] | None:
        """These players' totals in a match of that evening which answers for no row."""
        alike = self._by_table.get((evening, frozenset(players)), [])
        while alike:
            match, (_evening, seats) = alike.pop()
            if match.key not in self._taken:
                totals = dict(seats)
                return [totals[player] for player in players]
        return None

    def _add_written(self, period: Period) -> None:
        """An imported match also answers as it came in, whatever has been done to it since."""
        club = period.club
        matches = club.matches.filter(imported__reversed_at=None)
        finished = matches.filter(period.holds("finished_at"), status=Match.Status.FINISHED)
        players = dict(_players(finished))
        rows = finished.values_list("pk", "imported", "finished_at", "totals")
        for match, source, at, totals in rows:
            self._add(club, Existing(match, source), cast(datetime, at), players[match], totals)
        changed = matches.filter(imported__isnull=False, version__gt=1)
        players = dict(_players(changed))
        first_entries = EntryRow.objects.filter(match__in=changed, position=1)
        sources = dict(changed.values_list("pk", "imported"))
        for entry in first_entries:
            match = entry.match_id
            signature = _signature(evening_of(club, entry.at), players[match], entry.body["totals"])
            self._matches[signature].append(Existing(match, sources[match]))

    def _add_waiting(self, club: Club) -> None:
        for batch in ImportBatch.objects.filter(source__club=club, source__reversed_at=None):
            for match in map(batches.read_stored, batch.matches):
                players = roster.as_merged(match.players)
                waiting = Existing(object(), batch.source_id)
                self._add(club, waiting, match.at, players, match.totals)

    def _add(
        self, club: Club, match: Existing, at: datetime, players: list[UUID], totals: list[int]
    ) -> None:
        evening = evening_of(club, at)
        signature = _signature(evening, players, totals)
        self._matches[signature].append(match)
        self._by_table[evening, frozenset(players)].append((match, signature))
        self.latest[evening] = max(at, self.latest.get(evening, at))


def _players(matches: Iterable[Match]) -> Iterator[tuple[UUID, list[UUID]]]:
    seats = Seat.objects.filter(match__in=matches).order_by("match_id", "number")
    for match, rows in groupby(seats.values_list("match", "player"), key=lambda row: row[0]):
        yield match, [player for _match, player in rows]


def _moments(club: Club, found: Preview) -> list[datetime]:
    """One for each new match, and all different, so that ratings take them in the file's order."""
    clock = Clock(club, found.latest)
    return [clock.next(match.when.evening, match.when.moment) for match in found.new]


def _begin(
    access: Access, upload: Upload, found: Preview, moments: list[datetime]
) -> Import | None:
    if not (new := found.new):
        return None
    ids, added = found.people.add(name for match in new for name in match.names)
    first, last = min(moments), max(moments)
    made = uploads.begin(
        access,
        upload,
        added,
        builds_on=found.builds_on,
        kind=Import.Kind.MATCHES,
        size=len(new),
        first_played_at=first,
        last_played_at=last,
        busy_since=timezone.now(),
    )
    waiting = [
        Waiting(at, [ids[name] for name in match.names], match.totals, match.rules, match.left)
        for at, match in zip(moments, new, strict=True)
    ]
    batches.store(made, waiting)
    record(access, "results.imported", made, ids.values())
    return made


def record(access: Access, action: str, made: Import, players: Iterable[UUID]) -> None:
    log.record(access, action, about=players, count=made.size, dates=wording.dates(made))
