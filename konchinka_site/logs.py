import logging
import re
from datetime import datetime

from django.conf import settings


class KeylessFormatter(logging.Formatter):
    """Keeps the key in a link out of the log, wherever in the record it turns up."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def formatTime(self, record: logging.LogRecord, datefmt: str | None = None) -> str:  # noqa: N802
        """By the computer's clock, which Django hides from the standard library."""
        at = datetime.fromtimestamp(record.created, settings.COMPUTER_ZONE)
        return at.isoformat(" ", "milliseconds")

    def format(self, record: logging.LogRecord) -> str:
        return re.sub(
            r"(?<=/[kt]/)[\w-]+|(?<=/computer/open/)\S+|(?<=Bearer )\w+",
            "[key]",
            super().format(record),
        )
