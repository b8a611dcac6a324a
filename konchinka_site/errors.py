"""Whatever goes wrong is answered in one way: JSON under /api/, and a page elsewhere."""

from collections.abc import Callable

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from konchinka_site.database import faults
from scoring.common import problems
from scoring.common.problems import Problem


def answer(request: HttpRequest, problem: Problem) -> HttpResponse:
    response: HttpResponse
    if request.path.startswith("/api/v1") or request.path == "/healthz":
        response = JsonResponse(problem.as_json(), json_dumps_params={"ensure_ascii": False})
    else:
        response = render(request, "common/problem.html", {"problem": problem})
    response.status_code = problem.status
    for header, value in problem.headers.items():
        response[header] = value
    return response


class ProblemMiddleware(MiddlewareMixin):
    get_response: Callable[[HttpRequest], HttpResponse]

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        problem = error if isinstance(error, Problem) else faults.problem_for(error)
        return answer(request, problem) if problem else None


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return answer(request, problems.too_large())
    return answer(request, Problem("bad_request", _("This request could not be read.")))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return answer(request, problems.not_found())


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return answer(request, problems.stale_page())


def server_error(request: HttpRequest) -> HttpResponse:
    detail = _("Something broke on the server. What was saved before is safe.")
    return answer(request, Problem("server_error", detail, 500))
