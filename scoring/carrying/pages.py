from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from scoring.carrying import delivery, parcels
from scoring.clubs.access import Keyring
from scoring.common.pages import Form, form_page, posted, show
from scoring.common.problems import Problem
from scoring.models import Club, Role


class ParcelForm(Form):
    link = forms.CharField(
        label=_("Paste the link from the phone"),
        widget=forms.Textarea({"rows": 3, "data-parcel": ""}),
        required=False,
    )
    file = forms.FileField(label=_("Or choose its file"), required=False)

    def read(self, asked: dict[str, Any]) -> tuple[str, list[dict[str, Any]]]:
        if not (asked["file"] or asked["link"]):
            raise Problem("no_parcel", _("Paste a link or choose a file."))
        data = (
            asked["file"].read(parcels.MOST_BYTES + 1)
            if asked["file"]
            else parcels.from_link(asked["link"])
        )
        return parcels.as_link(data), parcels.read(data)


class WhoForm(Form):
    """A name's field is called by the name, so that it means the same on a page left open."""

    def __init__(self, club: Club, names: dict[str, UUID | None], data: Any) -> None:
        super().__init__(data)
        players = list(club.players.values_list("pk", "name"))
        for name, guess in names.items():
            new = [] if guess else [("", _("a new player"))]
            self.fields[f"is-{name}"] = forms.TypedChoiceField(
                label=name,
                choices=[*new, *players],
                initial=guess,
                coerce=UUID,
                empty_value=None,
                required=False,
            )

    @property
    def who(self) -> dict[str, UUID | None]:
        return {name.removeprefix("is-"): each for name, each in self.cleaned_data.items()}


@require_safe
def to_own_club(request: HttpRequest) -> HttpResponse:
    """A phone's link knows no club. The browser keeps what follows its # through the redirect."""
    if not (access := next((each for each in Keyring(request).clubs() if each.is_member), None)):
        raise Problem(
            "no_key", _("Open the club’s link for players first, and then this link again."), 401
        )
    return redirect("carry", access.club.pk)


@form_page
def carry(request: HttpRequest, club_id: UUID) -> HttpResponse:
    access = Keyring(request).club(club_id, Role.MEMBER)
    form = ParcelForm(posted(request), request.FILES or None)
    if not (read := form.submit(form.read)):
        return show(request, access, "carrying/carry.html", form=form)
    link, carried = read
    names = WhoForm(
        access.club,
        delivery.names_in(access.club, carried),
        request.POST if "add" in request.POST else None,
    )
    added = names.is_valid()
    done = delivery.deliver(access, carried, names.who if added else {}, preview=not added)
    fresh = sum(each.outcome in {"new", "more"} for each in done)
    context = {"link": link, "names": names, "added": added, "deliveries": done, "fresh": fresh}
    return show(request, access, "carrying/preview.html", **context)
