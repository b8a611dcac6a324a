"""Formats, rounds and tie-breaks put into words."""

from django.utils.translation import gettext_lazy as _

from tournaments.board.board import Board, Tile
from tournaments.formats.event import Event
from tournaments.formats.format import Format
from tournaments.formats.tables import Stage, Table

TIE_BREAKS = {
    "buchholz": (_("Buchholz"), _("the opponents' points, averaged at each table")),
    "head_to_head": (_("Head to head"), _("points in matches among those who are level")),
    "net": (
        _("Net"),
        _("minus one's shortfall for a loss, plus the losers' mean shortfall for a win"),
    ),
    "wins": (_("Wins"), _("tables won")),
}


def format_in_words(rules: Format) -> str:
    parts = [_(rules.title), _("tables of %(size)s") % {"size": rules.table_size}]
    if rules.playoff:
        parts.append(_("the best %(count)s go to a playoff") % {"count": rules.playoff})
    return " · ".join(map(str, parts))


def progress(event: Event) -> str:
    if event.status != "running":
        return str(_("Not started") if event.status == "draft" else _("Finished"))
    if not event.bracket:
        return _("Round %(number)s of %(rounds)s") % {
            "number": event.opened,
            "rounds": event.rounds,
        }
    return str(_("Playoff") if event.rounds else _(event.format.title))


def round_name(event: Event, table: Table) -> str:
    numbered = {"number": table.round - (event.rounds if event.in_bracket(table) else 0)}
    if table.stage == Stage.THIRD_PLACE:
        return str(_("For third place"))
    if table.stage == Stage.FINAL:
        return str(_("Final") if table.round == 1 else _("Final replayed"))
    if table.stage in {Stage.LOSERS, Stage.PLAY_IN}:
        return _("Lower bracket, round %(number)s") % numbered
    if event.bracket and event.bracket[-1].stage == Stage.FINAL:
        return _("Upper bracket, round %(number)s") % numbered
    if not event.in_bracket(table):
        return _("Round %(number)s") % numbered
    names = [_("Final"), _("Semi-final"), _("Quarter-final")]
    to_go = event.bracket[-1].round - table.round
    if to_go < (len(names) if event.format.bracket_table_size == 2 else 2):
        return str(names[to_go])
    return _("Round %(number)s") % numbered


def table_name(tile: Tile, board: Board) -> str:
    stage = round_name(board.event, tile.table)
    return f"{_('Table %(number)s') % {'number': tile.number}} · {stage}" if tile.number else stage
