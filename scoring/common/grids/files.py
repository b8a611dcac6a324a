"""Tells a workbook from text by the bytes, since a file's name proves nothing."""

from django.utils.translation import gettext as _

from scoring.common.grids import text, workbooks
from scoring.common.grids.rows import MEGABYTE, MOST_BYTES, Grid, too_large


def read(data: bytes) -> list[Grid]:
    """A grid for each worksheet that has anything on it."""
    content = content_of(data)
    return [text.as_grid(content)] if isinstance(content, str) else content


def content_of(data: bytes) -> str | list[Grid]:
    """For a caller whose text need not be a grid."""
    if len(data) > MOST_BYTES:
        raise too_large(_("The file is over %(most)s MB.") % {"most": MOST_BYTES // MEGABYTE})
    if data.startswith(b"PK\x03\x04"):
        return workbooks.read(data)
    return text.decode(data)
