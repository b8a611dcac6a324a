from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from scoring.clubs.actions import ACTIONS
        from scoring.exports.tables import TABLES, Table
        from scoring.matches import hosts
        from tournaments import host
        from tournaments.common import actions
        from tournaments.seasons import exports

        hosts.host = host
        ACTIONS.update(actions.ACTIONS)
        TABLES["seasons"] = Table(_("Seasons"), exports.seasons)
