"""Formats, rounds and tie-breaks put into words."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from tournaments.formats.event import Event
from tournaments.formats.format import Estimate, Format
from tournaments.formats.tables import Stage, Table

KINDS = {
    "swiss": _("Swiss"),
    "knockout": _("Knockout"),
    "double_knockout": _("Double knockout"),
    "round_robin": _("Round robin"),
}
ABOUT = {
    "swiss": _("Everyone plays every round, against others with a like score."),
    "knockout": _("Only each table's winner goes on."),
    "double_knockout": _("Out after two losses. Tables of two only."),
    "round_robin": _("Everyone meets everyone, or as many others as the rounds allow."),
}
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
    parts = [KINDS[rules.kind], _("tables of %(size)s") % {"size": rules.table_size}]
    if rules.playoff:
        parts.append(_("the best %(count)s go to a playoff") % {"count": rules.playoff})
    return " · ".join(map(str, parts))


def estimate_in_words(estimate: Estimate) -> str:
    rounds, tables, matches = estimate
    return " · ".join(
        [
            ngettext("%s round", "%s rounds", rounds) % rounds,
            ngettext("%s table", "%s tables", tables) % tables,
            ngettext("%s match", "%s matches", matches) % matches,
        ]
    )


def progress(event: Event) -> str:
    if event.status != "running":
        return str(_("Not started") if event.status == "draft" else _("Finished"))
    if not event.bracket:
        return _("Round %(number)s of %(rounds)s") % {
            "number": event.opened,
            "rounds": event.rounds,
        }
    return str(KINDS[event.format.kind] if event.format.is_bracket else _("Playoff"))


def round_name(event: Event, table: Table) -> str:
    numbered = {"number": table.round - (event.rounds if event.in_bracket(table) else 0)}
    if table.stage == Stage.THIRD_PLACE:
        return str(_("For third place"))
    if table.stage == Stage.FINAL:
        return str(_("Final") if table.round == 1 else _("Final replayed"))
    if table.stage in {Stage.LOSERS, Stage.PLAY_IN}:
        return _("Lower bracket, round %(number)s") % numbered
    if event.format.kind == "double_knockout":
        return _("Upper bracket, round %(number)s") % numbered
    if not event.in_bracket(table):
        return _("Round %(number)s") % numbered
    names = [_("Final"), _("Semi-final"), _("Quarter-final")]
    to_go = event.bracket[-1].round - table.round
    if to_go < (len(names) if event.format.bracket_table_size == 2 else 2):
        return str(names[to_go])
    return _("Round %(number)s") % numbered
