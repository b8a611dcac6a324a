"""Files that take long to make. One is made at a time, and only while its asker waits for it."""

from collections.abc import Callable, Iterable, Iterator
from tempfile import TemporaryFile
from threading import Lock
from typing import IO, TypeVar

from django.http import FileResponse, HttpRequest
from django.utils.translation import gettext as _

from scoring.common.problems import Problem

Row = TypeVar("Row")
_one_at_a_time = Lock()


def download(name: str, write: Callable[[IO[bytes]], None]) -> FileResponse:
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    with _one_at_a_time:
        write(file)
    file.seek(0)
    response = FileResponse(file, as_attachment=True, filename=name)
    response.block_size = 64 * 1024
    return response


def while_wanted(request: HttpRequest, rows: Iterable[Row]) -> Iterator[Row]:
    for row in rows:
        if has_left(request):
            raise Problem("given_up", _("The download was cancelled."), 409)
        yield row


def has_left(request: HttpRequest) -> bool:
    """Only `konchinka_site.serving` can tell."""
    gone = request.META.get("asgi.scope", {}).get("gone")
    return bool(gone and gone.done())
