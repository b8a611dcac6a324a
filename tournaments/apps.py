from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        from scoring.matches import hosts
        from tournaments import host

        hosts.host = host
