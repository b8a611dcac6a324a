from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.http import HttpRequest
from django.utils.translation import gettext as _

from scoring.common.problems import Problem

Row = TypeVar("Row")
LAST_PAGE = 1_000_000


@dataclass(frozen=True)
class Page(Generic[Row]):
    rows: list[Row]
    next_url: str | None


def page_of(request: HttpRequest, rows: Any, size: int) -> Page[Any]:
    """Unlike Django's paginator this never counts the rows, which grows with a club's history."""
    asked = request.GET.get("page", "1")
    if not (asked.isdecimal() and len(asked) < 8 and 1 <= int(asked) <= LAST_PAGE):
        raise Problem("bad_page", _("Pages are numbered from 1."), field="page")
    start = (int(asked) - 1) * size
    found = list(rows[start : start + size + 1])
    query = request.GET.copy()
    query["page"] = str(int(asked) + 1)
    return Page(found[:size], f"{request.path}?{query.urlencode()}" if found[size:] else None)
