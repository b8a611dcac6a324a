"""The organiser's hand: rounds, the clock and penalties."""

from typing import Any
from uuid import UUID, uuid4

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from scoring.clubs.access import Keyring
from scoring.common import problems
from scoring.common.pages import Form, NewId, PlayerChoice, form_page, posted, show
from scoring.common.problems import Problem
from scoring.models import Role
from tournaments.board.board import Board
from tournaments.common.access import tournament_for
from tournaments.common.stored import Stored
from tournaments.events import organising
from tournaments.events.organising import MOST_MINUTES, MOST_POINTS
from tournaments.events.refusals import in_desk_terms
from tournaments.formats import desk
from tournaments.models import Adjustment


class DeskForm(Form):
    open = forms.IntegerField(min_value=1, required=False)
    length = forms.IntegerField(min_value=1, required=False)
    minutes = forms.IntegerField(min_value=0, max_value=MOST_MINUTES, required=False)
    resume = forms.BooleanField(required=False)


class SeenQuery(Form):
    round = forms.IntegerField(required=False)


class TakeBackForm(Form):
    seen = forms.IntegerField(widget=forms.HiddenInput)


class AdjustmentForm(Form):
    id = NewId()
    player = PlayerChoice(_("Player"))
    sign = forms.TypedChoiceField(
        label=_("What it is"), choices=[(-1, _("a penalty")), (1, _("a bonus"))], coerce=int
    )
    points = forms.IntegerField(label=_("Points"), min_value=-MOST_POINTS, max_value=MOST_POINTS)
    note = forms.CharField(label=_("What it is for"), help_text=_("Everyone will see this."))


class RemovalForm(Form):
    remove = forms.UUIDField()


@form_page
def rounds(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    """The desk's buttons. It has a page of its own only to ask a question."""
    access, tournament = tournament_for(Keyring(request), tournament_id, Role.HELPER)
    seen_round = SeenQuery(request.GET).submit(lambda data: data["round"]) or tournament.opened

    def act(asked: dict[str, Any]) -> None:
        if asked["open"]:
            organising.open_round(access, tournament, asked["open"])
        elif asked["length"]:
            organising.set_rounds(access, tournament, asked["length"])
        elif asked["resume"]:
            organising.resume(access, tournament)
        elif asked["minutes"] is not None:
            organising.set_time(access, tournament, asked["minutes"], seen_round)

    form = DeskForm(posted(request))
    form.submit(act)
    if form.question:
        return show(request, access, "events/question.html", form=form, tournament=tournament)
    for errors in form.errors.values():
        messages.error(request, str(errors[0]))
    return redirect("tournament", tournament_id)


@form_page
def take_back(request: HttpRequest, tournament_id: UUID, number: int) -> HttpResponse:
    access, tournament = tournament_for(Keyring(request), tournament_id, Role.HELPER)
    back = reverse("tournament", args=[tournament_id])
    form = TakeBackForm(posted(request), initial={"seen": tournament.seating_version})
    event = Stored.read(tournament).event
    try:
        if form.is_valid():
            organising.take_back(access, tournament, number, form.cleaned_data["seen"])
            return redirect(back)
        with in_desk_terms():
            is_done = desk.take_back(event, number) == event
    except Problem as problem:  # the link was stale, so there is nothing to ask
        messages.error(request, problem.detail)
        return redirect(back)
    if is_done:
        return redirect(back)
    is_playoff = event.rounds and event.bracket
    about_a_round = _("Take round %(number)s back?") % {"number": number}
    return show(
        request,
        access,
        "common/confirm.html",
        form=form,
        back=back,
        heading=_("Take the playoff back?") if is_playoff else about_a_round,
        about=_(
            "Its tables close. Some may already be playing with no signal: if the same people"
            " are seated again, their phones will offer to carry those deals over."
        ),
        yes=_("Take the playoff back") if is_playoff else _("Take the round back"),
    )


@form_page
def adjustments(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    access, tournament = tournament_for(Keyring(request), tournament_id, Role.HELPER)
    board = Board(tournament)
    is_removal = "remove" in request.POST
    form = AdjustmentForm(None if is_removal else posted(request))
    removal = RemovalForm(request.POST if is_removal else None)
    form.offer([(each.player_id, str(each)) for each in board.by_name])

    def stated() -> Adjustment:
        asked = form.cleaned_data
        return Adjustment(
            pk=asked["id"] or uuid4(),
            tournament=tournament,
            player_id=asked["player"],
            points=asked["sign"] * abs(asked["points"]),
            note=asked["note"],
        )

    def chosen() -> Adjustment:
        if not (found := tournament.adjustments.filter(pk=removal.cleaned_data["remove"]).first()):
            raise problems.not_found()
        return found

    form.submit(lambda data: organising.adjust(access, stated()))
    removal.submit(lambda data: organising.remove_adjustment(access, chosen()))
    if form.succeeded or removal.succeeded:
        messages.success(request, _("Done."))
        return redirect("tournament", tournament_id)
    context = {"form": form, "removal": removal, "board": board, "tournament": tournament}
    return show(request, access, "events/adjustments.html", **context)
