from django.urls import path

from tournaments.events.api import desk as desk_api
from tournaments.events.api import setup as setup_api
from tournaments.events.pages import desk, setup

urlpatterns = [
    path("clubs/<uuid:club_id>/tournaments/new", setup.new_tournament, name="new-tournament"),
    path("tournaments/<uuid:tournament_id>/edit", setup.edit, name="edit-tournament"),
    path("tournaments/<uuid:tournament_id>/rounds", desk.rounds, name="rounds"),
    path("tournaments/<uuid:tournament_id>/players", desk.entrants, name="entrants"),
    path("tables/<uuid:table_id>", desk.table_page, name="table"),
    path("api/v1/clubs/<uuid:club_id>/tournaments", setup_api.TournamentsView.as_view()),
    path("api/v1/clubs/<uuid:club_id>/estimate", setup_api.EstimateView.as_view()),
    path("api/v1/tournaments/<uuid:tournament_id>", setup_api.TournamentView.as_view()),
    path("api/v1/tournaments/<uuid:tournament_id>/rounds", desk_api.RoundsView.as_view()),
    path(
        "api/v1/tournaments/<uuid:tournament_id>/rounds/<int:number>", desk_api.RoundView.as_view()
    ),
    path("api/v1/tournaments/<uuid:tournament_id>/length", desk_api.LengthView.as_view()),
    path("api/v1/tournaments/<uuid:tournament_id>/entrants", desk_api.EntrantsView.as_view()),
    path("api/v1/tournaments/<uuid:tournament_id>/withdrawals", desk_api.WithdrawalsView.as_view()),
    path("api/v1/tournaments/<uuid:tournament_id>/swaps", desk_api.SwapsView.as_view()),
    path("api/v1/tables/<uuid:table_id>/forfeit", desk_api.ForfeitView.as_view()),
    path("api/v1/tables/<uuid:table_id>/replay", desk_api.ReplayView.as_view()),
    path("api/v1/tables/<uuid:table_id>/totals", desk_api.TotalsView.as_view()),
]
