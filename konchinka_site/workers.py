"""The Celery app, and its worker: in a thread of `serve`, or in a process of its own."""

import logging
import os
from threading import Thread
from time import sleep
from typing import Any

from celery import Celery

logger = logging.getLogger(__name__)
CATCH_UP_SECONDS = 1
EXPIRY_SECONDS = 5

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
    Thread(target=_keep_asking, name="catch-up", daemon=True).start()


def work() -> None:
    worker = app.Worker(**OPTIONS, quiet=True, redirect_stdouts=False)
    Thread(target=_keep_asking, name="catch-up", daemon=True).start()
    worker.start()


def _keep_asking() -> None:
    """Not by Celery's beat, which stands still for as long as the clock has been set back.

    No request talks to the broker, so none waits for it. Every worker asks for itself.
    """
    was_answering = True
    while True:
        sleep(CATCH_UP_SECONDS)
        try:
            app.send_task("tournaments.tasks.catch_up", expires=EXPIRY_SECONDS, ignore_result=True)
            was_answering = True
        except Exception as error:  # whatever the broker does, there must be a next time
            if was_answering:
                logger.warning("The broker is not answering, so standings will lag: %s", error)
            was_answering = False
