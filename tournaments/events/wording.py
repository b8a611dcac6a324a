from django.utils.translation import ngettext

from tournaments.formats.format import Estimate


def estimate_in_words(estimate: Estimate) -> str:
    rounds, tables, matches = estimate
    return " · ".join(
        [
            ngettext("%s round", "%s rounds", rounds) % rounds,
            ngettext("%s table", "%s tables", tables) % tables,
            ngettext("%s match", "%s matches", matches) % matches,
        ]
    )
