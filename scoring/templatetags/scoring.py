from typing import Any

from django import template

from scoring import money, wording
from scoring.models import Club, Entry, Match
from scoring.record import Record

register = template.Library()


@register.filter(name="money")
def show_money(minor: int, club: Club) -> str:
    return money.show(minor, club.currency)


@register.filter
def signed(minor: int, club: Club) -> str:
    return "+" * (minor > 0) + show_money(minor, club)


@register.filter
def unsigned(minor: int, club: Club) -> str:
    return show_money(abs(minor), club)


@register.filter
def plain(minor: int, club: Club) -> str:
    return money.plain(minor, club.currency)


register.filter(wording.payment_in_words)


@register.filter
def stake(match: Match) -> str:
    return wording.stake_in_words(match.stake, match.club.currency)


@register.filter
def in_words(entry: Entry, record: Record) -> list[str]:
    return wording.entry_in_words(entry.body, record.side_names)


@register.filter
def scores(match: Match) -> list[tuple[str, int]]:
    """Each side's name and total, for a match that was fetched `with_players`."""
    record = Record(match, [seat.player for seat in match.seats.all()], [])
    return list(zip(record.side_names, match.totals, strict=True))


@register.inclusion_tag("scoring/parts/sheet.html")
def sheet(record: Record, with_money: bool) -> dict[str, Any]:
    lines = list(zip(record.deals, record.sheet.lines, strict=True))
    counted = [number for number, (_, line) in enumerate(lines, 1) if line.counted]
    players = record.players
    payouts = [
        (players[row.payer], players[row.payee], wording.working(record.match, row.points))
        for row in record.payouts
        if with_money
    ]
    return {"record": record, "lines": lines, "newest": max(counted, default=0), "payouts": payouts}
