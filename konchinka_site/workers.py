"""The Celery app, and its worker: in a thread of `serve`, or in a process of its own."""

import os
from threading import Thread
from typing import Any

from celery import Celery
from celery.beat import Scheduler, Service

os.environ.setdefault("CELERY_SKIP_CHECKS", "1")
app = Celery("konchinka", include=["tournaments.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")

# Workers share nothing but the database, so there is nothing for them to tell each other.
OPTIONS: dict[str, Any] = {
    "pool": "solo",
    "without_gossip": True,
    "without_mingle": True,
    "without_heartbeat": True,
}


def embed() -> None:
    worker = app.WorkController(**OPTIONS)
    Thread(target=worker.start, name="worker", daemon=True).start()
    _keep_sweeping()


def work() -> None:
    worker = app.Worker(**OPTIONS, quiet=True, redirect_stdouts=False)
    _keep_sweeping()
    worker.start()


def _keep_sweeping() -> None:
    """Every worker brings its own beat: a sweep too many does no harm."""
    beat = Service(app, max_interval=1, scheduler_cls=Scheduler)  # the default one keeps a file
    Thread(target=beat.start, name="beat", daemon=True).start()
