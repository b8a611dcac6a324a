"""Handing keys out, and revoking them."""

from uuid import UUID

from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.clubs import log
from scoring.clubs.access import Access
from scoring.common.locks import locked, require_lock
from scoring.common.names import clean_name
from scoring.common.problems import conflict
from scoring.common.versions import changed
from scoring.models import Club, Key, Match, Role
from scoring.models.clubs import new_secret

MOST_KEYS = 100
ISSUED = [Role.MEMBER, Role.VIEWER, Role.HELPER, Role.ORGANISER]
revoked = Signal()  # the site copies the club's links, so that no restore brings one back


def live(club: Club) -> QuerySet[Key]:
    """Those that open the whole club."""
    return club.keys.filter(revoked_at=None, host=None).order_by("created_at", "role")


def shareable(access: Access) -> list[Key]:
    return [key for key in live(access.club) if _may_hand_out(access, key)]


def _may_hand_out(access: Access, key: Key) -> bool:
    """Nobody but an organiser sees a key by which they could stay once their own is revoked."""
    if access.is_organiser or key == access.key:
        return True
    if key.role == Role.MEMBER:
        return access.runs_the_evening and not key.label
    return access.is_member and key.role == Role.VIEWER


def issue(access: Access, role: str, label: str = "") -> Key:
    with locked(access.require(Role.ORGANISER).club) as club:
        if live(club).count() >= MOST_KEYS:
            detail = _("A club can have %(most)s links at most. Revoke one first.")
            raise conflict("too_many_keys", detail % {"most": MOST_KEYS})
        key = club.keys.create(role=role, label=label and clean_name(label, "label"))
        log.record(access, "link.made", link=[key.role, key.label])
    return key


def revoke(access: Access, key: Key) -> None:
    with locked(access.require(Role.ORGANISER).club) as club:
        if key.host:
            raise conflict("guest_key", _("A guests' link can only be replaced by another."))
        if not live(club).filter(role=Role.ORGANISER).exclude(pk=key.pk).exists():
            detail = _("This is the club's last organiser link. Replace it instead.")
            raise conflict("last_organiser_key", detail)
        if _retire(club, key):
            log.record(access, "link.revoked", link=[key.role, key.label])


def replace(access: Access, key: Key) -> Key:
    with locked(access.require(Role.ORGANISER).club) as club:
        if not _retire(club, key):
            raise conflict("key_revoked", _("This link has already been revoked."))
        log.record(access, "link.replaced", link=[key.role, key.label])
        return club.keys.create(role=key.role, label=key.label, host=key.host)


def for_guests(club: Club, host: UUID) -> Key | None:
    return club.keys.filter(host=host, revoked_at=None).first()


def invite_guests(club: Club, host: UUID, label: str) -> Key:
    require_lock(club.pk)
    return club.keys.create(role=Role.GUEST, host=host, label=label)


def replace_for_guests(access: Access, host: UUID, label: str) -> Key:
    with locked(access.require(Role.HELPER).club) as club:
        if old := for_guests(club, host):
            _retire(club, old)
        log.record(access, "link.replaced", link=[Role.GUEST, label])
        return invite_guests(club, host, label)


def dismiss_guests(club: Club, host: UUID) -> None:
    """What they were invited to is no more."""
    require_lock(club.pk)
    club.keys.filter(host=host, revoked_at=None).update(revoked_at=timezone.now())


def renew_table_key(access: Access, match: Match) -> None:
    with locked(match.club):
        match.refresh_from_db()
        changed(match, key_number=match.key_number + 1)
        names = list(match.seats.values_list("player__name", flat=True))
        log.record(access, "table_link.replaced", match=match.pk, names=names)
        revoked.send(Club, club=match.club)


def _retire(club: Club, key: Key) -> bool:
    """With it go the table keys that it could see. Says whether it still worked."""
    if not club.keys.filter(pk=key.pk, revoked_at=None).update(revoked_at=timezone.now()):
        return False
    if key.role in {Role.VIEWER, Role.GUEST}:
        changed(club)
    else:
        changed(club, table_secret=new_secret())
    revoked.send(Club, club=club)
    return True
