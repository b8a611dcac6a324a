from django.urls import path

from scoring.pages import clubs, keys, matches, payments, roster, rules, settlement, start

urlpatterns = [
    path("", start.home, name="home"),
    path("start", start.quick_game, name="quick-game"),
    path("k/<str:secret>", keys.open_link, name="link"),
    path("clubs/new", clubs.new_club, name="new-club"),
    path("rules", rules.rules_page, name="rules"),
    path("clubs/<uuid:club_id>/players", roster.roster, name="roster"),
    path("clubs/<uuid:club_id>/players/import", roster.import_page, name="import"),
    path("players/<uuid:player_id>/edit", roster.edit_player, name="edit-player"),
    path("clubs/<uuid:club_id>/start", start.new_match, name="new-match"),
    path("clubs/<uuid:club_id>/matches", matches.past_matches, name="matches"),
    path("clubs/<uuid:club_id>/links", keys.links, name="links"),
    path("clubs/<uuid:club_id>/settings", clubs.settings_page, name="settings"),
    path("clubs/<uuid:club_id>/delete", clubs.delete_club, name="delete-club"),
    path("clubs/<uuid:club_id>/leave", clubs.leave, name="leave"),
    path("keys/<uuid:key_id>/revoke", keys.revoke, name="revoke"),
    path("sheet", matches.blank_sheet, name="blank-sheet"),
    path("matches/<uuid:match_id>", matches.match_page, name="match"),
    path("matches/<uuid:match_id>/history", matches.history, name="history"),
    path("matches/<uuid:match_id>/rules", rules.match_rules, name="match-rules"),
    path("matches/<uuid:match_id>/share", matches.share, name="share"),
    path("clubs/<uuid:club_id>/settle", settlement.settle_up, name="settle"),
    path("clubs/<uuid:club_id>/exports", settlement.exports, name="exports"),
    path("players/<uuid:player_id>/statement", settlement.statement, name="statement"),
    path("clubs/<uuid:club_id>/pay", payments.other_payment, name="payment"),
    path("clubs/<uuid:club_id>/paid", payments.paid, name="paid"),
    path("payments/<uuid:payment_id>/undo", payments.undo, name="undo-payment"),
]
