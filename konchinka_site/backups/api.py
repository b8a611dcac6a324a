from tempfile import TemporaryFile
from typing import Any
from uuid import UUID

from django.http import FileResponse
from rest_framework.request import Request

from konchinka_site.backups import writing
from scoring.clubs.endpoints import ClubEndpoint
from scoring.common.evenings import tonight
from scoring.common.schema import described
from scoring.models import Role


class BackupView(ClubEndpoint):
    @described(responses={(200, "application/gzip"): bytes})
    def get(self, request: Request, club_id: UUID) -> Any:
        """All of the club's data, keys included, as a file for `konchinka restore`."""
        club = self.ring.club(club_id, Role.ORGANISER).club
        file = TemporaryFile()  # noqa: SIM115 (the response closes it)
        writing.write(file, club.pk)
        file.seek(0)
        return FileResponse(
            file, as_attachment=True, filename=f"konchinka-{tonight(club)}.jsonl.gz"
        )
