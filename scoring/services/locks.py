from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from scoring import problems, reads
from scoring.models import Club


@contextmanager
def locked(club: Club) -> Iterator[Club]:
    """A transaction in which nobody else writes to this club, and the club as it now stands.

    One deal can reach the ledger and other tables of a tournament. A single lock for all of
    them has no order to get wrong, and a full hall writes about once a second.
    """
    with transaction.atomic():
        if not (fresh := reads.club(club.pk, locking=True)):
            raise problems.not_found()
        yield fresh
