from django.utils.translation import ngettext

from scoring.common.evenings import evening_of
from scoring.models import Import


def dates(source: Import) -> str:
    ends = filter(None, [source.first_played_at, source.last_played_at])
    return " – ".join(dict.fromkeys(f"{evening_of(source.club, at):%d.%m.%Y}" for at in ends))


def summary(source: Import) -> str:
    size = {"count": source.size}
    if source.kind == Import.Kind.BALANCES:
        return (
            ngettext("%(count)s opening balance", "%(count)s opening balances", source.size) % size
        )
    matches = ngettext("%(count)s match", "%(count)s matches", source.size) % size
    return f"{matches}, {dates(source)}"
