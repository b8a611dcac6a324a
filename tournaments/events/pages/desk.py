"""The organiser's hand: rounds, who is playing, and what happens at one table."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST
from django_stubs_ext import StrOrPromise

from scoring.clubs.access import Keyring
from scoring.common import problems
from scoring.common.pages import Form, PlayerChoice, form_page, show
from scoring.common.problems import Problem
from scoring.models import Role
from tournaments.board.board import Board, Tile
from tournaments.common.access import table_for, tournament_for
from tournaments.common.stored import slot_of
from tournaments.events import organising
from tournaments.models import Tournament


class RoundForm(Form):
    open = forms.IntegerField(min_value=1, required=False)
    take_back = forms.IntegerField(min_value=1, required=False)
    length = forms.IntegerField(min_value=1, required=False)


class ArrivalForm(Form):
    name = forms.CharField(
        label=_("Name"), widget=forms.TextInput({"list": "known", "autocomplete": "off"})
    )


class LeavingForm(Form):
    player = PlayerChoice(_("Who is leaving"))


class SwapForm(Form):
    one = PlayerChoice(_("Player"))
    other = PlayerChoice(_("Changes places with"))


@require_POST
def rounds(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    event = tournament_for(Keyring(request), tournament_id, Role.ORGANISER)

    def act(asked: dict[str, Any]) -> None:
        if asked["open"]:
            organising.open_round(*event, asked["open"])
        elif asked["take_back"]:
            organising.take_back(*event, asked["take_back"])
        elif asked["length"]:
            organising.set_rounds(*event, asked["length"])

    form = RoundForm(request.POST)
    form.submit(act)
    for errors in form.errors.values():
        messages.error(request, str(errors[0]))
    return redirect("tournament", tournament_id)


@form_page
def entrants(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    access, tournament = tournament_for(Keyring(request), tournament_id, Role.ORGANISER)
    entered = tournament.entrants.select_related("player").order_by("player__name_key")
    still_in = [(each.player_id, each.player.name) for each in entered if each.left is None]

    actions: dict[str, tuple[type[Form], Callable[..., None]]] = {
        "arrival": (ArrivalForm, lambda name: organising.admit(access, tournament, name)),
        "leaving": (LeavingForm, lambda player: organising.withdraw(access, tournament, player)),
        "swap": (SwapForm, lambda one, other: organising.swap(access, tournament, one, other)),
    }
    shown, seated = {}, _matches(tournament)
    for name, (kind, action) in actions.items():
        shown[name] = form = kind(request.POST if name in request.POST else None)
        for field in form.fields.values():
            if isinstance(field, PlayerChoice):
                field.choices = [("", "—"), *still_in]
        if form.is_done(action):
            messages.success(request, _outcome(name, tournament, seated))
            return redirect("tournament", tournament_id)
    known = access.club.players.filter(archived=False).exclude(pk__in=dict(still_in))
    return show(
        request, access, "events/entrants.html", tournament=tournament, known=known, **shown
    )


def _matches(tournament: Tournament) -> set[UUID | None]:
    return set(tournament.tables.exclude(match=None).values_list("match", flat=True))


def _outcome(action: str, tournament: Tournament, seated: set[UUID | None]) -> StrOrPromise:
    if action == "arrival" and tournament.format.is_open_ended:
        return _("Added, from round %(number)s on.") % {"number": tournament.opened + 1}
    if _matches(tournament) <= seated:
        return _("Done.")
    return _("Done. Check the tables: any that were reseated have new QR codes.")


class TableForm(Form):
    """Sent a second time, with `void`, once the organiser has seen what it would undo."""

    void = forms.CharField(required=False, widget=forms.HiddenInput)
    preview: Problem | None = None

    def confirmed(self, action: Callable[[list[UUID]], None]) -> bool:
        def attempt(void: str, **rest: Any) -> None:
            try:
                action([forms.UUIDField().clean(each) for each in void.split(",") if each])
            except forms.ValidationError:
                raise problems.stale_page() from None
            except Problem as problem:
                self.preview = problem if problem.code == "affects_later_tables" else None
                raise

        return self.is_done(attempt)


@form_page
def table_page(request: HttpRequest, table_id: UUID) -> HttpResponse:
    access, table = table_for(Keyring(request), table_id)
    board = Board(table.tournament)
    if not (tile := board.tiles.get(slot_of(table))):
        raise problems.not_found()
    result, forfeit, replay = (
        TableForm(request.POST if name in request.POST else None)
        for name in ("result", "forfeit", "replay")
    )
    _add_seats(tile, result, forfeit)
    # The table may have been reseated while this page was open.
    if request.method == "POST" and request.POST.get("match", "") != str(tile.match or ""):
        messages.error(request, _("This table has changed in the meantime. Check it again."))
        return redirect("table", table_id)
    if (
        result.confirmed(lambda void: organising.enter_result(access, table, _totals(result), void))
        or forfeit.confirmed(lambda void: organising.forfeit(access, table, _ticked(forfeit), void))
        or replay.confirmed(lambda void: organising.replay(access, table, void))
    ):
        is_past = not board.event.in_bracket(tile.table) and table.round < board.event.opened
        later = _("Recorded. The standings change, and rounds that are already seated stay.")
        messages.success(request, later if is_past else _("Done."))
        return redirect("tournament", table.tournament_id)
    context = {"result": result, "forfeit": forfeit, "replay": replay, "tile": tile, "board": board}
    return show(request, access, "events/table.html", tournament=board.tournament, **context)


def _add_seats(tile: Tile, result: Form, forfeit: Form) -> None:
    for number, (player, total, _won, absent) in enumerate(tile.seats):
        if player:
            forfeit.fields[str(player.pk)] = forms.BooleanField(
                label=player.name, initial=absent, required=False
            )
        if player and not absent:
            result.fields[f"total{number}"] = forms.IntegerField(
                label=player.name, initial=total, min_value=0, max_value=999
            )


def _totals(form: Form) -> list[int]:
    return [total for name, total in form.cleaned_data.items() if name != "void"]


def _ticked(form: Form) -> list[UUID]:
    return [UUID(name) for name, ticked in form.cleaned_data.items() if ticked is True]
