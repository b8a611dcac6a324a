from django.urls import path

from scoring.results import api, pages

urlpatterns = [
    path("clubs/<uuid:club_id>/results", pages.results_page, name="results"),
    path("api/v1/clubs/<uuid:club_id>/results", api.ResultsView.as_view()),
]
