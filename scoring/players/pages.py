"""The club's players: adding them, one or a list at a time, renaming and archiving."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from scoring.clubs.access import Keyring
from scoring.common.names import name_key
from scoring.common.pages import Form, form_page, posted, show, way_back
from scoring.common.paging import page_of
from scoring.common.problems import Problem
from scoring.models import Club, Player, Role
from scoring.players import me, roster
from scoring.players.lists import cells
from scoring.players.lists.names import UnclearColumn, names_in

A_PAGE = 200


class NameForm(Form):
    name = forms.CharField(label=_("Name"), widget=forms.TextInput({"autocapitalize": "words"}))


class PlayerForm(NameForm):
    archived = forms.BooleanField(
        label=_("In the archive"),
        help_text=_("Not offered for new matches. History and debts stay."),
        required=False,
    )


class PayToForm(Form):
    pay_to = forms.CharField(
        label=_("Phone number and bank"),
        help_text=_(
            "Everyone with the players' link will see this. Only the organiser can change it later."
        ),
        required=False,
    )


class ListForm(Form):
    text = forms.CharField(
        label=_("Paste a list from a chat or a spreadsheet"),
        widget=forms.Textarea({"rows": 7}),
        required=False,
    )
    file = forms.FileField(
        label=_("Or choose a file: XLSX or CSV"),
        widget=forms.FileInput({"accept": ".xlsx,.csv,.tsv,.txt"}),
        required=False,
    )

    def readings(self, club: Club) -> list[list[str]]:
        """The names in the list: several ways to read it, where their column is unclear."""
        text, file = self.cleaned_data["text"], self.cleaned_data["file"]
        known = roster.name_keys(club)
        rows = (
            cells.from_file(file.read(cells.MOST_BYTES + 1))
            if file
            else cells.from_text(text, known)
        )
        try:
            return [names_in(rows, known=known)]
        except UnclearColumn as unclear:
            return unclear.readings()


@form_page
def roster_page(request: HttpRequest, club_id: UUID) -> HttpResponse:
    access = Keyring(request).club(
        club_id, Role.MEMBER if posted(request) is not None else Role.VIEWER
    )
    form = NameForm(posted(request))
    if form.submit(lambda data: roster.add(access.club, data["name"])):
        return redirect("roster", club_id)
    page = page_of(request, access.club.players.order_by("archived", "name_key"), A_PAGE)
    return show(request, access, "players/roster.html", page=page, form=form)


@form_page
def import_page(request: HttpRequest, club_id: UUID) -> HttpResponse:
    access = Keyring(request).club(club_id, Role.MEMBER)
    if "names" in request.POST:
        try:
            roster.named(access.club, request.POST["names"].splitlines())
            messages.success(request, _("Done."))
        except Problem as problem:
            messages.error(request, problem.detail)
        return redirect("roster", club_id)
    form = ListForm(posted(request), request.FILES or None)
    readings = form.submit(lambda data: form.readings(access.club)) or []
    known = roster.name_keys(access.club)
    previews = [_preview(names, known) for names in readings]
    return show(request, access, "players/import.html", form=form, previews=previews)


def _preview(names: list[str], known: set[str]) -> dict[str, Any]:
    new = [name for name in names if name_key(name) not in known]
    return {
        "new": new,
        "known": [name for name in names if name_key(name) in known],
        "text": "\n".join(new),
    }


@form_page
def edit_player(request: HttpRequest, player_id: UUID) -> HttpResponse:
    access, player = Keyring(request).owned(Player, player_id, Role.ORGANISER)
    form = PlayerForm(posted(request), initial={"name": player.name, "archived": player.archived})
    if form.submit(lambda data: roster.change(access, player, **data)):
        messages.success(request, _("Saved."))
        return redirect("player", player_id)
    return show(request, access, "players/edit_player.html", player=player, form=form)


@form_page
def pay_to_page(request: HttpRequest, player_id: UUID) -> HttpResponse:
    access, player = Keyring(request).owned(Player, player_id, Role.MEMBER)
    form = PayToForm(posted(request), initial={"pay_to": player.pay_to})
    if form.submit(lambda data: roster.change(access, player, **data)):
        messages.success(request, _("Saved."))
        return redirect(way_back(request, "settle", player.club_id))
    return show(request, access, "players/pay_to.html", player=player, form=form)


@form_page
def me_page(request: HttpRequest, club_id: UUID) -> HttpResponse:
    access = Keyring(request).club(club_id)
    if request.method == "POST":
        response = redirect(way_back(request, "club", club_id))
        me.remember(request, response, access.club, request.POST.get("player", ""))
        return response
    page = page_of(request, access.club.players.filter(archived=False), A_PAGE)
    return show(
        request, access, "players/me.html", page=page, back=way_back(request, "club", club_id)
    )
