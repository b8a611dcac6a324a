"""What the log can say. An entry stores an action's name and data, and is worded when it is shown.

Stored entries keep their names, so never take one out or change what its sentence is filled with.
"""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

MONEY, CORRECTIONS = "money", "corrections"
ROUTINE = "deal.recorded"
"""The log's page leaves these to each match's history."""


class Action(NamedTuple):
    sentence: StrOrPromise
    topics: Sequence[str] = ()


# `tournaments` adds its own.
ACTIONS = {
    "club.founded": Action(_("Club started")),
    "club.changed": Action(_("Settings changed: %(settings)s")),
    "club.took_in": Action(_("Quick games taken into the club")),
    "club.restored": Action(_("Club restored from a copy"), [CORRECTIONS]),
    "link.made": Action(_("Link made: %(link)s")),
    "link.revoked": Action(_("Link revoked: %(link)s")),
    "link.replaced": Action(_("Link replaced: %(link)s")),
    "table_link.replaced": Action(_("A table's link replaced: %(names)s")),
    "players.added": Action(_("Added to the club: %(names)s")),
    "player.renamed": Action(_("Renamed: %(old)s → %(name)s")),
    "player.archived": Action(_("Put in the archive: %(name)s")),
    "player.unarchived": Action(_("Back from the archive: %(name)s")),
    "player.deleted": Action(_("Deleted from the club: %(name)s")),
    "player.merged": Action(_("Merged: %(old)s → %(name)s"), [MONEY, CORRECTIONS]),
    "pay_to.changed": Action(_("Where to pay, %(name)s: %(pay_to)s"), [MONEY]),
    "pay_to.confirmed": Action(_("Where to pay is confirmed, %(name)s: %(pay_to)s"), [MONEY]),
    "evening.free": Action(_("Here and ready to play: %(names)s")),
    "evening.resting": Action(_("Taking a rest: %(names)s")),
    "evening.gone": Action(_("No longer here: %(names)s")),
    "match.started": Action(_("Match started: %(names)s")),
    ROUTINE: Action(_("Deal %(number)s: %(scores)s")),
    "match.finished": Action(_("Match finished: %(scores)s")),
    "match.added_late": Action(_("A match of %(day)s added: %(names)s")),
    "match.finished_late": Action(_("Result of a match of %(day)s recorded: %(scores)s")),
    "side.conceded": Action(_("Concedes: %(names)s")),
    "deal.corrected": Action(_("Deal %(number)s corrected: %(scores)s"), [CORRECTIONS]),
    "deal.struck": Action(_("Deal %(number)s struck out: %(scores)s"), [CORRECTIONS]),
    "totals.recorded": Action(_("Totals from paper, %(day)s: %(scores)s")),
    "totals.corrected": Action(_("Totals corrected: %(scores)s"), [CORRECTIONS]),
    "totals.struck": Action(_("Totals struck out: %(scores)s"), [CORRECTIONS]),
    "match.voided": Action(_("Match voided: %(scores)s"), [CORRECTIONS]),
    "match.restored": Action(_("Match restored: %(scores)s"), [CORRECTIONS]),
    "payment.recorded": Action(_("Marked as paid: %(payer)s → %(payee)s, %(amount)s"), [MONEY]),
    "payment.reversed": Action(
        _("Payment undone: %(payer)s → %(payee)s, %(amount)s"), [MONEY, CORRECTIONS]
    ),
    "forgiving.recorded": Action(_("%(payee)s forgives %(payer)s a debt of %(amount)s"), [MONEY]),
    "forgiving.reversed": Action(
        _("Forgiving undone: %(payer)s → %(payee)s, %(amount)s"), [MONEY, CORRECTIONS]
    ),
    "charge.recorded": Action(_("Charge “%(title)s”: %(names)s → %(payee)s, %(amount)s"), [MONEY]),
    "charge.reversed": Action(
        _("Charge “%(title)s” undone: %(names)s → %(payee)s, %(amount)s"), [MONEY, CORRECTIONS]
    ),
    "results.imported": Action(_("Past results brought in, %(dates)s. Matches: %(count)s")),
    "results.reversed": Action(
        _("Past results taken back, %(dates)s. Matches: %(count)s"), [CORRECTIONS]
    ),
    "balances.imported": Action(_("Opening balances brought in: %(names)s"), [MONEY]),
    "balances.reversed": Action(_("Opening balances taken back: %(names)s"), [MONEY, CORRECTIONS]),
    "plan.sent": Action(_("The plan of payments was sent"), [MONEY]),
    "plan.copied": Action(_("The plan of payments was copied"), [MONEY]),
    "plan.simplified": Action(_("The plan of payments was simplified"), [MONEY]),
}


def of_topic(topic: str) -> list[str]:
    return [name for name, action in ACTIONS.items() if topic in action.topics]
