"""A club's latest evening of friendly matches, from all of its phones."""

from collections import Counter
from dataclasses import dataclass
from datetime import date

from django.db.models import Sum
from django.utils.translation import gettext as _

from scoring.clubs.access import Access
from scoring.common import money
from scoring.common.evenings import Period, evening_of, tonight
from scoring.common.posters import Line, Poster, poster
from scoring.models import Match, Player, Posting
from scoring.models.record import with_players

MOST_MATCHES = 500


@dataclass(frozen=True)
class Evening:
    access: Access
    day: date
    matches: list[Match]
    """The finished ones, latest first."""

    @classmethod
    def latest(cls, access: Access) -> "Evening | None":
        club = access.club
        found = club.matches.filter(status=Match.Status.FINISHED, host=None).order_by("-started_at")
        if not (last := found.values_list("started_at", flat=True).first()):
            return None
        day = evening_of(club, last)
        that_day = with_players(found.filter(Period(club, day).holds("started_at")))
        return cls(access, day, list(that_day[:MOST_MATCHES]))

    @property
    def is_tonight(self) -> bool:
        return self.day == tonight(self.access.club)

    @property
    def poster(self) -> Poster:
        club, played, wins = self.access.club, Counter[Player](), Counter[Player]()
        for match in self.matches:
            for seat in match.seats.all():
                played[seat.player] += 1
                wins[seat.player] += seat.number % len(match.totals) == match.winner
        posted = Posting.objects.filter(source__in=[match.pk for match in self.matches])
        sums = posted.filter(kind=Posting.Kind.MATCH).values_list("player").annotate(Sum("amount"))
        won = dict(sums.order_by()) if self.access.sees_money else {}
        ranked = [count for _player, count in wins.most_common()]
        rows = [
            Line(
                place=1 + ranked.index(count),
                name=player.name,
                figure=_("%(wins)s of %(played)s") % {"wins": count, "played": played[player]},
                money=money.signed(won.get(player.pk, 0), club) if won else "",
            )
            for player, count in wins.most_common()
        ]
        return poster(club, self.day, _("The evening"), rows, True, _("Matches won"))
