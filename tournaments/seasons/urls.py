from django.urls import path

from tournaments.seasons import api, pages

urlpatterns = [
    path("clubs/<uuid:club_id>/seasons/new", pages.new_season, name="new-season"),
    path("seasons/<uuid:season_id>", pages.season_page, name="season"),
    path("seasons/<uuid:season_id>/edit", pages.edit, name="edit-season"),
    path("seasons/<uuid:season_id>/delete", pages.delete, name="delete-season"),
    path("tournaments/<uuid:tournament_id>/season", pages.season_of, name="season-of"),
    path("api/v1/clubs/<uuid:club_id>/seasons", api.SeasonsView.as_view()),
    path("api/v1/seasons/<uuid:season_id>", api.SeasonView.as_view()),
    path("api/v1/seasons/<uuid:season_id>/top", api.TopView.as_view()),
]
