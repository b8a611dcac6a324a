"""What the organiser may choose, said once: the form, the API and the stored row all follow it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple, Self

MOST_ENTRANTS = 1024


def gettext_noop(words: str) -> str:
    """Marks words for the catalogue. Whoever shows them translates them."""
    return words


_ = gettext_noop


class Option(NamedTuple):
    label: str
    least: int
    most: int
    refusal: str = ""
    """The code for choosing it in a format that does not offer it. With none, it is ignored."""
    hint: str = ""
    note: str | None = None
    """For the API's reference."""


def _option(default: int | None, *facts: Any, **more: Any) -> Any:
    return field(default=default, metadata={"option": Option(*facts, **more)})


@dataclass(frozen=True)
class Options:
    """Whether a format offers one depends only on those above it."""

    table_size: int = _option(
        2, _("Players at a table"), 2, 4, "double_knockout_size", note="Default: 2."
    )
    rounds: int | None = _option(
        None,
        _("Rounds"),
        1,
        MOST_ENTRANTS,
        hint=_("Leave empty for the usual number."),
        note="Default: log2 of the entrants, rounded up, and 3 at least.",
    )
    playoff: int = _option(
        0,
        _("Players in the playoff"),
        0,
        MOST_ENTRANTS,
        "no_playoff",
        hint=_("Leave empty for no playoff."),
        note="How many go on to a knockout, from all groups together.",
    )
    playoff_table_size: int | None = _option(
        None, _("Players at a playoff table"), 2, 4, note="Default: `table_size`."
    )
    groups: int = _option(
        1,
        _("Groups"),
        1,
        MOST_ENTRANTS,
        "groups_need_playoff",
        note="In a round robin with a playoff.",
    )
    meetings: int = _option(
        1,
        _("Everyone meets twice"),
        1,
        2,
        "no_second_meeting",
        note="In a round robin at tables of two.",
    )
    third_place: bool = _option(False, _("A match for third place"), False, True, "no_third_place")

    @classmethod
    def of(cls, asked: Mapping[str, Any]) -> Self:
        return cls(**{name: asked[name] for name in OPTIONS if asked.get(name)})

    @property
    def options(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in OPTIONS}


OPTIONS: dict[str, Option] = {each.name: each.metadata["option"] for each in fields(Options)}
