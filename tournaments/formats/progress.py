from collections.abc import Sequence
from typing import Protocol

from tournaments.formats.standings import Standing
from tournaments.formats.tables import Entrant, EntrantId, Table


class Progress(Protocol):
    """What a format may read of a tournament so far. An `Event` is one."""

    @property
    def entrants(self) -> Sequence[Entrant]: ...

    @property
    def withdrawn(self) -> set[EntrantId]: ...

    @property
    def rounds(self) -> int: ...

    @property
    def opened(self) -> int: ...

    @property
    def tables(self) -> Sequence[Table]: ...

    @property
    def round_tables(self) -> list[Table]: ...

    @property
    def qualified(self) -> Sequence[EntrantId]: ...

    @property
    def is_over(self) -> bool: ...

    @property
    def kept_apart(self) -> set[frozenset[EntrantId]]: ...

    def groups(self) -> list[list[Standing]]: ...
