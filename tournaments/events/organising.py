"""What the organiser does to the evening as a whole: its rounds, its clock and its end."""

from dataclasses import replace
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.clubs.access import Access
from scoring.common import problems
from scoring.common.names import clean_note, listed
from scoring.common.problems import Problem
from scoring.common.versions import all_changed, changed
from tournaments.common import actions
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
        is_first = (number, stored.event.opened) == (1, 0)
        return desk.open_round(seeding.for_round_one(stored) if is_first else stored.event, number)

    with saving.locked_with_draw(tournament, draw) as (stored, event):
        if is_new := event != stored.event:
            _ask_about_those_left_out(access, stored, event)
            action = "playoff.opened" if _is_playoff(event, number) else "round.opened"
            actions.record(access, tournament, action, number=number)
        saving.save(access, stored, event)
        return is_new


def _ask_about_those_left_out(access: Access, stored: Stored, event: Event) -> None:
    left_out = [each.player for each in event.reserves if each.player in stored.entrants]
    if not left_out:
        sentence = _("Everyone with a seat now plays, and nobody comes in from the waiting list.")
        access.confirmed.require_again("not_arrived", sentence)
        return
    sentence = _("Not checked in: %(names)s. They will not be seated, and are charged nothing.")
    sentence %= {"names": listed([str(stored.listed[name]) for name in left_out])}
    if moved_up := [each.player for each in event.entrants if each.player not in stored.entrants]:
        names = listed([str(stored.listed[name]) for name in moved_up])
        sentence += " " + _("From the waiting list: %(names)s.") % {"names": names}
    access.confirmed.require("not_arrived", sentence)


def take_back(access: Access, tournament: Tournament, number: int, seen_seating: int) -> None:
    """`seen_seating` is the `seating_version` that was shown: the round may be drawn anew since."""
    with saving.locked_tournament(tournament) as stored:
        event = desk.take_back(stored.event, number)
        if event == stored.event:
            return
        if seen_seating != stored.tournament.seating_version:
            raise refusals.changed_meanwhile()
        action = "playoff.taken_back" if _is_playoff(event, number) else "round.taken_back"
        actions.record(access, tournament, action, number=number)
        saving.save(access, stored, event, meant=stored.event.not_begun())


def _is_playoff(event: Event, number: int) -> bool:
    return 0 < event.rounds < number


def set_rounds(access: Access, tournament: Tournament, rounds: int) -> None:
    with saving.locked_tournament(tournament) as stored:
        event = desk.set_rounds(stored.event, rounds)
        if event != stored.event:
            actions.record(access, tournament, "rounds.changed", number=rounds)
        saving.save(access, stored, event)


def set_time(access: Access, tournament: Tournament, minutes: int, seen_round: int) -> None:
    """The tables in play end that long from now."""
    with saving.locked_tournament(tournament) as stored:
        if seen_round != stored.event.opened:
            raise refusals.changed_meanwhile()
        playing = [table for table in stored.event.tables if table.status == Status.PLAYING]
        matches = access.club.matches.filter(pk__in=stored.matches_of(playing))
        ends_at = timezone.now() + timedelta(minutes=minutes)
        all_changed(tournament.club_id, matches, ends_at=ends_at)
        changed(stored.tournament, "version", "seating_version")
        action = "clock.set" if minutes else "clock.called"
        actions.record(access, tournament, action, minutes=minutes)


def end(access: Access, tournament: Tournament, prizes: Ending, seen_results: int) -> None:
    """`seen_results` is the `results_version` whose prizes the organiser was shown."""
    with saving.locked_tournament(tournament) as stored:
        event = desk.end(stored.event, prizes)
        if event == stored.event:
            return
        if seen_results != stored.tournament.results_version:
            raise refusals.changed_meanwhile()
        action = "tournament.cancelled" if event.status == "cancelled" else "tournament.ended"
        actions.record(access, tournament, action)
        saving.save(access, stored, event, meant=stored.event.not_begun())


def resume(access: Access, tournament: Tournament) -> None:
    with saving.locked_tournament(tournament) as stored:
        if stored.event.ended:
            actions.record(access, tournament, "tournament.resumed")
            saving.save(access, stored, desk.resume(stored.event))


def adjust(access: Access, adjustment: Adjustment) -> None:
    """The same id may be sent again."""
    with saving.locked_tournament(adjustment.tournament) as stored:
        adjustment.note = clean_note(adjustment.note, "note")
        if known := Adjustment.objects.filter(pk=adjustment.pk).first():
            sent = "tournament_id", "player_id", "points", "note"
            if any(getattr(known, each) != getattr(adjustment, each) for each in sent):
                raise problems.id_reused()
            return
        _require_sound(stored, adjustment)
        event = desk.adjust(stored.event, stored.entrant(adjustment.player_id), adjustment.points)
        adjustment.save(force_insert=True)
        _log_adjustment(access, adjustment, "points.adjusted")
        saving.save(access, stored, event)


def remove_adjustment(access: Access, adjustment: Adjustment) -> None:
    with saving.locked_tournament(adjustment.tournament) as stored:
        before = stored.event
        in_force = Adjustment.objects.filter(pk=adjustment.pk, removed_at=None)
        if in_force.update(removed_at=timezone.now()):
            _log_adjustment(access, adjustment, "points.restored")
            event = replace(before, adjustments=Stored.of(stored.tournament).event.adjustments)
            saving.save(access, stored, event.with_tables())


def _log_adjustment(access: Access, adjustment: Adjustment, action: str) -> None:
    actions.record(
        access,
        adjustment.tournament,
        action,
        [adjustment.player],
        points=f"{adjustment.points:+}",
        note=adjustment.note,
    )


def _require_sound(stored: Stored, adjustment: Adjustment) -> None:
    if not adjustment.points:
        raise Problem("no_points", _("State how many points to add or take away."), field="points")
    if not adjustment.note:
        raise Problem("note_missing", _("Say what it is for: everyone will read it."), field="note")
    if stored.tournament.adjustments.count() >= MOST_ADJUSTMENTS:
        detail = _("A tournament can have %(most)s penalties and bonuses at most.")
        raise problems.conflict("too_many_adjustments", detail % {"most": MOST_ADJUSTMENTS})
