"""Who may open this computer's page. Where a request comes from is never taken as proof."""

from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from konchinka_site import errors
from konchinka_site.laptop import run
from konchinka_site.middleware import View
from scoring.common import problems

MOST_PHONES = 5000


def is_owner(request: HttpRequest) -> bool:
    here = run.current
    if not here:
        return False
    return constant_time_compare(request.COOKIES.get(cookie(here), ""), here.owner_token)


def cookie(here: run.Run) -> str:
    return f"computer-{here.port}"  # browsers do not keep cookies apart by port


def guard(get_response: View) -> View:
    """Before anything reads an upload. It also counts the phones that have got through."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if run.current:
            _count_phone(run.current, request)
        if not f"{request.path}/".startswith("/computer/"):
            return get_response(request)
        if not run.current:
            return errors.answer(request, problems.not_found())
        if not (request.path.startswith("/computer/open/") or is_owner(request)):
            return errors.answer(request, not_the_owner())
        return get_response(request)

    return middleware


def _count_phone(here: run.Run, request: HttpRequest) -> None:
    sender = request.META.get("REMOTE_ADDR", "")
    if sender != request.META.get("SERVER_NAME") and len(here.phones) < MOST_PHONES:
        here.phones.add(sender)


def not_the_owner() -> problems.Problem:
    detail = _("This page opens by a link that works once. Start Konchinka again for a new one.")
    return problems.forbidden(detail)
