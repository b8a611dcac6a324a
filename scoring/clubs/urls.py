from django.urls import path

from scoring.clubs import api
from scoring.clubs.pages import log, settings, sharing

urlpatterns = [
    path("k/<str:secret>", sharing.open_link, name="link"),
    path("clubs/new", settings.new_club, name="new-club"),
    path("clubs/<uuid:club_id>/links", sharing.links, name="links"),
    path("clubs/<uuid:club_id>/settings", settings.settings_page, name="settings"),
    path("clubs/<uuid:club_id>/delete", settings.delete_club, name="delete-club"),
    path("clubs/<uuid:club_id>/leave", settings.leave, name="leave"),
    path("clubs/<uuid:club_id>/log", log.log_page, name="log"),
    path("keys/<uuid:key_id>/revoke", sharing.revoke, name="revoke"),
    path("api/v1/my-games", api.MyGamesView.as_view()),
    path("api/v1/clubs", api.ClubsView.as_view()),
    path("api/v1/clubs/<uuid:club_id>", api.ClubView.as_view()),
    path("api/v1/clubs/<uuid:club_id>/keys", api.KeysView.as_view()),
    path("api/v1/clubs/<uuid:club_id>/log", api.LogView.as_view()),
    path("api/v1/keys/<uuid:key_id>", api.KeyView.as_view()),
    path("api/v1/keys/<uuid:key_id>/replacement", api.KeyReplacementView.as_view()),
]
