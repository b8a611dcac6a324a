"""Ticking people off at the door."""

from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from scoring.clubs.access import Keyring
from scoring.common.etags import etag_for, versions_of
from scoring.common.live import live_page
from scoring.common.pages import Form, PlayerChoice, form_page
from scoring.models import Role
from tournaments.common.access import tournament_for
from tournaments.common.stored import Stored
from tournaments.events import entering
from tournaments.events.pages.door import arrival_form
from tournaments.models import EntrantRow


class TickForm(Form):
    """Each button says what it wants, so a second tap or a second phone undoes nothing."""

    tick = forms.UUIDField(required=False)
    untick = forms.UUIDField(required=False)


class StrikingForm(Form):
    player = PlayerChoice(_("Who is not coming"))


@form_page
def check_in(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    access, tournament = tournament_for(Keyring(request), tournament_id, Role.HELPER)
    stored = Stored.read(tournament)
    if stored.event.status != "draft" and "X-Live" not in request.headers:
        return redirect("entrants", tournament_id)
    ticking = TickForm(request.POST if request.POST.keys() & {"tick", "untick"} else None)
    arrival = arrival_form(request, access, tournament)
    striking = StrikingForm(request.POST if "striking" in request.POST else None)
    by_name = sorted(stored.listed.values(), key=lambda row: row.player.name_key)
    striking.offer([(row.player_id, str(row)) for row in by_name])

    def tick(tick: UUID | None, untick: UUID | None) -> None:
        if player := tick or untick:
            entering.check_in(access, tournament, player, arrived=bool(tick))

    here = reverse("check-in", args=[tournament_id])
    if ticking.is_done(tick):
        player = ticking.cleaned_data["tick"] or ticking.cleaned_data["untick"]
        return redirect(f"{here}#player-{player}")
    arrival.submit(
        lambda names: entering.walk_in(access, tournament, *filter(None, names.values()))
    )
    striking.submit(lambda data: entering.withdraw(access, tournament, data["player"]))
    if arrival.succeeded or striking.succeeded:
        return redirect(here)
    listed = [player.pk for row in by_name for player in row.people]
    return live_page(
        request,
        access,
        "events/check_in.html",
        etag=etag_for(access.club, versions_of(stored.tournament)),
        render=lambda: _ticks(stored, by_name),
        tournament=tournament,
        known=access.club.players.filter(archived=False).exclude(pk__in=listed),
        ticking=ticking,
        arrival=arrival,
        striking=striking,
    )


def _ticks(stored: Stored, by_name: list[EntrantRow]) -> str:
    context = {
        "tournament": stored.tournament,
        "seated": [row for row in by_name if row.has_seat],
        "waiting": [stored.listed[each.player] for each in stored.event.waiting],
        "arrived": len([row for row in by_name if row.arrived]),
        "listed": len(by_name),
    }
    return render_to_string("events/live/check_in.html", context)
