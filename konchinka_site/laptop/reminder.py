"""A copy on the laptop is lost with it, so now and then its owner is told to take one off."""

from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from time import time

from django.conf import settings
from django.utils import timezone

from konchinka_site.laptop import run
from scoring.models import Match

EVERY, FIRST_AFTER = timedelta(days=30), timedelta(days=6)


def note_taken() -> None:
    if run.current:
        with suppress(OSError):  # a full disk is the very time to take one
            _mark().touch()


def is_due() -> bool:
    if not run.current or (
        _mark().exists() and time() - _mark().stat().st_mtime < EVERY.total_seconds()
    ):
        return False
    return Match.objects.filter(started_at__lt=timezone.now() - FIRST_AFTER).exists()


def _mark() -> Path:
    return Path(settings.DATA_DIR) / "copy-taken"
