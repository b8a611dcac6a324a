"""The two ways to run, each on spare loopback ports, and a light client to load them with."""

import json
from contextlib import ExitStack, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.servers import ROOT, Gunicorn, Postgres, Redis, Server, Worker

WITH_BARE_VIEWS = {"DJANGO_SETTINGS_MODULE": "tests.benchmarks.settings", "PYTHONPATH": str(ROOT)}


@contextmanager
def embedded():
    with TemporaryDirectory() as folder, Server(Path(folder) / "data", **WITH_BARE_VIEWS) as server:
        yield server, [server]


@contextmanager
def hosted():
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis(folder))
        env = {"DATABASE_URL": postgres.url, "CELERY_BROKER_URL": redis.url, **WITH_BARE_VIEWS}
        web = stack.enter_context(Gunicorn(folder / "data", **env))
        yield web, [web, stack.enter_context(Worker(web)), postgres, redis]


def _processes(programs):
    parents = [psutil.Process(each.process.pid) for each in programs]
    return [each for parent in parents for each in (parent, *parent.children(recursive=True))]


def megabytes(programs):
    """Memory that processes share is divided among them."""
    return sum(each.memory_full_info().pss for each in _processes(programs)) / 2**20


def processor_seconds(programs):
    return sum(sum(each.cpu_times()[:4]) for each in _processes(programs))


class Line:
    """One kept connection with one key. A library client would cost more than the server does."""

    def __init__(self, server, key):
        self.http = HTTPConnection("127.0.0.1", server.port, timeout=8)
        self.headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}

    def ask(self, method, path, body=None, **headers):
        self.http.request(method, path, body and json.dumps(body).encode(), self.headers | headers)
        answer = self.http.getresponse()
        answer.body = answer.read()
        return answer
