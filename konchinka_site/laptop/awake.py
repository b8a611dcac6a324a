"""Nobody touches the laptop while phones do the scoring, so it would go to sleep in mid-evening."""

from contextlib import ExitStack
from time import monotonic

from django.db.models import Sum
from wakepy import keep

from scoring.models import Club

QUIET_SECONDS = 2 * 60 * 60
"""Longer than any break. After it, a laptop that was left running may sleep."""


class Awake:
    """From the start, and from every write, until all has been quiet for a while."""

    def __init__(self) -> None:
        self.pulses: int | None = None
        self.written_at = monotonic()
        self.request: ExitStack | None = None

    def check(self) -> None:
        pulses = Club.objects.aggregate(all=Sum("pulse"))["all"]
        if pulses != self.pulses:
            self.pulses = pulses
            self.written_at = monotonic()
        is_in_use = monotonic() - self.written_at < QUIET_SECONDS
        if is_in_use and not self.request:
            self.request = ExitStack()
            # Without a desktop there is nobody to ask, and nothing that would sleep.
            self.request.enter_context(keep.running(on_fail="pass"))
        elif self.request and not is_in_use:
            self.request.close()
            self.request = None
