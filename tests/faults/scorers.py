"""Clients that record deals as a phone does: the same entry again, until it is answered."""

import time
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import httpx

DEALS_A_MATCH = 25  # of 3-2, which leaves a match to 101 open


class Scorers(ThreadPoolExecutor):
    def __init__(self, club, clients, deals):
        super().__init__(clients)
        self.club, self.acknowledged, self.failures = club, [], []
        self.matches = [club.start(target=101) for _ in range(deals // DEALS_A_MATCH)]
        self.sent = self.map(self.score, self.matches)

    def score(self, match):
        entries = [str(uuid4()) for _ in range(DEALS_A_MATCH)]
        for number, entry_id in enumerate(entries, 1):
            self.insist(f"matches/{match['id']}/deals/{number}", entry_id)
        return entries

    def insist(self, line, entry_id):
        deadline = time.monotonic() + 90
        while time.monotonic() < deadline:
            try:
                answer = self.club.http.put(line, json={"entry_id": entry_id, "points": [3, 2]})
                assert answer.status_code in {200, 201, 503}, answer.text
                if answer.is_success:
                    return self.acknowledged.append(entry_id)
                self.failures.append(answer.json()["code"])
            except httpx.TransportError:
                self.failures.append("no answer")
            time.sleep(0.1)
        raise TimeoutError(line)

    def stop(self):
        """Once the matches in hand are done. Gives the number of deals recorded."""
        self.shutdown(cancel_futures=True)
        return len(self.acknowledged)

    def assert_none_lost_or_doubled(self):
        for match, entries in zip(self.matches, list(self.sent), strict=True):
            history = self.club.call("GET", f"matches/{match['id']}/history")["results"]
            assert [row["entry_id"] for row in history] == entries
            assert self.club.read(match)["sides"][0]["total"] == 3 * DEALS_A_MATCH
