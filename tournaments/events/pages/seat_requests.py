"""The organiser's page for fixed tables, and for who is kept apart."""

from typing import Any, cast
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from scoring.clubs.access import Keyring
from scoring.common.pages import Form, PlayerChoice, form_page, show
from scoring.models import Role
from tournaments.board.who import players_in
from tournaments.common.access import tournament_for
from tournaments.common.seat_requests import SeatRequests
from tournaments.events import requesting


class FixingForm(Form):
    player = PlayerChoice(_("Player"))
    table = forms.IntegerField(
        label=_("Table number"), min_value=1, max_value=requesting.HIGHEST_TABLE
    )


class ApartForm(Form):
    group = forms.TypedMultipleChoiceField(
        coerce=UUID, required=False, widget=forms.CheckboxSelectMultiple
    )


class RemovalForm(Form):
    unfix = forms.UUIDField(required=False)
    meet = forms.CharField(required=False)

    def clean_meet(self) -> list[UUID]:
        return [forms.UUIDField().clean(each) for each in self.cleaned_data["meet"].split()]


@form_page
def seat_requests(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    access, tournament = tournament_for(Keyring(request), tournament_id, Role.HELPER)
    asked, sent = SeatRequests.of(tournament), request.POST
    free_table = max(asked.fixed_tables.values(), default=0) + 1
    fixing = FixingForm(sent if "fixing" in sent else None, initial={"table": free_table})
    parting = ApartForm(sent if "parting" in sent else None)
    removal = RemovalForm(sent if sent.keys() & {"unfix", "meet"} else None)
    choices = list(players_in(tournament).values_list("pk", "name"))
    fixing.offer(choices)
    cast(Any, parting.fields["group"]).choices = choices

    def remove(unfix: UUID | None, meet: list[UUID]) -> None:
        if unfix:
            requesting.fix_table(access, tournament, unfix, table=None)
        else:
            requesting.let_meet(access, tournament, meet)

    fixing.submit(lambda data: requesting.fix_table(access, tournament, **data))
    parting.submit(lambda data: requesting.keep_apart(access, tournament, data["group"]))
    if removal.is_done(remove) or fixing.succeeded or parting.succeeded:
        return redirect("seat-requests", tournament_id)
    players = access.club.players.in_bulk(asked.people)
    return show(
        request,
        access,
        "events/seat_requests.html",
        tournament=tournament,
        fixed=[(players[each], table) for each, table in asked.fixed_tables.items()],
        groups=[[players[each] for each in group] for group in asked.apart],
        fixing=fixing,
        parting=parting,
        removal=removal,
    )
