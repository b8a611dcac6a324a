"""What every endpoint shares: bounded JSON, errors, pages of results and ETags."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from io import BytesIO
from typing import IO, Any

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.cache import get_conditional_response
from django.utils.translation import gettext as _
from rest_framework import exceptions
from rest_framework import serializers as s
from rest_framework.parsers import BaseParser, JSONParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from scoring.common import problems
from scoring.common.etags import ETag
from scoring.common.paging import page_of
from scoring.common.problems import Problem

PAGE_SIZE = 100

Input = Serializer[Any]


def new_id() -> s.UUIDField:
    return s.UUIDField(required=False, help_text="Choose it, and sending again is safe.")


class BoundedJSONParser(BaseParser):
    """Not a `JSONParser`, which DRF holds to Django's one limit for every route."""

    media_type = "application/json"
    most_bytes = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    deepest = 8

    def parse(self, stream: IO[Any], *args: Any, **kwargs: Any) -> Any:
        body = stream.read(self.most_bytes + 1)
        if len(body) > self.most_bytes:
            raise problems.too_large()
        try:
            parsed = JSONParser().parse(BytesIO(body))
            _require_shallow(parsed, self.deepest)
        except RecursionError:
            raise Problem("too_deep", _("This JSON is nested too deeply.")) from None
        except exceptions.ParseError as error:
            detail = _("The body is not valid JSON: %(cause)s") % {"cause": error.__context__}
            raise Problem("bad_json", detail) from error
        return parsed


def _require_shallow(value: Any, levels: int) -> None:
    if isinstance(value, dict | list):
        if not levels:
            raise RecursionError
        for inner in value.values() if isinstance(value, dict) else value:
            _require_shallow(inner, levels - 1)


class Endpoint(APIView):
    parser_classes = [BoundedJSONParser]
    http_method_names = ["get", "head", "post", "put", "patch", "delete"]

    def setup(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().setup(request, *args, **kwargs)
        self.http_request = request
        """Django's own, for what pages and the API share. `self.request` becomes DRF's."""

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        # A client that asks for a spreadsheet, or for HTML, still gets its errors as JSON.
        return super().perform_content_negotiation(request, force=True)

    def body(self, shape: type[Serializer[Any]]) -> dict[str, Any]:
        return _valid(shape(data=self.request.data))

    def query(self, shape: type[Serializer[Any]]) -> dict[str, Any]:
        asked = {name: ",".join(values) for name, values in self.request.query_params.lists()}
        return _valid(shape(data=asked))

    def paged(self, rows: Any, show: Callable[[list[Any]], Iterable[Any]]) -> Response:
        page = page_of(self.http_request, rows, PAGE_SIZE)
        following = page.next_url and self.request.build_absolute_uri(page.next_url)
        return Response({"results": list(show(page.rows)), "next": following})

    def unless_unchanged(self, shown: ETag, show: Callable[[], Any]) -> HttpResponseBase:
        shown.offer_to_hold(self.http_request)
        unchanged = get_conditional_response(self.http_request, etag=shown.value)
        response = unchanged if unchanged and unchanged.status_code == 304 else Response(show())
        response["ETag"] = shown.value
        return response


def _valid(serializer: Serializer[Any]) -> dict[str, Any]:
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def exception_handler(error: Exception, context: Mapping[str, Any]) -> Response | None:
    if isinstance(error, exceptions.ValidationError):
        fields = dict(_flatten(error.detail))
        field, messages = next(iter(fields.items()))
        detail = f"{field}: {messages[0]}" if field else messages[0]
        error = Problem("invalid", detail, fields=fields)
    elif isinstance(error, exceptions.APIException):
        error = Problem(error.default_code, str(error.detail), error.status_code)
    if not isinstance(error, Problem):
        return None
    return Response(error.as_json(), error.status, headers=error.headers)


def _flatten(errors: Any, path: str = "") -> Iterator[tuple[str, list[str]]]:
    if not isinstance(errors, dict):
        yield path, [str(message) for message in errors]
        return
    for field, inner in errors.items():
        name = path if field == "non_field_errors" else f"{path}.{field}".lstrip(".")
        yield from _flatten(inner, name)


class PeriodQuery(Input):
    since = s.DateField(required=False, help_text="From 06:00 that day, in the club's time zone.")
    until = s.DateField(required=False, help_text="To 06:00 the next day.")
