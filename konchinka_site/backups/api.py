from functools import partial
from typing import Any
from uuid import UUID

from rest_framework.request import Request

from konchinka_site.backups import reminder, writing
from scoring.clubs.endpoints import ClubEndpoint
from scoring.common.downloads import download
from scoring.common.evenings import tonight
from scoring.common.openapi import described
from scoring.models import Role


class BackupView(ClubEndpoint):
    @described(responses={(200, "application/gzip"): bytes})
    def get(self, request: Request, club_id: UUID) -> Any:
        """All of the club's data, keys included, as a file for `konchinka restore`."""
        club = self.ring.club(club_id, Role.ORGANISER).club
        reminder.note_taken()
        name = f"konchinka-{tonight(club)}.jsonl.gz"
        return download(name, partial(writing.write, clubs=[club.pk]))
