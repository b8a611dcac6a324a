from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from konchinka_site.merging.players import merge
from scoring.clubs.access import Keyring
from scoring.common.pages import Form, PlayerChoice, form_page, posted, show
from scoring.models import Player, Role


class MergeForm(Form):
    into = PlayerChoice(_("The same person as"))


@form_page
def merge_page(request: HttpRequest, player_id: UUID) -> HttpResponse:
    access, player = Keyring(request).owned(Player, player_id, Role.ORGANISER)
    form = MergeForm(posted(request))
    others = access.club.players.exclude(pk=player_id).values_list("pk", "name")
    form.offer(others)
    if kept := form.submit(lambda data: merge(player, data["into"])):
        messages.success(request, _("Done."))
        return redirect("player", kept.pk)
    return show(request, access, "site/merge.html", player=player, form=form)
