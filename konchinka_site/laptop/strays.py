"""A phone that finds no club starts a quick game, in a club with no name.

That happens while a club is lost. Once it is back, such games can be taken into it.
"""

from uuid import UUID

from django.apps import apps
from django.db.models import F, Min, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from konchinka_site.backups import clashes
from konchinka_site.merging.players import merge
from scoring.clubs import founding, log
from scoring.clubs.access import Access
from scoring.common.locks import locked
from scoring.common.problems import conflict
from scoring.common.versions import changed
from scoring.models import Alias, Club, EntryRow, Match, Plan, Role
from tournaments.ladder import ratings
from tournaments.models import Rating


def found() -> QuerySet[Club]:
    return Club.objects.filter(name="", tournaments=None, seasons=None)


def take_in(stray: Club, club: Club) -> None:
    """With their players, money and history. Those of one name become one player."""
    _require_fit(stray, club)
    founding.deleting.send(Club, club=stray)
    with locked(club) as club, locked(stray) as stray:
        _require_fit(stray, club)
        first_finish = stray.matches.aggregate(at=Min("finished_at"))["at"]
        namesakes = _namesakes(stray, club)
        # A name is unique in a club, so until they are merged these go by their ids.
        for player_id in namesakes:
            stray.players.filter(pk=player_id).update(name_key=player_id.hex)
        Rating.objects.filter(player__club=stray).delete()
        stray.keys.filter(revoked_at=None).update(revoked_at=timezone.now())
        stray.payments.update(version=F("version") + club.ledger_version, in_plan=False)
        stray.log.filter(action__startswith="club.").delete()  # they would read as the club's
        _move_rows(stray, club)
        Club.objects.filter(pk=stray.pk).delete()

        ledger_version = club.ledger_version + stray.ledger_version
        Club.objects.filter(pk=club.pk).update(ledger_version=ledger_version)
        if stray.currency_fixed:
            founding.fix_currency(club)
        changed(club)
        log.record_unsigned(club, "club.took_in")
        ratings.outdate(club, first_finish)
        for player_id, namesake_id in namesakes.items():
            merge(Access(club, Role.ORGANISER), club.players.get(pk=player_id), into=namesake_id)


def _require_fit(stray: Club, club: Club) -> None:
    if stray.currency_fixed and (stray.currency, stray.decimals) != (club.currency, club.decimals):
        detail = _("It was played for %(theirs)s, and the club keeps its money in %(ours)s.")
        currencies = {"theirs": stray.currency, "ours": club.currency}
        raise conflict("other_currency", detail % currencies)
    counting = EntryRow.objects.exclude(match__status=Match.Status.VOID).exclude(entry_id=None)
    own_entries = counting.filter(match__club=club).values("entry_id")
    if twice := counting.filter(match__club=stray, entry_id__in=own_entries).first():
        detail = _("This match is in both: %(players)s. Void it in one of the two first.")
        raise conflict("in_both", detail % {"players": clashes.players_of(twice.match)})


def _namesakes(stray: Club, club: Club) -> dict[UUID, UUID]:
    """The stray club's players, each with the club's of the same name."""
    by_name = dict(club.players.values_list("name_key", "pk"))
    theirs = stray.players.filter(name_key__in=by_name).values_list("pk", "name_key")
    return {player_id: by_name[name] for player_id, name in theirs}


def _move_rows(stray: Club, club: Club) -> None:
    """All of scoring's, but what the club has its own of: the plan, and who is who."""
    for model in apps.get_app_config("scoring").get_models():
        if hasattr(model, "club_id") and model not in {Plan, Alias}:
            model._default_manager.filter(club=stray).update(club=club)
