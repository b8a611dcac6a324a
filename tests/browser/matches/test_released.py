"""What a phone kept under a release goes on working with this one."""

import json

import pytest
from playwright.sync_api import expect

from tests.remote import RemoteClub
from tests.servers import ROOT, Server
from tests.site.test_released import RELEASED, from_database


def test_a_queue_stored_by_the_first_release_is_sent_whole(phone, club):
    match = club.start()
    stored = (ROOT / "tests/released/outbox-1.json").read_text()
    for name, value in {"CLUB": club.id, "MATCH": match["id"], **club.players}.items():
        stored = stored.replace(f"<{name}>", value)
    phone.join(club, match).page.evaluate(
        "all => Object.entries(all).forEach(([key, item]) => "
        "localStorage.setItem(key, JSON.stringify({...item, key})))",
        json.loads(stored),
    )
    phone.page.reload()
    phone.is_saved()
    rematch, first = club.call("GET", f"clubs/{club.id}/matches")["results"]
    assert (club.points(first), first["status"]) == ([[2, 3]], "playing")
    assert rematch["result"]["totals"] == [15, 9]


@pytest.mark.parametrize("version", ["0.2.0", "0.3.0"])
def test_all_that_a_phone_stored_is_shown_and_sent(phones, tmp_path, version):
    release = RELEASED / version
    then, stored = (json.loads((release / f"{x}.json").read_bytes()) for x in ("shown", "phone"))
    from_database(release, tmp_path / "data")
    with Server(tmp_path / "data") as server:
        club, phone = RemoteClub(server, made=then["club"]), phones(server)
        phone.open(club.keys["member"]).page.evaluate(
            "all => Object.entries(all).forEach((each) => localStorage.setItem(...each))",
            stored["localStorage"],
        )
        phone.page.goto(f"/sheet#{stored['rematch']}")
        phone.is_saved()
        phone.shows(3, 2)
        expect(phone.find(".record")).to_have_text("Записать 2-ю сдачу · +4 · +1")  # the draft
        rematch, match, *_ = club.call("GET", f"clubs/{club.id}/matches")["results"]
        assert club.points(match) == [[4, 1], [5, 0], [5, 0], [5, 0]]
        assert (club.points(rematch), match["payouts"][0]["amount"]) == ([[3, 2]], "140.00")
