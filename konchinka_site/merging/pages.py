from uuid import UUID

from django.contrib import messages
from django.db.models import Count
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
    access, player = Keyring(request).owned(Player, player_id, Role.HELPER)
    form = MergeForm(posted(request))
    others = access.club.players.exclude(pk=player_id).values_list("pk", "name")
    form.offer(others)
    if kept := form.submit(lambda data: merge(access, player, data["into"])):
        messages.success(request, _("Done."))
        if titles := _paid_twice(kept):
            warning = _(
                "This player now has two shares of “%(titles)s”. "
                "If that is wrong, undo the charge in Settle up and add it again."
            )
            messages.warning(request, warning % {"titles": ", ".join(titles)})
        return redirect("player", kept.pk)
    return show(request, access, "site/merge.html", player=player, form=form)


def _paid_twice(player: Player) -> list[str]:
    shares = player.shares.filter(charge__reverses=None, charge__reversal=None).order_by()
    doubled = shares.values("charge").annotate(count=Count("pk")).filter(count__gt=1)
    return list(doubled.values_list("charge__title", flat=True))
