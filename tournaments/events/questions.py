"""What a change to a tournament would disturb, asked about before it is saved."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from scoring.clubs.access import Access
from scoring.common import money, problems
from scoring.common.names import isolated
from scoring.common.questions import Question
from tournaments.common.stored import Stored
from tournaments.events import places
from tournaments.events.places import Change, Places
from tournaments.formats import desk
from tournaments.formats.event import Event
from tournaments.formats.tables import Table

MOST_NAMED = 12


def ask(
    access: Access, stored: Stored, event: Event, meant: Collection[Table], new_places: Places
) -> None:
    """One question tells of everything, and one yes answers it. Its code is the gravest's."""
    confirmed = access.confirmed
    sentences: dict[str, str] = {}
    extra: dict[str, Any] = {}

    meant_slots = {table.slot for table in meant}
    lost = [each for each in desk.reseated(stored.event, event) if each.slot not in meant_slots]
    begun = [table for table in lost if table.begun]
    void = stored.matches_of(begun or lost)
    voiding = _voiding(stored, lost)
    if begun and not access.runs_the_evening:
        raise problems.conflict("affects_later_tables", voiding, matches=void)
    # The ids alone would not show that a table has begun since the yes.
    if lost and (confirmed.void != set(void) or confirmed.was_told_otherwise("void", voiding)):
        sentences["void"] = voiding
        extra["matches"] = void

    changes = places.changes(places.given(stored), new_places)
    if changes and stored.tournament.is_over:
        moving = _moving(stored, changes)
        if not confirmed.covers("changes_prizes", moving):
            sentences["changes_prizes"] = moving

    staying = _staying(stored.event, event, meant)
    if staying and not confirmed.covers("round_drawn", staying):
        sentences["round_drawn"] = staying
        if access.runs_the_evening and _may_draw_again(event):
            extra["take_back"] = reverse("take-back", args=[stored.tournament.pk, event.opened])

    if sentences:
        code = next(iter(sentences))
        if code == "void":
            code = "affects_later_tables" if begun else "reseats_tables"
        codes = confirmed.codes | (sentences.keys() - {"void"})
        yes = replace(confirmed, codes=frozenset(codes), void=frozenset(void))
        raise Question(code, sentences, yes, **extra)


def _voiding(stored: Stored, lost: Sequence[Table]) -> str:
    sentences = []
    if finished := [table for table in lost if table.begun and table.result]:
        sentence = _("This voids finished matches, with their stakes and ratings: %(tables)s.")
        sentences.append(sentence % {"tables": stored.in_words(finished)})
    if in_play := [table for table in lost if table.begun and not table.result]:
        sentence = _("This voids matches that have begun: %(tables)s.")
        sentences.append(sentence % {"tables": stored.in_words(in_play)})
    if finished or in_play:
        sentences.append(_("That cannot be undone, even by putting everything back as it was."))
    if not_begun := [table for table in lost if not table.begun]:
        sentence = _("These tables will be reseated, and their players told: %(tables)s.")
        sentences.append(sentence % {"tables": stored.in_words(not_begun)})
    return " ".join(sentences)


def _moving(stored: Stored, changes: Sequence[Change]) -> str:
    if all(new["place"] for _entrant, _old, new in changes):
        sentence = _("The tournament is over, and this changes its results.")
    elif stored.tournament.buy_in:
        sentence = _("This takes back the tournament's places, buy-ins and prizes.")
    else:
        sentence = _("This takes back the tournament's places.")
    lines = [line for change in changes if (line := _change_in_words(stored, change))]
    if len(lines) > MOST_NAMED:
        more = _("and %(count)s more") % {"count": len(lines) - MOST_NAMED}
        lines = [*lines[:MOST_NAMED], more]
    return f"{sentence} {'; '.join(lines)}." if lines else sentence


def _change_in_words(stored: Stored, change: Change) -> str:
    entrant, old, new = change
    parts = []
    if new["place"] and old["place"] != new["place"]:
        figures = {"old": old["place"] or "–", "new": new["place"]}
        parts.append(_("place %(old)s → %(new)s") % figures)
    if old["prize"] != new["prize"]:
        club = stored.tournament.club
        figures = {"old": money.spelt(old["prize"], club), "new": money.spelt(new["prize"], club)}
        parts.append(_("prize %(old)s → %(new)s") % figures)
    return f"{isolated(stored.listed[entrant])}: {', '.join(parts)}" if parts else ""


def _staying(before: Event, event: Event, meant: Collection[Table]) -> str:
    """The draws that went by a result which now changes, and which stay all the same."""
    corrected = [old.round for old in meant if event.is_past(old) and _is_corrected(old, event)]
    if not corrected:
        return ""
    sentences = []
    # A round robin's rounds were drawn in advance: only its playoff goes by results.
    if event.format.is_open_ended:
        sentences.append(_rounds_staying(min(corrected) + 1, min(event.opened, event.rounds)))
    if event.bracket and list(event.qualified) == list(before.qualified):
        sentences.append(_("The playoff was drawn from the old result, and stays as it is."))
    if _may_draw_again(event):
        offer = _(
            "Round %(number)s has no deal yet, so the organiser can take it back to redraw it."
        )
        sentences.append(offer % {"number": event.opened})
    return " ".join(filter(None, sentences))


def _is_corrected(old: Table, event: Event) -> bool:
    new = event.by_slot.get(old.slot, old)
    return (old.result, old.absent) != (new.result, new.absent)


def _rounds_staying(first: int, last: int) -> str:
    if first > last:
        return ""
    if first == last:
        sentence = _("Round %(number)s was drawn from the old result, and stays as it is.")
        return sentence % {"number": last}
    sentence = _("Rounds %(first)s–%(last)s were drawn from the old result, and stay as they are.")
    return sentence % {"first": first, "last": last}


def _may_draw_again(event: Event) -> bool:
    """Only a Swiss round would come out differently: a playoff follows corrections by itself."""
    return event.format.is_open_ended and not event.bracket and event.may_take_back
