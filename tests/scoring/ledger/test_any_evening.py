"""Random evenings, held against the rules as a notebook would keep them."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from random import Random

import pytest
import time_machine

from konchinka_site.rebuilding import rebuild
from scoring.players import roster
from tests.clients import ok
from tests.factories import NAMES, start_match

SURE = "?confirm=maybe_twice,overpaid"


@dataclass
class Sheet:
    match: object
    names: list
    night: int
    totals: list = field(default_factory=list)
    is_void: bool = False
    was_sent: bool = False

    @property
    def payouts(self):
        winner = self.names[self.totals.index(15)]
        losers = [each for each in zip(self.names, self.totals, strict=True) if each[1] < 15]
        return {} if self.is_void else {(name, winner): 10 * (15 - own) for name, own in losers}


@dataclass
class Note:
    """A payment or charge."""

    answer: object
    kind: str
    moves: Counter
    night: int
    sheet: Sheet | None = None
    pair: tuple = ()
    is_undone: bool = False


def moves_of(amounts, sign):
    moves = Counter()
    for (payer, payee), amount in amounts.items():
        moves.update({payer: sign * amount, payee: -sign * amount})
    return moves


class Notebook:
    def __init__(self, books, random, clock):
        self.books, self.random, self.clock = books, random, clock
        self.sheets, self.notes, self.night = [], [], 0

    def play(self):
        names = self.random.sample(NAMES, self.random.choice([2, 2, 3]))
        self.sheets.append(Sheet(start_match(self.books.club, names), names, self.night))
        self.write(self.sheets[-1])

    def write(self, sheet):
        totals = [15, *self.random.choices([5, 9, 10], k=len(sheet.names) - 1)]
        sheet.totals = self.random.sample(totals, len(totals))
        ok(self.books.api.paper(sheet.match, sheet.totals))

    def correct(self):
        if not (sheet := self.random.choice(self.sheets)).is_void:
            self.write(sheet)

    def void(self):
        sheet = self.random.choice(self.sheets)
        send = self.books.api.delete if sheet.is_void else self.books.api.put
        ok(send(f"matches/{sheet.match.pk}/void"))
        sheet.is_void = not sheet.is_void

    def cash(self):
        for sheet in self.sheets[::-1]:
            for pair, amount in self.offers(sheet).items():
                return self.pay(pair, amount, sheet)
        return None

    def pay(self, pair, amount, sheet=None):
        answer = self.books.pay(*pair, amount, SURE, match=sheet and str(sheet.match.pk))
        ok(answer, 201)
        moves = moves_of({pair: int(amount)}, 1)
        self.notes.append(Note(answer, "payments", moves, self.night, sheet, pair))

    def pay_by_the_plan(self):
        for payer, payee, amount, _is_announced in self.books.lines()[:1]:
            self.pay((payer, payee), amount)

    def pay_anyone(self):
        self.pay(tuple(self.random.sample(NAMES, 2)), self.random.choice([10, 50, 60]))

    def charge(self):
        payee, *among = self.random.sample(NAMES, 3)
        answer = self.books.charge(payee, "100", among, SURE)
        moves = moves_of({(name, payee): 50 for name in among}, -1)
        self.notes.append(Note(answer, "charges", moves, self.night))

    def undo(self):
        for note in [each for each in self.notes if not each.is_undone][-1:]:
            self.books.undo(note.answer, note.kind)
            note.is_undone = True
            back = Counter({name: -amount for name, amount in note.moves.items()})
            self.notes.append(Note(None, note.kind, back, self.night, is_undone=True))

    def announce(self):
        self.books.announce()
        for sheet in self.sheets:
            sheet.was_sent = True

    def sleep(self):
        self.night += 1
        self.clock.shift(timedelta(days=1))

    def total(self, only_tonight=False):
        total = Counter()
        for sheet in self.sheets:
            if sheet.night == self.night or not only_tonight:
                total.update(moves_of(sheet.payouts, -1))
        for note in self.notes:
            if (note.night, note.kind) == (self.night, "payments") or not only_tonight:
                total.update(note.moves)
        return total

    def offers(self, sheet):
        left = Counter(sheet.payouts)
        for note in self.notes:
            if note.sheet is sheet and not note.is_undone:
                left[note.pair] -= note.moves[note.pair[0]]
        if sheet.was_sent or any(amount < 0 for amount in left.values()):
            return {}
        stories = [self.total()]
        if sheet.night == self.night:
            stories.append(self.total(only_tonight=True))
        still_open = moves_of(left, -1)
        return {
            pair: amount
            for pair, amount in left.items()
            if amount and all(any(s[name] == still_open[name] for s in stories) for name in pair)
        }


MOVES = [
    *3 * [Notebook.play, Notebook.cash],
    *2 * [Notebook.pay_by_the_plan, Notebook.undo, Notebook.correct],
    *[Notebook.void, Notebook.pay_anyone, Notebook.charge, Notebook.announce, Notebook.sleep],
]


@pytest.mark.parametrize(
    "seed", [*range(3), *(pytest.param(each, marks=pytest.mark.soak) for each in range(3, 40))]
)
def test_sheets_offer_what_the_rule_says_and_paying_the_plan_leaves_everyone_at_zero(books, seed):
    roster.named(books.club, NAMES)
    with time_machine.travel(datetime(2026, 3, 6, 16, tzinfo=UTC)) as clock:
        notebook = Notebook(books, Random(seed), clock)
        notebook.play()
        offsetting = set()
        for _ in range(22):
            move = notebook.random.choice(MOVES)
            move(notebook)
            for sheet in notebook.sheets:
                assert books.offers(sheet.match) == notebook.offers(sheet)
            balances = notebook.total()
            assert books.balances() == {name: owed for name, owed in balances.items() if owed}
            needless = {
                (payer, payee)
                for payer, payee, _amount, is_announced in books.lines()
                if is_announced and balances[payer] >= 0 >= balances[payee]
            }
            if move is Notebook.announce:  # a second message may offset lines kept from the first
                offsetting = needless
            assert needless <= offsetting
        lines = books.lines()
        assert (rebuild(books.club), books.lines()) == ([], lines)
        for _ in range(2 * len(lines)):
            notebook.pay_by_the_plan()
        assert (books.lines(), books.balances()) == ([], {})
