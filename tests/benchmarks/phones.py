"""Phones that ask as the pages' scripts do. A library client would cost more than the server."""

import asyncio
import gzip
import json
from random import random
from time import perf_counter
from typing import NamedTuple

WAIT, PATIENCE, PAUSE = 25, 8, 1.5  # as in static/common/watching.js


class Answer(NamedTuple):
    status: int
    headers: dict
    body: bytes

    @property
    def text(self):
        is_packed = "content-encoding" in self.headers
        return (gzip.decompress(self.body) if is_packed else self.body).decode()


class Tab:
    """One kept connection. `failures` is shared by the whole hall."""

    def __init__(self, server, failures, **headers):
        self.port, self.failures, self.stream, self.received = server.port, failures, None, 0
        self.headers = {"Host": "127.0.0.1", "Accept-Encoding": "gzip", **headers}

    async def ask(self, method, path, body=None, **headers):
        """None, after an error or once a page would have given up."""
        try:
            async with asyncio.timeout(PATIENCE + WAIT * ("Prefer" in headers)):
                answer = await self._exchange(method, path, body, headers)
        except (OSError, EOFError) as error:
            self.close()
            return self.failures.append(f"{type(error).__name__} {method} {path}")
        return answer if answer.status < 400 else self.failures.append(f"{answer.status} {path}")

    async def _exchange(self, method, path, body, headers):
        if not self.stream or self.stream[0].at_eof():
            self.stream = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.stream
        sent = json.dumps(body) if body else ""
        about = {"Content-Type": "application/json", "Content-Length": len(sent)} if sent else {}
        lines = [f"{name}: {value}" for name, value in (self.headers | about | headers).items()]
        writer.write("\r\n".join([f"{method} {path} HTTP/1.1", *lines, "", sent]).encode())
        head = await reader.readuntil(b"\r\n\r\n")
        first, *rest = head.decode().strip().split("\r\n")
        told = {name.lower(): value for name, value in (each.split(": ", 1) for each in rest)}
        content = await reader.readexactly(int(told.get("content-length", 0)))
        self.received += len(head) + len(content)
        return Answer(int(first.split()[1]), told, content)

    async def watch(self, path, heard=lambda answer: None, holds=True, etag="", **headers):
        """Until it is cancelled."""
        headers |= {"Prefer": f"wait={WAIT}"} if holds else {}
        try:
            while True:
                answer = await self.ask("GET", path, **headers, **{"If-None-Match": etag})
                if answer and answer.status == 200:
                    etag = answer.headers.get("x-live") or answer.headers["etag"]
                    heard(answer)
                if not answer or "preference-applied" not in answer.headers:
                    await asyncio.sleep(PAUSE if answer else PAUSE * random())
        finally:
            self.close()

    async def timed(self, times, *request):
        start = perf_counter()
        answer = await self.ask(*request)
        times.append(1000 * (perf_counter() - start))
        return answer

    def close(self):
        if self.stream:
            self.stream[1].close()
        self.stream = None
