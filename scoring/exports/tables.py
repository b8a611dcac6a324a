"""A club's matches, deals and ledger, each as a heading and rows, read a batch at a time."""

from collections.abc import Callable, Iterator
from datetime import datetime
from itertools import islice
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from engine.entries import Concession, Stop
from engine.sheet import Line
from scoring.clubs.access import Access
from scoring.common import money
from scoring.common.evenings import Period, evening_of, local
from scoring.exports.spreadsheets import Cell, Grid
from scoring.ledger import statements, wording
from scoring.matches.wording import result_in_words
from scoring.models import Match, Posting, Role
from scoring.models.matches import DATED_AT
from scoring.models.record import Record, with_records
from scoring.results.table import Results

BATCH = 500


def matches(access: Access, period: Period) -> Grid:
    club = access.club
    with_money = [_("Stake"), _("Won or lost")] if access.sees_money else []
    yield [_("Date"), _("Match"), _("Player"), _("Total"), _("Play to"), _("Result"), *with_money]
    for record in _records(period):
        match, winnings = record.match, record.winnings
        for seat, player in enumerate(record.players):
            side = record.sheet.side_of(seat)
            row = [*_title(record), player.name, match.totals[side], match.house_rules.target]
            row.append(result_in_words(record, side))
            if access.sees_money:
                row.append(wording.stake_in_words(match.stake, club))
                row.append(money.major(0 if record.is_void else winnings[player.pk], club))
            yield row


def deals(access: Access, period: Period) -> Grid:
    yield [_("Date"), _("Match"), _("Deal"), _("Player"), _("Points"), _("Total"), _("Note")]
    for record in _records(period):
        title, names, void = _title(record), record.side_names, record.is_void and _("void")
        for number, line in enumerate(record.sheet.lines, 1):
            for side, figures in enumerate(zip(names, line.points, line.totals, strict=True)):
                yield [*title, number, *figures, void or _note(line, side)]


def _note(line: Line, side: int) -> str:
    if not line.counted:
        return _("not counted")
    if isinstance(line.entry, Stop):
        return _("stopped")
    return _("concedes") if line.entry == Concession(side) else ""


def ledger(access: Access, period: Period) -> Grid:
    club = access.club
    yield [_("Date"), _("Player"), _("Amount"), _("Currency"), _("What for"), _("Note")]
    found = club.postings.filter(period.holds("at")).select_related("player").order_by("at", "pk")
    postings = found.iterator(BATCH)
    while batch := list(islice(postings, BATCH)):
        for item in statements.explained(batch):
            each = item.posting
            amount = money.major(each.amount, club)
            played = item.record if each.kind == Posting.Kind.MATCH else None
            yield [
                _when(played.match, item.at) if played else local(club, item.at),
                each.player.name,
                amount,
                club.currency,
                *wording.item(item),
            ]


def results(access: Access, period: Period) -> Grid:
    with_money = [_("Won at the table, without buy-ins and prizes")] if access.sees_money else []
    yield [_("Place"), _("Player"), _("Matches"), _("Wins"), *with_money]
    for row in Results.of(access, period).rows:
        won = [] if row.won is None else [money.major(row.won, access.club)]
        yield [row.place, row.player.name, row.matches, row.wins, *won]


def _records(period: Period) -> Iterator[Record]:
    """By when they finished, as results and ratings count them."""
    dated = period.club.matches.alias(at=DATED_AT)
    found = dated.filter(period.holds("at")).order_by("at", "pk")
    for match in with_records(found).iterator(BATCH):
        yield from Record.of_each([match])


def _title(record: Record) -> list[Cell]:
    # The letter keeps Excel from reading an id such as 12345e67 as a number.
    return [_when(record.match, record.match.dated_at), f"m{record.match.pk.hex[:12]}"]


def _when(match: Match, moment: datetime) -> Cell:
    """A match that came with only a date is given no time."""
    if match.has_time:
        return local(match.club, moment)
    return evening_of(match.club, moment)


class Table(NamedTuple):
    title: StrOrPromise
    rows: Callable[[Access, Period], Grid]
    needs: Role = Role.VIEWER


# `tournaments` adds its own.
TABLES = {
    "matches": Table(gettext_lazy("Matches"), matches),
    "deals": Table(gettext_lazy("Deals"), deals),
    "results": Table(gettext_lazy("Results"), results),
    "ledger": Table(gettext_lazy("Winnings and payments"), ledger, Role.MEMBER),
}
