from django.urls import path

from tournaments.pages import club, desk, setup, watching

urlpatterns = [
    path("clubs/<uuid:club_id>", club.club_page, name="club"),
    path("clubs/<uuid:club_id>/ladder", club.ladder_page, name="ladder"),
    path("players/<uuid:player_id>", club.player_page, name="player"),
    path("players/<uuid:player_id>/merge", club.merge_page, name="merge"),
    path("clubs/<uuid:club_id>/tournaments", watching.all_tournaments, name="tournaments"),
    path("clubs/<uuid:club_id>/tournaments/new", setup.new_tournament, name="new-tournament"),
    path("tournaments/<uuid:tournament_id>", watching.tournament_page, name="tournament"),
    path("tournaments/<uuid:tournament_id>/edit", setup.edit, name="edit-tournament"),
    path("tournaments/<uuid:tournament_id>/screen", watching.screen, name="screen"),
    path("tournaments/<uuid:tournament_id>/tables", watching.all_rounds, name="all-rounds"),
    path("tournaments/<uuid:tournament_id>/standings", watching.standings_page, name="standings"),
    path("tournaments/<uuid:tournament_id>/share", watching.share, name="share-tournament"),
    path("tournaments/<uuid:tournament_id>/slips", watching.slips, name="slips"),
    path("tournaments/<uuid:tournament_id>/rounds", desk.rounds, name="rounds"),
    path("tournaments/<uuid:tournament_id>/players", desk.entrants, name="entrants"),
    path("tables/<uuid:table_id>", desk.table_page, name="table"),
]
