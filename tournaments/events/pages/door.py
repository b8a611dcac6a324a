"""Coming and going: people signing themselves up, and the organiser's page for the rest."""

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
from scoring.common.pages import Form, NewId, PlayerChoice, form_page, posted, show
from scoring.common.problems import Problem
from scoring.models import Match, Player, Role
from scoring.models.record import Record
from scoring.players import me
from tournaments.board.who import players_in
from tournaments.common.access import at_the_door, tournament_for
from tournaments.common.stored import Stored, by_name, entrants_with, listed_with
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
    id = NewId()
    one = PlayerChoice(_("Player"))
    other = PlayerChoice(_("Changes places with"))


@form_page
def sign_up(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    access, tournament = at_the_door(Keyring(request), tournament_id)
    form = SignUpForm(posted(request))
    own = me.recall(request, access.club)
    _warn_of_archived(request, access, form)
    signed = form.submit(lambda data: _sign(access, tournament, own, **data))
    if not form.succeeded:
        typed = name_key(form.data.get("name", ""))
        namesake = players_in(tournament).filter(name_key=typed).first()
        context = {"tournament": tournament, "form": form, "namesake": namesake}
        return show(request, access, "events/sign_up.html", **context)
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
        if problem.code == "not_entered":
            return None
        if problem.code != "already_entered":
            raise
        if asked["player"]:
            return UUID(str(asked["player"]))
        if own and _is_listed_as(tournament, own, asked["name"], asked["partner"]):
            return None
        if not players_in(tournament).filter(name_key=name_key(asked["name"])).exists():
            raise  # it is the partner who is taken
        detail = _("That name is on the list. If it is you, tap it. If not, add your surname.")
        raise Problem("already_entered", detail) from problem


def _is_listed_as(tournament: Tournament, own: Player, *names: str) -> bool:
    row = listed_with(own).filter(tournament=tournament).first()
    people = row.people if row else []
    return {name_key(name) for name in names if name} <= {player.name_key for player in people}


def arrival_form(request: HttpRequest, access: Access, tournament: Tournament) -> ArrivalForm:
    form = ArrivalForm(request.POST if "arrival" in request.POST else None)
    if not tournament.house_rules.partners:
        del form.fields["partner"]
    _warn_of_archived(request, access, form)
    return form


def _warn_of_archived(request: HttpRequest, access: Access, form: Form) -> None:
    typed = [name_key(form.data.get(field, "")) for field in ("name", "partner")]
    if not any(typed):
        return
    for player in access.club.players.filter(archived=True, name_key__in=typed):
        sentence = _("“%(name)s” is in the archive, and will be brought back.")
        messages.info(request, sentence % {"name": player})


@form_page
def entrants(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    access, tournament = tournament_for(Keyring(request), tournament_id, Role.HELPER)
    entered = by_name(tournament.entrants.filter(left=None).order_by("player__name_key")).values()
    arrival = arrival_form(request, access, tournament)
    leaving = LeavingForm(request.POST if "leaving" in request.POST else None)
    swap = SwapForm(request.POST if "swap" in request.POST else None)
    for form in leaving, swap:
        form.offer([(each.player_id, str(each)) for each in entered])
    seated = _matches(tournament)
    arrived = arrival.submit(
        lambda names: entering.admit(access, tournament, *filter(None, names.values()))
    )
    leaving.submit(lambda data: entering.withdraw(access, tournament, data["player"]))
    swap.submit(
        lambda data: entering.swap(
            access, tournament, data["one"], data["other"], request_id=data["id"]
        )
    )
    if arrival.succeeded or leaving.succeeded or swap.succeeded:
        messages.success(request, _outcome(tournament, seated, arrived))
        return redirect("tournament", tournament_id)
    still_in = [player.pk for each in entered for player in each.people]
    return show(
        request,
        access,
        "events/entrants.html",
        tournament=tournament,
        known=access.club.players.filter(archived=False).exclude(pk__in=still_in),
        taken=len(entered),
        waiting=by_name(
            tournament.listed.filter(has_seat=False, arrived=True).order_by("turn")
        ).values(),
        left=by_name(tournament.entrants.exclude(left=None)).values(),
        arrival=arrival,
        leaving=leaving,
        swap=swap,
        forms=[arrival, leaving, swap],
    )


def _matches(tournament: Tournament) -> set[UUID | None]:
    return set(tournament.tables.exclude(match=None).values_list("match", flat=True))


def _outcome(
    tournament: Tournament, seated: set[UUID | None], arrived: list[Player] | None
) -> StrOrPromise:
    tournament.refresh_from_db(fields=["status"])
    if tournament.is_over:
        return _(
            "Done, and that ends the tournament. If it was a slip, open"
            " “Players, rounds and ending” and bring them back."
        )
    if not _matches(tournament) <= seated:
        return _("Done. Check the tables: any that were reseated have new QR codes.")
    if not arrived:
        return _("Done.")
    in_play = tournament.tables.filter(begun=True, result__isnull=True)
    if table := in_play.filter(match__seats__player=arrived[0]).first():
        record = Record.of(Match.objects.get(table=table))
        if any(arrived[0] in record.sides[side] for side in record.sheet.score.left):
            return _(
                "Back in the tournament. Their concession stands in the match that is being played,"
                " unless it is struck out on the sheet."
            )
        return _("Done. Their match goes on, with its deals.")
    event = Stored.read(tournament).event
    if event.opened >= event.rounds:
        return _("Done.")
    added = _("Added, from round %(number)s on.") % {"number": event.opened + 1}
    entrant = str(entrants_with(arrived[0]).get(tournament=tournament).pk)
    unbegun = [table for table in event.tables if table.round == event.opened and not table.begun]
    if any(entrant in table.absent for table in unbegun):
        hint = _("To seat them in this round too, open their table and take off their no-show.")
        return f"{added} {hint}"
    return added if event.format.is_open_ended else _("Done.")
