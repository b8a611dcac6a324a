"""Entries, as a request states them."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers as s

from scoring.common.api import Input
from scoring.matches import sheets
from scoring.models import PAPER, EntryRow

FORMS = ["awards", "counts", "points", "claim", "concede", "stop"]


def figures(**options: Any) -> s.ListField:
    # Wide bounds: within them the engine refuses, and says why in the table's terms.
    return s.ListField(child=s.IntegerField(min_value=-999, max_value=999), max_length=8, **options)


class Holders(Input):
    ten_of_diamonds = s.IntegerField()
    two_of_clubs = s.IntegerField()


class AwardsInput(Holders):
    most_clubs = figures(help_text="Several sides are a tie.")
    most_cards = figures(help_text="Several sides are a tie.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return attrs | {award: sorted(attrs[award]) for award in ("most_clubs", "most_cards")}


class CountsInput(Holders):
    clubs = figures()
    cards = figures()


class ClaimInput(Input):
    side = s.IntegerField()
    ten_of_diamonds = s.IntegerField(allow_null=True, default=None)
    two_of_clubs = s.IntegerField(allow_null=True, default=None)
    seven_of_clubs = s.IntegerField(allow_null=True, default=None)
    seven_clubs = s.IntegerField(allow_null=True, default=None)


def when_played() -> s.DateTimeField:
    about = "Believed unless it is the future, over a year ago, or before the entry before."
    return s.DateTimeField(required=False, allow_null=True, help_text=about)


class LineInput(Input):
    entry_id = s.UUIDField(help_text="Made by the client, so that sending again is safe.")
    replaces = s.UUIDField(
        required=False, allow_null=True, help_text="To correct: the line's present `entry_id`."
    )
    revives = s.BooleanField(
        default=False, help_text="Needed to correct a line that is struck out."
    )
    played_at = when_played()

    @staticmethod
    def as_entry(number: int, valid: dict[str, Any]) -> EntryRow:
        about = {name: valid.get(name) for name in ("entry_id", "replaces", "played_at")}
        if number == PAPER:
            body = sheets.paper(
                valid["totals"],
                stopped=valid.get("stopped", False),
                left=valid.get("left", ()),
                day=valid.get("date"),
            )
        else:
            body = {form: valid[form] for form in FORMS if form in valid}
        return sheets.line(number, body, **about)


class DealInput(LineInput):
    """Exactly one of `awards`, `counts`, `points`, `claim`, `concede` and `stop`."""

    awards = AwardsInput(required=False)
    counts = CountsInput(required=False)
    points = figures(required=False)
    claim = ClaimInput(required=False)
    concede = s.IntegerField(required=False)
    stop = s.BooleanField(required=False, help_text="End the match at the score that it has.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        given = {name: value for name, value in attrs.items() if name != "stop" or value}
        if len(given.keys() & FORMS) != 1:
            raise s.ValidationError(_("Give exactly one of: %s.") % ", ".join(FORMS))
        return given


class TotalsInput(Input):
    totals = figures()
    stopped = s.BooleanField(required=False)
    left = figures(required=False, help_text="The sides that conceded.")


class ResultInput(LineInput, TotalsInput):
    date = s.DateField(
        required=False,
        allow_null=True,
        help_text="The evening when it was played: kept however old, and refused in the future.",
    )
