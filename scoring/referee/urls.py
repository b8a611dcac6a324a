from django.urls import path

from scoring.referee import api, pages

urlpatterns = [
    path("rules", pages.rules_page, name="rules"),
    path("matches/<uuid:match_id>/rules", pages.rules_page, name="match-rules"),
    path("api/v1/referee", api.RefereeView.as_view()),
]
