import json
from collections.abc import Collection
from typing import Any

from django import template
from django.utils.translation import gettext

from scoring.clubs.access import Access
from scoring.common.posters import Poster
from scoring.common.tags import evening, evening_and_time, time_of_evening
from scoring.ledger.wording import stake_in_words, working
from scoring.matches import cards, wording
from scoring.models import EntryRow, Match
from scoring.models.record import Record
from scoring.players.avatars import ShortNames

register = template.Library()


@register.filter
def in_words(entry: EntryRow, record: Record) -> list[str]:
    return wording.entry_in_words(entry.body, record.side_names)


@register.filter
def scores(match: Match) -> list[tuple[str, int]]:
    """Each side's name and total, for a match that was fetched `with_players`."""
    record = Record(match, [seat.player for seat in match.seats.all()], [])
    return list(zip(record.side_names, match.totals, strict=True))


@register.filter
def card_note(match: Match, access: Access) -> str:
    stake = stake_in_words(match.stake, access.club) if access.sees_money else ""
    return wording.status_in_words(match) or stake


@register.filter
def dated(match: Match, day_format: str = "j E Y") -> str:
    if match.has_time:
        return evening_and_time(match.club, match.dated_at, day_format)
    return evening(match.club, match.dated_at, day_format)


@register.filter
def time_played(match: Match) -> str:
    if match.has_time:
        return time_of_evening(match.club, match.dated_at)
    return gettext("From paper")


@register.inclusion_tag("common/parts/match_card.html")
def match_card(
    match: Match, names: ShortNames, title: str = "", note: str = "", left: Collection[int] = ()
) -> dict[str, Any]:
    """For a match that was fetched `with_players`. By default it is headed by its date."""
    seated = [seat.player for seat in match.seats.all()]
    return {
        "match": match,
        "title": title or dated(match, "j E"),
        "note": note or wording.status_in_words(match),
        "sides": cards.sides(seated, names, match.totals, match.winner, left),
    }


@register.inclusion_tag("matches/parts/sheet.html")
def sheet(record: Record, with_money: bool) -> dict[str, Any]:
    lines = list(zip(record.deals, record.sheet.lines, strict=True))
    counted = [number for number, (_, line) in enumerate(lines, 1) if line.counted]
    players = record.players
    payouts = [
        (players[row.payer], players[row.payee], working(record, row.points))
        for row in record.payouts
        if with_money and row.amount is not None
    ]
    return {
        "record": record,
        "sides": cards.sides(players, ShortNames(players), record.match.totals),
        "lines": lines,
        "newest": max(counted, default=0),
        "payouts": payouts,
        "ending": wording.ending_in_words(record),
    }


@register.inclusion_tag("common/poster.html")
def poster_button(poster: Poster, kind: str = "") -> dict[str, str]:
    return {"poster": json.dumps(poster, ensure_ascii=False), "kind": kind}
