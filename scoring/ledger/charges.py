"""Rent, a fine, or a debt from before the app."""

from collections.abc import Sequence
from uuid import UUID

from django.utils.translation import gettext as _

from engine.settlement import shares
from scoring.clubs import log
from scoring.clubs.access import Access
from scoring.common import problems
from scoring.common.locks import locked
from scoring.common.names import clean_note
from scoring.common.problems import Problem
from scoring.ledger import guards, postings
from scoring.ledger.payments import already_a_reversal, enter
from scoring.models.ledger import Charge, Share
from scoring.players import roster

SENT = ["club_id", "title", "payee_id", "amount"]


def charge(access: Access, new: Charge, among: Sequence[UUID]) -> tuple[Charge, bool]:
    """Says whether it is new: the same id may be sent again."""
    with locked(access.club) as club:
        new.club, new.title = club, clean_note(new.title, "title")
        new.payee_id, *among = roster.as_merged([new.payee_id, *among])
        if seen := Charge.objects.filter(pk=new.pk).first():
            is_same = all(getattr(seen, field) == getattr(new, field) for field in SENT)
            if not is_same or [share.player_id for share in seen.shares.all()] != list(among):
                raise problems.id_reused()
            return seen, False
        _require_sound(new, among)
        guards.check_charge(new, access.confirmed)
        _append(access, new, list(zip(among, shares(new.amount, len(among)), strict=True)))
    return new, True


def reverse(access: Access, old: Charge) -> tuple[Charge, bool]:
    """Cancels a charge by a further one, and says whether that is new."""
    with locked(access.club) as club:
        old = club.charges.get(pk=old.pk)  # a merge may have changed its people
        if old.reverses_id:
            raise already_a_reversal()
        if done := club.charges.filter(reverses=old).first():
            return done, False
        reversal = Charge(**{field: getattr(old, field) for field in SENT}, reverses=old)
        _append(access, reversal, list(old.shares.values_list("player", "amount")))
    return reversal, True


def _append(access: Access, new: Charge, parts: Sequence[tuple[UUID, int]]) -> None:
    enter(access, new)
    Share.objects.bulk_create(
        Share(charge=new, player_id=player, number=number, amount=amount)
        for number, (player, amount) in enumerate(parts)
    )
    postings.post_charge(new)
    among = [share.player for share in new.shares.select_related("player")]
    log.record(
        access,
        "charge.reversed" if new.reverses_id else "charge.recorded",
        about=[new.payee_id, *(player.pk for player in among)],
        title=new.title,
        names=[player.name for player in among],
        payee=new.payee.name,
        amount=new.amount,
    )


def _require_sound(new: Charge, among: Sequence[UUID]) -> None:
    if not new.title:
        raise Problem("title_missing", _("Say what it is for."), field="title")
    roster.fetch(new.club, [new.payee_id], "to")
    if len(set(roster.fetch(new.club, among, "among"))) < len(among):
        raise Problem("player_twice", _("Somebody is listed twice."), field="among")
    if not set(among) - {new.payee_id}:
        detail = _("Choose who pays: someone other than the person who is owed.")
        raise Problem("nobody_pays", detail, field="among")
