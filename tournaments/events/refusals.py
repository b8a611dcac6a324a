"""What the formats refuse, in an organiser's terms."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext_lazy as _

from engine.errors import Refused
from scoring.common.problems import Problem

# Requests that could never work, each with the field that is at fault.
IMPOSSIBLE = {
    "entrant_count": ("entrants", _("A tournament takes 2 to %(most)s players.")),
    "too_many_matches": ("format", _("That makes over %(most)s matches. Try a Swiss, or groups.")),
    "double_knockout_size": ("table_size", _("A double knockout is played at tables of two.")),
    "no_third_place": ("third_place", _("A third-place match needs a knockout at tables of two.")),
    "no_second_meeting": ("meetings", _("Meeting twice needs a round robin at tables of two.")),
    "groups_need_playoff": ("groups", _("Groups need a round robin with a playoff after it.")),
    "too_many_groups": ("groups", _("With these players, the groups can number %(most)s at most.")),
    "no_playoff": ("playoff", _("A playoff can only follow a Swiss or a round robin.")),
    "playoff_size": (
        "playoff",
        _(
            "Chosen for the playoff: %(playoff)s. On the list: %(most)s."
            " A playoff takes two at least, and no more than are playing."
        ),
    ),
    "playoff_uneven": (
        "playoff",
        _("The playoff must divide evenly among the groups: %(groups)s."),
    ),
    "round_robin_rounds": ("rounds", _("Rounds here: %(once)s to meet once, %(twice)s twice.")),
    "too_many_rounds": ("rounds", _("With these players, the rounds can number %(most)s at most.")),
    "too_few_rounds": ("rounds", _("Round %(least)s has already been started.")),
    "no_such_round": ("number", _("This tournament has no round %(number)s.")),
    "not_at_table": ("absent", _("That player is not at this table.")),
    "not_entered": ("player", _("That player is not in this tournament.")),
    "no_place_points": ("points", _("Only a Swiss or a round robin has points to change.")),
    "swap_with_self": ("", _("Choose two different players.")),
}
# Those that the state of play does not allow.
UNTIMELY = {
    "winner_needed": _(
        "Later tables are seated, so this match must keep a winner. Give its totals."
    ),
    "round_not_finished": _(
        "Some tables are still playing. Wait for them, or enter their results."
    ),
    "rounds_are_fixed": _("Only a Swiss can change its number of rounds, and before its playoff."),
    "tournament_over": _("The tournament is over."),
    "nothing_played": _("No round has finished, so there are no standings. It can be cancelled."),
    "no_seat_left": _("There is no seat to come back to: they are out, or have played."),
    "round_out_of_order": _("The next round is number %(expected)s."),
    "round_has_begun": _("This round has deals recorded, so it cannot be taken back."),
    "table_not_open": _("There is no match at this table."),
    "already_entered": _("That player is already in this tournament."),
    "check_in_closed": _("Check-in has closed. Anyone who comes now is a late arrival."),
    "too_late": _("It is too late to join: there is no free seat in the rounds that are left."),
    "not_in_one_round": _("These two do not have seats in the same round."),
    "table_has_begun": _("Seats can be swapped only at tables that have no deal yet."),
    "swap_breaks_draw": _("Swapping now would leave some meeting twice, and some never."),
}


@contextmanager
def in_desk_terms() -> Iterator[None]:
    try:
        yield
    except Refused as refused:
        code, figures = refused.code, refused.figures
        if code in UNTIMELY:
            raise Problem(code, UNTIMELY[code] % figures, 409) from refused
        field, sentence = IMPOSSIBLE[code]
        raise Problem(code, sentence % figures, field=field) from refused


def changed_meanwhile() -> Problem:
    detail = _("This has changed since the page was opened, so nothing was done. Check it again.")
    return Problem("changed_meanwhile", detail, 409)
