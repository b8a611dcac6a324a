"""A restore takes a club back in time, but not its links: a revoked one stays revoked.

What is known of them is gathered from the database, from a file that is written at each
revocation, and from the latest copy of a lost club. Only the keys are in that file, so that it is
quick to write whatever the club's size.
"""

import json
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any
from uuid import UUID

from django.utils import timezone

from konchinka_site.backups import folder, losses, reading, tables, workspace, writing
from scoring.common.problems import Problem
from scoring.models import Club, Key, Match, Role
from scoring.models.clubs import new_secret
from tournaments.models import Tournament


@dataclass
class Links:
    """One club's, at one moment."""

    table_secret: str = ""
    keys: dict[str, dict[str, Any]] = field(default_factory=dict)
    """Each key's columns, by its id."""
    key_numbers: dict[str, int] = field(default_factory=dict)
    """By match, for those whose table key has been renewed."""

    @property
    def revoked(self) -> set[str]:
        return {key_id for key_id, key in self.keys.items() if key["revoked_at"]}


def save(club: Club) -> None:
    with folder.lock("links"):
        links = _in_database(club.pk, "default")
        path = _file_of(club)
        if not links or not (links.revoked or links.key_numbers or path.exists()):
            return
        path.parent.mkdir(mode=0o700, exist_ok=True)
        with workspace.inside(folder.path().parent) as temporary:
            with writing.private_file(temporary / "links") as file:
                file.write(json.dumps(asdict(links), default=str).encode())
            (temporary / "links").replace(path)


def bring_up_to_date(database: str) -> bool:
    """The links of the clubs in that database. Says whether tables need new codes."""
    of_lost_clubs = _of_lost_clubs()
    Club.objects.using(database).update(keys_used=True)  # or its id alone would fetch its keys
    needs_new_codes = False
    for club in Club.objects.using(database):
        own_keys = {str(key_id) for key_id in club.keys.values_list("pk", flat=True)}
        sources = [
            _in_database(club.pk, "default"),
            _in_file(club),
            of_lost_clubs.get(str(club.pk)),
            _in_database(club.pk, database),
        ]
        # Anyone may found a club under a lost one's id, but it will have no key in common.
        latest_first = [links for links in sources if links and own_keys & links.keys.keys()]
        if len(latest_first) > 1:
            _merge_keys(latest_first, database)
            if not _merge_table_keys(club, latest_first, database):
                Club.objects.using(database).filter(pk=club.pk).update(table_secret=new_secret())
                needs_new_codes = True
    return needs_new_codes


def issue_missing(database: str) -> None:
    """Every club needs an organiser's link, and every tournament its guests'.

    Two histories of a club may each have revoked the link that the other kept, and a tournament
    that was deleted took its link with it.
    """
    keys = Key.objects.using(database)
    live = keys.filter(revoked_at=None)
    organised = live.filter(role=Role.ORGANISER).values("club")
    for club in Club.objects.using(database).exclude(pk__in=organised):
        keys.create(club=club, role=Role.ORGANISER)
    open_to_guests = live.filter(role=Role.GUEST).values("host")
    for tournament in Tournament.objects.using(database).exclude(pk__in=open_to_guests):
        keys.create(club_id=tournament.club_id, role=Role.GUEST, host=tournament.pk)


def _merge_keys(latest_first: Sequence[Links], database: str) -> None:
    """Every key that any of them has, and revoked if any of them says so."""
    merged: dict[str, dict[str, Any]] = {}
    for links in latest_first:
        for key_id, key in links.keys.items():
            kept = merged.setdefault(key_id, dict(key))
            kept["revoked_at"] = kept["revoked_at"] or key["revoked_at"]
    hosts = set()
    for key in merged.values():
        if key.get("host") and not key["revoked_at"]:
            if str(key["host"]) in hosts:  # a tournament has one guests' link: the latest
                key["revoked_at"] = timezone.now()
            hosts.add(str(key["host"]))
    columns = tables.columns(Key)
    for key in merged.values():
        values = {name: key[name] for name in columns if name in key}
        Key.objects.using(database).update_or_create(pk=values.pop("id"), defaults=values)


def _merge_table_keys(club: Club, latest_first: Sequence[Links], database: str) -> bool:
    """Fails if only a new secret can keep every revoked table key dead."""
    for links in latest_first:
        for match_id, number in links.key_numbers.items():
            match = Match.objects.using(database).filter(pk=match_id, club=club)
            if not match.exists():
                return False  # a phone may send that match again, with its first key number
            match.filter(key_number__lt=number).update(key_number=number)
    revoked = set().union(*(links.revoked for links in latest_first))
    for links in latest_first:
        if links.revoked == revoked:  # so no revoked link has seen its table keys
            Club.objects.using(database).filter(pk=club.pk).update(table_secret=links.table_secret)
            return True
    return False


def _in_database(club_id: UUID, database: str) -> Links | None:
    club = Club.objects.using(database).filter(pk=club_id).first()
    if not club:
        return None
    renewed = club.matches.filter(key_number__gt=1).values_list("pk", "key_number")
    return Links(
        table_secret=club.table_secret,
        keys={str(key["id"]): dict(key) for key in club.keys.values()},
        key_numbers={str(match_id): number for match_id, number in renewed},
    )


def _in_file(club: Club) -> Links | None:
    with suppress(OSError, ValueError, TypeError):
        return Links(**json.loads(_file_of(club).read_bytes()))
    return None


def _of_lost_clubs() -> dict[str, Links]:
    found: dict[str, Links] = {}
    for loss in losses.found():
        with suppress(OSError, Problem):
            in_copy = _in_copy(loss.copy.path)
            found |= {club: in_copy[club] for club in loss.clubs}
    return found


def _in_copy(path: Path) -> dict[str, Links]:
    clubs: dict[str, Links] = defaultdict(Links)
    wanted = {"scoring.club", "scoring.key", "scoring.match"}
    with reading.contents(path) as backup:
        for table, row in reading.named_rows(backup, wanted):
            if table == "scoring.club":
                clubs[row["id"]].table_secret = row["table_secret"]
            elif table == "scoring.key":
                clubs[row["club_id"]].keys[row["id"]] = row
            elif row["key_number"] > 1:
                clubs[row["club_id"]].key_numbers[row["id"]] = row["key_number"]
    return clubs


def _file_of(club: Club) -> Path:
    name = f"{club.pk}-{club.created_at:{folder.STAMP}-%f}.json"
    return folder.path().with_name("links") / name
