"""A club made by the simulator: a month of matches, open debts, and a season in progress."""

from collections.abc import Callable
from dataclasses import asdict
from datetime import timedelta
from random import Random

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from engine.payout import Stake
from engine.rules import HouseRules
from engine.simulator import play_match
from scoring.clubs import founding
from scoring.clubs.access import Access, Keyring
from scoring.common.locks import locked, writing
from scoring.ledger import payments, plan
from scoring.matches import sheets, starting
from scoring.models import Key, Match, Payment, Posting, Role
from scoring.models.record import Record
from scoring.players import roster
from scoring.results import sums
from tournaments.events import drafts, organising
from tournaments.formats.format import Format
from tournaments.formats.kinds.knockout import Knockout
from tournaments.formats.kinds.swiss import Swiss
from tournaments.ladder import ratings
from tournaments.models import Tournament
from tournaments.seasons import seasons

NAMES = "Анна Борис Вера Глеб Дарья Егор Зоя Игорь Лариса Матвей Нина Олег Полина"
DAYS_AGO = [28, 24, 21, 17, 14, 10, 7, 3]


class Demo:
    def __init__(self) -> None:
        self.random = Random(52)
        self.club = founding.found(_("Demo club"))
        self.access = Access(self.club, Role.ORGANISER, self.club.keys.get(role=Role.ORGANISER))
        everyone = roster.named(self.club, NAMES.split())
        self.skills = {player.pk: self.random.random() for player in everyone}

    def play(self, match: Match, deals: int | None = None) -> None:
        skills = [self.skills[player.pk] for player in Record.of(match).players]
        played = play_match(self.random, skills, match.house_rules)
        for number, counts in enumerate(played[:deals], 1):
            sheets.write(self.access, match, sheets.line(number, {"counts": asdict(counts)}))

    def friendly(self, deals: int | None = None) -> None:
        seated = self.random.sample(list(self.skills), self.random.choice([2, 2, 3, 3, 4]))
        stake = Stake("per_point", 10_00)
        match, _is_new = starting.start(self.access, seated, rules=HouseRules(), stake=stake)
        self.play(match, deals)

    def settle_up(self) -> None:
        owed = [
            Payment(payer_id=line.payer, payee_id=line.payee, amount=line.left)
            for line in plan.read(self.club).unpaid
        ]
        payments.pay_all(self.access, owed, seen_version=None)

    def tournament(self, name: str, rules: Format, entrants: int) -> Tournament:
        listed = list(self.skills)[:entrants]
        draft = drafts.Draft(name, rules, listed, buy_in=100_00, prizes=[50, 30, 20])
        tournament = drafts.create(self.access, draft)
        Tournament.objects.filter(pk=tournament.pk).update(seed=entrants)
        organising.open_round(self.access, tournament, 1)
        return tournament

    def playing(self, tournament: Tournament) -> list[Match]:
        found = self.club.matches.filter(host=tournament.pk, status=Match.Status.PLAYING)
        return list(found.order_by("table__stage", "table__round", "table__index"))

    def play_out(self, tournament: Tournament) -> None:
        for number in range(1, (tournament.format.rounds or 1) + 1):
            organising.open_round(self.access, tournament, number)
            while tables := self.playing(tournament):
                self.play(tables[0])

    def move_back(self, days: int) -> None:
        """Dates all that was played just now to an earlier evening."""
        recently = timezone.now() - timedelta(hours=1)
        then = recently - timedelta(days=days)
        for match in self.club.matches.filter(started_at__gt=recently).order_by("started_at"):
            then += timedelta(minutes=20)
            Match.objects.filter(pk=match.pk).update(
                started_at=then, finished_at=then, decided_at=then
            )
            match.entries.update(made_at=then)
            Posting.objects.filter(source=match.pk).update(at=then)
        self.club.payments.filter(made_at__gt=recently).update(made_at=then)
        self.club.postings.filter(at__gt=recently).update(at=then)
        self.club.log.filter(at__gt=recently).update(at=then)
        self.club.tournaments.filter(created_at__gt=recently).update(
            created_at=then, finished_at=then
        )


@writing()
def make() -> None:
    demo = Demo()
    with locked(demo.club):
        _play_a_month(demo)


def _play_a_month(demo: Demo) -> None:
    seasons.start(demo.access, _("Autumn season"), best=2)
    for days in DAYS_AGO:
        for _match in range(5):
            demo.friendly()
        if days == 14:
            demo.play_out(demo.tournament(_("Club cup"), Knockout(third_place=True), 8))
        if days in {21, 7}:
            entrants = 11 if days == 21 else 9
            demo.play_out(demo.tournament(_("Weekly evening"), Swiss(4, rounds=2), entrants))
        if days == 10:
            demo.settle_up()
        demo.move_back(days)
    swiss = demo.tournament(_("Friday Swiss"), Swiss(4, rounds=3, playoff=4), 13)
    for match in demo.playing(swiss):
        demo.play(match)
    organising.open_round(demo.access, swiss, 2)
    for deals, match in zip([None, 4, 2, 0], demo.playing(swiss), strict=True):
        demo.play(match, deals)
    demo.friendly(deals=2)
    sums.rebuild(demo.club)
    ratings.outdate(demo.club, timezone.now() - timedelta(days=DAYS_AGO[0] + 1))


def welcome(view: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Whoever opens the home page with no key becomes the demo club's organiser."""

    def middleware(request: HttpRequest) -> HttpResponse:
        ring = Keyring(request)
        live = Key.objects.filter(role=Role.ORGANISER, revoked_at=None).order_by("created_at")
        if request.path == "/" and not ring.keys and (key := live.first()):
            ring.hold(key.secret)
            return redirect("club", key.club_id)
        return view(request)

    return middleware
