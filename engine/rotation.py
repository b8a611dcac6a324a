"""Who plays next on an ordinary evening. A moment is any number that grows with time.

`static/evening/rotation.js` has `play_again` for phones, and `tests/cases/rotation.json` holds
both to the same answers.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

Who = TypeVar("Who", bound=Hashable)
FEWEST, MOST = 2, 4
"""At one table."""


@dataclass(frozen=True)
class Played(Generic[Who]):
    """One of the evening's matches."""

    players: Sequence[Who]
    first_dealer: int
    started: float
    ended: float | None = None


@dataclass(frozen=True)
class Seating(Generic[Who]):
    players: list[Who]
    first_dealer: int


class Turn(NamedTuple):
    """The smaller one plays first."""

    waiting_since: float
    in_a_row: int


class Rotation(Generic[Who]):
    """`free` has when each of the free players arrived. Its order settles what nothing else does.

    >>> first = Played(["Анна", "Борис"], first_dealer=0, started=1, ended=9)
    >>> Rotation([first], free={"Анна": 0, "Борис": 0, "Вера": 5}).next_table(2)
    Seating(players=['Вера', 'Анна'], first_dealer=0)
    """

    def __init__(self, matches: Sequence[Played[Who]], free: Mapping[Who, float]) -> None:
        in_order = sorted(matches, key=lambda match: match.started)
        self._starts = [match.started for match in in_order]
        self._matches_of: dict[Who, list[Played[Who]]] = defaultdict(list)
        for match in in_order:
            for player in match.players:
                self._matches_of[player].append(match)
        self.turns = {player: self._turn(player, arrived) for player, arrived in free.items()}

    @property
    def queue(self) -> list[Who]:
        """The free players, from whoever should play first."""
        return sorted(self.turns, key=self.turns.__getitem__)

    def next_table(self, size: int) -> Seating[Who] | None:
        queue = self.queue
        if len(queue) < size:
            return None
        last_turn = self.turns[queue[size - 1]]
        seated = [player for player in queue if self.turns[player] < last_turn]
        level = [player for player in queue if self.turns[player] == last_turn]
        while len(seated) < size:
            stranger = min(level, key=self._meetings_with(seated).__getitem__)
            level.remove(stranger)
            seated.append(stranger)
        return self.seating(seated)

    def play_again(self, table: Sequence[Who], places: Sequence[int]) -> list[Who]:
        """The seats for a rematch. `places` says how each of the table has just come out.

        Whoever is no longer free gives up their seat, which stays empty if nobody is waiting.
        If they all are, and somebody is waiting, one of them rests.
        """
        waiting = [player for player in self.queue if player not in table]
        leaving = [player for player in table if player not in self.turns]
        if waiting and not leaving:
            seats = range(len(table))
            out = max(seats, key=lambda at: (self.turns[table[at]].in_a_row, places[at], at))
            leaving = [table[out]]
        after = []
        for player in table:
            if player not in leaving:
                after.append(player)
            elif waiting:
                after.append(waiting.pop(0))
        return after

    def seating(self, players: Sequence[Who]) -> Seating[Who]:
        """The first deal goes to whoever has had it least."""
        first_deals = [
            [match.players[match.first_dealer] for match in self._matches_of[player]].count(player)
            for player in players
        ]
        return Seating(list(players), first_deals.index(min(first_deals)))

    def _turn(self, player: Who, arrived: float) -> Turn:
        """A run of matches ends once a table has sat down without the player."""
        since, in_a_row, next_start = arrived, 0, float("inf")
        own = self._matches_of[player]
        for match in own:
            if match.ended is not None:
                since = max(since, match.ended)
        for match in reversed(own):
            if match.ended is None or self._any_began(match.ended, before=next_start):
                break
            in_a_row += 1
            next_start = match.started
        return Turn(since, in_a_row)

    def _any_began(self, since: float, before: float) -> bool:
        return bisect_left(self._starts, since) < bisect_left(self._starts, before)

    def _meetings_with(self, players: Sequence[Who]) -> Counter[Who]:
        return Counter(
            other
            for player in players
            for match in self._matches_of[player]
            for other in match.players
        )
