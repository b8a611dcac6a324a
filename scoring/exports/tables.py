"""A club's matches, deals and ledger, each as a heading and rows, read a batch at a time."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from django.db.models import Prefetch
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from scoring.clubs.access import Access
from scoring.common import money
from scoring.common.evenings import Period, local
from scoring.exports.spreadsheets import Cell, Grid
from scoring.ledger import statements, wording
from scoring.matches.wording import result_in_words
from scoring.models import EntryRow, Role
from scoring.models.record import Record, with_players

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
            row.append(result_in_words(match, side))
            if access.sees_money:
                row.append(wording.stake_in_words(match.stake, club))
                row.append(money.major(0 if record.is_void else winnings[player.pk], club))
            yield row


def deals(access: Access, period: Period) -> Grid:
    yield [_("Date"), _("Match"), _("Deal"), _("Player"), _("Points"), _("Total"), _("Note")]
    for record in _records(period):
        title, names, void = _title(record), record.side_names, record.is_void and _("void")
        for number, line in enumerate(record.sheet.lines, 1):
            note = void or ("" if line.counted else _("not counted"))
            for side in zip(names, line.points, line.totals, strict=True):
                yield [*title, number, *side, note]


def ledger(access: Access, period: Period) -> Grid:
    club = access.club
    yield [_("Date"), _("Player"), _("Amount"), _("Currency"), _("What for"), _("Note")]
    found = club.postings.filter(period.holds("at")).select_related("player").order_by("at", "pk")
    postings = found.iterator(BATCH)
    while batch := list(islice(postings, BATCH)):
        for item in statements.explained(batch):
            each = item.posting
            amount = money.major(each.amount, club)
            yield [
                local(club, each.at),
                each.player.name,
                amount,
                club.currency,
                *wording.item(item),
            ]


def _records(period: Period) -> Iterator[Record]:
    found = period.club.matches.filter(period.holds("started_at")).order_by("started_at")
    scores = EntryRow.objects.only("match", "position", "action", "number", "body", "points")
    for match in with_players(found).prefetch_related(Prefetch("entries", scores)).iterator(BATCH):
        yield from Record.of_each([match])


def _title(record: Record) -> list[Cell]:
    # The letter keeps Excel from reading an id such as 12345e67 as a number.
    return [local(record.match.club, record.match.started_at), f"m{record.match.pk.hex[:12]}"]


class Table(NamedTuple):
    title: StrOrPromise
    rows: Callable[[Access, Period], Grid]
    needs: Role = Role.VIEWER


# `tournaments` adds its own.
TABLES = {
    "matches": Table(gettext_lazy("Matches"), matches),
    "deals": Table(gettext_lazy("Deals"), deals),
    "ledger": Table(gettext_lazy("Winnings and payments"), ledger, Role.MEMBER),
}
