import json
from datetime import date
from typing import Any, NamedTuple

from django import template

from scoring.clubs.access import Access
from scoring.models import Player
from scoring.results import sums
from scoring.results.sums import Tally

register = template.Library()
MONTHS = 12


class Month(NamedTuple):
    first_day: date
    tally: Tally


@register.filter
def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


@register.inclusion_tag("results/by_month.html")
def results_by_month(access: Access, player: Player) -> dict[str, Any]:
    by_month = sums.by_month(access.club, player, latest=MONTHS)
    months = [Month(first_day, tally) for first_day, tally in by_month.items()]
    return {
        "club": access.club,
        "months": months,
        "most_matches": max((month.tally.matches for month in months), default=0),
        "has_money": access.sees_money and any(month.tally.won for month in months),
    }
