"""A user's error, as opposed to a bug: a code, a sentence in their language and a status."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise


class Problem(Exception):
    def __init__(
        self,
        code: str,
        detail: StrOrPromise,
        status: int = 400,
        *,
        field: str = "",
        headers: Mapping[str, str] | None = None,
        **extra: Any,
    ) -> None:
        super().__init__(detail)
        self.code, self.detail, self.status, self.field = code, detail, status, field
        self.headers = dict(headers or {})
        self.extra = {"fields": {field: [detail]}, **extra} if field else extra

    def as_json(self) -> dict[str, Any]:
        return {"code": self.code, "detail": self.detail, **self.extra}


def conflict(code: str, detail: str, **extra: Any) -> Problem:
    return Problem(code, detail, 409, **extra)


def no_key(detail: str = "") -> Problem:
    detail = detail or _(
        "This needs a working link. Yours may have been revoked, or the club deleted: "
        "ask the organiser. A table's code runs out 12 hours after its match. "
        "If the club's data was lost, restore it on the computer that runs Konchinka."
    )
    return Problem("no_key", detail, 401, headers={"WWW-Authenticate": "Bearer"})


def forbidden(detail: str = "") -> Problem:
    return Problem("forbidden", detail or _("Your link does not allow this."), 403)


def stale_page() -> Problem:
    return Problem("csrf", _("This page is out of date. Reload it and try again."), 403)


def not_found() -> Problem:
    return Problem("not_found", _("There is nothing here, or your link does not open it."), 404)


def too_large() -> Problem:
    return Problem("too_large", _("This is too large to accept."), 413)


def id_reused() -> Problem:
    return conflict("id_reused", _("This id was already used for something else."))
