"""One seed for every tournament, so that no test passes or fails by the draw.

`SEED=7` tries other draws. Run as a module, this is the `konchinka` command.
"""

import os
import sys

from django.db.models.signals import pre_save

from konchinka_site.command import main

PROGRAM = (sys.executable, "-m", "tests.same_draws")


def fix():
    pre_save.connect(_set_seed, sender="tournaments.Tournament")


def _set_seed(instance, raw, **signal):
    if instance._state.adding and not raw:
        instance.seed = int(os.environ.get("SEED", "1"))


if __name__ == "__main__":
    fix()
    main()
