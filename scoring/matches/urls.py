from django.urls import path

from scoring.matches.api import lines, matches
from scoring.matches.pages import past, shell

urlpatterns = [
    path("", shell.home, name="home"),
    path("clubs/<uuid:club_id>/start", shell.home, name="new-match"),
    path("clubs/<uuid:club_id>/matches", past.past_matches, name="matches"),
    path("sheet", shell.blank, name="blank-sheet"),
    path("matches/<uuid:match_id>", shell.match_page, name="match"),
    path("matches/<uuid:match_id>/share", past.share, name="share"),
    path("matches/<uuid:match_id>/history", past.history, name="history"),
    path("api/v1/home", matches.HomeView.as_view()),
    path("api/v1/clubs/<uuid:club_id>/matches", matches.MatchesView.as_view()),
    path("api/v1/matches/<uuid:match_id>", matches.MatchView.as_view()),
    path("api/v1/matches/<uuid:match_id>/history", matches.HistoryView.as_view()),
    path("api/v1/matches/<uuid:match_id>/table-key", matches.TableKeyView.as_view()),
    path("api/v1/matches/<uuid:match_id>/deals/<int:number>", lines.DealView.as_view()),
    path("api/v1/matches/<uuid:match_id>/result", lines.ResultView.as_view()),
    path("api/v1/matches/<uuid:match_id>/void", lines.VoidView.as_view()),
]
