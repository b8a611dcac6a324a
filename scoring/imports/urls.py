from django.urls import path

from scoring.imports import api
from scoring.imports.pages import imports, paper, uploading

urlpatterns = [
    path("clubs/<uuid:club_id>/imports", imports.imports_page, name="past-imports"),
    path("clubs/<uuid:club_id>/matches/import", uploading.results_page, name="import-results"),
    path("clubs/<uuid:club_id>/balances/import", uploading.balances_page, name="import-balances"),
    path("clubs/<uuid:club_id>/samples/<slug:subject>.xlsx", imports.sample, name="import-sample"),
    path("clubs/<uuid:club_id>/paper", paper.paper_page, name="paper"),
    path("imports/<uuid:import_id>", imports.import_page, name="past-import"),
    path("imports/<uuid:import_id>/reversal", imports.reversal_page, name="reverse-import"),
    path("api/v1/clubs/<uuid:club_id>/matches/import", api.ResultsImportView.as_view()),
    path("api/v1/clubs/<uuid:club_id>/balances/import", api.BalancesImportView.as_view()),
    path("api/v1/clubs/<uuid:club_id>/imports", api.PastImportsView.as_view()),
    path("api/v1/imports/<uuid:import_id>", api.PastImportView.as_view()),
    path("api/v1/imports/<uuid:import_id>/reversal", api.ImportReversalView.as_view()),
]
