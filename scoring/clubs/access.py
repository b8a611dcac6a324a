"""Fetches what a request asks for and says what its keys may do, for pages and the API alike."""

from dataclasses import dataclass, field, replace
from datetime import timedelta
from functools import cached_property
from typing import TypeVar
from uuid import UUID

from django.conf import settings
from django.db.models import Model
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.clubs import session, table_keys
from scoring.clubs.senders import Sender
from scoring.clubs.throttles import WrongKeys
from scoring.common import problems
from scoring.common.locks import writing
from scoring.common.problems import Problem
from scoring.common.questions import Confirmed
from scoring.models import Club, Key, Match, Player, Role
from scoring.models.log import Authored

Owned = TypeVar("Owned", bound=Model)
Row = TypeVar("Row", bound=Authored)

AN_EVENING = timedelta(hours=12)
WEAKEST_FIRST = [Role.VIEWER, Role.TABLE, Role.GUEST, Role.MEMBER, Role.HELPER, Role.ORGANISER]
RANK = {role: rank for rank, role in enumerate(WEAKEST_FIRST)}


@dataclass(frozen=True)
class Access:
    """The strongest key that a request holds to a club, or to one of its tournaments or matches."""

    club: Club
    role: Role
    key: Key | None = None
    at_table: bool = False
    """It also holds the table key of the match that was asked for."""
    confirmed: Confirmed = field(default_factory=Confirmed)
    sender: Sender = field(default_factory=Sender)

    def is_at_least(self, role: Role) -> bool:
        return RANK[self.role] >= RANK[role]

    def require(self, role: Role) -> "Access":
        if not self.is_at_least(role):
            raise problems.forbidden()
        return self

    @property
    def is_organiser(self) -> bool:
        return self.role == Role.ORGANISER

    @property
    def runs_the_evening(self) -> bool:
        """An organiser or a helper."""
        return self.is_at_least(Role.HELPER)

    @property
    def is_member(self) -> bool:
        return self.is_at_least(Role.MEMBER)

    @property
    def sees_money(self) -> bool:
        return self.role != Role.VIEWER

    @property
    def opens_the_club(self) -> bool:
        return self.role not in {Role.TABLE, Role.GUEST}

    @cached_property
    def player(self) -> Player | None:
        """Whom the sender says they are. It is a claim, and not a proof."""
        return self.sender.player(self.club)

    def sign(self, row: Row) -> Row:
        row.role, row.key = self.role, self.key
        row.browser = self.sender.browser
        if self.player:
            row.by, row.by_name = self.player.pk, self.player.name
        return row

    def may_score(self, match: Match) -> bool:
        if self.runs_the_evening or (self.is_member and not match.host):
            return True
        if match.status == Match.Status.FINISHED and match.decided_at:
            in_time = timezone.now() < match.decided_at + table_keys.SCORES_FOR
            return self.at_table and in_time and not match.sealed
        return match.status == Match.Status.PLAYING and self.role != Role.VIEWER

    def sees_table_key(self, match: Match) -> bool:
        """It outlasts the finish, which a guests' link must not."""
        return self.may_score(match) and (self.at_table or self.role != Role.GUEST)


def _leading_to(rematch: Match) -> list[Match]:
    """The match before it, and any rematch that was left with no deal for this one."""
    if not rematch.follows:
        return []
    earlier = rematch.follows.rematches.filter(started_at__lt=rematch.started_at)
    return [rematch.follows, *(each for each in earlier if not any(each.totals))]


class Keyring:
    """The keys that came with a request: one in its header, or else those in its session."""

    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        header = request.META.get("HTTP_AUTHORIZATION", "")
        scheme, _, secret = header.partition(" ")
        self.bearer = secret.strip() if scheme.lower() == "bearer" else None
        self.secrets = session.held(request) if self.bearer is None else [self.bearer]

    @cached_property
    def confirmed(self) -> Confirmed:
        """A page says yes in its form. `ClubEndpoint` reads the query instead."""
        return Confirmed.read(self.request.POST)

    @cached_property
    def keys(self) -> list[Key]:
        """The club keys that still work, in the order they were last used."""
        held = [secret for secret in self.secrets if session.is_club_key(secret)]
        if not held:  # a table's phone, which is spared building the query
            return []
        live = Key.objects.filter(secret__in=held, revoked_at=None).select_related("club")
        for club in [key.club for key in live if not key.club.keys_used]:
            with writing():
                Club.objects.filter(pk=club.pk).update(keys_used=True)
        return sorted(live, key=lambda key: held.index(key.secret))

    @cached_property
    def tables(self) -> list[Match]:
        """The matches whose table keys still work, newest first."""
        ids = filter(None, map(table_keys.match_id_in, self.secrets))
        named = Match.objects.filter(pk__in=list(ids)).select_related("club")
        return [match for match in named.order_by("-started_at") if self._opens(match)]

    def clubs(self) -> list[Access]:
        ids = dict.fromkeys(key.club_id for key in self.keys)
        return [access for club_id in ids if (access := self._strongest(club_id))]

    def club(self, club_id: UUID | None, at_least: Role = Role.VIEWER) -> Access:
        access = self._strongest(club_id)
        if not access:
            raise self.turned_away()
        return access.require(at_least)

    def hosted(self, club_id: UUID, host: UUID, at_least: Role = Role.VIEWER) -> Access:
        """For a tournament, which its guests' key opens too."""
        access = self._strongest(club_id, host)
        if not access:
            raise self.turned_away()
        return access.require(at_least)

    def match(self, match_id: UUID, at_least: Role = Role.VIEWER) -> tuple[Access, Match]:
        try:
            match = Match.objects.select_related("club").get(pk=match_id)
        except Match.DoesNotExist:
            raise self.turned_away() from None
        return self.at(match).require(at_least), match

    def at(self, match: Match) -> Access:
        access = self._strongest(match.club_id, match.host)
        if self._opens(match):
            if not (access and access.is_at_least(Role.TABLE)):
                access = self._access(match.club, Role.TABLE)
            access = replace(access, at_table=True)
        if not access:
            raise self.turned_away()
        return access

    def follow(self, match_id: UUID) -> None:
        """A phone that was let in to a table stays with it when the table plays again."""
        if self.bearer is None and any(map(table_keys.match_id_in, self.secrets)):
            lately = timezone.now() - AN_EVENING
            rematch = Match.objects.filter(pk=match_id, key_number=1, started_at__gt=lately).first()
            if rematch and any(map(self._opens, _leading_to(rematch))):
                self.hold(table_keys.table_key(rematch))
                self.secrets = session.held(self.request)

    def owned(self, kind: type[Owned], row_id: UUID, at_least: Role) -> tuple[Access, Owned]:
        """Any row that belongs to a club."""
        row = kind._default_manager.filter(pk=row_id).first()
        if not row and kind is Player and self.request.method in {"GET", "HEAD"}:
            row = kind._default_manager.filter(former_ids=row_id).first()  # a link outlives a merge
        if not row:
            raise self.turned_away()
        return self.club(row.club_id, at_least), row  # type: ignore[attr-defined]

    def turned_away(self) -> Problem:
        """The same answer whether a thing is missing or merely someone else's."""
        if self.keys or self.tables:
            return problems.not_found()
        if self.bearer:
            WrongKeys().count_key(self.request, self.bearer)
        if self.secrets:
            return problems.no_key()
        if settings.SESSION_COOKIE_NAME in self.request.COOKIES:
            return problems.no_key(
                _("The server no longer knows this browser. Open your link or scan its code again.")
            )
        return problems.no_key(_("This opens only by a link. Open yours, or scan its code."))

    def admit(self, secret: str) -> Key | Match:
        """Trades a link's key for a place in the session, and says what it opens."""
        offered = Keyring(self.request)
        offered.bearer, offered.secrets = secret, [secret]
        opened: list[Key | Match] = [*offered.keys, *offered.tables]
        if not opened:
            raise offered.turned_away()
        self.hold(secret)
        return opened[0]

    def hold(self, secret: str) -> None:
        session.hold(self.request, secret)

    def forget(self, club: Club) -> None:
        gone = {key.secret for key in self.keys if key.club_id == club.pk}
        gone |= {table_keys.table_key(match) for match in self.tables if match.club_id == club.pk}
        session.drop(self.request, gone)

    def _strongest(self, club_id: UUID | None, host: UUID | None = None) -> Access | None:
        here = [key for key in self.keys if key.club_id == club_id and key.host in {None, host}]
        key = max(here, key=lambda key: RANK[Role(key.role)], default=None)
        return self._access(key.club, Role(key.role), key) if key else None

    def _access(self, club: Club, role: Role, key: Key | None = None) -> Access:
        sender = Sender.of(self.request, club, is_browser=self.bearer is None)
        return Access(club, role, key, confirmed=self.confirmed, sender=sender)

    def _opens(self, match: Match) -> bool:
        return any(table_keys.opens(secret, match) for secret in self.secrets)
