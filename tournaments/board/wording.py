"""Formats, rounds and tie-breaks put into words."""

from django.utils.translation import gettext_lazy as _

from tournaments.board.outline import Outline
from tournaments.formats.format import Format
from tournaments.formats.tables import Stage, Table

STATUSES = {"draft": _("Not started"), "finished": _("Finished"), "cancelled": _("Cancelled")}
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


def progress(outline: Outline) -> str:
    if outline.status != "running":
        return str(STATUSES[outline.status])
    if not outline.has_bracket:
        return _("Round %(number)s of %(rounds)s") % {
            "number": outline.opened,
            "rounds": outline.rounds,
        }
    return str(_("Playoff") if outline.rounds else _(outline.format.title))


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
