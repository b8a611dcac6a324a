"""The way in, what has been brought in so far, and taking it back."""

from functools import partial
from uuid import UUID

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from scoring.clubs.access import Keyring
from scoring.common import problems
from scoring.common.downloads import download
from scoring.common.pages import confirmed, form_page, show
from scoring.common.paging import page_of
from scoring.exports.spreadsheets import Grid, write_xlsx
from scoring.imports import batches, reversal, wording
from scoring.models import Import, Role

A_PAGE = 50


@require_safe
def imports_page(request: HttpRequest, club_id: UUID) -> HttpResponse:
    access = Keyring(request).club(club_id, Role.HELPER)
    page = page_of(request, access.club.imports.all(), A_PAGE)
    rows = [(each, wording.summary(each)) for each in page.rows]
    return show(request, access, "imports/imports.html", page=page, rows=rows)


@require_safe
def import_page(request: HttpRequest, import_id: UUID) -> HttpResponse:
    access, source = Keyring(request).owned(Import, import_id, Role.HELPER)
    in_force = access.club.imports.filter(reversed_at=None)
    return show(
        request,
        access,
        "imports/import.html",
        source=source,
        summary=wording.summary(source),
        done=batches.progress(source),
        kinds=set(in_force.values_list("kind", flat=True)),
        later=[(each, wording.summary(each)) for each in reversal.built_on(source)],
    )


@form_page
def reversal_page(request: HttpRequest, import_id: UUID) -> HttpResponse:
    access, source = Keyring(request).owned(Import, import_id, Role.HELPER)
    if source.kind == Import.Kind.MATCHES:
        about = _("These matches will be removed, with any corrections made to them since.")
    else:
        about = _("These balances will be cancelled. Payments made since then stay.")
    return confirmed(
        request,
        access,
        lambda: reversal.reverse(access, source),
        back=reverse("past-import", args=[source.pk]),
        heading=_("Take the import back?"),
        about=f"{wording.summary(source)}. {about}",
        yes=_("Take it back"),
    )


@require_safe
def sample(request: HttpRequest, club_id: UUID, subject: str) -> HttpResponseBase:
    Keyring(request).club(club_id, Role.HELPER)
    if subject not in Import.Kind.values:
        raise problems.not_found()
    return download(f"konchinka-{subject}-sample.xlsx", partial(write_xlsx, _sample(subject)))


def _sample(kind: str) -> Grid:
    one, two, three = _("Anna"), _("Boris"), _("Vera")
    if kind == Import.Kind.BALANCES:
        return [[_("Who owes"), _("To whom"), _("Amount")], [two, one, 300], [three, one, 120]]
    heading = [_("Date")]
    for seat in range(1, 5):
        heading += [f"{_('Player')} {seat}", f"{_('Points')} {seat}"]
    return [
        heading,
        ["15.03.2024", one, 15, two, 11, three, 7],
        [None, two, 16, three, 9],
        ["22.03.2024", one, 12, three, 15],
    ]
