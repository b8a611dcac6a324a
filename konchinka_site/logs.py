import logging
import re


class KeylessFormatter(logging.Formatter):
    """Keeps the key in a link out of the log, wherever in the record it turns up."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        return re.sub(
            r"(?<=/[kt]/)[\w-]+|(?<=/computer/open/)\S+|(?<=Bearer )\w+",
            "[key]",
            super().format(record),
        )
