"""Browsers that ask as the pages' scripts do. A library client would cost more than the server."""

import asyncio
import gzip
from random import random, uniform
from time import perf_counter
from typing import NamedTuple

WAIT, PATIENCE, PAUSE = 25, 8, 1.5  # as in static/common/watching.js
BROWSERS_PATIENCE = 300


class Answer(NamedTuple):
    status: int
    headers: dict
    body: bytes

    @property
    def text(self):
        is_packed = "content-encoding" in self.headers
        return (gzip.decompress(self.body) if is_packed else self.body).decode()


class Browser:
    """It has its own cookies and kept connections. `failures` is shared by the whole hall."""

    def __init__(self, server, failures):
        self.port, self.failures = server.port, failures
        self.cookies, self.idle, self.watching, self.received = {}, [], [], 0

    async def ask(self, method, path, body="", headers=None, patience=PATIENCE):
        """None, after an error or once a page would have given up."""
        try:
            async with asyncio.timeout(patience):
                answer = await self._exchange(method, path, body, headers or {})
        except (OSError, EOFError) as error:
            return self.failures.append(f"{type(error).__name__} {method} {path}")
        assert not 400 <= answer.status < 500, answer.text  # sending it again would not help
        return answer if answer.status < 400 else self.failures.append(f"{answer.status} {path}")

    async def open(self, path):
        """A browser waits long for a page, but one that is slower than `PATIENCE` is a failure."""
        self.leave()
        start = perf_counter()
        answer = await self.ask("GET", path, patience=BROWSERS_PATIENCE)
        assert answer, self.failures[-1]
        if perf_counter() - start > PATIENCE:
            self.failures.append(f"slow GET {path}")
        return answer

    def leave(self):
        while self.watching:
            self.watching.pop().cancel()

    def close(self):
        self.leave()
        while self.idle:
            self.idle.pop()[1].close()

    def watch(self, path, changed=lambda answer: None, etag="", headers=None):
        """Until it leaves the page."""
        self.watching.append(asyncio.create_task(self._watch(path, changed, etag, headers or {})))

    async def _watch(self, path, changed, etag, headers):
        while True:
            asking = (
                headers | {"Prefer": f"wait={WAIT}"} | ({"If-None-Match": etag} if etag else {})
            )
            answer = await self.ask("GET", path, headers=asking, patience=WAIT + PATIENCE)
            if not answer:
                await asyncio.sleep(PAUSE * random())
                continue
            pause = 0 if "preference-applied" in answer.headers else PAUSE
            if answer.status == 200:
                etag = answer.headers.get("x-live") or answer.headers["etag"]
                changed(answer)
                pause = max(pause, float(answer.headers.get("x-live-pause", 0)) * uniform(0.5, 1))
            await asyncio.sleep(pause)

    async def _exchange(self, method, path, body, headers):
        self.idle = [each for each in self.idle if not each[0].at_eof()]
        if self.idle:
            reader, writer = self.idle.pop()
        else:
            reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        headers = headers | {
            "Host": "127.0.0.1",
            "Accept-Encoding": "gzip",
            "Accept-Language": "ru",
            "Cookie": "; ".join(map("=".join, self.cookies.items())),
        }
        if body:
            headers |= {"Content-Length": len(body), "X-CSRFToken": self.cookies["csrftoken"]}
        lines = [f"{name}: {value}" for name, value in headers.items()]
        try:
            writer.write("\r\n".join([f"{method} {path} HTTP/1.1", *lines, "", body]).encode())
            answer = await self._read(reader)
        except BaseException:
            writer.close()
            raise
        self.idle.append((reader, writer))
        return answer

    async def _read(self, reader):
        head = await reader.readuntil(b"\r\n\r\n")
        first, *lines = head.decode().strip().split("\r\n")
        headers = {}
        for name, value in (line.split(": ", 1) for line in lines):
            headers[name.lower()] = value
            if name.lower() == "set-cookie":
                self.cookies.update([value.split(";")[0].split("=", 1)])
        body = await reader.readexactly(int(headers.get("content-length", 0)))
        self.received += len(head) + len(body)
        return Answer(int(first.split()[1]), headers, body)
