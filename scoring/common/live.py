"""A live page asks again and again for the part of it that changes: see `static/common/live.js`."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.utils import timezone
from django.utils.cache import get_conditional_response, patch_vary_headers
from django.utils.safestring import SafeString

from scoring.common.editions import Edition
from scoring.common.pages import Reader, show


def live_page(
    request: HttpRequest,
    access: Reader | None,
    template: str,
    shown: Edition,
    drawn: Callable[[], str],
    **context: Any,
) -> HttpResponse:
    etag = shown.etag
    with timezone.override(access.club.time_zone if access else None):
        if "X-Live" in request.headers:
            shown.tell(request)
            response = get_conditional_response(request, etag=etag) or HttpResponse(drawn())
            response["ETag"] = response["X-Live"] = etag
        else:
            get_token(request)  # its buttons post by script, and need the cookie
            context |= {"live": SafeString(drawn()), "etag": etag, "now": timezone.now()}
            response = show(request, access, template, **context)
    patch_vary_headers(response, ["X-Live"])
    return response
