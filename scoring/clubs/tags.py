from django import template

from scoring.clubs import log
from scoring.models import Key

register = template.Library()
register.filter("author", log.author_in_words)


@register.filter
def link_in_words(key: Key) -> str:
    return log.link_in_words(key.role, key.label)
