"""The site's own settings and routes, with the two bare views that ours are measured against."""

from django.http import HttpResponse
from django.urls import include, path
from rest_framework.decorators import api_view
from rest_framework.response import Response

from scoring.models import FormerId, Match


@api_view(["PUT"])
def write_one_row(request, player_id):
    row = FormerId.objects.create(pk=request.data["entry_id"], player_id=player_id)
    return Response({"id": row.pk}, 201)


def read_one_row(request, match_id):
    Match.objects.filter(pk=match_id).values_list("version").get()
    return HttpResponse(status=304)


urlpatterns = [
    path("bare/write/<uuid:player_id>", write_one_row),
    path("bare/read/<uuid:match_id>", read_one_row),
    path("", include("konchinka_site.urls")),
]
