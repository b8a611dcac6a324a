from typing import Any
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from engine.rules import MAX_TARGET, MIN_TARGET
from scoring.clubs.endpoints import ClubEndpoint
from scoring.common.api import Input
from scoring.common.grids.rows import MOST_BYTES
from scoring.common.openapi import PAGE, described, paged
from scoring.imports import balances, results, reversal
from scoring.imports.reading import balances as balance_files
from scoring.imports.reading import result_columns
from scoring.imports.reading.columns import Meaning
from scoring.imports.schemas import (
    OpeningBalancesJson,
    PastImportJson,
    PastResultsJson,
    balances_json,
    import_json,
    results_json,
)
from scoring.imports.uploads import Upload
from scoring.models import Import, Role

FILE = {"application/octet-stream": bytes}
WHO = OpenApiParameter(
    "who",
    str,
    many=True,
    description="`NAME=NAME`: one in the file, and that person's in the club. It is remembered.",
)


def columns_field(meanings: list[Meaning]) -> s.RegexField:
    one = f"({'|'.join(meanings)})"
    about = "What each column means, from the left. It answers a 400 `unclear_columns`."
    return s.RegexField(rf"^{one}(,{one})*$", required=False, help_text=about)


class BalancesQuery(Input):
    id = s.UUIDField(required=False, help_text="For the import, to follow it while it is written.")
    preview = s.BooleanField(default=False, help_text="Change nothing.")
    columns = columns_field(balance_files.MEANINGS)


class ResultsQuery(BalancesQuery):
    columns = columns_field(result_columns.MEANINGS)
    dates = s.ChoiceField(["dmy", "mdy"], required=False, help_text="After a 400 `unclear_dates`.")
    target = s.IntegerField(
        min_value=MIN_TARGET,
        max_value=MAX_TARGET,
        required=False,
        help_text="What the matches were played to, where no column says: 15 by default.",
    )


class UploadEndpoint(ClubEndpoint):
    def upload(self, asked: dict[str, Any]) -> Upload:
        answers = (each.partition("=") for each in self.request.query_params.getlist("who"))
        return Upload(
            data=self.http_request.read(MOST_BYTES + 1),
            columns=[Meaning(each) for each in asked.get("columns", "").split(",") if each],
            who={name: called for name, _equals, called in answers},
            **{name: asked[name] for name in ("id", "dates", "target") if asked.get(name)},
        )


class ResultsImportView(UploadEndpoint):
    @described(parameters=[ResultsQuery, WHO], request=FILE, responses=PastResultsJson)
    def post(self, request: Request, club_id: UUID) -> Response:
        """Add the past results in a CSV or XLSX file, but for those that are `known`."""
        access, asked = self.ring.club(club_id, Role.HELPER), self.query(ResultsQuery)
        upload = self.upload(asked)
        if asked["preview"]:
            return Response(results_json(results.preview(access, upload), None))
        return Response(results_json(*results.add(access, upload)))


class BalancesImportView(UploadEndpoint):
    @described(parameters=[BalancesQuery, WHO], request=FILE, responses=OpeningBalancesJson)
    def post(self, request: Request, club_id: UUID) -> Response:
        """Set the opening balances of those named in a CSV or XLSX file. A debt is negative."""
        access, asked = self.ring.club(club_id, Role.HELPER), self.query(BalancesQuery)
        upload = self.upload(asked)
        if asked["preview"]:
            found, made = balances.preview(access, upload), None
            balances.require_sound(access.club, found)
        else:
            found, made = balances.add(access, upload)
        return Response(balances_json(found, made, access.club))


class PastImportsView(ClubEndpoint):
    @described(parameters=[PAGE], responses=paged(PastImportJson))
    def get(self, request: Request, club_id: UUID) -> Response:
        club = self.ring.club(club_id, Role.HELPER).club
        return self.paged(
            club.imports.all(), lambda rows: (import_json(each, club) for each in rows)
        )


class PastImportView(ClubEndpoint):
    @described(responses=PastImportJson)
    def get(self, request: Request, import_id: UUID) -> Response:
        access, source = self.ring.owned(Import, import_id, Role.HELPER)
        return Response(import_json(source, access.club))


class ImportReversalView(ClubEndpoint):
    @described(request=None, responses={200: PastImportJson, 201: PastImportJson})
    def post(self, request: Request, import_id: UUID) -> Response:
        """Take an import back whole (201), or find that done already (200)."""
        access, source = self.ring.owned(Import, import_id, Role.HELPER)
        source, is_new = reversal.reverse(access, source)
        return Response(import_json(source, access.club), 201 if is_new else 200)
