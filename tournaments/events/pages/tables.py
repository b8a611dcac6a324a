"""The organiser's page for one table: its totals, who is absent, and playing again."""

from collections.abc import Collection
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from scoring.clubs.access import Keyring
from scoring.common import problems
from scoring.common.names import isolated
from scoring.common.pages import Form, NewId, form_page, show
from scoring.common.problems import Problem
from scoring.models.record import Record
from tournaments.board.board import Board
from tournaments.board.tiles import Tile
from tournaments.common.access import table_for
from tournaments.common.stored import fingerprint, slot_of
from tournaments.events import refusals, rulings
from tournaments.events.rulings import Paper
from tournaments.models import EntrantRow


class TableForm(Form):
    """Its fields are named for entrants, so that nothing typed can land on someone else."""

    def __init__(self, data: Any, tile: Tile) -> None:
        super().__init__(data, auto_id=f"{type(self).__name__}-%s")
        self.tile = tile
        self.entrants = [each.entrant for each in tile.seats if each.entrant]

    def add(self, kind: str, entrant: EntrantRow, field: forms.Field) -> None:
        field.label = str(entrant)
        self.fields[f"{kind}-{entrant.pk}"] = field

    def of_kind(self, kind: str) -> list[forms.BoundField]:
        return [each for each in self if each.name.startswith(kind)]

    def typed(self, kind: str, entrant: EntrantRow) -> Any:
        return self.cleaned_data.get(f"{kind}-{entrant.pk}")

    @property
    def totals(self) -> list[forms.BoundField]:
        return self.of_kind("total")

    @property
    def ticks(self) -> list[forms.BoundField]:
        return self.of_kind("tick")


def _total(initial: int | None, required: bool = True) -> forms.Field:
    return forms.IntegerField(initial=initial, min_value=0, max_value=999, required=required)


class ResultForm(TableForm):
    stopped = forms.BooleanField(label=_("Stopped before the target"), required=False)

    def __init__(self, data: Any, tile: Tile, left: Collection[int]) -> None:
        super().__init__(data, tile)
        self.initial["stopped"] = tile.table.result and tile.table.result.stopped
        self.is_unusual = bool(left or self.initial["stopped"])
        totals = [seat.total for seat in tile.seats if not seat.absent]
        for side, entrant in enumerate(tile.present):
            self.add("total", entrant, _total(totals[side]))
            self.add("tick", entrant, forms.BooleanField(initial=side in left, required=False))

    def paper(self) -> Paper:
        present = self.tile.present
        left = [side for side, each in enumerate(present) if self.typed("tick", each)]
        totals = [self.typed("total", each) for each in present]
        return Paper(totals, self.cleaned_data["stopped"], left)


class AbsenceForm(TableForm):
    def __init__(self, data: Any, tile: Tile) -> None:
        super().__init__(data, tile)
        for seat in tile.seats:
            if entrant := seat.entrant:
                self.add("tick", entrant, forms.BooleanField(initial=seat.absent, required=False))
                self.add("total", entrant, _total(None, required=False))

    def absent(self) -> list[UUID]:
        return [each.player_id for each in self.entrants if self.typed("tick", each)]

    def paper(self) -> Paper | None:
        totals = [
            self.typed("total", each) for each in self.entrants if not self.typed("tick", each)
        ]
        if totals.count(None) not in {0, len(totals)}:
            raise Problem("total_missing", _("Give a total for everyone who played."))
        if any(totals):
            return Paper(totals)
        self._require_no_leaver_unticked()
        return None

    def _require_no_leaver_unticked(self) -> None:
        """They would be marked absent again at once."""
        absent = [seat.entrant for seat in self.tile.seats if seat.entrant and seat.absent]
        for entrant in absent:
            if entrant.left is not None and not self.typed("tick", entrant):
                detail = _(
                    "Withdrawn from the tournament: %(name)s. To bring them back, open"
                    " “Players, rounds and ending” on the tournament's page."
                )
                raise Problem("withdrawn", detail % {"name": isolated(entrant)})


class ReplayForm(Form):
    id = NewId()


@form_page
def table_page(request: HttpRequest, table_id: UUID) -> HttpResponse:
    access, row = table_for(Keyring(request), table_id)
    board = Board(row.tournament)
    if not (tile := board.tiles.get(slot_of(row))):
        raise problems.not_found()
    sent = {name: request.POST for name in ("result", "forfeit", "replay") if name in request.POST}
    conceded = Record.of(row.match).sheet.score.left if row.match else ()
    result = ResultForm(sent.get("result"), tile, conceded)
    forfeit = AbsenceForm(sent.get("forfeit"), tile)
    replay = ReplayForm(sent.get("replay"))
    seen = request.POST.get("seen", "")
    result.submit(lambda data: rulings.enter_result(access, row, result.paper(), seen))
    replay.submit(lambda data: rulings.replay(access, row, data["id"], seen))
    forfeit.submit(
        lambda data: rulings.forfeit(access, row, forfeit.absent(), forfeit.paper(), seen)
    )
    if result.succeeded or replay.succeeded or forfeit.succeeded:
        messages.success(request, _("Done."))
        return redirect("tournament", row.tournament_id)
    current = fingerprint(board.stored.rows[slot_of(row)])
    if sent and seen != current:
        # What was typed was about another table, so neither it nor its errors are shown.
        messages.error(request, refusals.changed_meanwhile().detail)
        return redirect("table", table_id)
    event = board.event
    return show(
        request,
        access,
        "events/table.html",
        tournament=board.tournament,
        outline=board.outline,
        people=board.people,
        tile=tile,
        seen=current,
        may_replay=event.may_replay(tile.table),
        is_past=event.is_past(tile.table) or tile.table in event.built_upon() or event.ended,
        result=result,
        forfeit=forfeit,
        replay=replay,
    )
