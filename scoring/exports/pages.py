from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from scoring.clubs.access import Keyring
from scoring.common.pages import show
from scoring.exports.tables import TABLES


@require_safe
def exports(request: HttpRequest, club_id: UUID) -> HttpResponse:
    access = Keyring(request).club(club_id)
    tables = {name: each.title for name, each in TABLES.items() if access.is_at_least(each.needs)}
    return show(request, access, "exports/exports.html", tables=tables)
