from django.urls import include, path

from tournaments.events.api import desk as desk_api
from tournaments.events.api import seats as seats_api
from tournaments.events.api import setup as setup_api
from tournaments.events.api import tables as tables_api
from tournaments.events.pages import check_in, desk, door, ending, seat_requests, setup, tables

pages = [
    path("edit", setup.edit, name="edit-tournament"),
    path("delete", setup.delete, name="delete-tournament"),
    path("rounds", desk.rounds, name="rounds"),
    path("rounds/<int:number>/back", desk.take_back, name="take-back"),
    path("points", desk.adjustments, name="adjustments"),
    path("end", ending.end, name="end-tournament"),
    path("players", door.entrants, name="entrants"),
    path("sign-up", door.sign_up, name="sign-up"),
    path("check-in", check_in.check_in, name="check-in"),
    path("seat-requests", seat_requests.seat_requests, name="seat-requests"),
]
api = [
    path("rounds", desk_api.RoundsView.as_view()),
    path("rounds/<int:number>", desk_api.RoundView.as_view()),
    path("length", desk_api.LengthView.as_view()),
    path("guest-key", desk_api.GuestKeyView.as_view()),
    path("time", desk_api.TimeView.as_view()),
    path("season", desk_api.InSeasonView.as_view()),
    path("end", desk_api.EndView.as_view()),
    path("adjustments", desk_api.AdjustmentsView.as_view()),
    path("entrants", desk_api.EntrantsView.as_view()),
    path("entrants/<uuid:player_id>", seats_api.EntrantView.as_view()),
    path("apart", seats_api.ApartView.as_view()),
    path("withdrawals", desk_api.WithdrawalsView.as_view()),
    path("swaps", desk_api.SwapsView.as_view()),
]
urlpatterns = [
    path("clubs/<uuid:club_id>/tournaments/new", setup.new_tournament, name="new-tournament"),
    path("tournaments/<uuid:tournament_id>/", include(pages)),
    path("tables/<uuid:table_id>", tables.table_page, name="table"),
    path("api/v1/clubs/<uuid:club_id>/tournaments", setup_api.TournamentsView.as_view()),
    path("api/v1/clubs/<uuid:club_id>/estimate", setup_api.EstimateView.as_view()),
    path("api/v1/tournaments/<uuid:tournament_id>", setup_api.TournamentView.as_view()),
    path("api/v1/tournaments/<uuid:tournament_id>/", include(api)),
    path("api/v1/adjustments/<uuid:adjustment_id>", desk_api.AdjustmentView.as_view()),
    path("api/v1/tables/<uuid:table_id>/forfeit", tables_api.ForfeitView.as_view()),
    path("api/v1/tables/<uuid:table_id>/replay", tables_api.ReplayView.as_view()),
    path("api/v1/tables/<uuid:table_id>/totals", tables_api.TotalsView.as_view()),
]
