from django.urls import path

from tournaments.ladder import api, pages

urlpatterns = [
    path("clubs/<uuid:club_id>/ladder", pages.ladder_page, name="ladder"),
    path("players/<uuid:player_id>", pages.player_page, name="player"),
    path("api/v1/clubs/<uuid:club_id>/ladder", api.LadderView.as_view()),
    path("api/v1/players/<uuid:player_id>/profile", api.ProfileView.as_view()),
]
