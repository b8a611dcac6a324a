from django.urls import path

from tournaments.board import guests, pages, who

urlpatterns = [
    path("clubs/<uuid:club_id>/tournaments", pages.all_tournaments, name="tournaments"),
    path("tournaments/<uuid:tournament_id>", pages.tournament_page, name="tournament"),
    path("t/<str:secret>/<str:start>", guests.short_link, name="short-link"),
    path("tournaments/<uuid:tournament_id>/seating", pages.seating, name="seating"),
    path("tournaments/<uuid:tournament_id>/me", who.who_page, name="who"),
    path("tournaments/<uuid:tournament_id>/hall", pages.hall_page, name="hall"),
    path("tournaments/<uuid:tournament_id>/screen", pages.screen, name="screen"),
    path("tournaments/<uuid:tournament_id>/tables", pages.all_rounds, name="all-rounds"),
    path("tournaments/<uuid:tournament_id>/standings", pages.standings_page, name="standings"),
    path("tournaments/<uuid:tournament_id>/share", guests.share, name="share-tournament"),
    path(
        "tournaments/<uuid:tournament_id>/share/new", guests.replace_link, name="replace-guest-link"
    ),
    path("tournaments/<uuid:tournament_id>/bill", guests.bill, name="bill"),
    path("tournaments/<uuid:tournament_id>/slips", pages.slips, name="slips"),
]
