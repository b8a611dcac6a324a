from django.urls import path

from scoring.players import api, pages

urlpatterns = [
    path("clubs/<uuid:club_id>/players", pages.roster_page, name="roster"),
    path("clubs/<uuid:club_id>/players/import", pages.import_page, name="import"),
    path("players/<uuid:player_id>/pay-to", pages.pay_to_page, name="pay-to"),
    path("players/<uuid:player_id>/delete", pages.delete_player, name="delete-player"),
    path("players/<uuid:player_id>/edit", pages.edit_player, name="edit-player"),
    path("api/v1/clubs/<uuid:club_id>/players", api.PlayersView.as_view()),
    path("api/v1/clubs/<uuid:club_id>/players/import", api.ImportView.as_view()),
    path("api/v1/clubs/<uuid:club_id>/players/doubles", api.DoublesView.as_view()),
    path("api/v1/players/<uuid:player_id>", api.PlayerView.as_view()),
]
