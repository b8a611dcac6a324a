"""What a tournament's pages offer to each role. The services decide what is allowed."""

from typing import NamedTuple

from scoring.clubs.access import Access
from scoring.models import Role


class Rights(NamedTuple):
    """They follow from the role alone, since one rendering of a page is sent to all who have it."""

    has_desk: bool
    may_score: bool
    may_sign_up: bool

    @classmethod
    def of(cls, access: Access) -> "Rights":
        return cls(
            has_desk=access.runs_the_evening,
            may_score=access.is_at_least(Role.GUEST),
            may_sign_up=access.is_at_least(Role.GUEST),
        )
