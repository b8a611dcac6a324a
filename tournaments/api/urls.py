from django.urls import path

from tournaments.api import ladder, organising, tournaments

urlpatterns = [
    path("clubs/<uuid:club_id>/ladder", ladder.LadderView.as_view()),
    path("players/<uuid:player_id>/profile", ladder.ProfileView.as_view()),
    path("players/<uuid:player_id>/merge", ladder.MergeView.as_view()),
    path("clubs/<uuid:club_id>/tournaments", tournaments.TournamentsView.as_view()),
    path("clubs/<uuid:club_id>/estimate", tournaments.EstimateView.as_view()),
    path("tournaments/<uuid:tournament_id>", tournaments.TournamentView.as_view()),
    path("tournaments/<uuid:tournament_id>/rounds", organising.RoundsView.as_view()),
    path("tournaments/<uuid:tournament_id>/rounds/<int:number>", organising.RoundView.as_view()),
    path("tournaments/<uuid:tournament_id>/length", organising.LengthView.as_view()),
    path("tournaments/<uuid:tournament_id>/entrants", organising.EntrantsView.as_view()),
    path("tournaments/<uuid:tournament_id>/withdrawals", organising.WithdrawalsView.as_view()),
    path("tournaments/<uuid:tournament_id>/swaps", organising.SwapsView.as_view()),
    path("tables/<uuid:table_id>/forfeit", organising.ForfeitView.as_view()),
    path("tables/<uuid:table_id>/replay", organising.ReplayView.as_view()),
    path("tables/<uuid:table_id>/totals", organising.TotalsView.as_view()),
]
