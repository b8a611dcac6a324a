from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

from konchinka_site import errors
from scoring.common import problems
from scoring.common.downloads import has_left

View = Callable[[HttpRequest], HttpResponse]

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


def labelled_answers(get_response: View) -> View:
    """A phone knows this server by the header, since a hotel's login page answers 200 too."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers["X-Konchinka"] = "1"
        return response

    return middleware


def private_answers(get_response: View) -> View:
    """No shared cache keeps an answer, and no page runs anything that we did not serve."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Cache-Control", "private, no-cache")
        response.headers["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
        return response

    return middleware


def as_the_front_saw_it(get_response: View) -> View:
    """Spares Django a body that was cut off, and a page for someone who has given up on it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.META.get("asgi.scope", {}).get("is_too_large"):
            return errors.answer(request, problems.too_large())
        if request.method == "GET" and has_left(request):
            return HttpResponse(status=408)
        return get_response(request)

    return middleware


class TextGZipMiddleware(GZipMiddleware):
    """A backup would be gzipped twice, and a download would lose its length."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if response.get("Content-Disposition", "").startswith("attachment"):
            return response
        return super().process_response(request, response)
