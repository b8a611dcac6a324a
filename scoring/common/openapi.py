"""Teaches drf-spectacular our errors and our TypedDict answers."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NotRequired, TypedDict, TypeVar, is_typeddict

from drf_spectacular.extensions import OpenApiSerializerExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import resolve_type_hint
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema

from scoring.common.paging import LAST_PAGE

View = TypeVar("View", bound=Callable[..., Any])
PAGE = OpenApiParameter("page", {"type": "integer", "minimum": 1, "maximum": LAST_PAGE})
CONFIRM = OpenApiParameter(
    "confirm", str, description="After a 409 that asks: its `code`. Separate several by commas."
)
VOID = OpenApiParameter(
    "void",
    {"type": "string", "default": ""},
    description="After `affects_later_tables` or `reseats_tables`: its `matches`, with commas.",
)
ASKED = OpenApiParameter(
    "asked", str, description="From `repeat_with`. With it, a yes holds only for what was asked."
)
ANSWERS = [CONFIRM, VOID, ASKED]
UNCHANGED = OpenApiResponse(description="Unchanged since the `ETag` in `If-None-Match`")
ERRORS = {
    400: "Bad input",
    401: "No valid key",
    403: "The key's role may not do this",
    404: "Missing, or outside the key's club or table",
    409: "Conflict",
    413: "Too large",
    415: "Not JSON",
    429: "Too often",
    503: "The database is not answering: send the same again",
}


class ErrorJson(TypedDict):
    code: str
    detail: str
    fields: NotRequired[dict[str, list[str]]]
    match: NotRequired[dict[str, Any]]
    matches: NotRequired[list[str]]
    repeat_with: NotRequired[dict[str, str]]


def paged(row: Any) -> Any:
    fields = {"results": list[row], "next": str | None}
    return TypedDict(f"{row.__name__}Page", fields)  # type: ignore[operator]


@dataclass(frozen=True)
class Shape:
    """A TypedDict, where drf-spectacular expects a serializer."""

    typed: Any


def described(responses: Any, **rest: Any) -> Callable[[View], View]:
    """As `extend_schema`, with TypedDicts for answers, and the errors that any route may give."""
    stated = responses if isinstance(responses, dict) else {200: responses}
    answers = {code: Shape(each) if is_typeddict(each) else each for code, each in stated.items()}
    errors = {code: OpenApiResponse(Shape(ErrorJson), meaning) for code, meaning in ERRORS.items()}
    return extend_schema(responses=answers | errors, **rest)


class Schema(AutoSchema):
    def get_operation_id(self) -> str:
        return f"{self.method.lower()}{type(self.view).__name__.removesuffix('View')}"


class TypedDicts(OpenApiSerializerExtension):  # type: ignore[no-untyped-call]
    target_class = Shape

    def get_name(self, auto_schema: AutoSchema, direction: Any) -> str:
        return str(self.target.typed.__name__.replace("Json", ""))

    def get_identity(self, auto_schema: AutoSchema, direction: Any) -> str:
        return self.get_name(auto_schema, direction)

    def map_serializer(self, auto_schema: AutoSchema, direction: Any) -> Any:
        return resolve_type_hint(self.target.typed)  # type: ignore[no-untyped-call]
