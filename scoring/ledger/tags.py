from django import template

from scoring.common import money
from scoring.ledger import wording
from scoring.models import Club, Match

register = template.Library()


@register.filter(name="money")
def show_money(minor: int, club: Club) -> str:
    return money.spelt(minor, club)


@register.filter
def unsigned(minor: int, club: Club) -> str:
    return show_money(abs(minor), club)


@register.filter
def plain(minor: int, club: Club) -> str:
    return money.plain(minor, club)


@register.filter
def stake(match: Match) -> str:
    return wording.stake_in_words(match.stake, match.club)


register.filter(money.signed)
register.filter(wording.payment_in_words)
register.filter(wording.who_pays_whom)
register.filter(wording.charge_in_words)
register.filter(wording.charge_working)
register.filter(wording.period_in_words)
register.filter(wording.balance_working)
