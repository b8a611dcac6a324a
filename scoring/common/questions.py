"""Questions before a change, for pages and the API alike.

A service refuses what is more often a slip than meant with a `Question`. The same request, sent
again with the question's `repeat_with`, goes through, unless by then the question would read
differently.
"""

from dataclasses import dataclass, field, replace
from hashlib import sha256
from uuid import UUID

from django.http import QueryDict
from django.utils.translation import gettext as _

from scoring.common.problems import Problem


class Question(Problem):
    def __init__(
        self, code: str, sentences: dict[str, str], yes: "Confirmed", **extra: object
    ) -> None:
        """`sentences` has one for each topic, which is a code or `void`. One yes answers all."""
        detail = " ".join(sentences.values())
        if any(yes.was_told_otherwise(topic, words) for topic, words in sentences.items()):
            news = _("Nothing was done: things have changed since you were asked.")
            detail = f"{news} {detail}"
        asked = yes.asked | {topic: _digest(words) for topic, words in sentences.items()}
        self.repeat_with = replace(yes, asked=asked).as_parameters()
        super().__init__(code, detail, 409)
        self.extra = {"repeat_with": self.repeat_with, **extra}


@dataclass(frozen=True)
class Confirmed:
    """What the sender of a request has said yes to. By default, nothing."""

    codes: frozenset[str] = frozenset()
    void: frozenset[UUID] = frozenset()
    """The matches that they have agreed to lose."""
    asked: dict[str, str] = field(default_factory=dict)
    """By topic, a digest of the words that they said yes to. With none, a yes is to any words."""

    @classmethod
    def read(cls, sent: QueryDict) -> "Confirmed":
        try:
            void = frozenset(map(UUID, _listed(sent, "void")))
        except ValueError:
            detail = _("Give the ids of matches, separated by commas.")
            raise Problem("invalid", detail, field="void") from None
        asked = {}
        for each in _listed(sent, "asked"):
            topic, _colon, digest = each.partition(":")
            asked[topic] = digest
        return cls(frozenset(_listed(sent, "confirm")), void, asked)

    def require(self, code: str, detail: str, about: str = "") -> None:
        """`detail` says what would happen. `about` tells apart one request's uses of a code."""
        topic = code + about
        if code not in self.codes or self.was_told_otherwise(topic, detail):
            raise Question(code, {topic: detail}, yes=replace(self, codes=self.codes | {code}))

    def require_again(self, code: str, detail: str) -> None:
        """For a question that has gone away since its yes, where that changes the outcome."""
        if code in self.asked:
            self.require(code, detail)

    def covers(self, code: str, detail: str) -> bool:
        return code in self.codes and not self.was_told_otherwise(code, detail)

    def was_told_otherwise(self, topic: str, detail: str) -> bool:
        return topic in self.asked and self.asked[topic] != _digest(detail)

    def as_parameters(self) -> dict[str, str]:
        lists = {
            "confirm": sorted(self.codes),
            "void": sorted(map(str, self.void)),
            "asked": [f"{topic}:{digest}" for topic, digest in sorted(self.asked.items())],
        }
        return {name: ",".join(values) for name, values in lists.items() if values}


def _digest(detail: str) -> str:
    return sha256(detail.encode()).hexdigest()[:10]


def _listed(sent: QueryDict, name: str) -> list[str]:
    values = ",".join(sent.getlist(name)).split(",")
    return [value.strip() for value in values if value.strip()]
