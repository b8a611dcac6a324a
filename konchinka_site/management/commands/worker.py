from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.utils.translation import gettext_lazy as _

from konchinka_site import workers
from konchinka_site.backups import schedule
from konchinka_site.management.base import OperatorCommand, both_languages


class Command(OperatorCommand):
    help = both_languages(
        _("Compute standings and ratings for servers that have CELERY_BROKER_URL set.")
    )

    def run(self, **options: Any) -> None:
        if settings.EMBEDDED_WORKER:
            raise CommandError(
                both_languages(_("Set CELERY_BROKER_URL. Without it, serve does this work."))
            )
        schedule.start()
        self.say(_("To stop"), "Ctrl+C")
        workers.work()
