"""A tournament that is being set up, in an organiser's words."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scoring.common import money
from scoring.ledger.wording import stake_in_words
from scoring.models import Club
from tournaments.events import announcement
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
            _("about %(hours)s h") % {"hours": in_halves(halves)},
        ]
    )


def in_halves(halves: int) -> str:
    whole = str(halves // 2 or "")
    return f"{whole}½" if halves % 2 else whole


def folded(draft: Draft, club: Club) -> dict[str, str]:
    """What is in each folded part of the form."""
    rules, stake = draft.format, draft.stake
    parts: dict[str, list[object]] = {
        "tables": [
            _("in pairs")
            if draft.rules.partners
            else _("tables of %(size)s") % {"size": rules.table_size},
            rules.playoff and _("the best %(count)s go to a playoff") % {"count": rules.playoff},
            rules.meetings > 1 and _("everyone meets twice"),
            rules.third_place and _("a match for third place"),
        ],
        "money": [
            draft.buy_in and _("buy-in %(sum)s each") % {"sum": money.spelt(draft.buy_in, club)},
            draft.buy_in and draft.buy_in_cash and _("in cash"),
            draft.prizes[1:] and "/".join(map(str, draft.prizes)),
            stake.amount and _("stake %(sum)s") % {"sum": stake_in_words(stake, club)},
        ],
        "when": [
            draft.starts_at and announcement.start_in_words(draft.starts_at, club),
            draft.place,
            draft.seats and ngettext("%s seat", "%s seats", draft.seats) % draft.seats,
        ],
        "time": [
            draft.minutes and _("%(minutes)s min") % {"minutes": draft.minutes},
            _("to %(target)s") % {"target": draft.rules.target},
        ],
    }
    return {
        name: ", ".join(map(str, filter(None, said))) or _("none") for name, said in parts.items()
    }
