from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "konchinka_site"

    def ready(self) -> None:
        from konchinka_site.backups import safeguards
        from konchinka_site.workers import app

        app.set_default()  # for every thread that sends a task
        safeguards.connect()
