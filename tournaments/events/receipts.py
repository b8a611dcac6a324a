"""Making a request safe to send twice, when doing it twice would not be."""

import json
from dataclasses import dataclass
from hashlib import sha256
from uuid import UUID

from scoring.common import problems
from tournaments.models import Receipt, Tournament


@dataclass(frozen=True)
class Repeatable:
    id: UUID | None
    asked: object
    """All that was asked for, so that the id cannot be sent again with something else."""

    def is_done(self) -> bool:
        receipt = Receipt.objects.filter(pk=self.id).first() if self.id else None
        if receipt and receipt.digest != self._digest():
            raise problems.id_reused()
        return receipt is not None

    def note_done(self, tournament: Tournament) -> None:
        if self.id:
            Receipt.objects.create(pk=self.id, tournament=tournament, digest=self._digest())

    def _digest(self) -> str:
        return sha256(json.dumps(self.asked, sort_keys=True, default=str).encode()).hexdigest()
