"""Restoring a copy in the browser: choose one, see what it would change, and agree."""

import re
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple
from uuid import UUID, uuid4

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.db import Error
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from konchinka_site.backups import copies, folder, losses, reading, restoring, workspace, writing
from konchinka_site.backups.folder import Copy, Reason
from konchinka_site.laptop import strays
from konchinka_site.laptop.pages import here
from konchinka_site.laptop.tags import moment
from scoring.common import problems
from scoring.common.names import listed
from scoring.common.pages import Form, confirmed, form_page, posted, show
from scoring.models import Club

LARGEST_UPLOAD = 1024 * 1024 * 1024
UPLOAD = re.compile(r"uploaded-[0-9a-f]{32}")
REASONS: dict[str, StrOrPromise] = {
    Reason.MIGRATION: _("before an update"),
    Reason.RESTORE: _("before a restore"),
    Reason.LOSS: _("before a club was lost"),
}
_one_at_a_time = Lock()


class UploadForm(Form):
    file = forms.FileField(label=_("Or a copy from elsewhere"))


class AgreeForm(Form):
    seen = forms.CharField(widget=forms.HiddenInput, required=False)


class TakeInForm(Form):
    club: "forms.ModelChoiceField[Club]" = forms.ModelChoiceField(
        Club.objects.none(), label=_("Into which club"), empty_label=None
    )


class Choice(NamedTuple):
    copy: Copy
    note: StrOrPromise


@form_page
def choose(request: HttpRequest) -> HttpResponse:
    form = UploadForm(posted(request), request.FILES or None)
    if name := form.submit(lambda data: _keep(data["file"])):
        return redirect("preview-copy", name)
    lost = losses.found()
    choices = [Choice(copy, _note_on(copy, lost)) for copy in folder.listed()]
    return show(request, None, "laptop/choose.html", form=form, choices=choices, losses=lost)


def _note_on(copy: Copy, lost: list[losses.Loss]) -> StrOrPromise:
    if copy.reason == Reason.DELETION:
        return format_lazy(_("before deleting: {}"), ", ".join(map(str, copy.clubs.values())))
    if lost and copy > lost[0].copy:
        return _("without the lost club")
    return REASONS.get(copy.reason, "")


def _keep(upload: UploadedFile) -> str:
    """Only the latest upload is kept, and only if it is a backup."""
    if (upload.size or 0) > LARGEST_UPLOAD:
        raise problems.too_large()
    data_dir = Path(settings.DATA_DIR)
    with workspace.inside(data_dir) as temporary:
        with writing.private_file(temporary / "backup") as file:
            file.writelines(upload.chunks())
        reading.clubs_in(temporary / "backup")
        for earlier in data_dir.glob("uploaded-*"):
            earlier.unlink()
        return (temporary / "backup").replace(data_dir / f"uploaded-{uuid4().hex}").name


@form_page
def preview(request: HttpRequest, name: str) -> HttpResponse:
    """The copy's clubs replace their own present state, and every other club stays."""
    form = AgreeForm(posted(request))
    with _one_at_a_time:
        path = _path_of(name)
        copy = next((each for each in folder.listed() if each.id == name), None)
        arriving = reading.clubs_in(path)
        present = _clubs_here()
        seen = " ".join(str(present[club].version) for club in arriving if club in present)
        if done := form.submit(lambda data: _restore(path, is_as_seen=data["seen"] == seen)):
            _report(request, done, copy)
            return redirect("computer")
    context = {
        "form": form,
        "seen": seen,
        "copy": copy,
        "rows": [(summary, present.get(club)) for club, summary in arriving.items()],
        "staying": [club for club_id, club in present.items() if club_id not in arriving],
    }
    return show(request, None, "laptop/preview.html", **context)


def _path_of(name: str) -> Path:
    uploaded = Path(settings.DATA_DIR) / name
    if UPLOAD.fullmatch(name) and uploaded.exists():
        return uploaded
    for copy in folder.listed():
        if name == copy.id:
            return copy.path
    raise problems.not_found()


def _restore(path: Path, is_as_seen: bool) -> restoring.Restored:
    if not is_as_seen:
        detail = _("A copy has been restored since this page was opened. Check it again.")
        raise problems.conflict("changed_meanwhile", str(detail))
    done = restoring.restore(path, add=True, overwrite=True)
    here().warning = None
    return done


def _report(request: HttpRequest, done: restoring.Restored, copy: Copy | None) -> None:
    messages.success(request, format_lazy("{} {}", _("Restored."), restoring.LINKS_ARE_KEPT))
    later: StrOrPromise = _(
        "All that was entered before the copy was made is back, so do not enter it again. "
        "If anything was entered later, only that is missing: phones will offer such deals "
        "again, and such payments, rounds and paper results need entering."
    )
    if copy:
        later = format_lazy("{}: {}. {}", _("Copy made"), moment(copy.at), later)
    for warning in later, *done.warnings:
        messages.warning(request, warning)


def _clubs_here() -> dict[str, Club]:
    with suppress(Error):
        # Two joins in one query would multiply each other's rows.
        paid = dict(Club.objects.values_list("pk").annotate(Count("payments")))
        clubs: list[Any] = list(Club.objects.annotate(played=Count("matches")))
        for club in clubs:
            club.paid = paid.get(club.pk, 0)
        return {str(club.pk): club for club in clubs}
    return {}


@form_page
def dismiss(request: HttpRequest, name: str) -> HttpResponse:
    """For lost clubs that nobody wants back."""
    loss = next((each for each in losses.found() if each.copy.id == name), None)
    if not loss:
        return redirect("computer")
    about = _("Missing: %(clubs)s. The copy stays under “Restore…” until it is 12 months old.")
    return confirmed(
        request,
        None,
        lambda: copies.dismiss_loss(name),
        back=reverse("computer"),
        heading=_("Stop offering this copy?"),
        about=about % {"clubs": listed(loss.names)},
        yes=_("Stop offering it"),
    )


@form_page
def take_in(request: HttpRequest, club_id: UUID) -> HttpResponse:
    stray = get_object_or_404(strays.found(), pk=club_id)
    form = TakeInForm(posted(request))
    choice: Any = form.fields["club"]
    choice.queryset = Club.objects.exclude(pk=stray.pk).order_by("created_at")
    if form.is_done(lambda club: strays.take_in(stray, club)):
        done = _("Its matches are now in “%(club)s”. Phones open them by that club's link.")
        messages.success(request, done % form.cleaned_data)
        return redirect("computer")
    return show(request, None, "laptop/take_in.html", form=form, stray=stray)
