from django.urls import path

from konchinka_site.laptop import pages, rescue

urlpatterns = [
    path("computer", pages.computer, name="computer"),
    path("computer/open/<str:token>", pages.open_link),
    path("computer/clubs/<uuid:club_id>", pages.enter_club, name="enter-club"),
    path("computer/clubs/<uuid:club_id>/take-in", rescue.take_in, name="take-in"),
    path("computer/address", pages.choose_address, name="choose-address"),
    path("computer/copy", pages.take_copy, name="take-copy"),
    path("computer/restore", rescue.choose, name="choose-copy"),
    path("computer/restore/<str:name>", rescue.preview, name="preview-copy"),
    path("computer/restore/<str:name>/dismiss", rescue.dismiss, name="dismiss-loss"),
    path("computer/stop", pages.stop, name="stop"),
]
