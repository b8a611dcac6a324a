"""Brings the rows, the matches and the ledger in step with an event that has changed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.clubs.access import Access
from scoring.common import problems
from scoring.common.locks import locked
from scoring.common.versions import all_changed
from scoring.matches.hosts import UNASKED, Consent
from scoring.models import Match
from tournaments.board import standings
from tournaments.common.stored import Stored
from tournaments.events import prizes, seating
from tournaments.events.refusals import in_desk_terms
from tournaments.formats import desk
from tournaments.formats.event import Event
from tournaments.formats.tables import Slot
from tournaments.models import EntrantRow, Tournament, columns
from tournaments.seasons import table as season_table


@contextmanager
def opened(tournament: Tournament) -> Iterator[Stored]:
    with locked(tournament.club) as club, in_desk_terms():
        fresh = club.tournaments.defer("standings").filter(pk=tournament.pk).first()
        if not fresh:
            raise problems.not_found()
        yield Stored.of(fresh)


@contextmanager
def drawn(
    tournament: Tournament, step: Callable[[Stored], Event]
) -> Iterator[tuple[Stored, Event]]:
    """As `opened`, with what a slow `step` makes of it. That is searched for before locking."""
    earlier = Stored.read(tournament)
    with in_desk_terms():
        event = step(earlier)
    with opened(tournament) as stored:
        yield stored, event if stored.event == earlier.event else step(stored)


def save(
    access: Access,
    stored: Stored,
    event: Event,
    consent: Consent = UNASKED,
    meant: Slot | None = None,
) -> None:
    """Of the matches that have begun, only the `meant` table's is lost without `consent`."""
    if event == stored.event:
        return
    _require_consent(access, stored, event, consent, meant)
    tournament = stored.tournament
    _save_entrants(stored, event)
    seating.save(access, stored, event)
    _seal(stored, event)
    _tell(stored, event)
    standings.outdate(
        tournament,
        options=columns.of_format(event.format),
        opened=event.opened,
        swaps=list(map(columns.of_swap, event.swaps)),
        qualified=list(event.qualified),
        ended=event.ended or "",
        status=event.status,
        finished_at=(tournament.finished_at or timezone.now()) if event.is_over else None,
    )
    prizes.post(stored, event)
    if "finished" in {stored.event.status, event.status}:
        season_table.outdate(tournament.season_id)


def _require_consent(
    access: Access, stored: Stored, event: Event, consent: Consent, meant: Slot | None
) -> None:
    lost = [table for table in desk.reseated(stored.event, event) if table.slot != meant]
    begun, unbegun = ([each for each in lost if each.begun == so] for so in (True, False))
    ids = stored.matches_of(begun or unbegun)
    is_agreed = set(consent.void) == set(ids)
    sentences = [
        (begun, _("This changes who plays on, and voids matches that have begun: %(tables)s.")),
        (unbegun, _("These tables will be reseated, and their players told: %(tables)s.")),
    ]
    detail = " ".join(each % {"tables": stored.in_words(at)} for at, each in sentences if at)
    if begun and not (access.is_organiser and is_agreed):
        raise problems.conflict("affects_later_tables", detail, matches=ids)
    if unbegun and consent.ask and not is_agreed:
        raise problems.conflict("reseats_tables", detail, matches=ids)


def _save_entrants(stored: Stored, event: Event) -> None:
    before = set(stored.event.entrants)
    for entrant in event.entrants:
        if entrant not in before:
            row = stored.entrants[entrant.player]
            row.seed, row.joined, row.left = entrant.seed, entrant.joined, entrant.left
            row.save()
    gone = stored.entrants.keys() - {entrant.player for entrant in event.entrants}
    EntrantRow.objects.filter(pk__in=gone).delete()


def _seal(stored: Stored, event: Event) -> None:
    """A table's key stops changing a result once others have begun to play on it."""
    before, after = ({table.slot for table in each.built_upon()} for each in (stored.event, event))
    for sealed, slots in (True, after - before), (False, before - after):
        ids = [row.match_id for slot in slots if (row := stored.rows.get(slot))]
        all_changed(stored.tournament.club_id, Match.objects.filter(pk__in=ids), sealed=sealed)


def _tell(stored: Stored, event: Event) -> None:
    """Wakes the phones of those whom the change concerns, and no others."""
    before, entrants = stored.event, stored.tournament.entrants.all()
    if _headline(before) == _headline(event):
        moved = set(before.tables) ^ set(event.tables)
        concerned = {player for table in moved for player in table.players}
        concerned |= {each.player for each in set(before.entrants) ^ set(event.entrants)}
        entrants = entrants.filter(pk__in=concerned)
    all_changed(stored.tournament.club_id, entrants)


def _headline(event: Event) -> object:
    return event.status, event.opened, event.rounds, not event.undecided
