"""The site's own routes: health, and what a phone needs to install the app."""

from django.conf import settings
from django.db.models import Min
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.utils import timezone
from django.utils.translation import get_language
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog

from konchinka_site import bundle, installing
from konchinka_site.database import faults
from tournaments.models import Ladder, Season, Tournament


def site_context(request: HttpRequest) -> dict[str, object]:
    return {"release": settings.RELEASE, "demo": settings.DEMO, "new_clubs": settings.NEW_CLUBS}


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    lags = {
        "standings_lag_seconds": max(_lag(Tournament), _lag(Season)),
        "ratings_lag_seconds": _lag(Ladder),
    }
    faults.require_room()
    return JsonResponse({"database": "ok", **lags})


def _lag(computed: type[Tournament | Season | Ladder]) -> float:
    now, stale = timezone.now(), computed.objects.exclude(stale_since=None)
    oldest = stale.aggregate(at=Min("stale_since"))["at"] or now
    return round((now - oldest).total_seconds(), 3)


# Pages ask for these three with the release in the query, so they never go stale.
kept_for_good = cache_control(private=True, max_age=settings.YEAR)
translations = kept_for_good(JavaScriptCatalog.as_view(packages=["konchinka_site"]))


@require_safe
@kept_for_good
def styles(request: HttpRequest) -> HttpResponse:
    return HttpResponse(bundle.styles(), content_type="text/css; charset=utf-8")


@require_safe
@kept_for_good
def sheet_script(request: HttpRequest) -> HttpResponse:
    return HttpResponse(bundle.sheet_script(), content_type="text/javascript; charset=utf-8")


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    return JsonResponse(installing.manifest("/", static), content_type="application/manifest+json")


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    cache_name = f"{settings.RELEASE}-{get_language()}"
    files = [
        "/sheet",
        "/rules",
        f"/translations.js?{cache_name}",
        f"/styles.css?{settings.RELEASE}",
        f"/sheet.js?{settings.RELEASE}",
        *map(static, installing.files()),
    ]
    context = {"cache_name": cache_name, "files": " ".join(files), "has_server": True}
    return render(request, "site/worker.js", context, "text/javascript")
