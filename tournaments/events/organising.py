"""What the organiser does to the evening as a whole: its rounds, its clock and its end."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.clubs.access import Access
from scoring.common import problems
from scoring.common.names import clean_note
from scoring.common.problems import Problem
from scoring.common.versions import all_changed, changed
from scoring.matches.hosts import UNASKED, Consent
from tournaments.common.stored import Stored
from tournaments.events import refusals, saving, seeding
from tournaments.formats import desk
from tournaments.formats.event import Ending, Event
from tournaments.formats.tables import Status
from tournaments.models import Adjustment, Tournament

MOST_MINUTES, MOST_POINTS, MOST_ADJUSTMENTS = 1440, 1000, 2000


def open_round(access: Access, tournament: Tournament, number: int) -> bool:
    """Says whether the round is new."""

    def draw(stored: Stored) -> Event:
        is_first = stored.tournament.sign_up and (number, stored.event.opened) == (1, 0)
        return desk.open_round(seeding.of_sign_ups(stored) if is_first else stored.event, number)

    with saving.drawn(tournament, draw) as (stored, event):
        saving.save(access, stored, event)
        return event != stored.event


def take_back(access: Access, tournament: Tournament, number: int) -> None:
    with saving.opened(tournament) as stored:
        saving.save(access, stored, desk.take_back(stored.event, number))


def set_rounds(access: Access, tournament: Tournament, rounds: int) -> None:
    with saving.opened(tournament) as stored:
        saving.save(access, stored, desk.set_rounds(stored.event, rounds))


def set_time(tournament: Tournament, minutes: int, seen_round: int | None = None) -> None:
    """The tables in play end that long from now."""
    with saving.opened(tournament) as stored:
        if seen_round not in {None, stored.event.opened}:
            raise refusals.changed_meanwhile()
        playing = [table for table in stored.event.tables if table.status == Status.PLAYING]
        club, ends_at = tournament.club, timezone.now() + timedelta(minutes=minutes)
        all_changed(
            club.pk, club.matches.filter(pk__in=stored.matches_of(playing)), ends_at=ends_at
        )
        all_changed(club.pk, stored.tournament.entrants.all())
        changed(stored.tournament)


def end(
    access: Access,
    tournament: Tournament,
    prizes: Ending,
    consent: Consent = UNASKED,
    seen: int | None = None,
) -> None:
    """`seen` is the `results_version` whose prizes the organiser was shown."""
    with saving.opened(tournament) as stored:
        event = desk.end(stored.event, prizes)
        if event != stored.event and seen not in {None, stored.tournament.results_version}:
            raise refusals.changed_meanwhile()
        saving.save(access, stored, event, consent)


def resume(access: Access, tournament: Tournament) -> None:
    with saving.opened(tournament) as stored:
        saving.save(
            access, stored, desk.resume(stored.event) if stored.event.ended else stored.event
        )


def adjust(access: Access, adjustment: Adjustment, consent: Consent = UNASKED) -> None:
    """The same id may be sent again."""
    with saving.opened(adjustment.tournament) as stored:
        adjustment.note = clean_note(adjustment.note, "note")
        if seen := Adjustment.objects.filter(pk=adjustment.pk).first():
            sent = "tournament_id", "player_id", "points", "note"
            if any(getattr(seen, each) != getattr(adjustment, each) for each in sent):
                raise problems.id_reused()
            return
        _require_sound(stored, adjustment)
        event = desk.adjust(stored.event, stored.entrant(adjustment.player_id), adjustment.points)
        adjustment.save(force_insert=True)
        saving.save(access, stored, event, consent)


def remove_adjustment(access: Access, adjustment: Adjustment, consent: Consent = UNASKED) -> None:
    with saving.opened(adjustment.tournament) as stored:
        if Adjustment.objects.filter(pk=adjustment.pk, removed_at=None).update(
            removed_at=timezone.now()
        ):
            saving.save(access, stored, Stored.of(stored.tournament).event.with_tables(), consent)


def _require_sound(stored: Stored, adjustment: Adjustment) -> None:
    if not adjustment.points:
        raise Problem("no_points", _("State how many points to add or take away."), field="points")
    if not adjustment.note:
        raise Problem("note_missing", _("Say what it is for: everyone will read it."), field="note")
    if stored.tournament.adjustments.count() >= MOST_ADJUSTMENTS:
        detail = _("A tournament can have %(most)s penalties and bonuses at most.")
        raise problems.conflict("too_many_adjustments", detail % {"most": MOST_ADJUSTMENTS})
