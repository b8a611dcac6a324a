"""What the organiser does during the evening."""

from collections.abc import Collection, Sequence
from uuid import UUID, uuid4

from engine.sheet import Sheet
from scoring import problems
from scoring.access import Access
from scoring.models import PAPER, Entry, Match
from scoring.record import Record
from scoring.refusals import worded
from scoring.services import players, sheets
from tournaments.formats import desk
from tournaments.formats.tables import Key, Status
from tournaments.models import Entrant, Table, Tournament
from tournaments.services.saving import opened, save
from tournaments.stored import Stored, key_of


def open_round(access: Access, tournament: Tournament, number: int) -> bool:
    """Says whether the round is new."""
    with opened(tournament) as stored:
        save(access, stored, event := desk.open_round(stored.event, number))
        return event != stored.event


def take_back(access: Access, tournament: Tournament, number: int) -> None:
    with opened(tournament) as stored:
        save(access, stored, desk.take_back(stored.event, number))


def set_rounds(access: Access, tournament: Tournament, rounds: int) -> None:
    with opened(tournament) as stored:
        save(access, stored, desk.set_rounds(stored.event, rounds))


def admit(access: Access, tournament: Tournament, player_id: UUID) -> None:
    with opened(tournament) as stored:
        (player,) = players.to_seat(access.club, [player_id], "player")
        event, name = stored.event, stored.entrant(player_id)
        if name not in stored.entrants:
            row = Entrant(tournament=stored.tournament, player=player)
            stored.entrants[name := str(row.pk)] = row
        save(access, stored, desk.admit(event, name))


def withdraw(access: Access, tournament: Tournament, player_id: UUID) -> None:
    with opened(tournament) as stored:
        name = stored.entrant(player_id)
        save(access, stored, event := desk.withdraw(stored.event, name))
        for table in event.tables:
            if table.status == Status.PLAYING and name in table.present:
                (match_id,) = stored.matches_of([table])
                _concede(access, Match.objects.get(pk=match_id), table.present.index(name))


def swap(access: Access, tournament: Tournament, one: UUID, other: UUID) -> None:
    with opened(tournament) as stored:
        save(access, stored, desk.swap(stored.event, stored.entrant(one), stored.entrant(other)))


def forfeit(
    access: Access, table: Table, absent: Collection[UUID], void: Collection[UUID] = ()
) -> None:
    with opened(table.tournament) as stored:
        key, names = _key(stored, table), [stored.entrant(player) for player in absent]
        save(access, stored, desk.forfeit(stored.event, key, names), void, meant=key)


def replay(access: Access, table: Table, void: Collection[UUID] = ()) -> None:
    with opened(table.tournament) as stored:
        key = _key(stored, table)
        save(access, stored, desk.replay(stored.event, key), void, meant=key)


def enter_result(
    access: Access, table: Table, totals: Sequence[int], void: Collection[UUID] = ()
) -> None:
    """Final totals from paper, in place of whatever the sheet has, as when its phone has died."""
    if not (match := table.match):
        raise sheets.match_over()
    with sheets.opened(match) as record:
        if record.is_void:
            raise sheets.match_over()
        with worded(record.side_names):
            Sheet.from_paper(totals, len(record.sides), match.house_rules)
        old = record.lines.get(PAPER)
        paper = Entry(action=Entry.Action.WRITE, number=PAPER, body={"totals": list(totals)})
        paper.entry_id, paper.replaces = uuid4(), old.entry.entry_id if old else None
        # Paper goes first and outranks the deals, so that the match is never without a winner.
        record = sheets.append(access, record, paper, void)
        for number, written in enumerate(record.deals, 1):
            if not written.struck:
                strike = Entry(action=Entry.Action.STRIKE, number=number)
                record = sheets.append(access, record, strike)


def _concede(access: Access, match: Match, side: int) -> None:
    record = Record.of(match)
    if side not in record.sheet.score.left:
        sheets.write(access, match, len(record.deals) + 1, uuid4(), {"concede": side})


def _key(stored: Stored, table: Table) -> Key:
    if key_of(table) not in stored.rows:
        raise problems.not_found()
    return key_of(table)
