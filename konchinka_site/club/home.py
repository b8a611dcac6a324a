"""What a club's home shows: first what concerns me, and nothing that has no use yet."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from konchinka_site.club.evening import Room, Table, as_tables, is_tournament_night
from scoring.clubs.access import Access
from scoring.common import shared
from scoring.common.etags import ETag
from scoring.common.evenings import Period, tonight
from scoring.common.names import isolated
from scoring.evening import etags, tables
from scoring.evening.tonight import Visitor, seated
from scoring.ledger import plan
from scoring.models import Match, Player
from scoring.models.record import with_players
from scoring.players.avatars import ShortNames
from scoring.results import periods
from scoring.results.table import Results, Row
from tournaments.board import results
from tournaments.common.stored import entrants_with
from tournaments.ladder import ladder
from tournaments.models import Season, Tournament
from tournaments.seasons.shown import Shown, in_points

ON_SHOW, PLAYING_ON_SHOW, ON_TOP, LEADERS = 4, 12, 3, 6
PAYER, PAYEE = 0, 1


class Debt(NamedTuple):
    is_mine_to_pay: bool
    amount: int
    people: list[Player]

    @property
    def names(self) -> str:
        return ", ".join(map(isolated, self.people))


class Rank(NamedTuple):
    place: int
    player: Player
    figure: object


@dataclass(frozen=True)
class Home:
    access: Access
    me: Player | None

    @cached_property
    def is_tournament_night(self) -> bool:
        return is_tournament_night(self.access.club)

    @property
    def etag(self) -> ETag:
        """In a tournament it is not held at all: a hall's phones have their seating to wait for."""
        etag = etags.for_phones(self.access.club, self.me and self.me.pk, self.access.role)
        return ETag(etag.value, etag.club) if self.is_tournament_night else etag

    @cached_property
    def _unfinished(self) -> list[Tournament]:
        tournaments = self.access.club.tournaments.defer("standings")
        return list(tournaments.filter(status__in=["draft", "running"])[:PLAYING_ON_SHOW])

    @cached_property
    def own_tournament(self) -> Tournament | None:
        """The latest one that is being played, if I am in it."""
        latest = next((each for each in self._unfinished if each.status == "running"), None)
        if latest and self.me and entrants_with(self.me).filter(tournament=latest).exists():
            return latest
        return None

    @property
    def finished_tables(self) -> list[str]:
        return results.finished_tables(self.own_tournament) if self.own_tournament else []

    @property
    def running(self) -> list[Tournament]:
        running = (each for each in self._unfinished if each.status == "running")
        return [each for each in running if each != self.own_tournament]

    @property
    def coming(self) -> list[Tournament]:
        """One whose date has passed is left to the list of tournaments."""
        since = Period.asked(self.access.club).start
        drafts = [each for each in self._unfinished if each.status == "draft"]
        drafts = [each for each in drafts if not each.starts_at or each.starts_at >= since]
        runs_them = self.access.runs_the_evening
        shown = [each for each in drafts if each.sign_up or each.starts_at or runs_them]
        return sorted(shown, key=lambda each: each.starts_at or each.created_at)

    @cached_property
    def room(self) -> Room | None:
        """Only where people take turns at the tables."""
        if self.is_tournament_night:
            return None
        room = Room(self.access)
        return room if room.tonight.takes_turns else None

    @property
    def visitor(self) -> Visitor | None:
        """Me, if I have been here tonight."""
        return self.room.tonight.visitors.get(self.me.pk) if self.room and self.me else None

    @cached_property
    def own_table(self) -> Table | None:
        if not (self.room and self.me):
            return None
        number = self.room.tonight.number_of_table(self.me)
        return next((table for table in self.room.tables if table.number == number), None)

    @cached_property
    def _open_tables(self) -> list[Table]:
        numbered = self.room.tables if self.room else []
        others = tables.in_play(self.access.club).exclude(
            pk__in=[table.match.pk for table in numbered]
        )
        unnumbered = [(None, match) for match in with_players(others)[:PLAYING_ON_SHOW]]
        return numbered + as_tables(unnumbered)

    @property
    def playing(self) -> list[Table]:
        since = Period.asked(self.access.club).start
        return [table for table in self._open_tables if table.match.started_at >= since]

    @property
    def left_unfinished(self) -> list[Table]:
        """On an earlier evening."""
        since = Period.asked(self.access.club).start
        return [table for table in self._open_tables if table.match.started_at < since]

    @cached_property
    def last_evening(self) -> Period:
        """The latest with a result, or else tonight."""
        day = periods.latest_evening(self.access.club)
        return Period(self.access.club, day, day)

    @property
    def is_tonight(self) -> bool:
        return self.last_evening.since == tonight(self.access.club)

    @cached_property
    def played(self) -> list[Match]:
        finished = self.access.club.matches.filter(
            self.last_evening.holds("finished_at"), winner__isnull=False, host=None
        )
        return list(with_players(finished.order_by("-finished_at"))[:ON_SHOW])

    @cached_property
    def results(self) -> Results | None:
        """A tournament that is being played has standings of its own."""
        if self.is_tournament_night:
            return None
        club = self.access.club
        return shared.once(
            ("results", club.pk, self.access.sees_money),
            (club.version, club.pulse),
            lambda: Results.of(self.access, self.last_evening),
        )

    @property
    def leaders(self) -> list[Row]:
        rows = self.results.rows if self.results else []
        return [row for at, row in enumerate(rows) if at < LEADERS or row.player == self.me]

    @property
    def is_empty(self) -> bool:
        is_playing = self._open_tables or self.running or self.own_tournament
        has_played = self.played or self.leaders
        has_visitors = self.room and self.room.tonight.here
        return not (is_playing or has_played or has_visitors or self.coming)

    @cached_property
    def has_debts(self) -> bool:
        return self.access.is_member and self.access.club.players.exclude(balance=0).exists()

    @cached_property
    def debts(self) -> list[Debt]:
        if not (self.me and self.has_debts):
            return []
        now, debts = plan.read(self.access.club), []
        for mine, theirs in (PAYER, PAYEE), (PAYEE, PAYER):
            if lines := [line for line in now.unpaid if line.pair[mine] == self.me.pk]:
                people = dict.fromkeys(now.players[line.pair[theirs]] for line in lines)
                amount = sum(line.left for line in lines)
                debts.append(Debt(is_mine_to_pay=mine == PAYER, amount=amount, people=list(people)))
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

    @property
    def names(self) -> ShortNames:
        """Among everyone on the page, here tonight, or in the results of the evening shown."""
        matches = [table.match for table in self._open_tables] + self.played
        people = [player for match in matches for player in seated(match)]
        people += self.room.tonight.people if self.room else []
        people += [row.player for row in self.results.rows] if self.results else []
        people += [rank.player for rank in self.season_top or self.ladder_top]
        people += [player for debt in self.debts for player in debt.people]
        return ShortNames(people)

    def _top(self, ranks: list[Rank]) -> list[Rank]:
        return [rank for at, rank in enumerate(ranks) if at < ON_TOP or rank.player == self.me]
