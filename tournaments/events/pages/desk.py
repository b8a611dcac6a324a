"""The organiser's hand: rounds, the clock and penalties."""

from typing import Any
from uuid import UUID, uuid4

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from scoring.clubs.access import Keyring
from scoring.common import problems
from scoring.common.pages import Form, NewId, PlayerChoice, confirmed, form_page, posted, show
from scoring.models import Role
from tournaments.board.board import Board
from tournaments.common.access import tournament_for
from tournaments.events import organising
from tournaments.events.organising import MOST_MINUTES, MOST_POINTS
from tournaments.events.pages.asking import AskingForm
from tournaments.models import Adjustment


class DeskForm(Form):
    open = forms.IntegerField(min_value=1, required=False)
    length = forms.IntegerField(min_value=1, required=False)
    minutes = forms.IntegerField(min_value=0, max_value=MOST_MINUTES, required=False)
    resume = forms.BooleanField(required=False)


class SeenQuery(Form):
    round = forms.IntegerField(required=False)


class AdjustmentForm(AskingForm):
    id = NewId()
    player = PlayerChoice(_("Player"))
    sign = forms.TypedChoiceField(
        label=_("What it is"), choices=[(-1, _("a penalty")), (1, _("a bonus"))], coerce=int
    )
    points = forms.IntegerField(label=_("Points"), min_value=-MOST_POINTS, max_value=MOST_POINTS)
    note = forms.CharField(label=_("What it is for"), help_text=_("Everyone will see this."))


class RemovalForm(AskingForm):
    remove = forms.UUIDField()


@require_POST
def rounds(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    access, tournament = tournament_for(Keyring(request), tournament_id, Role.ORGANISER)
    seen = SeenQuery(request.GET).submit(lambda data: data["round"])

    def act(asked: dict[str, Any]) -> None:
        if asked["open"]:
            organising.open_round(access, tournament, asked["open"])
        elif asked["length"]:
            organising.set_rounds(access, tournament, asked["length"])
        elif asked["resume"]:
            organising.resume(access, tournament)
        elif asked["minutes"] is not None:
            organising.set_time(tournament, asked["minutes"], seen)

    form = DeskForm(request.POST)
    form.submit(act)
    for errors in form.errors.values():
        messages.error(request, str(errors[0]))
    return redirect("tournament", tournament_id)


@form_page
def take_back(request: HttpRequest, tournament_id: UUID, number: int) -> HttpResponse:
    access, tournament = tournament_for(Keyring(request), tournament_id, Role.ORGANISER)
    return confirmed(
        request,
        access,
        lambda: organising.take_back(access, tournament, number),
        back=reverse("tournament", args=[tournament_id]),
        heading=_("Take round %(number)s back?") % {"number": number},
        about=_(
            "Its tables close. Some may already be playing with no signal: if the same people"
            " are seated again, their phones will offer to carry those deals over."
        ),
        yes=_("Take the round back"),
    )


@form_page
def adjustments(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    access, tournament = tournament_for(Keyring(request), tournament_id, Role.ORGANISER)
    board, is_removal = Board(tournament), "remove" in request.POST
    form = AdjustmentForm(None if is_removal else posted(request))
    removal = RemovalForm(request.POST if is_removal else None)
    form.offer([(each.player_id, str(each)) for each in board.by_name])

    def stated() -> Adjustment:
        asked = form.cleaned_data
        said = {"points": asked["sign"] * abs(asked["points"]), "note": asked["note"]}
        return Adjustment(
            asked["id"] or uuid4(), tournament=tournament, player_id=asked["player"], **said
        )

    def chosen() -> Adjustment:
        if not (found := tournament.adjustments.filter(pk=removal.cleaned_data["remove"]).first()):
            raise problems.not_found()
        return found

    if form.is_agreed(
        lambda consent: organising.adjust(access, stated(), consent)
    ) or removal.is_agreed(lambda consent: organising.remove_adjustment(access, chosen(), consent)):
        messages.success(request, _("Done."))
        return redirect("tournament", tournament_id)
    context = {"form": form, "removal": removal, "board": board, "tournament": tournament}
    return show(request, access, "events/adjustments.html", **context)
