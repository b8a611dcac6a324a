from functools import partial
from typing import Any
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request

from scoring.clubs.endpoints import ClubEndpoint
from scoring.clubs.throttles import SpectatorsExports
from scoring.common import problems
from scoring.common.api import PeriodQuery
from scoring.common.downloads import download, while_wanted
from scoring.common.evenings import Period
from scoring.common.openapi import described
from scoring.exports.spreadsheets import WRITERS
from scoring.exports.tables import TABLES


class ExportView(ClubEndpoint):
    @described(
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
        access.require(TABLES[subject].needs)
        if not access.is_member:
            SpectatorsExports().count(request)
        rows = TABLES[subject].rows(access, Period(access.club, **self.query(PeriodQuery)))
        write = partial(WRITERS[kind], while_wanted(self.http_request, rows))
        return download(f"konchinka-{subject}.{kind}", write)
