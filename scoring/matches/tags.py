import json
from typing import Any

from django import template

from scoring.common.posters import Poster
from scoring.ledger.wording import working
from scoring.matches import wording
from scoring.models import EntryRow, Match
from scoring.models.record import Record

register = template.Library()


@register.filter
def in_words(entry: EntryRow, record: Record) -> list[str]:
    return wording.entry_in_words(entry.body, record.side_names)


@register.filter
def scores(match: Match) -> list[tuple[str, int]]:
    """Each side's name and total, for a match that was fetched `with_players`."""
    record = Record(match, [seat.player for seat in match.seats.all()], [])
    return list(zip(record.side_names, match.totals, strict=True))


@register.inclusion_tag("matches/parts/sheet.html")
def sheet(record: Record, with_money: bool) -> dict[str, Any]:
    lines = list(zip(record.deals, record.sheet.lines, strict=True))
    counted = [number for number, (_, line) in enumerate(lines, 1) if line.counted]
    players = record.players
    payouts = [
        (players[row.payer], players[row.payee], working(record, row.points))
        for row in record.payouts
        if with_money
    ]
    return {
        "record": record,
        "lines": lines,
        "newest": max(counted, default=0),
        "payouts": payouts,
        "ending": wording.ending_in_words(record),
    }


@register.inclusion_tag("common/poster.html")
def poster_button(poster: Poster, kind: str = "") -> dict[str, str]:
    return {"poster": json.dumps(poster, ensure_ascii=False), "kind": kind}
