"""Where to pay a player.

Anyone with the players' link could turn another's money towards themselves. So details that someone
else has entered say who that was, until their owner or an organiser confirms them. A name is only a
claim, so a phone that has acted under two is taken for neither's owner.
"""

from django.utils.translation import gettext as _

from scoring.clubs import log
from scoring.clubs.access import Access
from scoring.clubs.senders import find_player
from scoring.common import problems
from scoring.common.names import clean_note
from scoring.models import Player


def may_confirm(access: Access, player: Player) -> bool:
    return access.runs_the_evening or _gone_by(access) == [player]


def may_change(access: Access, player: Player) -> bool:
    if access.runs_the_evening or not player.pay_to:
        return True
    return bool(player.pay_to_entered_by) and may_confirm(access, player)


def enter(access: Access, player: Player, typed: str) -> None:
    """Entering the same again confirms it. The caller saves the player."""
    pay_to = clean_note(typed, "pay_to")
    is_vouched_for = may_confirm(access, player)
    if pay_to != player.pay_to:
        if not may_change(access, player):
            detail = _("Only the organiser can change payment details once they are given.")
            raise problems.forbidden(detail)
        action = "pay_to.changed"
    elif player.pay_to_entered_by and is_vouched_for:
        action = "pay_to.confirmed"
    else:
        return
    player.pay_to = pay_to
    player.pay_to_entered_by = None if is_vouched_for else _sender(access)
    log.record(access, action, about=[player.pk], name=player.name, pay_to=pay_to)


def caveat(player: Player) -> str:
    """For wherever the details are shown. It is empty once they are confirmed."""
    if not (sender := player.pay_to_entered_by):
        return ""
    who = log.sender_in_words(sender["name"], sender["browser"]) or _("name not given")
    return _("not confirmed; entered by: %(who)s") % {"who": who}


def _sender(access: Access) -> dict[str, str]:
    name = " / ".join(player.name for player in _gone_by(access))
    return {"name": name, "browser": access.sender.browser}


def _gone_by(access: Access) -> list[Player]:
    """Whom the sender says they are, and then whoever else their browser is in the log as."""
    players = [access.player]
    if browser := access.sender.browser:
        logged = access.club.log.filter(browser=browser).values_list("by", flat=True)
        players += [find_player(access.club, each) for each in logged.distinct()]
    return [player for player in dict.fromkeys(players) if player]
