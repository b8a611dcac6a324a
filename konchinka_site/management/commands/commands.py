from typing import Any

from django.core.management import load_command_class
from django.utils.translation import gettext_lazy as _

from konchinka_site.management.base import OperatorCommand

OURS = "serve", "backup", "restore", "links", "newclub", "rebuild", "pocket", "worker"


class Command(OperatorCommand):
    """What `konchinka --help` shows, in place of Django's forty."""

    def run(self, **options: Any) -> None:
        for name in OURS:
            about = load_command_class("konchinka_site", name).help
            self.stdout.write(f"konchinka {name}")
            for in_one_language in about.split(" / "):
                self.stdout.write(f"    {in_one_language}")
        self.say(_("More about one"), "konchinka serve --help")
        self.say(_("Django's own commands"), "konchinka help --commands")
