from django.urls import path

from scoring.evening import api

urlpatterns = [
    path("api/v1/clubs/<uuid:club_id>/evening", api.EveningView.as_view()),
    path("api/v1/clubs/<uuid:club_id>/evening/turns", api.TurnsView.as_view()),
    path(
        "api/v1/clubs/<uuid:club_id>/evening/players/<uuid:player_id>", api.AttendanceView.as_view()
    ),
]
