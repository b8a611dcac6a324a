from django.urls import include, path
from django.views.decorators.http import require_POST
from django.views.i18n import set_language
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerSplitView

from konchinka_site import errors, views
from konchinka_site.backups.api import BackupView
from konchinka_site.merging.api import MergeView
from konchinka_site.merging.pages import merge_page

docs = SpectacularSwaggerSplitView.as_view(template_name="site/api_docs.html")

urlpatterns = [
    path("", include("scoring.carrying.urls")),
    path("", include("scoring.clubs.urls")),
    path("", include("scoring.evening.urls")),
    path("", include("scoring.exports.urls")),
    path("", include("scoring.imports.urls")),
    path("", include("scoring.ledger.urls")),
    path("", include("scoring.matches.urls")),
    path("", include("scoring.players.urls")),
    path("", include("scoring.referee.urls")),
    path("", include("scoring.results.urls")),
    path("", include("tournaments.board.urls")),
    path("", include("tournaments.events.urls")),
    path("", include("tournaments.ladder.urls")),
    path("", include("tournaments.seasons.urls")),
    path("", include("konchinka_site.laptop.urls")),
    path("", include("konchinka_site.club.urls")),
    path("players/<uuid:player_id>/merge", merge_page, name="merge"),
    path("api/v1/players/<uuid:player_id>/merge", MergeView.as_view()),
    path("api/v1/clubs/<uuid:club_id>/backup", BackupView.as_view(), name="backup"),
    path("api/v1/schema", SpectacularJSONAPIView.as_view(), name="schema"),
    path("api/docs", docs, name="api-docs"),
    path("healthz", views.health, name="health"),
    path("language", require_POST(set_language), name="language"),
    path("translations.js", views.translations, name="translations"),
    path("styles.css", views.styles, name="styles"),
    path("sheet.js", views.sheet_script, name="sheet-script"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("worker.js", views.service_worker, name="service-worker"),
]

handler400 = errors.bad_request
handler404 = errors.not_found
handler500 = errors.server_error
