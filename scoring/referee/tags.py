from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import pgettext_lazy

from engine.cards import JACK, KING, QUEEN, Card, Suit, cards

register = template.Library()
LETTERS = {
    1: pgettext_lazy("ace", "A"),
    JACK: pgettext_lazy("jack", "J"),
    QUEEN: pgettext_lazy("queen", "Q"),
    KING: pgettext_lazy("king", "K"),
}
SIGNS = dict(zip(Suit, "♣♦♥♠", strict=True))


@register.filter
def face(card: Card) -> SafeString:
    colour = " red" if card.suit in {Suit.DIAMONDS, Suit.HEARTS} else ""
    rank, sign = LETTERS.get(card.rank, card.rank), SIGNS[card.suit] + "\N{VARIATION SELECTOR-15}"
    return format_html('<span class="face{}">{}{}</span>', colour, rank, sign)


@register.simple_tag
def faces(names: str) -> SafeString:
    return format_html_join(" ", "{}", ([face(card)] for card in cards(names)))
