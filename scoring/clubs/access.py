"""Fetches what a request asks for and says what its keys may do, for pages and the API alike."""

import re
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cached_property
from typing import TypeVar
from uuid import UUID

from django.conf import settings
from django.db.models import Model
from django.http import HttpRequest
from django.utils import timezone

from scoring.clubs import table_keys
from scoring.clubs.throttles import WrongKeys
from scoring.common import problems
from scoring.common.problems import Problem
from scoring.models import Club, Key, Match, Player, Role, reads

Owned = TypeVar("Owned", bound=Model)
RANK = {Role.VIEWER: 0, Role.TABLE: 1, Role.MEMBER: 2, Role.ORGANISER: 3}
TABLE_KEY_GRACE, AN_EVENING = timedelta(minutes=15), timedelta(hours=12)
# What fits in one cookie. Table keys have their own room, so they never push a club's key out.
HELD_CLUB_KEYS, HELD_TABLE_KEYS = 30, 20


@dataclass(frozen=True)
class Access:
    """The strongest key that a request holds to one club, or to one of its matches."""

    club: Club
    role: Role
    key: Key | None = None
    at_table: bool = False
    """It also holds the table key of the match that was asked for."""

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
    def is_member(self) -> bool:
        return self.is_at_least(Role.MEMBER)

    @property
    def sees_money(self) -> bool:
        return self.role != Role.VIEWER

    def may_score(self, match: Match) -> bool:
        if self.is_organiser or (self.is_member and not match.host):
            return True
        if match.status == Match.Status.FINISHED and match.decided_at:
            in_time = timezone.now() < match.decided_at + TABLE_KEY_GRACE
            return self.at_table and in_time and not match.sealed
        return match.status == Match.Status.PLAYING and self.role != Role.VIEWER


class Keyring:
    """The keys that came with a request: one in its header, or else those in its session."""

    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        self._clubs: dict[UUID, Club | None] = {}
        header = request.META.get("HTTP_AUTHORIZATION", "")
        scheme, _, secret = header.partition(" ")
        self.bearer = secret.strip() if scheme.lower() == "bearer" else None
        self.secrets = request.session.get("keys", []) if self.bearer is None else [self.bearer]

    @cached_property
    def keys(self) -> list[Key]:
        """The club keys that still work, in the order they were last used."""
        held = [secret for secret in self.secrets if _is_club_key(secret)]
        return sorted(reads.live_keys(held), key=lambda key: held.index(key.secret)) if held else []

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

    def match(self, match_id: UUID, at_least: Role = Role.VIEWER) -> tuple[Access, Match]:
        if not (match := reads.match(match_id)):
            raise self.turned_away()
        return self.at(match).require(at_least), match

    def at(self, match: Match) -> Access:
        if not (club := self._club(match.club_id)):
            raise self.turned_away()
        match.club = club
        access = self._strongest(match.club_id)
        if self._opens(match):
            stronger = access if access and access.is_member else Access(match.club, Role.TABLE)
            access = replace(stronger, at_table=True)
        if not access:
            raise self.turned_away()
        return access

    def follow(self, match_id: UUID) -> None:
        """A phone that was let in to a table stays with it when the table plays again."""
        if self.bearer is None and any(map(table_keys.match_id_in, self.secrets)):
            lately = timezone.now() - AN_EVENING
            fresh = Match.objects.filter(pk=match_id, key_number=1, started_at__gt=lately)
            rematch = fresh.select_related("club", "follows__club").first()
            if rematch and rematch.follows and self._opens(rematch.follows):
                self.hold(table_keys.table_key(rematch))
                self.secrets = self.request.session["keys"]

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
        cookie = self.request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        return problems.no_key(is_forgotten=bool(cookie) and not self.secrets)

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
        """Puts a key first, which also starts the cookie's year afresh."""
        held = list(dict.fromkeys([secret, *self.request.session.get("keys", [])]))
        clubs = [each for each in held if _is_club_key(each)][:HELD_CLUB_KEYS]
        tables = [each for each in held if not _is_club_key(each)][:HELD_TABLE_KEYS]
        self.request.session["keys"] = clubs + tables

    def forget(self, club: Club) -> None:
        gone = {key.secret for key in self.keys if key.club_id == club.pk}
        gone |= {table_keys.table_key(match) for match in self.tables if match.club_id == club.pk}
        self.request.session["keys"] = [each for each in self.secrets if each not in gone]

    def _strongest(self, club_id: UUID | None) -> Access | None:
        here = [key for key in self.keys if key.club_id == club_id]
        key = max(here, key=lambda key: RANK[Role(key.role)], default=None)
        club = self._club(key.club_id) if key else None
        return Access(club, Role(key.role), key) if key and club else None

    def _club(self, club_id: UUID) -> Club | None:
        if club_id not in self._clubs:
            self._clubs[club_id] = reads.club(club_id)
        return self._clubs[club_id]

    def _opens(self, match: Match) -> bool:
        return any(table_keys.opens(secret, match) for secret in self.secrets)


def _is_club_key(secret: str) -> bool:
    return bool(re.fullmatch("[0-9a-f]{32}", secret))
