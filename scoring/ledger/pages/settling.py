"""Settling up: balances, the plan of transfers, and the statement behind each balance."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from scoring.clubs.access import Keyring
from scoring.common.evenings import FIRST_DAY, Period, tonight
from scoring.common.pages import Form, show
from scoring.common.paging import page_of
from scoring.ledger import statements, wording
from scoring.ledger.plan import standing
from scoring.ledger.statements import Balance
from scoring.models import Club, Role

ROWS_A_PAGE, RECENT_PAYMENTS = 40, 10


class DayField(forms.DateField):
    input_formats = ["%Y-%m-%d", "%d.%m.%Y", "%d.%m.%y", "%d-%m-%Y"]
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")


class PeriodForm(Form):
    since = DayField(label=_("From"), required=False)
    until = DayField(label=_("To"), required=False)


@require_safe
def settle_up(request: HttpRequest, club_id: UUID) -> HttpResponse:
    access = Keyring(request).club(club_id, Role.MEMBER)
    form = PeriodForm(request.GET)
    period = form.submit(lambda dates: Period.asked(access.club, **dates))
    period = period or Period.asked(access.club)
    club, everyone, plan = standing(period)
    balances, players = [each for each in everyone if not each.is_blank], club.players.in_bulk()
    lines = [(due, players[due.payer], players[due.payee]) for due in plan.transfers]
    context = {
        "form": form,
        "period": period,
        "is_tonight": period == Period.asked(club),
        "presets": _presets(club),
        "bars": _bars(balances),
        "plan": plan,
        "lines": lines,
        "text": wording.plan_for_a_chat(club, lines),
        "payments": statements.with_people(club.payments.reverse())[:RECENT_PAYMENTS],
    }
    return show(request, access, "ledger/settle.html", **context)


def _presets(club: Club) -> list[tuple[Any, str]]:
    today = tonight(club)
    return [
        (_("Tonight"), ""),
        (_("7 days"), f"since={today - timedelta(days=6)}"),
        (_("This month"), f"since={today.replace(day=1)}"),
        (_("All time"), f"since={FIRST_DAY}"),
    ]


def _bars(balances: list[Balance]) -> list[tuple[Balance, int, int]]:
    """Each with its bar's left edge and width, in per cent. Zero is in the middle."""
    longest = max([1, *(abs(each.amount) for each in balances)])
    widths = [-(-50 * abs(each.amount) // longest) for each in balances]
    return [
        (each, 50 - width * (each.amount < 0), width)
        for each, width in zip(balances, widths, strict=True)
    ]


@require_safe
def statement(request: HttpRequest, player_id: UUID) -> HttpResponse:
    access, player = Keyring(request).player(player_id, Role.MEMBER)
    page = page_of(request, statements.statement(player), ROWS_A_PAGE)
    items = [(item, *wording.item(item)) for item in statements.explained(page.rows)]
    return show(request, access, "ledger/statement.html", player=player, page=page, items=items)
