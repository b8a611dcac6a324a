"""Home, and starting a match."""

from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from scoring.clubs import founding
from scoring.clubs.access import Access, Keyring
from scoring.clubs.pages.settings import CurrencyField
from scoring.clubs.throttles import NewClubs
from scoring.common import money
from scoring.common.pages import form_page, posted, show
from scoring.common.problems import Problem
from scoring.matches import starting
from scoring.matches.pages.terms import TermsForm
from scoring.models import Club, Match, Role, Seat
from scoring.models.record import with_players

SEATS = ["seat1", "seat2", "seat3", "seat4"]
NAMES_ON_SHOW = 16


def seat_field(number: int) -> forms.CharField:
    attrs = {"list": "known", "autocomplete": "off", "autocapitalize": "words", "data-seat": ""}
    label = format_lazy(_("Player {}"), number) if number > 1 else _("Player 1, deals first")
    return forms.CharField(label=label, required=False, widget=forms.TextInput(attrs))


class StartForm(TermsForm):
    seat1, seat2, seat3, seat4 = (seat_field(number) for number in (1, 2, 3, 4))
    match_id = forms.UUIDField(required=False, widget=forms.HiddenInput({"data-new-id": ""}))
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput({"data-time-zone": ""}))
    currency = CurrencyField(required=False)

    @property
    def seats(self) -> list[forms.BoundField]:
        return [self[seat] for seat in SEATS]

    def start(self, club: Club, match_id: UUID | None) -> Match:
        stake = self.read_stake(club)
        names = [self.cleaned_data[seat] for seat in SEATS if self.cleaned_data[seat]]
        try:
            return starting.start(club, names, self.house_rules(), stake, match_id)[0]
        except Problem as problem:
            if problem.code == "partners_need_four":
                problem.field = "partners"
            raise


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    ring = Keyring(request)
    held = ring.clubs()
    access = next((each for each in held if each.is_member), None)
    if access and access.key:
        ring.hold(access.key.secret)
    # With only a table's key, this is also the one way back to a match that is over.
    resumable = [
        each.pk for each in ring.tables if not held or each.status == Match.Status.PLAYING
    ][:3]
    if access:
        playing = access.club.matches.filter(status=Match.Status.PLAYING, host=None)
        resumable += playing.order_by("-started_at").values_list("pk", flat=True)[:3]
    found = with_players(Match.objects.filter(pk__in=resumable)).order_by("-started_at")
    context = _start_context(request, access)
    return show(request, access, "matches/home.html", held=held, matches=found, **context)


@form_page
def quick_game(request: HttpRequest) -> HttpResponse:
    """The first match in a browser, which quietly makes a club to keep it in."""
    ring = Keyring(request)
    context = _start_context(request, None)
    form: StartForm = context["form"]

    def start(data: dict[str, Any]) -> Match:
        NewClubs().count(request)
        place = data["currency"] or "RUB", founding.nearest_zone(data["time_zone"])
        match = starting.in_a_new_club(*place, lambda club: form.start(club, None))
        ring.hold(match.club.keys.get(role=Role.ORGANISER).secret)
        return match

    if match := form.submit(start):
        return redirect("match", match.pk)
    return show(request, None, "matches/start.html", **context)


@form_page
def new_match(request: HttpRequest, club_id: UUID) -> HttpResponse:
    access = Keyring(request).club(club_id, Role.MEMBER)
    context = _start_context(request, access)
    form: StartForm = context["form"]
    if match := form.submit(lambda data: form.start(access.club, data["match_id"])):
        return redirect("match", match.pk)
    return show(request, access, "matches/start.html", **context)


def _start_context(request: HttpRequest, access: Access | None) -> dict[str, Any]:
    if not access:
        return {"form": StartForm(posted(request)), "sign": money.sign("RUB")}
    club = access.club
    recent = list(club.matches.filter(host=None).order_by("-started_at")[:30])
    initial = recent and TermsForm.initial_for(recent[0].house_rules, recent[0].stake, club)
    known = list(club.players.filter(archived=False))
    regulars = set(Seat.objects.filter(match__in=recent).values_list("player", flat=True))
    one_tap = sorted(known, key=lambda player: player.pk not in regulars)[:NAMES_ON_SHOW]
    return {
        "form": StartForm(posted(request), initial=initial or {}),
        "sign": money.sign(club.currency),
        "known": known,
        "one_tap": sorted(one_tap, key=lambda player: player.name_key),
    }
