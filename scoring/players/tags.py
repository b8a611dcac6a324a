from functools import lru_cache
from typing import Any

from django import template
from django.forms import BoundField
from django.utils.html import format_html
from django.utils.safestring import SafeString

from scoring.common.names import isolated
from scoring.models import Player
from scoring.players import avatars, me, payment_details

register = template.Library()
register.filter(isolated)
register.filter("pay_to_caveat", payment_details.caveat)
ON_SHOW, REGULARS = 16, 100


@register.simple_tag
@lru_cache(4096)  # a full hall's desk draws thousands, again and again
def avatar(name: str, colour: int | None) -> SafeString:
    html = '<span class="avatar" data-colour="{}" data-initial="{}" aria-hidden="true"></span>'
    return format_html(html, colour, avatars.initial(name))


@register.simple_tag
def person(player: Player) -> SafeString:
    """Their avatar and their whole name."""
    html = '<span class="person">{}<bdi>{}</bdi></span>'
    return format_html(html, avatar(player.name, player.colour), player.name)


@register.filter
def short(player: Player, names: avatars.ShortNames) -> str:
    return names.of(player)


@register.simple_tag(takes_context=True)
def whose_phone(context: dict[str, Any]) -> Player | None:
    return me.recall(context["request"], context["club"]) if context.get("club") else None


@register.inclusion_tag("players/parts/ask.html", takes_context=True)
def ask_who(context: dict[str, Any]) -> dict[str, Any]:
    """Nothing, once it has been answered."""
    request, club = context["request"], context["club"]
    is_everyones = not club.name and context["access"].is_organiser  # a family's one phone
    players = (
        []
        if is_everyones or me.was_asked(request, club)
        else list(me.candidates(context["access"])[: ON_SHOW + 1])
    )
    return {
        "club": club,
        "players": players,
        "are_many": len(players) > ON_SHOW,
        "back": request.path,
    }


@register.inclusion_tag("players/parts/picker.html", takes_context=True)
def picker(context: dict[str, Any], field: BoundField, offering: bool = True) -> dict[str, Any]:
    """For a `NamesField`. When `offering`, the club's players are there to be tapped."""
    known = list(context["club"].players.values_list("name", "archived", "colour"))
    return {"field": field, "known": {"players": known, "offering": offering}}


@register.simple_tag(takes_context=True)
def regulars(context: dict[str, Any]) -> list[Player]:
    """None, where there are too many to look through."""
    players = list(context["club"].players.filter(archived=False)[: REGULARS + 1])
    return players if len(players) <= REGULARS else []
