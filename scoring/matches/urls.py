from django.urls import path

from scoring.matches.api import lines, matches
from scoring.matches.pages import sheet, start

urlpatterns = [
    path("", start.home, name="home"),
    path("start", start.quick_game, name="quick-game"),
    path("clubs/<uuid:club_id>/start", start.new_match, name="new-match"),
    path("clubs/<uuid:club_id>/matches", sheet.past_matches, name="matches"),
    path("sheet", sheet.blank_sheet, name="blank-sheet"),
    path("matches/<uuid:match_id>", sheet.match_page, name="match"),
    path("matches/<uuid:match_id>/share", sheet.share, name="share"),
    path("matches/<uuid:match_id>/history", sheet.history, name="history"),
    path("api/v1/clubs/<uuid:club_id>/matches", matches.MatchesView.as_view()),
    path("api/v1/matches/<uuid:match_id>", matches.MatchView.as_view()),
    path("api/v1/matches/<uuid:match_id>/history", matches.HistoryView.as_view()),
    path("api/v1/matches/<uuid:match_id>/table-key", matches.TableKeyView.as_view()),
    path("api/v1/matches/<uuid:match_id>/deals/<int:number>", lines.DealView.as_view()),
    path("api/v1/matches/<uuid:match_id>/result", lines.ResultView.as_view()),
    path("api/v1/matches/<uuid:match_id>/void", lines.VoidView.as_view()),
]
