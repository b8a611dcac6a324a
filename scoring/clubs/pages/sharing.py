"""Links: opening one, handing them out and revoking them."""

import re
from urllib.parse import urlencode
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from scoring.clubs import keys
from scoring.clubs.access import RANK, Keyring
from scoring.clubs.links import link_to
from scoring.common.pages import Form, form_page, posted, show
from scoring.models import Key, Match, Role

PREVIEWERS = re.compile(
    r"bot\b|crawler|spider|preview|externalhit|vkshare|whatsapp|viber|mail\.ru", re.IGNORECASE
)


class KeyForm(Form):
    role = forms.ChoiceField(
        label=_("Kind of link"),
        choices=[(role, role.label) for role in keys.ISSUED],
    )
    label = forms.CharField(
        label=_("Who it is for"), help_text=_("Shown in the log, and in a match's history.")
    )


@require_safe
def open_link(request: HttpRequest, secret: str) -> HttpResponse:
    if invitation := for_a_preview(request):
        return invitation
    opened = Keyring(request).admit(secret)
    page = request.GET.get("next", "")
    if page.startswith("/") and page.isprintable() and url_has_allowed_host_and_scheme(page, None):
        return redirect(page)
    if isinstance(opened, Match):
        return redirect("match", opened.pk)
    if opened.host:
        return redirect("tournament", opened.host)
    return redirect("club", opened.club_id)


def for_a_preview(request: HttpRequest) -> HttpResponse | None:
    """A messenger that fetches a link is not let in, and is told nothing of the club."""
    if "open" in request.GET or not PREVIEWERS.search(request.headers.get("User-Agent", "")):
        return None
    # A person whose browser has such a name goes on by one tap.
    opening = urlencode({**request.GET.dict(), "open": ""})
    return show(request, None, "clubs/invitation.html", opening=opening)


@form_page
def links(request: HttpRequest, club_id: UUID) -> HttpResponse:
    needed = Role.ORGANISER if request.method == "POST" else Role.MEMBER
    access = Keyring(request).club(club_id, needed)
    form = KeyForm(posted(request))
    if made := form.submit(lambda data: keys.issue(access, **data)):
        return redirect(_showing(made))
    shared = sorted(keys.shareable(access), key=lambda key: -RANK[Role(key.role)])
    rows = [(key, link_to(request, key.secret)) for key in shared]
    return show(
        request, access, "clubs/links.html", links=rows, form=form, shown=request.GET.get("show")
    )


@form_page
def revoke(request: HttpRequest, key_id: UUID) -> HttpResponse:
    ring = Keyring(request)
    access, key = ring.owned(Key, key_id, Role.ORGANISER)
    form = Form(posted(request))

    def retire(data: object) -> str:
        if "replace" not in request.POST:
            keys.revoke(access, key)
            return reverse("home") if key == access.key else reverse("links", args=[key.club_id])
        new = keys.replace(access, key)
        if key in ring.keys:
            ring.hold(new.secret)
        return _showing(new)

    if onward := form.submit(retire):
        messages.success(request, _("The old link no longer works."))
        return redirect(onward)
    return show(request, access, "clubs/revoke.html", key=key, form=form)


def _showing(key: Key) -> str:
    return f"{reverse('links', args=[key.club_id])}?show={key.pk}"
