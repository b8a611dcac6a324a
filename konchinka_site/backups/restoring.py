"""Putting a backup's clubs in place, in one transaction."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from uuid import UUID

from django.core.management import call_command
from django.db import DataError, IntegrityError, transaction
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from konchinka_site.backups import (
    clashes,
    copies,
    links,
    losses,
    reading,
    scratch,
    tables,
)
from konchinka_site.backups.folder import Reason
from konchinka_site.database import file
from scoring.clubs import log
from scoring.common import versions
from scoring.common.locks import locked, writing
from scoring.common.problems import Problem
from scoring.models import Club

CLUBS_NAMED = 10
LINKS_ARE_KEPT = _("Links that were revoked here stay revoked, and their replacements work.")


@dataclass
class Restored:
    clubs: list[UUID]
    replaced: list[str] = field(default_factory=list)
    warnings: list[StrOrPromise] = field(default_factory=list)
    safety_copy: Path | None = None
    damaged_database: Path | None = None


def restore(backup: Path, *, add: bool, overwrite: bool) -> Restored:
    """With `add`, the clubs that are not in the backup stay."""
    with scratch.holding(backup), file.replaced_if_lost() as remains:
        clubs = list(Club.objects.using(scratch.DATABASE).values_list("pk", flat=True))
        done = Restored(clubs, damaged_database=remains)
        if tables.applied_migrations() != tables.known_migrations():
            call_command("migrate", verbosity=0)
        try:
            with writing():
                _put_in_place(done, add=add, overwrite=overwrite)
        except (DataError, IntegrityError) as error:  # PostgreSQL checks more than SQLite does
            raise reading.bad_backup() from error
    with suppress(OSError, Problem):  # the restore is done, and the schedule will try again
        for club in Club.objects.filter(pk__in=done.clubs):
            losses.note_restored(club.pk)
            links.save(club)
        copies.make()
    return done


def _put_in_place(done: Restored, *, add: bool, overwrite: bool) -> None:
    in_the_way = Club.objects.filter(pk__in=done.clubs) if add else Club.objects.all()
    leaving = {club.pk: club for club in in_the_way.select_for_update()}
    if leaving and not overwrite:
        raise _not_empty(done.clubs)
    done.replaced = [str(club) for club in leaving.values()]

    with transaction.atomic(scratch.DATABASE):
        if links.bring_up_to_date(scratch.DATABASE):
            done.warnings.append(_("Tables' codes have changed. Scan them again."))
        for clash in clashes.resolve(scratch.DATABASE, leaving=set(leaving)):
            done.warnings.append(clash.sentence)
            leaving[clash.club.pk] = clash.club
        links.issue_missing(scratch.DATABASE)
    arriving = set(Club.objects.using(scratch.DATABASE).values_list("pk", flat=True))

    if leaving:
        done.safety_copy = copies.make(Reason.RESTORE)
    deleted = leaving.keys() - arriving
    for club_id in deleted:
        links.save(leaving[club_id])
    for club_id in leaving:
        Club.objects.filter(pk=club_id).delete()
    tables.transfer(scratch.DATABASE, "default")
    versions.start_afresh(Club.objects.filter(pk__in=arriving))
    for restored in Club.objects.filter(pk__in=done.clubs):
        with locked(restored) as club:
            log.record_unsigned(club, "club.restored")
    for club_id in deleted:
        losses.note_deleted(club_id)


def _not_empty(arriving: list[UUID]) -> Problem:
    """Its advice never costs a club that is not in the file."""
    same = [str(club) for club in Club.objects.filter(pk__in=arriving)[:CLUBS_NAMED]]
    others = [str(club) for club in Club.objects.exclude(pk__in=arriving)[:CLUBS_NAMED]]
    advice = []
    if same:
        sentence = _("Here already: {}. --add --overwrite puts the file's state in place of that.")
        advice.append(format_lazy(sentence, ", ".join(same)))
    if others:
        sentence = _("Not in the file: {}. --add keeps those, and --overwrite alone deletes them.")
        advice.append(format_lazy(sentence, ", ".join(others)))
    return Problem("not_empty", format_lazy(" ".join("{}" for _each in advice), *advice))
