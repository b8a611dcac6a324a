"""A copy on the laptop is lost with it, so now and then its owner is told to take one off."""

from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from time import time

from django.conf import settings
from django.utils import timezone

from scoring.models import Match

EVERY = timedelta(days=30)
FIRST_AFTER = timedelta(days=6)


def note_taken() -> None:
    if _applies():
        with suppress(OSError):  # a full disk is the very time to take one
            _marker().touch()


def is_due() -> bool:
    if not _applies() or _was_taken_lately():
        return False
    return Match.objects.filter(started_at__lt=timezone.now() - FIRST_AFTER).exists()


def _applies() -> bool:
    return bool(settings.ON_A_LAPTOP and settings.KEEPS_COPIES)


def _was_taken_lately() -> bool:
    with suppress(FileNotFoundError):
        return abs(time() - _marker().stat().st_mtime) < EVERY.total_seconds()
    return False


def _marker() -> Path:
    return Path(settings.DATA_DIR) / "copy-taken"
