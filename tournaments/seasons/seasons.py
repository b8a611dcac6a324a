"""Starting a season, and saying which tournaments are in it."""

from uuid import UUID, uuid4

from django.utils.translation import gettext as _

from scoring.common import problems
from scoring.common.locks import locked
from scoring.common.names import clean_name
from scoring.common.problems import Problem
from scoring.common.versions import changed
from scoring.models import Club
from tournaments.models import Season, Tournament
from tournaments.seasons import table

MOST_SEASONS, MOST_BEST = 500, 1000


def start(club: Club, name: str, best: int | None = None, season_id: UUID | None = None) -> Season:
    """The same id may be sent again."""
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
    return season


def change(season: Season, name: str, best: int | None = None) -> Season:
    with locked(season.club) as club:
        club.seasons.filter(pk=season.pk).update(name=clean_name(name), best=best)
        table.outdate(season.pk)
        return fetch(club, season.pk)


def delete(season: Season) -> None:
    """Its tournaments stay."""
    with locked(season.club) as club:
        club.seasons.filter(pk=season.pk).delete()
        changed(club)


def move(tournament: Tournament, season: UUID | None) -> None:
    with locked(tournament.club) as club:
        if not (fresh := club.tournaments.defer("standings").filter(pk=tournament.pk).first()):
            raise problems.not_found()
        if (before := fresh.season_id) != season:
            changed(fresh, season_id=season and fetch(club, season).pk)
            table.outdate(before)
            table.outdate(season)


def fetch(club: Club, season_id: UUID) -> Season:
    if not (season := club.seasons.defer("table").filter(pk=season_id).first()):
        raise Problem("unknown_season", _("There is no such season in this club."), field="season")
    return season
