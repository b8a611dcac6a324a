from django.urls import path

from scoring.exports import api, pages

urlpatterns = [
    path("clubs/<uuid:club_id>/exports", pages.exports, name="exports"),
    path(
        "api/v1/clubs/<uuid:club_id>/exports/<slug:subject>.<slug:kind>",
        api.ExportView.as_view(),
        name="export",
    ),
]
