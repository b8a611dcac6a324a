import json
from typing import Any

from django import template

from scoring.clubs.access import Access
from tournaments.board.board import Board
from tournaments.events import announcement
from tournaments.events.announcement import Fact
from tournaments.models import EntrantRow, Tournament

register = template.Library()
register.filter(announcement.when_and_where)


@register.inclusion_tag("events/parts/facts.html")
def facts(access: Access, tournament: Tournament, with_costs: bool = True) -> dict[str, list[Fact]]:
    """What one should know before signing up."""
    costs = announcement.costs(access, tournament) if with_costs else []
    when, seats = announcement.when_and_where(tournament), announcement.seats_left(tournament)
    return {"facts": [*when, *costs, *seats]}


@register.simple_tag
def announcement_json(access: Access, tournament: Tournament) -> str:
    return json.dumps(announcement.poster(access, tournament), ensure_ascii=False)


@register.filter
def waiting_list(board: Board) -> list[EntrantRow]:
    return [board.stored.listed[each.player] for each in board.event.waiting]


@register.inclusion_tag("events/parts/not_apart.html")
def not_apart(board: Board) -> dict[str, Any]:
    event, listed = board.event, board.stored.listed
    tables = [
        (table.number, [listed[name] for name in event.not_apart_at(table)])
        for table in event.not_apart
    ]
    return {"tables": tables}
