"""The rules of the game. The browser ticks a match's house rules, and is the referee."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from engine.cards import DECK
from scoring.clubs.access import Keyring
from scoring.common.pages import show

TEMPLATE, CONTEXT = "referee/rules.html", {"deck": DECK}


@require_safe
def rules_page(request: HttpRequest, match_id: UUID | None = None) -> HttpResponse:
    if match_id:
        Keyring(request).match(match_id)
        return redirect(f"{reverse('rules')}#{match_id}")
    return show(request, None, TEMPLATE, **CONTEXT)
