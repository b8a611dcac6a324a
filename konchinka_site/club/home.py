"""What a club's home shows: first what concerns me, and nothing that has no use yet."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import QuerySet

from scoring.clubs.access import Access
from scoring.common.editions import Edition, edition, marks
from scoring.common.evenings import tonight
from scoring.ledger import plan
from scoring.matches.evening import Evening
from scoring.models import Match, Player
from scoring.models.record import with_players
from tournaments.board.own import Own
from tournaments.ladder import ladder
from tournaments.models import Season, Tournament
from tournaments.seasons.shown import Shown, in_points

ON_SHOW, PLAYING_ON_SHOW, ON_TOP = 5, 12, 3


class Debt(NamedTuple):
    is_mine_to_pay: bool
    amount: int
    people: list[Player]


class Rank(NamedTuple):
    place: int
    player: Player
    figure: object


@dataclass(frozen=True)
class Home:
    access: Access
    me: Player | None

    @property
    def edition(self) -> Edition:
        """Only a new seat is worth waking a phone for."""
        club = self.access.club
        seats = [mark for own in self.seats if own.entrant for mark in marks(own.entrant)]
        reader = self.me and self.me.pk, self.access.role, tonight(club)
        return edition(club, seats, *reader, unhurried=marks(club, "pulse"))

    @cached_property
    def _unfinished(self) -> list[Tournament]:
        tournaments = self.access.club.tournaments.defer("standings")
        return list(tournaments.filter(status__in=["draft", "running"])[:PLAYING_ON_SHOW])

    @cached_property
    def seats(self) -> list[Own]:
        """In the latest tournament that is being played, if I am in it."""
        running = [each for each in self._unfinished if each.status == "running"]
        owns = [Own.of(each, self.me) for each in running[:1]]
        return [own for own in owns if own.entrant]

    @property
    def running(self) -> list[Tournament]:
        mine = [own.tournament for own in self.seats]
        return [each for each in self._unfinished if each.status == "running" and each not in mine]

    @property
    def coming(self) -> list[Tournament]:
        drafts = (each for each in self._unfinished if each.status == "draft")
        return [each for each in drafts if each.sign_up or self.access.is_organiser]

    @cached_property
    def playing(self) -> QuerySet[Match]:
        playing = self.access.club.matches.filter(status=Match.Status.PLAYING, host=None)
        return with_players(playing.order_by("-started_at"))[:PLAYING_ON_SHOW]

    @cached_property
    def evening(self) -> Evening | None:
        return Evening.latest(self.access)

    @property
    def played(self) -> list[Match]:
        return self.evening.matches[:ON_SHOW] if self.evening else []

    @cached_property
    def has_debts(self) -> bool:
        return self.access.is_member and self.access.club.players.exclude(balance=0).exists()

    @cached_property
    def debts(self) -> list[Debt]:
        if not (self.me and self.has_debts):
            return []
        now, debts = plan.standing(self.access.club), []
        for side in 0, 1:
            if lines := [line for line in now.unpaid if line.pair[side] == self.me.pk]:
                people = dict.fromkeys(now.players[line.pair[1 - side]] for line in lines)
                debts.append(Debt(not side, sum(line.left for line in lines), list(people)))
        return debts

    @cached_property
    def season(self) -> Season | None:
        return self.access.club.seasons.first()

    @cached_property
    def season_top(self) -> list[Rank]:
        rows = Shown(self.season).rows if self.season else []
        return self._top([Rank(row.place, row.player, in_points(row.halves)) for row in rows])

    @cached_property
    def ladder_top(self) -> list[Rank]:
        rated = ladder.Rungs.of(self.access.club).regulars
        ranks = [Rank(place, each.player, each.figure) for place, each in enumerate(rated, 1)]
        return self._top(ranks) if len(rated) >= ladder.FEWEST else []

    def _top(self, ranks: list[Rank]) -> list[Rank]:
        return [rank for at, rank in enumerate(ranks) if at < ON_TOP or rank.player == self.me]
