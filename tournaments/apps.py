from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from scoring.services.sheets import sheet_changed
        from tournaments.services import ladder, results

        sheet_changed.connect(results.hear)
        sheet_changed.connect(ladder.hear)
