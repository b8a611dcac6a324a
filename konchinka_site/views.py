"""The site's own routes: health, and what a phone needs to install the app."""

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog

from konchinka_site import release


def release_context(request: HttpRequest) -> dict[str, object]:
    return {"release": settings.RELEASE, "demo": settings.DEMO}


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return JsonResponse({"database": "ok"})


# Pages ask for it with the release and the language in the query, so it never goes stale.
translations = cache_control(private=True, max_age=settings.YEAR)(
    JavaScriptCatalog.as_view(packages=["konchinka_site"])
)


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"icons/{size}.png"), "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in (192, 512)
    ]
    app = {
        "name": _("Konchinka"),
        "start_url": "/",
        "display": "standalone",
        "background_color": "#faf8f0",
        "theme_color": "#14532d",
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    files = [path for path in release.STATIC.rglob("*") if path.suffix in {".js", ".css", ".svg"}]
    urls = [static(path.relative_to(release.STATIC).as_posix()) for path in sorted(files)]
    return render(request, "app/worker.js", {"files": " ".join(urls)}, "text/javascript")
