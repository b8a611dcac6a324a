import re
from typing import Any
from uuid import UUID

from babel.numbers import get_currency_name
from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from scoring.clubs import founding, zones
from scoring.clubs.access import Keyring
from scoring.clubs.throttles import NewClubs
from scoring.common.names import clean_name, name_key
from scoring.common.pages import Form, form_page, posted, show
from scoring.common.problems import Problem
from scoring.models import Club, Role

CURRENCIES = "RUB BYN KZT UAH UZS KGS AMD AZN GEL MDL EUR USD GBP CHF ILS RSD TRY CAD CNY JPY"


def currency_choices(*more: str) -> list[tuple[str, str]]:
    codes = dict.fromkeys([*CURRENCIES.split(), *more])
    return [(code, get_currency_name(code, locale=get_language())) for code in codes]


class CurrencyField(forms.ChoiceField):
    def __init__(self, required: bool = True) -> None:
        super().__init__(label=_("Currency"), choices=currency_choices, required=required)


class NewClubForm(Form):
    name = forms.CharField(label=_("Club name"))
    currency = CurrencyField()
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput({"data-time-zone": ""}))


class SettingsForm(NewClubForm):
    time_zone = forms.ChoiceField(  # type: ignore[assignment]
        label=_("Time zone"), help_text=_("Choose a city where the time is the same as yours.")
    )


@form_page
def new_club(request: HttpRequest) -> HttpResponse:
    """Someone who has played quick games has a club already, which only lacks a name."""
    ring = Keyring(request)
    held = [] if "separate" in request.GET else ring.clubs()
    own = next((each for each in held if each.is_organiser and not each.club.name), None)

    def found(data: dict[str, Any]) -> Club:
        # Going Back and sending the form again leads to the club that it has already made.
        for each in ring.clubs():
            if each.is_organiser and name_key(each.club.name) == name_key(clean_name(data["name"])):
                return each.club
        if own:
            return founding.change(own, data["name"], data["currency"])
        NewClubs().count(request)
        zone = founding.nearest_zone(data["time_zone"])
        return founding.found_for(ring, data["name"], data["currency"], zone)

    form = NewClubForm(posted(request), initial={"currency": own and own.club.currency})
    if club := form.submit(found):
        messages.success(request, _("The club is ready. Keep the organiser's link somewhere safe."))
        return redirect(f"{reverse('links', args=[club.pk])}?show=own")
    return show(request, None, "clubs/new_club.html", form=form, own=own)


@form_page
def settings_page(request: HttpRequest, club_id: UUID) -> HttpResponse:
    access = Keyring(request).club(club_id, Role.ORGANISER)
    club = access.club
    initial = {"name": club.name, "currency": club.currency, "time_zone": club.time_zone}
    form = SettingsForm(posted(request), initial=initial)
    form.fields["name"].required = bool(club.name)
    form.fields["currency"].choices = currency_choices(club.currency)  # type: ignore[attr-defined]
    form.fields["time_zone"].choices = zones.choices(club.time_zone)  # type: ignore[attr-defined]
    if form.submit(lambda data: founding.change(access, **data)):
        messages.success(request, _("Saved."))
        return redirect("club", club_id)
    return show(
        request, access, "clubs/settings.html", form=form, zone=zones.in_words(club.time_zone)
    )


class DeleteForm(Form):
    name = forms.CharField(label=_("To be sure, type the club's name"))


@form_page
def delete_club(request: HttpRequest, club_id: UUID) -> HttpResponse:
    access = Keyring(request).club(club_id, Role.ORGANISER)

    def delete(name: str) -> None:
        if _as_typed(name) != _as_typed(str(access.club)):
            raise Problem("wrong_name", _("That is not this club's name."), field="name")
        founding.delete(access.club)

    form = DeleteForm(posted(request))
    if form.is_done(delete):
        messages.success(request, _("The club has been deleted."))
        return redirect("home")
    return show(request, access, "clubs/delete.html", form=form)


@form_page
def leave(request: HttpRequest, club_id: UUID) -> HttpResponse:
    ring = Keyring(request)
    access = ring.club(club_id)
    if request.method == "POST":
        ring.forget(access.club)
        return redirect("home")
    return show(request, access, "clubs/leave.html")


def _as_typed(name: str) -> str:
    """A keyboard has no « or »."""
    return re.sub('[«»„“”"]', "", name_key(name))
