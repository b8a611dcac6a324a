"""Results for the chat, as text and as a picture."""

import os
import re
import struct
from itertools import combinations
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.tour import LONG_NAMES
from tests.factories import NAMES

AWKWARD = ["Константин Александрович Преображенский-Задунайский", "Ελευθέριος", "דוד בן גוריון"]
# Whatever is written must lie on the picture, and on nothing else that is written.
WATCH_THE_PEN = """{
    const write = CanvasRenderingContext2D.prototype.fillText;
    CanvasRenderingContext2D.prototype.fillText = function (text, x, y, room) {
        const size = this.measureText(text);
        const scale = Math.min(1, room / size.width);
        if (this.canvas.width > 300) (window.written ??= []).push([
            text, x - scale * size.actualBoundingBoxLeft, x + scale * size.actualBoundingBoxRight,
            y - size.actualBoundingBoxAscent, y + size.actualBoundingBoxDescent,
        ]);
        write.call(this, text, x, y, room);
    };
}"""


def text_of(phone):
    return phone.find(".poster img").get_attribute("alt")


def is_legible(phone):
    written = phone.page.evaluate("written.splice(0)")
    assert [text for text, left, right, *_ in written if left < 0 or right > 360] == []
    for one, other in combinations(written, 2):
        apart = [one[at] >= other[at + 1] or other[at] >= one[at + 1] for at in (1, 3)]
        assert any(apart), (one, other)
    return [text for text, *_ in written]


def test_with_no_signal_a_sheet_is_saved_and_copied_with_money_only_if_asked(phone, club):
    match = club.play(club.start(AWKWARD[::2]), [5, 0], [3, 2], [5, 0], [2, 3])
    phone.page.add_init_script(WATCH_THE_PEN)
    phone.join(club, match).is_saved()
    phone.lose_signal()
    phone.tap("Этот счёт — в чат")
    assert f"🥇 {AWKWARD[0]} — 15\n🥈 \u2068{AWKWARD[2]}\u2069 — 5" in text_of(phone)
    assert "₽" not in text_of(phone) + "".join(is_legible(phone))
    phone.page.get_by_label("С деньгами").check()
    assert "100\xa0₽" in text_of(phone)
    assert "100\xa0₽" in is_legible(phone)[-2]
    with phone.page.expect_download() as saved:
        phone.tap("Сохранить картинку")
    assert struct.unpack(">I", saved.value.path().read_bytes()[16:20]) == (1080,)
    phone.tap("Скопировать текстом")
    phone.sees("Скопировано")
    phone.is_accessible()


def test_a_sheets_text_says_what_was_handed_over(phone, club):
    phone.join(club, club.paper(club.start(NAMES[:3]), [15, 11, 7])).is_saved()
    phone.tap(phone.find("button.paid").first)
    phone.sees("отдано")
    phone.tap("Этот счёт — в чат")
    phone.page.get_by_label("С деньгами").check()
    paid, unpaid = text_of(phone).splitlines()[-2:]
    assert paid.endswith("40\xa0₽ · отдано")
    assert unpaid.endswith("80\xa0₽")


def line(place, *names):
    people = [{"name": name, "colour": (LONG_NAMES + NAMES).index(name)} for name in names]
    return {"place": place, "people": people, "figure": f"{9 - place} из 9", "money": "+12 500 ₽"}


ROWS = {
    "tie": [line(1, NAMES[0]), line(1, NAMES[1]), line(3, NAMES[2])],
    "podium": [line(at, name) for at, name in enumerate([*LONG_NAMES[2:6], *LONG_NAMES[:2]], 1)],
    "pairs": [line(at + 1, *LONG_NAMES[2 * at : 2 * at + 2]) for at in range(6)],
    "many": [line(at // 3 + 1, name) for at, name in enumerate(LONG_NAMES + NAMES)],
}


@pytest.mark.parametrize("kind", ROWS)
def test_everyone_in_a_picture_is_told_apart_and_has_their_own_figure(phone, kind):
    """`PICTURES=folder` keeps each."""
    rows = ROWS[kind]
    words = {"above": "29 декабря 2026", "title": "Открытый новогодний кубок Пятничного клуба"}
    poster = words | {"podium": True, "rows": rows, "measure": "Победы", "notes": []}
    phone.page.add_init_script(WATCH_THE_PEN)
    phone.page.goto("/rules")
    phone.page.evaluate(
        """async (poster) => {
            const { src } = document.querySelector("[type=module]");
            (await import(new URL("../posters/offer.js", src))).offer(poster);
        }""",
        poster,
    )
    is_legible(phone)
    phone.page.get_by_label("С деньгами").check()
    written = is_legible(phone)
    if folder := os.environ.get("PICTURES"):
        with phone.page.expect_download() as saved:
            phone.tap("Сохранить картинку")
        saved.value.save_as(Path(folder, f"poster-{kind}.png"))
    assert "Победы" in written
    assert "…" not in "".join(written)
    assert len([text for text in written if text.endswith("из 9")]) == len(rows)
    namesakes = [text for text in written if text.startswith("Александр ")]
    assert len(set(namesakes)) == len(namesakes)


def test_a_tournament_of_64_and_its_season_go_to_the_share_sheet(phone, club):
    season = club.call("POST", f"clubs/{club.id}/seasons", name="Осень")
    names = [*AWKWARD, *(f"Игрок номер {at}" for at in range(61))]
    cup = club.tournament(names, format="swiss", table_size=4, rounds=1, buy_in="100")
    club.play_tables(cup)
    phone.page.add_init_script(WATCH_THE_PEN)
    phone.page.add_init_script(
        "navigator.canShare = () => true; navigator.share = async (sent) => (window.sent = sent)"
    )
    for path in f"/tournaments/{cup['id']}", f"/seasons/{season['id']}":
        phone.open(club.keys["member"], path).tap("Итоги для чата")
        assert {f"Игрок номер {at}" for at in range(61)} <= set(is_legible(phone))
        phone.tap("Отправить картинку")
        assert phone.page.evaluate("sent.files[0].type") == "image/png"
        phone.tap("Отправить текстом")
        text = phone.page.evaluate("sent.text")
        assert [name for name in names if name not in text] == []
        assert not re.search("₽|http|[0-9a-f]{32}", text)


def test_an_evening_reads_the_same_from_the_club_and_from_its_one_phone(phone, club):
    for names in NAMES[:2], NAMES[:2], NAMES[1:3]:
        phone.join(club, club.play(club.start(names), *3 * [[5, 0]])).is_saved()
    phone.sees("Итоги всего вечера")  # which may have had other phones
    phone.lose_signal()
    texts = []
    for button in "Итоги вечера — в чат", "В чат":
        phone.tap(button)
        phone.page.get_by_label("С деньгами").check()
        texts.append(text_of(phone).splitlines()[3:])
        phone.find_signal()
        phone.page.goto(f"/clubs/{club.id}")
    assert texts[0] == texts[1]
    assert texts[0][0] == "Выиграно партий:"
    assert texts[0][2] == "🥈 Борис — 1 из 3 · −150\xa0₽"
    assert texts[0][3].startswith("3. Вера — 0 из 1")


def test_an_organiser_starts_a_season_adds_an_evening_and_seats_its_final(phone, club):
    club.play_tables(club.tournament(NAMES, format="swiss", table_size=4, rounds=1))
    phone.open(club.keys["organiser"], f"/clubs/{club.id}/tournaments").tap("Новый сезон")
    phone.double_tap(phone.button("Начать сезон"), 50)
    for step in "Турниры и настройки сезона", "Добавить", "Назад":
        phone.tap(step)
    expect(phone.find(".season td b")).to_have_text(["4", "3", "2", "1"])
    leaders = phone.find(".season tbody th").all_inner_texts()[:2]
    phone.tap("Первые 2")
    phone.tap("Рассадить первый тур")
    expect(phone.find(".table li bdi")).to_have_text(leaders)
    assert len(club.call("GET", f"clubs/{club.id}/seasons")["results"]) == 1


def test_an_announcement_is_seen_whole_on_a_small_laptop(phones, club):
    terms = {"starts_at": "2099-01-09T19:00", "place": "Зал", "seats": 9, "buy_in": "500"}
    terms |= {"stake": {"kind": "per_point", "amount": "10"}, "format": "swiss", "name": "Кубок"}
    entrants = list(map(club.player, NAMES))
    cup = club.call("POST", f"clubs/{club.id}/tournaments", entrants=entrants, **terms)
    desk = phones(size=(1366, 768)).open(club.keys["organiser"], f"/tournaments/{cup['id']}")
    desk.tap("Объявить в чате")
    desk.find(".poster img").evaluate("(picture) => picture.decode()")
    assert desk.find(".picture").evaluate("(box) => box.scrollHeight - box.clientHeight") <= 1
