from django.urls import path

from konchinka_site.club import evening_pages, pages

urlpatterns = [
    path("clubs/<uuid:club_id>", pages.club_page, name="club"),
    path("clubs/<uuid:club_id>/me", evening_pages.whose_phone, name="me"),
    path("clubs/<uuid:club_id>/here", evening_pages.who_is_here, name="here"),
    path("clubs/<uuid:club_id>/next", evening_pages.next_table_page, name="next-table"),
    path("clubs/<uuid:club_id>/screen", evening_pages.screen, name="evening-screen"),
]
