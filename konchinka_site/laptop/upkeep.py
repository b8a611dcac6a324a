"""The thread that looks after a running laptop: its address, its sleep and a damaged database."""

from collections.abc import Callable
from contextlib import suppress
from threading import Thread
from time import sleep

from django.conf import settings
from django.db import Error, close_old_connections

from konchinka_site.database import file
from konchinka_site.laptop.awake import Awake
from konchinka_site.laptop.run import Run
from scoring.common.locks import locked
from scoring.common.problems import Problem
from scoring.common.versions import changed
from scoring.models import Club

CHECK_SECONDS = 2


def start(run: Run, on_new_address: Callable[[], None]) -> None:
    Thread(target=_keep_checking, args=[run, on_new_address], name="upkeep", daemon=True).start()


def follow_address(run: Run) -> bool:
    """Says whether it has changed. Every page that shows a code is then drawn again."""
    address = run.addresses()[0]
    if address == settings.PUBLIC_URL:
        return False
    settings.PUBLIC_URL = address
    with suppress(Error, Problem):
        for each in Club.objects.all():
            with locked(each) as club:
                changed(club)
    return True


def _keep_checking(run: Run, on_new_address: Callable[[], None]) -> None:
    awake = Awake()
    while True:
        with suppress(Error):
            close_old_connections()
            awake.check()
        with suppress(OSError):
            if follow_address(run):
                on_new_address()
        if (path := file.path()) and file.is_damaged(path):
            file.let_go()  # so that `konchinka restore`, too, can set it aside
        sleep(CHECK_SECONDS)
