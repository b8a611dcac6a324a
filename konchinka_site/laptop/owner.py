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
    return bool(here and constant_time_compare(request.COOKIES.get(cookie(here), ""), here.pass_))


def cookie(here: run.Run) -> str:
    return f"computer-{here.port}"  # browsers do not keep cookies apart by port


def guard(get_response: View) -> View:
    """Before anything reads an upload. It also counts the phones that have got through."""

    def middleware(request: HttpRequest) -> HttpResponse:
        here, (_root, section, page, *_rest) = run.current, f"{request.path}//".split("/")
        sender = request.META.get("REMOTE_ADDR", "")
        if here and sender != request.META.get("SERVER_NAME") and len(here.phones) < MOST_PHONES:
            here.phones.add(sender)
        if section == "computer" and not (here and (page == "open" or is_owner(request))):
            return errors.answer(request, not_the_owner() if here else problems.not_found())
        return get_response(request)

    return middleware


def not_the_owner() -> problems.Problem:
    detail = _("This page opens by a link that works once. Start Konchinka again for a new one.")
    return problems.forbidden(detail)
