from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from scoring.clubs.access import Keyring
from scoring.common.pages import show


@require_safe
def exports(request: HttpRequest, club_id: UUID) -> HttpResponse:
    access = Keyring(request).club(club_id)
    tables = {"matches": _("Matches"), "deals": _("Deals")}
    if access.is_member:
        tables["ledger"] = _("Winnings and payments")
    return show(request, access, "exports/exports.html", tables=tables)
