"""The rules of the game, with a referee."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from engine.cards import DECK
from engine.rules import HouseRules
from scoring.clubs.access import Access, Keyring
from scoring.common.pages import show
from scoring.common.problems import Problem
from scoring.models import Match
from scoring.referee import verdicts


@require_safe
def rules_page(request: HttpRequest) -> HttpResponse:
    rules = HouseRules()
    if request.GET.get("court_cards") == "numbered":
        rules = replace(rules, court_cards="numbered")
    return _show(request, None, None, rules)


@require_safe
def match_rules(request: HttpRequest, match_id: UUID) -> HttpResponse:
    access, match = Keyring(request).match(match_id)
    return _show(request, access, match, match.house_rules)


def _show(
    request: HttpRequest, access: Access | None, match: Match | None, rules: HouseRules
) -> HttpResponse:
    context: dict[str, Any] = {"match": match, "rules": rules, "deck": DECK}
    try:
        for field in "table", "card":
            context[field] = verdicts.read_cards(" ".join(request.GET.getlist(field)), field)
        context["verdict"] = verdicts.judge(context["table"], context["card"], rules)
    except Problem as problem:
        context["verdict"] = verdicts.Verdict(str(problem.detail))
    page = "referee/parts/verdict.html" if "X-Live" in request.headers else "referee/rules.html"
    return show(request, access, page, **context)
