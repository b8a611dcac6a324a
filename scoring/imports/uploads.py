"""What both kinds of import are given, and how each begins."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from uuid import UUID, uuid4

from django.db import IntegrityError

from engine.rules import HouseRules
from scoring.clubs.access import Access
from scoring.common import problems
from scoring.imports.reading.columns import Meaning
from scoring.imports.reading.dates import Order
from scoring.models import Import


@dataclass(frozen=True)
class Upload:
    """A file, with what its sender has said about it."""

    data: bytes
    columns: Sequence[Meaning] = ()
    who: Mapping[str, str] = field(default_factory=dict)
    dates: Order | None = None
    target: int = HouseRules.target
    id: UUID = field(default_factory=uuid4)

    @property
    def digest(self) -> str:
        return sha256(self.data).hexdigest()


def sent_before(access: Access, upload: Upload, kind: Import.Kind) -> Import | None:
    seen = Import.objects.filter(pk=upload.id).first()
    if seen and (seen.club_id, seen.kind, seen.digest) != (access.club.pk, kind, upload.digest):
        raise problems.id_reused()
    return seen


def begin(
    access: Access,
    upload: Upload,
    added_players: list[UUID],
    builds_on: set[UUID],
    **fields: object,
) -> Import:
    made = Import(pk=upload.id, club=access.club, digest=upload.digest, **fields)
    made.added_players = list(map(str, added_players))
    made.builds_on = sorted(map(str, builds_on))
    try:
        access.sign(made).save(force_insert=True)
    except IntegrityError:  # another club took the id at this very moment
        raise problems.id_reused() from None
    return made
