from django.urls import include, path
from django.views.decorators.http import require_POST
from django.views.i18n import set_language
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerSplitView

from konchinka_site import errors, views
from konchinka_site.backups.views import BackupView

docs = SpectacularSwaggerSplitView.as_view(template_name="app/api_docs.html")

urlpatterns = [
    path("api/v1/", include("scoring.api.urls")),
    path("api/v1/", include("tournaments.api.urls")),
    path("api/v1/clubs/<uuid:club_id>/backup", BackupView.as_view(), name="backup"),
    path("", include("scoring.pages.urls")),
    path("", include("tournaments.pages.urls")),
    path("api/v1/schema", SpectacularJSONAPIView.as_view(), name="schema"),
    path("api/docs", docs, name="api-docs"),
    path("healthz", views.health, name="health"),
    path("language", require_POST(set_language), name="language"),
    path("translations.js", views.translations, name="translations"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("worker.js", views.service_worker, name="service-worker"),
]

handler400 = errors.bad_request
handler404 = errors.not_found
handler500 = errors.server_error
