"""Making a copy in `backups/`, and thinning the older ones."""

from pathlib import Path
from uuid import UUID

from django.utils import timezone

from konchinka_site.backups import folder, losses, retention, writing
from konchinka_site.backups.folder import Copy, Reason


def make(reason: Reason = Reason.ROUTINE) -> Path | None:
    """Of every club. Older ones go only once it is verified, and never a lost club's last."""
    with folder.lock("copying"), writing.verified(folder.created().parent) as (file, clubs):
        if not clubs:
            return None
        last_of_lost = {_mark_as_last(loss.copy) for loss in list(losses.beside(clubs))}
        made = _file_away(file, reason)
        for copy in retention.surplus(folder.listed()) - last_of_lost:
            copy.path.unlink(missing_ok=True)
        return made


def make_before_deleting(club_id: UUID) -> None:
    """Of that club alone: anyone may delete a club, and that must not cost a copy of all."""
    with writing.verified(folder.created().parent, [club_id]) as (file, _found):
        _file_away(file, Reason.DELETION)


def dismiss_loss(copy_id: str) -> None:
    """Its lost clubs count as deleted from now on, and it is kept as long as theirs would be."""
    with folder.lock("copying"):
        for loss in list(losses.beside(losses.clubs_here())):
            if loss.copy.id == copy_id:
                _mark_as_last(loss.copy)
                for club_id in loss.clubs:
                    losses.note_deleted(club_id)


def _mark_as_last(copy: Copy) -> Copy:
    marked = copy._replace(reason=Reason.LOSS)
    copy.path.replace(marked.path)
    return marked


def _file_away(file: Path, reason: Reason) -> Path:
    with folder.lock("numbering"):
        last_number = max((copy.number for copy in folder.listed()), default=0)
        return file.replace(Copy(last_number + 1, timezone.now(), reason).path)
