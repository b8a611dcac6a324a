"""Formats, rounds and tie-breaks put into words."""

from string import ascii_uppercase

from django.utils.translation import gettext_lazy as _

from scoring.clubs.access import Access
from scoring.common import money
from scoring.ledger.wording import stake_in_words
from tournaments.board.outline import Outline
from tournaments.board.tiles import Tile
from tournaments.formats.tables import Stage, Status, Table
from tournaments.models import Tournament

STATUSES = {"draft": _("Not started"), "finished": _("Finished"), "cancelled": _("Cancelled")}
ENDINGS = {
    Status.FINISHED: _("played"),
    Status.WALKOVER: _("walkover"),
    Status.VOID: _("not played"),
}
TIE_BREAKS = {
    "buchholz": (
        _("Opponents' points"),
        _(
            "Whoever has played stronger opponents is higher. It is the sum of their points over"
            " all rounds. Several opponents at one table count as their mean."
        ),
    ),
    "head_to_head": (
        _("Among themselves"),
        _("Points from the matches that those who are level played against each other."),
    ),
    "net": (
        _("Score difference"),
        _(
            "A loser has minus what they are short of the target, or of the leader if the table"
            " was stopped. The winner has the mean of what the losers are short."
        ),
    ),
    "wins": (_("Wins"), _("How many matches they have won.")),
}


def format_in_words(tournament: Tournament) -> str:
    rules = tournament.format
    seating = _("tables of %(size)s") % {"size": rules.table_size}
    parts = [_(rules.title), _("partners") if tournament.house_rules.partners else seating]
    if rules.playoff:
        parts.append(_("the best %(count)s go to a playoff") % {"count": rules.playoff})
    return " · ".join(map(str, parts))


def progress(outline: Outline) -> str:
    if outline.status != "running":
        return str(STATUSES[outline.status])
    if outline.has_bracket:
        return str(_("Playoff") if outline.rounds else _(outline.format.title))
    figures = {"number": outline.opened, "rounds": outline.rounds}
    if outline.format.playoff:
        return _("Round %(number)s of %(rounds)s, then a playoff") % figures
    return _("Round %(number)s of %(rounds)s") % figures


def round_name(table: Table, outline: Outline) -> str:
    numbered = {"number": table.round - (outline.rounds if outline.in_bracket(table) else 0)}
    if table.stage == Stage.THIRD_PLACE:
        return str(_("For third place"))
    if table.stage == Stage.FINAL:
        return str(_("Final") if table.round == 1 else _("Final replayed"))
    if table.stage == Stage.PLAY_IN:
        return str(_("For a seat in the lower bracket"))
    if table.stage == Stage.LOSERS:
        return _("Lower bracket, round %(number)s") % numbered
    if outline.is_double:
        return _("Upper bracket, round %(number)s") % numbered
    if not outline.in_bracket(table):
        return _("Round %(number)s") % numbered
    names = [_("Final"), _("Semi-final"), _("Quarter-final")]
    to_go = outline.last_round - table.round
    if to_go < (len(names) if outline.format.bracket_table_size == 2 else 2):
        return str(names[to_go])
    return _("Round %(number)s") % numbered


def table_name(table: Table, outline: Outline) -> str:
    stage, number = round_name(table, outline), len(table.seats) > 1 and table.number
    return f"{_('Table %(number)s') % {'number': number}} · {stage}" if number else stage


def round_in_bracket(table: Table, outline: Outline) -> str:
    """Under the name of its own half of a double knockout."""
    if outline.is_double and table.stage != Stage.FINAL:
        return _("Round %(number)s") % {"number": table.round - outline.rounds}
    return round_name(table, outline)


def group_name(group: int) -> str:
    letter = ascii_uppercase[group] if group < len(ascii_uppercase) else group + 1
    return _("Group %(letter)s") % {"letter": letter}


def tile_title(tile: Tile) -> str:
    if tile.number:
        return _("Table %(number)s") % {"number": tile.number}
    return str(_("Sits this round out")) if tile.status == Status.BYE else ""


def tile_note(tile: Tile, outline: Outline) -> str:
    """Its place in the tournament, and how it ended."""
    parts = []
    if outline.has_bracket and tile.status != Status.VOID:
        parts.append(round_name(tile.table, outline))
    elif outline.format.groups > 1:
        parts.append(group_name(tile.table.group))
    if tile.status in ENDINGS:
        parts.append(str(ENDINGS[tile.status]))
    if tile.table.winner and not tile.counts:
        parts.append(str(_("not counted")))
    return " · ".join(parts)


def table_with_score(tile: Tile) -> str:
    totals = ("×" if seat.total is None else str(seat.total) for seat in tile.seats)
    score = "–".join(totals) if tile.table.begun else _("no deal yet")
    table = _("table %(number)s") % {"number": tile.number}
    return f"{table} ({score})"


def terms(access: Access, tournament: Tournament) -> str:
    """Its format, and for those who may know, what it is played for."""
    parts = [format_in_words(tournament)]
    if access.sees_money and tournament.buy_in:
        in_cash = tournament.buy_in_cash
        wording = _("buy-in %(sum)s each, in cash") if in_cash else _("buy-in %(sum)s each")
        parts.append(wording % {"sum": money.spelt(tournament.buy_in, access.club)})
    if access.sees_money and tournament.stake_amount:
        parts.append(stake_in_words(tournament.stake, access.club))
    return " · ".join(parts)
