from django.urls import path

from scoring.api import clubs, exports, ledger, matches, players, referee, sheets

urlpatterns = [
    path("clubs", clubs.ClubsView.as_view()),
    path("clubs/<uuid:club_id>", clubs.ClubView.as_view()),
    path("clubs/<uuid:club_id>/keys", clubs.KeysView.as_view()),
    path("keys/<uuid:key_id>", clubs.KeyView.as_view()),
    path("keys/<uuid:key_id>/replacement", clubs.KeyReplacementView.as_view()),
    path("clubs/<uuid:club_id>/players", players.PlayersView.as_view()),
    path("clubs/<uuid:club_id>/players/import", players.ImportView.as_view()),
    path("referee", referee.RefereeView.as_view()),
    path("players/<uuid:player_id>", players.PlayerView.as_view()),
    path("clubs/<uuid:club_id>/matches", matches.MatchesView.as_view()),
    path("matches/<uuid:match_id>", matches.MatchView.as_view()),
    path("matches/<uuid:match_id>/history", matches.HistoryView.as_view()),
    path("matches/<uuid:match_id>/table-key", matches.TableKeyView.as_view()),
    path("matches/<uuid:match_id>/deals/<int:number>", sheets.DealView.as_view()),
    path("matches/<uuid:match_id>/result", sheets.ResultView.as_view()),
    path("matches/<uuid:match_id>/void", sheets.VoidView.as_view()),
    path("clubs/<uuid:club_id>/settlement", ledger.SettlementView.as_view()),
    path("clubs/<uuid:club_id>/payments", ledger.PaymentsView.as_view()),
    path("payments/<uuid:payment_id>/reversal", ledger.ReversalView.as_view()),
    path("players/<uuid:player_id>/statement", ledger.StatementView.as_view()),
    path(
        "clubs/<uuid:club_id>/exports/<slug:subject>.<slug:kind>",
        exports.ExportView.as_view(),
        name="export",
    ),
]
