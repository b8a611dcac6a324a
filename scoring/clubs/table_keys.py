"""A table key is its match's id with a signature, so that none has to be stored.

Raising the match's `key_number` renews one key, and a new `table_secret` renews a club's all.
"""

import hmac
import re
from datetime import timedelta
from uuid import UUID

from django.utils import timezone

from scoring.models import Match

# After the match has been won or voided.
SCORES_FOR, READS_FOR = timedelta(minutes=15), timedelta(hours=12)


def table_key(match: Match) -> str:
    signed = f"{match.pk.hex}:{match.key_number}".encode()
    return match.pk.hex + hmac.digest(match.club.table_secret.encode(), signed, "sha256").hex()[:32]


def match_id_in(secret: str) -> UUID | None:
    return UUID(secret[:32]) if re.fullmatch("[0-9a-f]{64}", secret) else None


def opens(secret: str, match: Match) -> bool:
    if match.decided_at and match.decided_at + READS_FOR <= timezone.now():
        return False
    return match_id_in(secret) == match.pk and hmac.compare_digest(secret, table_key(match))
