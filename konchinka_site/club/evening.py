"""An ordinary evening, as the home page and the wall show it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import Exists, Max, OuterRef, QuerySet
from django.utils.translation import gettext as _

from engine.rotation import FEWEST
from scoring.clubs.access import Access
from scoring.common import shared
from scoring.common.evenings import Period, tonight
from scoring.evening.tonight import NextTable, Terms, Tonight, seated
from scoring.ledger.wording import stake_in_words
from scoring.matches import cards
from scoring.models import Club, EntryRow, Match, Player
from scoring.players import avatars
from tournaments.models import Tournament

NEXT_ON_THE_WALL = 8


class Table(NamedTuple):
    number: int | None
    match: Match
    deal: int
    left: frozenset[int]
    """The sides that have conceded."""

    @property
    def title(self) -> str:
        return _("Table %(number)s") % {"number": self.number} if self.number else ""

    @property
    def note(self) -> str:
        return _("deal %(number)s") % {"number": self.deal}

    def sides(self, names: avatars.ShortNames) -> list[cards.Side]:
        return cards.sides(seated(self.match), names, self.match.totals, left=self.left)


def as_tables(matches: Sequence[tuple[int | None, Match]]) -> list[Table]:
    """Each match comes after its table's number, if that is to be shown."""
    lines = EntryRow.objects.filter(match__in=[match for _number, match in matches])
    last_line = dict(lines.values_list("match").annotate(Max("number")).order_by())
    conceded = cards.conceded([match.pk for _number, match in matches])
    return [
        Table(
            number,
            match,
            deal=(last_line.get(match.pk) or 0) + 1,
            left=conceded.get(match.pk, frozenset()),
        )
        for number, match in matches
    ]


@dataclass(frozen=True)
class Offer:
    """A table that one tap would start."""

    table: NextTable
    like: Match | None
    access: Access

    @property
    def ids(self) -> str:
        return joined(self.table.players)

    @property
    def seats(self) -> list[tuple[Player, int]]:
        """Each with their colour at this table."""
        colours = avatars.apart([player.colour for player in self.table.players])
        return list(zip(self.table.players, colours, strict=True))

    @property
    def terms(self) -> str:
        rules, stake = Terms.like(self.like, players=len(self.table.players))
        words = [_("to %(target)s") % {"target": rules.target}]
        if rules.partners:
            words.append(_("partners"))
        if stake.amount and self.access.sees_money:
            words.append(stake_in_words(stake, self.access.club))
        return " · ".join(words)


def joined(players: Sequence[Player]) -> str:
    return ",".join(str(player.pk) for player in players)


@dataclass(frozen=True)
class Room:
    access: Access

    @cached_property
    def tonight(self) -> Tonight:
        """Every phone in the club asks after each deal, so it is read once for them all."""
        club = self.access.club
        version = club.version, club.pulse, tonight(club)
        return shared.once(("tonight", club.pk), version, lambda: Tonight(club))

    @cached_property
    def tables(self) -> list[Table]:
        return as_tables(list(self.tonight.tables.items()))

    @cached_property
    def offer(self) -> Offer | None:
        """While others play it waits for a full table. With nobody playing, any two will do."""
        evening, size = self.tonight, self.tonight.usual_size
        if not evening.tables:
            size = max(FEWEST, min(size, len(evening.queue)))
        table = evening.next_table(size)
        return table and Offer(table, like=evening.usual_match, access=self.access)

    @cached_property
    def waiting(self) -> list[Player]:
        """Everyone in line, after any who are offered a table."""
        offered = self.offer.table.players if self.offer else []
        return [each for each in self.tonight.queue if each not in offered]

    @property
    def next_players(self) -> list[Player]:
        return self.offer.table.players if self.offer else self.waiting[:NEXT_ON_THE_WALL]


def tournaments_tonight(club: Club) -> QuerySet[Tournament]:
    begun = club.matches.filter(Period.asked(club).holds("started_at"), host=OuterRef("pk"))
    return club.tournaments.filter(Exists(begun), status="running").defer("standings")


def is_tournament_night(club: Club) -> bool:
    """Then the desk says who sits where."""
    return tournaments_tonight(club).exists()
