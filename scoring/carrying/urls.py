from django.urls import path

from scoring.carrying import api, pages

urlpatterns = [
    path("carry", pages.choose_club),
    path("clubs/<uuid:club_id>/carry", pages.carry, name="carry"),
    path("api/v1/clubs/<uuid:club_id>/carried", api.CarriedView.as_view()),
]
