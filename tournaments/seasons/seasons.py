"""Starting a season, and saying which tournaments are in it."""

from uuid import UUID, uuid4

from django.utils.translation import gettext as _

from scoring.clubs import log
from scoring.clubs.access import Access
from scoring.common import problems
from scoring.common.locks import locked
from scoring.common.names import clean_name
from scoring.common.problems import Problem
from scoring.common.versions import changed
from scoring.models import Club
from tournaments.common import actions
from tournaments.models import Season, Tournament
from tournaments.seasons import table

MOST_SEASONS, MOST_BEST = 500, 1000


def start(
    access: Access, name: str, best: int | None = None, season_id: UUID | None = None
) -> Season:
    """The same id may be sent again."""
    club = access.club
    season = Season(pk=season_id or uuid4(), club=club, name=clean_name(name), best=best)
    with locked(club):
        if made := Season.objects.filter(pk=season.pk).first():
            if (made.club_id, made.name, made.best) != (club.pk, season.name, best):
                raise problems.id_reused()
            return made
        if club.seasons.count() >= MOST_SEASONS:
            detail = _("A club can have %(most)s seasons at most.") % {"most": MOST_SEASONS}
            raise problems.conflict("too_many_seasons", detail)
        season.save(force_insert=True)
        log.record(access, "season.started", title=season.name)
    return season


def change(access: Access, season: Season, name: str, best: int | None = None) -> Season:
    with locked(access.club) as club:
        club.seasons.filter(pk=season.pk).update(name=clean_name(name), best=best)
        table.outdate(season.pk)
        log.record(access, "season.changed", title=clean_name(name))
        return fetch(club, season.pk)


def delete(access: Access, season: Season) -> None:
    """Its tournaments stay."""
    with locked(access.club) as club:
        if club.seasons.filter(pk=season.pk).delete()[0]:
            log.record(access, "season.deleted", title=season.name)
        changed(club)


def move(
    access: Access, tournament: Tournament, season: UUID | None, is_final: bool | None = None
) -> None:
    """Unless `is_final` says otherwise, it stays a final or an evening, as it was."""
    with locked(access.club) as club:
        if not (fresh := club.tournaments.defer("standings").filter(pk=tournament.pk).first()):
            raise problems.not_found()
        require_for_final(season, bool(is_final))
        is_final = fresh.is_final if is_final is None else is_final
        before = fresh.season_id
        if (before, fresh.is_final) != (season, is_final):
            changed(fresh, season_id=season and fetch(club, season).pk, is_final=is_final)
            for each in {before, season}:
                table.outdate(each)
            if season:
                actions.record(access, fresh, "tournament.moved", season=fetch(club, season).name)
            else:
                actions.record(access, fresh, "tournament.taken_out")


def require_for_final(season: UUID | None, is_final: bool) -> None:
    if is_final and not season:
        raise Problem("no_season", _("A final needs a season."), field="season")


def fetch(club: Club, season_id: UUID) -> Season:
    if not (season := club.seasons.defer("table").filter(pk=season_id).first()):
        raise Problem("unknown_season", _("There is no such season in this club."), field="season")
    return season
