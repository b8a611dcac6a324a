"""The site's own settings and routes, with the bare view that a poll is measured against."""

from django.http import HttpResponse
from django.urls import include, path

from scoring.models import Match


def read_one_row(request, match_id):
    Match.objects.filter(pk=match_id).values_list("version").get()
    return HttpResponse(status=304)


urlpatterns = [
    path("bare/read/<uuid:match_id>", read_one_row),
    path("", include("konchinka_site.urls")),
]
