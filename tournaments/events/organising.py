"""What the organiser does during the evening."""

from collections.abc import Collection, Sequence
from uuid import UUID

from scoring.clubs.access import Access
from scoring.common import problems
from scoring.matches import sheets
from scoring.matches.refusals import worded
from scoring.models import PAPER, EntryRow, Match
from scoring.models.record import Record
from scoring.players import roster
from scoring.players.roster import Who
from tournaments.common.stored import Stored, slot_of
from tournaments.events import saving
from tournaments.formats import desk
from tournaments.formats.tables import Slot, Status
from tournaments.models import EntrantRow, TableRow, Tournament


def open_round(access: Access, tournament: Tournament, number: int) -> bool:
    """Says whether the round is new."""
    with saving.opened(tournament) as stored:
        saving.save(access, stored, event := desk.open_round(stored.event, number))
        return event != stored.event


def take_back(access: Access, tournament: Tournament, number: int) -> None:
    with saving.opened(tournament) as stored:
        saving.save(access, stored, desk.take_back(stored.event, number))


def set_rounds(access: Access, tournament: Tournament, rounds: int) -> None:
    with saving.opened(tournament) as stored:
        saving.save(access, stored, desk.set_rounds(stored.event, rounds))


def admit(access: Access, tournament: Tournament, who: Who) -> None:
    with saving.opened(tournament) as stored:
        (player,) = roster.to_seat(access.club, roster.arrived(access.club, [who]), "player")
        event, name = stored.event, stored.entrant(player.pk)
        if name not in stored.entrants:
            row = EntrantRow(tournament=stored.tournament, player=player)
            stored.entrants[name := str(row.pk)] = row
        saving.save(access, stored, desk.admit(event, name))


def withdraw(access: Access, tournament: Tournament, player_id: UUID) -> None:
    with saving.opened(tournament) as stored:
        name = stored.entrant(player_id)
        saving.save(access, stored, event := desk.withdraw(stored.event, name))
        for table in event.tables:
            if table.status == Status.PLAYING and name in table.present:
                (match_id,) = stored.matches_of([table])
                _concede(access, Match.objects.get(pk=match_id), table.present.index(name))


def swap(access: Access, tournament: Tournament, one: UUID, other: UUID) -> None:
    with saving.opened(tournament) as stored:
        saving.save(
            access, stored, desk.swap(stored.event, stored.entrant(one), stored.entrant(other))
        )


def forfeit(
    access: Access, table: TableRow, absent: Collection[UUID], void: Collection[UUID] = ()
) -> None:
    with saving.opened(table.tournament) as stored:
        slot, names = _slot(stored, table), [stored.entrant(player) for player in absent]
        saving.save(access, stored, desk.forfeit(stored.event, slot, names), void, meant=slot)


def replay(access: Access, table: TableRow, void: Collection[UUID] = ()) -> None:
    with saving.opened(table.tournament) as stored:
        slot = _slot(stored, table)
        saving.save(access, stored, desk.replay(stored.event, slot), void, meant=slot)


def enter_result(
    access: Access,
    table: TableRow,
    totals: Sequence[int],
    void: Collection[UUID] = (),
    stopped: bool | None = None,
    left: Collection[int] | None = None,
) -> None:
    """Final totals from paper, in place of whatever the sheet has, as when its phone has died.

    A stop or a concession on the sheet stays, unless the caller says otherwise.
    """
    if not (match := table.match):
        raise sheets.match_over()
    with sheets.opened(match) as record:
        if record.is_void:
            raise sheets.match_over(is_void=True)
        stopped = record.sheet.is_stopped if stopped is None else stopped
        body = sheets.paper(totals, stopped, record.sheet.score.left if left is None else left)
        with worded(record.side_names):
            sheets.check_paper(record, body)
        old = record.lines.get(PAPER)
        paper = sheets.line(PAPER, body, replaces=old and old.entry_id)
        # Paper goes first and outranks the deals, so that the match is never without a winner.
        record = sheets.append(access, record, paper, void)
        for number, written in enumerate(record.deals, 1):
            if not written.struck:
                strike = EntryRow(action=EntryRow.Action.STRIKE, number=number)
                record = sheets.append(access, record, strike)


def _concede(access: Access, match: Match, side: int) -> None:
    record = Record.of(match)
    if side not in record.sheet.score.left:
        sheets.write(access, match, sheets.line(len(record.deals) + 1, {"concede": side}))


def _slot(stored: Stored, table: TableRow) -> Slot:
    if slot_of(table) not in stored.rows:
        raise problems.not_found()
    return slot_of(table)
