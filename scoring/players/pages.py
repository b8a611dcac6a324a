"""The club's players: adding them, one or a list at a time, renaming and archiving."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from scoring.clubs.access import Access, Keyring
from scoring.common.names import name_key
from scoring.common.pages import Form, NamesField, confirmed, form_page, posted, show, way_back
from scoring.common.paging import page_of
from scoring.models import Player, Role
from scoring.players import me, namesakes, payment_details, roster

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
    names = NamesField(label=_("Players, one on each line"))


@form_page
def roster_page(request: HttpRequest, club_id: UUID) -> HttpResponse:
    access = Keyring(request).club(
        club_id, Role.MEMBER if posted(request) is not None else Role.VIEWER
    )
    form = NameForm(posted(request))
    if form.submit(lambda data: _add(access, data["name"])):
        return redirect("roster", club_id)
    page = page_of(request, access.club.players.order_by("archived", "name_key"), A_PAGE)
    return show(request, access, "players/roster.html", page=page, form=form)


def _add(access: Access, name: str) -> Player:
    namesakes.ask_about(access, name)
    return roster.add(access, name)


@form_page
def import_page(request: HttpRequest, club_id: UUID) -> HttpResponse:
    access = Keyring(request).club(club_id, Role.MEMBER)
    form = ListForm(posted(request))
    if form.submit(lambda data: roster.add_all(access, data["names"])):
        messages.success(request, _("Done."))
        return redirect("roster", club_id)
    return show(request, access, "players/import.html", form=form)


@form_page
def edit_player(request: HttpRequest, player_id: UUID) -> HttpResponse:
    access, player = Keyring(request).owned(Player, player_id, Role.HELPER)
    form = PlayerForm(posted(request), initial={"name": player.name, "archived": player.archived})
    if form.submit(lambda data: roster.change(access, player, **data)):
        messages.success(request, _("Saved."))
        return redirect("player", player_id)
    context = {"player": player, "form": form, "is_unused": not roster.has_history(player)}
    return show(request, access, "players/edit_player.html", **context)


@form_page
def delete_player(request: HttpRequest, player_id: UUID) -> HttpResponse:
    access, player = Keyring(request).owned(Player, player_id, Role.HELPER)
    return confirmed(
        request,
        access,
        lambda: roster.delete(access, player),
        back=reverse("player", args=[player.pk]),
        then=reverse("roster", args=[access.club.pk]),
        heading=_("Delete “%(name)s”?") % {"name": player},
        about=_("Only a player with no matches, tournaments or money can be deleted."),
        yes=_("Delete this player"),
    )


@form_page
def pay_to_page(request: HttpRequest, player_id: UUID) -> HttpResponse:
    access, player = Keyring(request).owned(Player, player_id, Role.MEMBER)
    form = PayToForm(posted(request), initial={"pay_to": player.pay_to})
    if form.submit(lambda data: roster.change(access, player, **data)):
        messages.success(request, _("Saved."))
        return redirect(way_back(request, "settle", player.club_id))
    return show(
        request,
        access,
        "players/pay_to.html",
        player=player,
        form=form,
        may_change=payment_details.may_change(access, player),
    )


@form_page
def me_page(request: HttpRequest, club_id: UUID) -> HttpResponse:
    access = Keyring(request).club(club_id)
    if request.method == "POST":
        response = redirect(way_back(request, "club", club_id))
        me.remember(request, response, access.club, request.POST.get("player", ""))
        return response
    found = me.candidates(access).filter(name_key__contains=name_key(request.GET.get("q", "")))
    page = page_of(request, found, A_PAGE)
    return show(
        request, access, "players/me.html", page=page, back=way_back(request, "club", club_id)
    )
