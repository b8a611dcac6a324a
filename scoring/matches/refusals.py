"""The engine's refusals, in the table's own terms.

A name only ever stands before a colon, so that Russian needs neither its gender nor its case.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from engine.errors import Refused
from scoring.common.problems import Problem

SENTENCES = {
    "bad_target": _("The target must be between %(least)s and %(most)s."),
    "player_count": _("A match takes 2 to 4 players."),
    "partners_need_four": _("Playing as partners takes four players."),
    "no_such_side": _("There is no such side: this sheet has %(sides)s, numbered from 0."),
    "side_count": _("Give one number for each side: this sheet has %(sides)s."),
    "side_has_left": _("%(name)s: out of the match, and cannot score any more."),
    "leaders_unclear": _("Say who has the most clubs and the most cards, each side once."),
    "impossible_tie": _("That tie is impossible: %(total)s does not divide evenly by %(sides)s."),
    "negative_count": _("A pile cannot hold fewer than no cards."),
    "clubs_total": _("The clubs add up to %(total)s, but the deck has 13."),
    "more_clubs_than_cards": _("%(name)s: more clubs (%(clubs)s) than cards (%(cards)s)."),
    "pile_of_one": _("%(name)s: a pile of one card is impossible, as a capture is two at least."),
    "two_without_clubs": _("%(name)s: a pile with the 2♣ has at least one club in it."),
    "ten_among_clubs": _("%(name)s: a pile with the 10♦ needs a card that is not a club."),
    "impossible_points": _("No deal can end with these points. Check who took what."),
    "claim_not_allowed": _("This match is played without an early finish."),
    "claim_without_card": _("%(name)s: finishing early takes the 10♦, 2♣, 7♣ or seven clubs."),
    "claim_short": _("%(name)s: that makes %(total)s, and finishing early takes %(target)s."),
    "claim_not_leading": _("%(name)s: that makes %(total)s, and only a sole leader may finish."),
    "stop_level": _("The leaders are level, so one more deal must be played."),
    "impossible_result": _(
        "A match cannot end like that. It needs one leader, with %(least)s to %(most)s points."
    ),
}


def sentence(refused: Refused, side_names: Sequence[str]) -> str:
    figures = refused.figures
    if refused.code == "cards_total":
        gap = figures["total"] - figures["expected"]
        return _miscount(gap) % {**figures, "count": abs(gap)}
    name = side_names[figures["side"]] if "side" in figures else ""
    return SENTENCES[refused.code] % {**figures, "name": name}


@contextmanager
def worded(side_names: Sequence[str] = ()) -> Iterator[None]:
    try:
        yield
    except Refused as refused:
        raise Problem(refused.code, sentence(refused, side_names)) from refused


def _miscount(gap: int) -> str:
    if gap < 0:
        return ngettext(
            "The piles add up to %(total)s: one card is missing.",
            "The piles add up to %(total)s: %(count)s cards are missing.",
            -gap,
        )
    return ngettext(
        "The piles add up to %(total)s: one card too many.",
        "The piles add up to %(total)s: %(count)s cards too many.",
        gap,
    )
