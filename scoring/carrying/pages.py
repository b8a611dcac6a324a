from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import Resolver404, resolve
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from scoring.carrying import delivery, parcels, preview
from scoring.carrying.parcels import Parcel
from scoring.clubs.access import Keyring
from scoring.common.pages import Form, form_page, posted, show
from scoring.common.problems import Problem
from scoring.models import Role
from scoring.players.who_is_who_form import WhoIsWhoForm


class ParcelForm(Form):
    link = forms.CharField(
        label=_("Paste the link from the phone"),
        widget=forms.Textarea({"rows": 3, "data-parcel": ""}),
        required=False,
    )
    file = forms.FileField(label=_("Or choose its file"), required=False)

    def read(self, asked: dict[str, Any]) -> tuple[Parcel, str]:
        """Also as a link, for the next page to send again."""
        if asked["file"]:
            data = asked["file"].read(parcels.MOST_BYTES + 1)
        elif asked["link"]:
            data = parcels.from_link(asked["link"])
        else:
            raise Problem("no_parcel", _("Paste a link or choose a file."))
        return parcels.read(data), parcels.as_link(data)


@require_safe
def choose_club(request: HttpRequest) -> HttpResponse:
    """`?at=` is the path that was pasted. A browser keeps what follows the # through a redirect."""
    ring = Keyring(request)
    if club_id := _club_at(ring, request.GET.get("at", "")):
        return redirect("carry", club_id)
    known = ring.clubs()
    clubs = [access.club for access in known if access.is_member]
    if not clubs:
        detail = _("Open the club’s link for players first, and then this link again.")
        raise Problem("no_key", detail, 401)
    if len(known) == 1:
        return redirect("carry", clubs[0].pk)
    return show(request, None, "carrying/choose_club.html", clubs=clubs)


def _club_at(ring: Keyring, path: str) -> UUID | None:
    try:
        named = resolve(path).kwargs
    except Resolver404:
        return None
    if path.startswith("/k/"):
        return ring.admit(named["secret"]).club_id
    if "match_id" in named:
        access, _match = ring.match(named["match_id"])
        return access.club.pk
    return named.get("club_id")


@form_page
def carry(request: HttpRequest, club_id: UUID) -> HttpResponse:
    access = Keyring(request).club(club_id, Role.MEMBER)
    form = ParcelForm(posted(request), request.FILES or None)
    if not (read := form.submit(form.read)):
        return show(request, access, "carrying/carry.html", form=form)
    parcel, link = read
    who = WhoIsWhoForm(access.club, delivery.guess_players(access.club, parcel), request.POST)
    players = who.submit(who.decide)
    shown = None
    if players is not None:
        is_preview = "add" not in request.POST
        deliveries = delivery.deliver(access, parcel, players, preview=is_preview)
        shown = preview.of(deliveries, is_added=not is_preview)
    return show(request, access, "carrying/preview.html", link=link, who=who, preview=shown)
