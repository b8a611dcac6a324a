from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.clubs.access import Access
from scoring.common.locks import locked
from scoring.common.names import clean_name
from scoring.common.problems import conflict
from scoring.common.versions import changed
from scoring.models import Club, Key, Match, Role
from scoring.models.clubs import new_secret

MOST_KEYS = 100


def live(club: Club) -> QuerySet[Key]:
    return club.keys.filter(revoked_at=None).order_by("created_at", "role")


def shareable(access: Access) -> list[Key]:
    """An organiser hands out any key, and others their own. A member also the spectators'."""
    return [
        key
        for key in live(access.club)
        if access.is_organiser
        or key == access.key
        or (access.is_member and key.role == Role.VIEWER)
    ]


def common(access: Access, role: Role) -> Key | None:
    """The one to show a room: not somebody's personal link, unless that is the shower's own."""
    held = [key for key in shareable(access) if key.role == role]
    return next((key for key in held if not key.label or key == access.key), None)


def issue(club: Club, role: str, label: str = "") -> Key:
    with locked(club):
        if live(club).count() >= MOST_KEYS:
            detail = _("A club can have %(most)s links at most. Revoke one first.")
            raise conflict("too_many_keys", detail % {"most": MOST_KEYS})
        return club.keys.create(role=role, label=label and clean_name(label, "label"))


def revoke(key: Key) -> None:
    with locked(key.club) as club:
        if not live(club).filter(role=Role.ORGANISER).exclude(pk=key.pk).exists():
            detail = _("This is the club's last organiser link. Replace it instead.")
            raise conflict("last_organiser_key", detail)
        _retire(club, key)


def replace(key: Key) -> Key:
    with locked(key.club) as club:
        if not _retire(club, key):
            raise conflict("key_revoked", _("This link has already been revoked."))
        return club.keys.create(role=key.role, label=key.label)


def renew_table_key(match: Match) -> None:
    with locked(match.club):
        match.refresh_from_db()
        changed(match, key_number=match.key_number + 1)


def _retire(club: Club, key: Key) -> bool:
    was_live = live(club).filter(pk=key.pk).update(revoked_at=timezone.now())
    if was_live:  # only a spectator could not see every table's key
        changed(club, table_secret=club.table_secret if key.role == Role.VIEWER else new_secret())
    return bool(was_live)
