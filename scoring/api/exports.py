from tempfile import TemporaryFile
from typing import Any
from uuid import UUID

from django.http import FileResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request

from scoring import problems
from scoring.api.base import Endpoint
from scoring.api.ledger import PeriodQuery
from scoring.evenings import Period
from scoring.exports import TABLES
from scoring.spreadsheets import WRITERS


class ExportView(Endpoint):
    @extend_schema(
        parameters=[
            PeriodQuery,
            OpenApiParameter("subject", str, "path", enum=list(TABLES)),
            OpenApiParameter("kind", str, "path", enum=list(WRITERS)),
        ],
        responses={(200, "*/*"): bytes},
    )
    def get(self, request: Request, club_id: UUID, subject: str, kind: str) -> Any:
        """Everything, unless dates are given. A spectator's key gets no money and no ledger."""
        access = self.ring.club(club_id)
        if subject not in TABLES or kind not in WRITERS:
            raise problems.not_found()
        file = TemporaryFile()  # noqa: SIM115 (the response closes it)
        WRITERS[kind](TABLES[subject](access, Period(access.club, **self.query(PeriodQuery))), file)
        file.seek(0)
        return FileResponse(file, as_attachment=True, filename=f"konchinka-{subject}.{kind}")
