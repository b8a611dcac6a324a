"""A parcel is JSON: `ParcelInput`. A link has it gzipped, in URL-safe base64, after `#parcel=`."""

import base64
import gzip
import json
import zlib
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from io import BytesIO
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers as s

from scoring.common.api import Input
from scoring.common.problems import Problem
from scoring.matches.api.entries import DealInput, ResultInput, when_played
from scoring.matches.api.matches import MatchInput, SeatInput
from scoring.models import PAPER

FORMAT = 1
MOST_BYTES, MOST_MATCHES, MOST_ENTRIES = 2 * 1024 * 1024, 200, 5000
LINK_PREFIX = "#parcel="

CarriedMatch = dict[str, Any]
"""A valid `CarriedMatchInput`."""


@dataclass(frozen=True)
class Parcel:
    matches: list[CarriedMatch]
    """In the order that they were played."""
    packed_at: datetime | None


class CarriedEntryInput(Input):
    """What was done to a line. For a write, `entry` is as in a deal's or a result's request."""

    kind = s.ChoiceField(["write", "strike"])
    number = s.IntegerField(min_value=0, max_value=MOST_ENTRIES)
    entry_id = s.UUIDField()
    replaces = s.UUIDField(required=False, allow_null=True)
    played_at = when_played()
    entry = s.DictField(default=dict)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["kind"] == "strike":
            return attrs
        line = self._result if attrs["number"] == PAPER else self._deal
        return {**attrs, **line.run_validation(attrs["entry"] | attrs)}

    # Made once for all the entries, as making a serializer takes longer than running it.
    @cached_property
    def _deal(self) -> DealInput:
        return DealInput()

    @cached_property
    def _result(self) -> ResultInput:
        return ResultInput()


class CarriedMatchInput(MatchInput):
    players = None  # type: ignore[assignment]
    id = s.UUIDField()
    seats = s.ListField(child=SeatInput(), max_length=8)
    currency = s.CharField(max_length=3)
    void = s.BooleanField(default=False)
    entries = s.ListField(child=CarriedEntryInput(), max_length=MOST_ENTRIES)


class ParcelInput(Input):
    konchinka_parcel = s.IntegerField(help_text="1")
    packed_at = s.DateTimeField(
        default=None, allow_null=True, help_text="So that an old link cannot undo a later void."
    )
    matches = s.ListField(child=CarriedMatchInput(), min_length=1, max_length=MOST_MATCHES)


def from_link(text: str) -> bytes:
    """A chat may have broken the link into lines."""
    packed = "".join(text.rpartition(LINK_PREFIX)[2].split())
    try:
        with gzip.open(BytesIO(base64.urlsafe_b64decode(packed + "=="))) as file:
            return file.read(MOST_BYTES + 1)
    except (ValueError, OSError, EOFError, zlib.error) as error:
        raise _damaged() from error


def as_link(data: bytes) -> str:
    return LINK_PREFIX + base64.urlsafe_b64encode(gzip.compress(data)).decode()


def read(data: bytes) -> Parcel:
    if len(data) > MOST_BYTES:
        raise _too_large()
    try:
        sent = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise _damaged() from error
    return from_json(sent)


def from_json(sent: Any) -> Parcel:
    try:
        if sent["konchinka_parcel"] > FORMAT:
            detail = _("These matches are from a newer release. Update Konchinka first.")
            raise Problem("newer_parcel", detail)
        entries = sum(len(match["entries"]) for match in sent["matches"])
        if len(sent["matches"]) > MOST_MATCHES or entries > MOST_ENTRIES:
            raise _too_large()
        valid = ParcelInput().run_validation(sent)
    except (ValueError, TypeError, KeyError, RecursionError, s.ValidationError) as error:
        raise _damaged() from error
    # A match that was there twice would be counted twice in a preview.
    if len({match["id"] for match in valid["matches"]}) < len(valid["matches"]):
        raise _damaged()
    return Parcel(matches=valid["matches"], packed_at=valid["packed_at"])


def _damaged() -> Problem:
    detail = _(
        "This link or file is cut off or damaged. The matches are still on the phone: try again."
    )
    return Problem("bad_parcel", detail)


def _too_large() -> Problem:
    detail = _(
        "That is over %(most)s matches, or too long. They are still on the phone: take fewer."
    )
    return Problem("too_large", detail % {"most": MOST_MATCHES}, 413)
