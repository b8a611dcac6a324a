"""A table's clock goes by the server's time, whatever the phone's own says."""

import time
from datetime import datetime
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.factories import NAMES

HOUR = 3600


def set_wrong(phone, seconds):
    phone.context.add_init_script(
        f"{{ const right = Date.now; Date.now = () => right() + {1000 * seconds}; }}"
    )


def errors(phone, match, seconds):
    """By how many seconds each reading is out. A clock rounds up, so 0 to 1 is right."""
    ends, found = datetime.fromisoformat(match["ends_at"]).timestamp(), []
    expect(phone.find(".clock").first).to_contain_text(":")
    until = time.time() + seconds
    while time.time() < until:
        text, read_at = phone.page.evaluate(
            "[document.querySelector('.clock').textContent, new Date().getTime() / 1000]"
        )
        minutes, rest = map(int, text.split()[-1].split(":"))
        found.append(60 * minutes + rest - (ends - read_at))
        phone.page.wait_for_timeout(100)
    return found


def is_right(found):
    return min(found) > -1 and max(found) < 2


@pytest.mark.parametrize("wrong_by", [-HOUR, 10])
def test_an_answer_that_was_held_does_not_move_a_clock(phones, club, wrong_by):
    cup = club.tournament(NAMES, format="swiss", minutes=40)
    match = club.read({"id": cup["tables"][0]["match"]})
    sheet, wall = phones(), phones()
    for phone in sheet, wall:
        set_wrong(phone, wrong_by)
    wall.open(club.keys["viewer"], f"/tournaments/{cup['id']}/screen")
    sheet.join(club, match)
    assert is_right(errors(sheet, match, 4))  # long enough to tell a request's start from its end
    club.play(match, [3, 2])
    sheet.shows(3, 2)
    expect(wall.find(".table li b").first).to_have_text("3")
    assert is_right(errors(sheet, match, 0.5) + errors(wall, match, 0.5))


def test_a_fast_phone_that_reloads_offline_still_has_its_time(phones, club):
    cup = club.tournament(NAMES, format="swiss", minutes=40)
    match = club.read({"id": cup["tables"][0]["match"]})
    phone = phones(host="127.0.0.1")
    set_wrong(phone, 3 * HOUR)
    phone.join(club, match).is_saved()
    phone.has_installed()
    phone.lose_signal()
    phone.page.reload()
    assert is_right(errors(phone, match, 0.5))
    expect(phone.find(".time-up")).to_have_count(0)


def test_a_concession_after_time_is_not_the_deal_in_hand(phone, club):
    cup = club.tournament(NAMES, format="swiss", table_size=4, minutes=40)
    match = club.play({"id": cup["tables"][0]["match"]}, [3, 2, 0, 0])
    club.call("POST", f"tournaments/{cup['id']}/time", minutes=0)
    club.call("PUT", f"matches/{match['id']}/deals/2", entry_id=str(uuid4()), concede=3)
    phone.join(club, match).sees("Доиграйте сдачу")


def test_once_the_deal_in_hand_is_recorded_the_main_button_stops(phone, club):
    cup = club.tournament(NAMES, format="swiss", minutes=40)
    match = club.play({"id": cup["tables"][0]["match"]}, [3, 2])
    club.call("POST", f"tournaments/{cup['id']}/time", minutes=0)
    phone.join(club, match).sees("Доиграйте сдачу")
    phone.call("2–3")
    phone.sees("сыграйте ещё одну сдачу")
    phone.call("4–1")
    phone.sees("последняя сдача записана")
    phone.is_saved()
    phone.tap("Остановить")
    phone.record()
    phone.is_saved()
    assert club.read(match)["ending"] == "stop"
