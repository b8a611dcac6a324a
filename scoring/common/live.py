"""A live page asks again and again for the part of it that changes: see `static/common/live.js`."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.utils import timezone
from django.utils.cache import patch_vary_headers
from django.utils.safestring import SafeString
from django.views.decorators.http import condition

from scoring.common.etags import ETag
from scoring.common.pages import Reader, show


def live_page(
    request: HttpRequest,
    access: Reader | None,
    template: str,
    etag: ETag,
    render: Callable[[], str],
    **context: Any,
) -> HttpResponse:
    """The whole page, or with `X-Live` only the part that `render` gives."""
    with timezone.override(access.club.time_zone if access else None):
        if "X-Live" in request.headers:
            response = live_part(request, etag, render)
        else:
            get_token(request)  # its buttons post by script, and need the cookie
            etag.admit_to(request, request.path)
            context |= {"live": SafeString(render()), "etag": etag.value}
            response = show(request, access, template, now=timezone.now(), **context)
    patch_vary_headers(response, ["X-Live"])
    return response


def live_part(request: HttpRequest, etag: ETag, render: Callable[[], str]) -> HttpResponse:
    @condition(etag_func=lambda _: etag.value)
    def view(request: HttpRequest) -> HttpResponse:
        return HttpResponse(render())

    etag.offer_to_hold(request)
    response = view(request)
    response["X-Live"] = etag.value
    return response


def paced(response: HttpResponse, seconds: float) -> HttpResponse:
    """After a change, the browser waits up to this long before it asks for the next."""
    response["X-Live-Pause"] = f"{seconds:.2f}"
    return response
