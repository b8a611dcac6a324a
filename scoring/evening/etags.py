from datetime import timedelta

from django.utils import timezone

from scoring.common.etags import ETag, etag_for, versions_of
from scoring.common.evenings import tonight
from scoring.models import Club

OTHER_NEWS = timedelta(seconds=25)


def for_phones(club: Club, *reader: object) -> ETag:
    """Any write changes it, but only the evening's own wake a held request at once.

    Otherwise each deal of a large tournament would wake every phone in the hall.
    """
    return etag_for(
        club,
        versions_of(club, "evening_version"),
        club.pulse,
        tonight(club),
        *reader,
        until=timezone.now() + OTHER_NEWS,
    )
