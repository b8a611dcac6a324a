"""Coming and going: people signing themselves up, and the organiser's page for the rest."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from scoring.clubs.access import Access, Keyring
from scoring.common.names import name_key
from scoring.common.pages import Form, PlayerChoice, form_page, posted, show
from scoring.common.problems import Problem
from scoring.models import Player, Role
from scoring.players import me
from tournaments.common.access import at_the_door, tournament_for
from tournaments.common.stored import by_name
from tournaments.events import entering
from tournaments.models import Tournament

KNOWN = forms.TextInput({"list": "known", "autocomplete": "off", "autocapitalize": "words"})


class ArrivalForm(Form):
    name = forms.CharField(label=_("Name"), widget=KNOWN)
    partner = forms.CharField(label=_("Partner"), widget=KNOWN, required=False)


class SignUpForm(Form):
    """One of: a name that was tapped, a name that was typed, or who is leaving."""

    player = forms.UUIDField(required=False)
    name = forms.CharField(required=False)
    partner = forms.CharField(required=False)
    leave = forms.UUIDField(required=False)


class LeavingForm(Form):
    player = PlayerChoice(_("Who is leaving"))


class SwapForm(Form):
    one = PlayerChoice(_("Player"))
    other = PlayerChoice(_("Changes places with"))


@form_page
def sign_up(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    access, tournament = at_the_door(Keyring(request), tournament_id)
    form, own = SignUpForm(posted(request)), me.recall(request, access.club)
    _tell_of_returns(request, access, form)
    signed = form.submit(lambda data: _sign(access, tournament, own, **data))
    if not form.is_valid():
        return show(request, access, "events/sign_up.html", tournament=tournament, form=form)
    response = redirect("tournament", tournament_id)
    if signed:
        me.remember(request, response, access.club, str(signed))
    return response


def _sign(access: Access, tournament: Tournament, own: Player | None, **asked: Any) -> UUID | None:
    """Says whose phone it is. A second tap does nothing, but a second Anna is told of the first."""
    try:
        if asked["leave"]:
            entering.withdraw(access, tournament, asked["leave"])
            return None
        people = [asked["player"] or asked["name"], *filter(None, [asked["partner"]])]
        return entering.admit(access, tournament, *people)[0].pk
    except Problem as problem:
        is_own = own and own.name_key == name_key(asked["name"])
        if problem.code == "not_entered" or (problem.code == "already_entered" and is_own):
            return None
        if problem.code != "already_entered" or asked["partner"]:
            raise
        if asked["player"]:
            return UUID(str(asked["player"]))
        detail = _("That name is on the list. If it is you, tap it. If not, add your surname.")
        raise Problem("already_entered", detail) from problem


def _tell_of_returns(request: HttpRequest, access: Access, form: Form) -> None:
    typed = [name_key(form.data.get(field, "")) for field in ("name", "partner")]
    for player in (
        access.club.players.filter(archived=True, name_key__in=typed) if any(typed) else ()
    ):
        sentence = _("“%(name)s” is in the archive, and will be brought back.")
        messages.info(request, sentence % {"name": player})


@form_page
def entrants(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    access, tournament = tournament_for(Keyring(request), tournament_id, Role.ORGANISER)
    entered = by_name(tournament.entrants.filter(left=None).order_by("player__name_key")).values()
    actions: dict[str, tuple[type[Form], Callable[..., object]]] = {
        "arrival": (
            ArrivalForm,
            lambda **n: entering.admit(access, tournament, *filter(None, n.values())),
        ),
        "leaving": (LeavingForm, lambda player: entering.withdraw(access, tournament, player)),
        "swap": (SwapForm, lambda one, other: entering.swap(access, tournament, one, other)),
    }
    shown, seated = {}, _matches(tournament)
    for name, (kind, action) in actions.items():
        shown[name] = form = kind(request.POST if name in request.POST else None)
        form.offer([(each.player_id, str(each)) for each in entered])
        if not tournament.house_rules.partners:
            form.fields.pop("partner", None)
        _tell_of_returns(request, access, form)
        if form.is_done(action):
            messages.success(request, _outcome(name, tournament, seated))
            return redirect("tournament", tournament_id)
    still_in = [player.pk for each in entered for player in each.people]
    known = access.club.players.filter(archived=False).exclude(pk__in=still_in)
    return show(
        request, access, "events/entrants.html", tournament=tournament, known=known, **shown
    )


def _matches(tournament: Tournament) -> set[UUID | None]:
    return set(tournament.tables.exclude(match=None).values_list("match", flat=True))


def _outcome(action: str, tournament: Tournament, seated: set[UUID | None]) -> StrOrPromise:
    if not _matches(tournament) <= seated:
        return _("Done. Check the tables: any that were reseated have new QR codes.")
    if action == "arrival" and tournament.format.is_open_ended:
        return _("Added, from round %(number)s on.") % {"number": tournament.opened + 1}
    return _("Done.")
