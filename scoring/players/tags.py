from typing import Any

from django import template

from scoring.common.names import isolated
from scoring.models import Player
from scoring.players import me

register = template.Library()
register.filter(isolated)
ON_SHOW = 16


@register.simple_tag(takes_context=True)
def whose_phone(context: dict[str, Any]) -> Player | None:
    return me.recall(context["request"], context["club"]) if context.get("club") else None


@register.inclusion_tag("players/parts/ask.html", takes_context=True)
def ask_who(context: dict[str, Any]) -> dict[str, Any]:
    """Nothing, once it has been answered."""
    request, club = context["request"], context["club"]
    players = (
        [] if me.was_asked(request, club) else club.players.filter(archived=False)[: ON_SHOW + 1]
    )
    return {
        "club": club,
        "players": players,
        "are_many": len(players) > ON_SHOW,
        "back": request.path,
    }
