from decimal import Decimal

from django.utils.translation import gettext as _

from scoring.clubs.access import Access
from scoring.common.evenings import Period
from scoring.exports.spreadsheets import Cell, Grid
from tournaments.seasons import table
from tournaments.seasons.shown import Shown


def seasons(access: Access, period: Period) -> Grid:
    """A row for each result in the period, beside the player's place in the whole season."""
    heading = [_("Season"), _("Place"), _("Player"), _("Total")]
    yield [*heading, _("Date"), _("Tournament"), _("Points"), _("Note")]
    for season in access.club.seasons.order_by("created_at").iterator(1):
        season.table = table.up_to_date(season)
        shown = Shown(season)
        for row in shown.rows:
            player: list[Cell] = [season.name, row.place, row.player.name, Decimal(row.halves) / 2]
            for (tournament, day), (halves, counts) in zip(shown.evenings, row.cells, strict=True):
                if halves and period.since <= day <= period.until:
                    note = "" if counts else _("not counted")
                    yield [*player, day, tournament.name, Decimal(halves) / 2, note]
