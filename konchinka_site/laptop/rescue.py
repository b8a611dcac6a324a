"""Restoring a copy in the browser: choose one, see what it would change, and agree."""

import re
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import Any
from uuid import uuid4

from django import forms
from django.conf import settings
from django.contrib import messages
from django.db import Error
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from konchinka_site.backups import copies, reading, restoring
from konchinka_site.laptop.pages import here
from scoring.common import problems
from scoring.common.pages import Form, form_page, posted, show
from scoring.models import Club

LARGEST = 1024 * 1024 * 1024
UPLOAD = re.compile(r"uploaded-[0-9a-f]{32}")
_turn = Lock()


class UploadForm(Form):
    file = forms.FileField(label=_("Or a copy from elsewhere"))


class AgreeForm(Form):
    seen = forms.CharField(widget=forms.HiddenInput, required=False)


@form_page
def choose(request: HttpRequest) -> HttpResponse:
    form = UploadForm(posted(request), request.FILES or None)
    if name := form.submit(lambda data: _keep(data["file"])):
        return redirect("preview-copy", name)
    return show(request, None, "laptop/choose.html", form=form, copies=copies.listed())


def _keep(upload: Any) -> str:
    if upload.size > LARGEST:
        raise problems.too_large()
    for old in Path(settings.DATA_DIR).glob("uploaded-*"):
        old.unlink()
    kept = Path(settings.DATA_DIR) / f"uploaded-{uuid4().hex}"
    kept.touch(mode=0o600)
    with kept.open("wb") as file:
        file.writelines(upload.chunks())
    reading.clubs_in(kept)
    return kept.name


@form_page
def preview(request: HttpRequest, name: str) -> HttpResponse:
    """The copy's clubs replace their own present state, and every other club stays."""
    path = (Path(settings.DATA_DIR) if UPLOAD.fullmatch(name) else copies.folder()) / name
    if not ((UPLOAD.fullmatch(name) or copies.NAME.fullmatch(name)) and path.exists()):
        raise problems.not_found()
    form, arriving = AgreeForm(posted(request)), reading.clubs_in(path)
    with _turn:
        present = _clubs_here()
        seen = " ".join(str(present[each].version) for each in arriving if each in present)
        if form.submit(lambda data: _restore(path, data["seen"] == seen)):
            messages.success(request, _("Restored. Its links work as before."))
            later = _(
                "Whatever was recorded after this copy is not in it. Phones will offer their "
                "deals again. Payments, rounds and paper results must be entered anew."
            )
            messages.warning(request, later)
            return redirect("computer")
    rows = [(club, present.pop(club_id, None)) for club_id, club in arriving.items()]
    context = {"form": form, "seen": seen, "rows": rows, "staying": present.values()}
    return show(request, None, "laptop/preview.html", **context)


def _restore(path: Path, is_as_seen: bool) -> restoring.Restored:
    if not is_as_seen:
        detail = _("A copy has been restored since this page was opened. Check it again.")
        raise problems.conflict("changed_meanwhile", str(detail))
    done = restoring.restore(path, add=True, overwrite=True)
    here().warnings.clear()
    return done


def _clubs_here() -> dict[str, Club]:
    with suppress(Error):
        return {str(club.pk): club for club in Club.objects.annotate(played=Count("matches"))}
    return {}
