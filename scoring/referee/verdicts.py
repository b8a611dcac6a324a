"""Settles an argument at the table: what a card may take, or why it takes nothing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from engine.capture import Way, has_value, sweeps, to_replace, ways_to_take
from engine.cards import BY_NAME, JACK, Card
from engine.deal import HAND
from engine.rules import HouseRules
from scoring.common.problems import Problem

AS_TYPED = str.maketrans("♣♦♥♠ТВДК", "CDHSAJQK", "\ufe0e\ufe0f")


@dataclass(frozen=True)
class Verdict:
    detail: str
    ways: Sequence[Way] = ()
    replace: Sequence[Card] = ()


def read_cards(typed: str, field: str) -> list[Card]:
    """
    >>> [str(card) for card in read_cards("10♦, 2c В♠", "table")]
    ['10D', '2C', 'JS']
    """
    names = re.findall(r"[^\s,;]+", typed.upper().translate(AS_TYPED))
    if not set(names) <= BY_NAME.keys() or len(set(names)) < len(names):
        detail = _("Name each card once, by rank and suit: AS, 10D, QH, 2C.")
        raise Problem("bad_card", detail, field=field)
    return [BY_NAME[name] for name in names]


def judge(table: Sequence[Card], played: Sequence[Card], rules: HouseRules) -> Verdict:
    """With no card played, the table is taken for the opening four."""
    if len(played) > 1 or set(played) & set(table):
        detail = _("A turn is one card, and not one that is already on the table.")
        raise Problem("bad_card", detail, field="card")
    if not played:
        return _opening(table, rules)
    if ways := ways_to_take(played[0], table, rules):
        whole = sweeps(played[0], rules)
        return Verdict(
            _("The jack takes the whole table.") if whole else _("It takes one of these:"), ways
        )
    return Verdict(_why_not(played[0], table, rules))


def _opening(table: Sequence[Card], rules: HouseRules) -> Verdict:
    if len(table) != HAND:
        return Verdict(
            _("Tap the card played. Or tap just four on the table, to check an opening.")
        )
    if offending := to_replace(table, rules):
        detail = _("As an opening four, these go back into the deck. Of equals, one stays.")
        return Verdict(detail, replace=offending)
    return Verdict(_("As an opening four these may stay. To check a turn, tap the card played."))


def _why_not(card: Card, table: Sequence[Card], rules: HouseRules) -> str:
    if not table:
        return _("It takes nothing: the table is empty.")
    if card.rank == JACK and not has_value(card, rules):
        return _("It takes nothing: here a jack takes only a jack.")
    if not has_value(card, rules):
        return _("It takes nothing: a queen or a king takes only its own rank.")
    return _("It takes nothing: no card has its rank, and no set adds up to %s.") % card.rank
