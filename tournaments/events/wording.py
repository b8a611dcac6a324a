"""A tournament that is being set up, in an organiser's words."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scoring.common import money
from scoring.models import Club
from tournaments.events.drafts import Draft

# In the simulator, to 15, by the number of sides.
DEALS = {2: 5.4, 3: 7.0, 4: 8.9}
MINUTES_A_DEAL, MINUTES_BETWEEN = 4.5, 5


def estimate_in_words(draft: Draft) -> str:
    rules = draft.format.for_entrants(draft.count)
    rounds, tables, _matches = rules.estimate(draft.count)
    match = DEALS[rules.table_size] * MINUTES_A_DEAL * draft.rules.target / 15
    each = min(match, (draft.minutes or match) + MINUTES_A_DEAL) + MINUTES_BETWEEN
    halves = max(1, round(rounds * each / 30))
    return " · ".join(
        [
            ngettext("%s table", "%s tables", tables) % tables,
            ngettext("%s round", "%s rounds", rounds) % rounds,
            _("about %(hours)s h") % {"hours": f"{halves // 2 or ''}{'½' * (halves % 2)}"},
        ]
    )


def folded(draft: Draft, club: Club) -> dict[str, str]:
    """What stands behind each folded part of the form."""
    rules, stake = draft.format, draft.stake
    parts: dict[str, list[object]] = {
        "tables": [
            _("in pairs")
            if draft.rules.partners
            else _("tables of %(size)s") % {"size": rules.table_size},
            rules.playoff and _("the best %(count)s go to a playoff") % {"count": rules.playoff},
        ],
        "money": [
            draft.buy_in and _("buy-in %(sum)s") % {"sum": money.spelt(draft.buy_in, club)},
            draft.buy_in and draft.buy_in_cash and _("in cash"),
            draft.prizes[1:] and "/".join(map(str, draft.prizes)),
            stake.amount and _("stake %(sum)s") % {"sum": money.spelt(stake.amount, club)},
        ],
        "time": [
            draft.minutes and _("%(minutes)s min") % {"minutes": draft.minutes},
            _("to %(target)s") % {"target": draft.rules.target},
        ],
    }
    return {
        name: ", ".join(map(str, filter(None, said))) or _("none") for name, said in parts.items()
    }
