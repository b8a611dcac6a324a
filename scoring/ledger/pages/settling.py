"""Settling up: balances, the plan of transfers, and the statement behind each balance."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from engine.plan import Debt
from scoring.clubs.access import Access, Keyring
from scoring.common import money
from scoring.common.evenings import FIRST_DAY, Period, evening_of, tonight
from scoring.common.live import live_page
from scoring.common.pages import Form
from scoring.common.paging import page_of
from scoring.ledger import forgiving, message, plan, statements, wording
from scoring.ledger.message import Comparison
from scoring.ledger.plan import Ledger
from scoring.ledger.schemas import ledger_etag
from scoring.models import Club, Player, Role
from scoring.players import me

ROWS_A_PAGE, RECENT = 40, 10
RESTORE_IS_NEWS_FOR = timedelta(days=14)


class DayField(forms.DateField):
    input_formats = ["%Y-%m-%d", "%d.%m.%Y", "%d.%m.%y", "%d-%m-%Y"]
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")


class PeriodForm(Form):
    since = DayField(label=_("From"), required=False)
    until = DayField(label=_("To"), required=False)


@dataclass(frozen=True)
class Row:
    line: Debt
    payer: Player
    payee: Player
    is_mine: bool
    other: Player
    """Whose avatar it shows."""
    paid: int
    forgiven: int
    larger_payment: int | None
    """What Undo would take back, if that is more than went to this line."""
    question: str
    """Asked before someone else's line is marked."""
    undo_question: str
    is_as_sent: bool
    """The message asked for just this."""

    @property
    def is_in_parts(self) -> bool:
        return len(self.line.payments) > (0 if self.line.left else 1)


@require_safe
def settle_up(request: HttpRequest, club_id: UUID) -> HttpResponse:
    access = Keyring(request).club(club_id, Role.MEMBER)
    club, form = access.club, PeriodForm(request.GET)
    period = form.submit(lambda dates: Period.asked(club, **dates)) or Period.asked(club)

    def context() -> dict[str, Any]:
        ledger = plan.read(club, period)
        return _sections(ledger, me.recall(request, club)) | {
            "ledger": ledger,
            "club": ledger.club,
            "excess": forgiving.excess(ledger),
            "was_just_restored": _was_just_restored(club),
            "period": period,
            "is_past": period.until < tonight(club),
            "presets": _presets(club),
            "asked": request.GET.urlencode() or "since=",
            "balances": [each for each in ledger.figures if not each.is_blank],
            "payments": statements.with_people(club.payments.reverse())[:RECENT],
            "charges": statements.with_shares(club.charges.reverse())[:RECENT],
        }

    return _live(request, access, "settle", context, form=form)


def _was_just_restored(club: Club) -> bool:
    if not club.restored_at:
        return False
    return tonight(club) - evening_of(club, club.restored_at) <= RESTORE_IS_NEWS_FOR


def _may_have_been_replaced(ledger: Ledger) -> bool:
    """By a later message, which was lost with all else since the copy."""
    sent, restored = ledger.announced_at, ledger.club.restored_at
    return bool(sent and restored and sent < restored)


def _sections(ledger: Ledger, own: Player | None) -> dict[str, Any]:
    """Mine come first. A line that is paid keeps its place."""
    compared = message.compared(ledger)
    released = {pair: each for pair, each in compared.items() if each.is_released}
    rows = [_row(ledger, line, own, released.get(line.pair)) for line in _shown(ledger)]
    still_asked = [each for each in released.values() if each.left_by_message]
    is_announced = any(line.announced for line in ledger.unpaid)
    has_message = is_announced or bool(still_asked)
    changes = [
        each
        for each in compared.values()
        if (still_asked and not each.is_the_same) or (has_message and each.may_be_overpaid)
    ]
    is_in_doubt = ledger.is_outdated or bool(changes) or _may_have_been_replaced(ledger)
    paying = [row for row in rows if row.payer == own]
    getting = [row for row in rows if row.payee == own]
    others = [row for row in rows if not row.is_mine]
    return {
        "me": own,
        "paying": paying,
        "to_pay": sum(row.line.left for row in paying),
        "getting": getting,
        "to_get": sum(row.line.left for row in getting),
        "others": others,
        "others_unpaid": len([row for row in others if row.line.left]),
        "has_message": has_message,
        "message_holds": is_announced and not is_in_doubt,
        "has_lines_to_tick": bool(message.still_to_pay(ledger, compared)),
        "is_released": bool(still_asked),
        "own_changes": [each for each in changes if own in (each.payer, each.payee)],
        "other_changes": [each for each in changes if own not in (each.payer, each.payee)],
        "crossing": wording.lines_in_words(ledger, ledger.crossing),
    }


def _shown(ledger: Ledger) -> list[Debt]:
    """A further line between two people stands beside the one that they were sent."""
    by_pair = defaultdict(list)
    for line in ledger.lines:
        if not line.is_dropped:
            by_pair[line.pair].append(line)
    return [line for lines in by_pair.values() for line in lines]


def _row(ledger: Ledger, line: Debt, own: Player | None, released: Comparison | None) -> Row:
    payer, payee = ledger.players[line.payer], ledger.players[line.payee]
    forgiven = ledger.forgiven(line)
    question = ""
    is_mine = own in (payer, payee)
    if ledger.club.name and not is_mine:  # a family's one phone is everyone's
        question = _("Mark as paid? %(payment)s, %(amount)s") % {
            "payment": wording.who_pays_whom(payer, payee),
            "amount": money.spelt(line.left, ledger.club),
        }
    return Row(
        line=line,
        payer=payer,
        payee=payee,
        is_mine=is_mine,
        other=payee if payer == own else payer,
        paid=line.paid - forgiven,
        forgiven=forgiven,
        larger_payment=ledger.larger_payment(line),
        question=question,
        undo_question=_undo_question(ledger, line),
        is_as_sent=line.announced or bool(released and released.is_the_same),
    )


def _undo_question(ledger: Ledger, line: Debt) -> str:
    """Undo takes back one payment, which may be more or less than the line shows."""
    if whole := ledger.larger_payment(line):
        return _("Undo the whole %(whole)s?") % {"whole": money.spelt(whole, ledger.club)}
    if line.last_payment and len(line.payments) > 1:
        part = money.spelt(line.payments[line.last_payment], ledger.club)
        return _("Undo the last part, %(part)s?") % {"part": part}
    return ""


def _live(
    request: HttpRequest,
    access: Access,
    name: str,
    extras: Callable[[], dict[str, Any]],
    **context: Any,
) -> HttpResponse:
    def render() -> str:
        shown = {"access": access, "club": access.club, **context, **extras()}
        return render_to_string(f"ledger/live/{name}.html", shown, request)

    etag = ledger_etag(access.club, me.recall(request, access.club))
    return live_page(request, access, f"ledger/{name}.html", etag, render, **context)


def _presets(club: Club) -> list[tuple[Any, str]]:
    today = tonight(club)
    return [
        (_("Evening"), "since="),
        (_("7 days"), f"since={today - timedelta(days=6)}"),
        (_("Month"), f"since={today.replace(day=1)}"),
        (_("All time"), f"since={FIRST_DAY}"),
    ]


@require_safe
def statement(request: HttpRequest, player_id: UUID) -> HttpResponse:
    access, player = Keyring(request).owned(Player, player_id, Role.MEMBER)

    def context() -> dict[str, Any]:
        page = page_of(request, statements.statement(player), ROWS_A_PAGE)
        items = [(item, *wording.item(item)) for item in statements.explained(page.rows)]
        return {"page": page, "items": items, "player": access.club.players.get(pk=player.pk)}

    return _live(request, access, "statement", context, player=player)
