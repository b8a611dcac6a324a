"""Teaches drf-spectacular our keys, our errors and our TypedDict answers."""

from typing import Any, NotRequired, TypedDict, is_typeddict

from drf_spectacular.extensions import OpenApiAuthenticationExtension, OpenApiSerializerExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import resolve_type_hint
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse

from scoring.paging import LAST_PAGE

PAGE = OpenApiParameter("page", {"type": "integer", "minimum": 1, "maximum": LAST_PAGE})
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


def page_of(row: Any) -> Any:
    fields = {"results": list[row], "next": str | None}
    return TypedDict(f"{row.__name__}Page", fields)  # type: ignore[operator]


class Schema(AutoSchema):
    def get_operation_id(self) -> str:
        return f"{self.method.lower()}{type(self.view).__name__.removesuffix('View')}"

    def _get_response_bodies(self, direction: Any = "response") -> Any:
        errors = {
            str(status): self._get_response_for_code(  # type: ignore[no-untyped-call]
                OpenApiResponse(ErrorJson, meaning), str(status)
            )
            for status, meaning in ERRORS.items()
        }
        return super()._get_response_bodies(direction) | errors


class TypedDicts(OpenApiSerializerExtension):  # type: ignore[no-untyped-call]
    target_class = dict

    @classmethod
    def _matches(cls, target: Any) -> bool:
        return is_typeddict(target)

    def get_name(self, auto_schema: AutoSchema, direction: Any) -> str:
        return str(self.target.__name__.replace("Json", ""))

    def get_identity(self, auto_schema: AutoSchema, direction: Any) -> str:
        return self.get_name(auto_schema, direction)

    def map_serializer(self, auto_schema: AutoSchema, direction: Any) -> Any:
        return resolve_type_hint(self.target)  # type: ignore[no-untyped-call]


class Keys(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "scoring.api.base.KeyAuthentication"
    name = "key"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
