"""Settling up: balances, the plan of transfers, and the statement behind each balance."""

from collections import defaultdict
from collections.abc import Callable
from datetime import timedelta
from typing import Any, NamedTuple
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from engine.plan import Debt
from scoring.clubs.access import Access, Keyring
from scoring.common.evenings import FIRST_DAY, Period, tonight
from scoring.common.live import live_page
from scoring.common.pages import Form
from scoring.common.paging import page_of
from scoring.ledger import plan, statements, wording
from scoring.ledger.plan import Standing
from scoring.ledger.shapes import ledger_edition
from scoring.ledger.statements import Balance
from scoring.models import Club, Player, Role
from scoring.players import me

ROWS_A_PAGE, RECENT = 40, 10


class DayField(forms.DateField):
    input_formats = ["%Y-%m-%d", "%d.%m.%Y", "%d.%m.%y", "%d-%m-%Y"]
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")


class PeriodForm(Form):
    since = DayField(label=_("From"), required=False)
    until = DayField(label=_("To"), required=False)


class Row(NamedTuple):
    line: Debt
    payer: Player
    payee: Player
    is_forgiven: bool


@require_safe
def settle_up(request: HttpRequest, club_id: UUID) -> HttpResponse:
    access = Keyring(request).club(club_id, Role.MEMBER)
    club, form = access.club, PeriodForm(request.GET)
    period = form.submit(lambda dates: Period.asked(club, **dates)) or Period.asked(club)

    def context() -> dict[str, Any]:
        now = plan.over(period)
        return _sections(now, me.recall(request, club)) | {
            "now": now,
            "club": now.club,
            "period": period,
            "is_tonight": period == Period.asked(club),
            "is_past": period.until < tonight(club),
            "presets": _presets(club),
            "bars": _bars([each for each in now.figures if not each.is_blank]),
            "payments": statements.with_people(club.payments.reverse())[:RECENT],
            "charges": statements.with_shares(club.charges.reverse())[:RECENT],
        }

    return _live(request, access, "settle", context, form=form)


def _sections(now: Standing, own: Player | None) -> dict[str, Any]:
    """Mine come first. A line that is paid keeps its place."""
    lines = [line for line in now.lines if not line.released_by]
    last = now.club.payments.filter(pk__in=[line.last_payment for line in lines], kind="forgiven")
    forgiven = set(last.values_list("pk", flat=True))
    sections: dict[str, list[Row]] = defaultdict(list)
    for line in lines:
        row = Row(
            line, now.players[line.payer], now.players[line.payee], line.last_payment in forgiven
        )
        others = "told" if line.announced else "rest"
        sections[
            "paying" if row.payer == own else "getting" if row.payee == own else others
        ].append(row)
    to_pay, to_get = (
        sum(row.line.left for row in sections[name]) for name in ("paying", "getting")
    )
    is_announced = any(line.announced and line.left for line in lines)
    return {**sections, "me": own, "to_pay": to_pay, "to_get": to_get, "is_announced": is_announced}


def _live(
    request: HttpRequest,
    access: Access,
    name: str,
    extras: Callable[[], dict[str, Any]],
    **context: Any,
) -> HttpResponse:
    def drawn() -> str:
        shown = {"access": access, "club": access.club, **context, **extras()}
        return render_to_string(f"ledger/live/{name}.html", shown, request)

    edition = ledger_edition(access.club, me.recall(request, access.club))
    return live_page(request, access, f"ledger/{name}.html", edition, drawn, **context)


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
    access, player = Keyring(request).owned(Player, player_id, Role.MEMBER)

    def context() -> dict[str, Any]:
        page = page_of(request, statements.statement(player), ROWS_A_PAGE)
        items = [(item, *wording.item(item)) for item in statements.explained(page.rows)]
        return {"page": page, "items": items, "player": access.club.players.get(pk=player.pk)}

    return _live(request, access, "statement", context, player=player)
