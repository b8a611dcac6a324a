from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from scoring.common.problems import Problem
from scoring.players import roster
from scoring.players.lists import cells
from scoring.players.lists.names import read
from tests.cases import cases
from tests.clients import Api, ok, refusal

THREE = ["Анна Ли", "Пётр", "Вера"]
TEXTS = [
    "Анна Ли\nПётр\nВера",
    "\r\n  Анна   Ли \r\n\r\nПётр\r\nВера\r\n",
    "Анна Ли\rПётр\rВера",
    "Анна Ли, Пётр, Вера",
    "Анна Ли; Пётр; Вера;",
    "Анна Ли,\nПётр,\nВера",
    "1. Анна Ли\n2) Пётр\n3 - Вера",
    "1. Анна Ли 2. Пётр 3. Вера",
    "Пятница, 19:00\n1.Анна Ли\n2.Пётр\n3.Вера\n4.\n5.",
    "Кто идёт:\n- Анна Ли\n- Пётр\n- Вера",
    "Список игроков клуба\n\nАнна Ли\nПётр\nВера",
    "ИМЯ\nАнна Ли\nПётр\nВера",
    "name\nАнна Ли\nПётр\nВера",
    "Кубок\n\n№;Ф.И.О.;Город\n1;Анна Ли;Тула\n;;\n2;Пётр;Омск\n3;Вера;Уфа",
    "Игроки\nГород;Имя\nТула;Анна Ли\nОмск;Пётр\nУфа;Вера",
    "Участники;;\n1;Анна Ли;100\n2;Пётр;100\n3;Вера;",
    'City,Player Name,Note\nТула,"Анна Ли","a, b; c"\nОмск,Пётр,\nУфа,Вера,',
    "sep=;\nТелефон;Игрок\n+7 900;Анна Ли\n+7 901;Пётр\n+7 902;Вера",
    "Имя\tФамилия\nАнна\tЛи\nПётр\t\nВера\t",
    "Кубок клуба\n1|Анна Ли|a@example.org\n2|Пётр|p@example.org\n3|Вера|v@example.org",
    "Имя;Город\nАнна Ли;Тула\nПётр;Омск\nПётр;Омск\nВера;Уфа",
    "Анна Ли\nПётр;+79001234567\nВера;+79001234568",
    "1. Анна Ли @anna\n2. Пётр @petr\nЗапасные:\n3. Вера\n4.\n5.\n6.\n7.\nИтого: 3",
    "Отметка времени,Ваше имя\n1.12,Анна Ли\n2.12,Пётр\n3.12,Вера",
    '"Анна Ли\nПётр\nВера',
]


def names_in(sheets, **options):
    return read(sheets, **options).names


def workbook(*sheets):
    book = Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file := BytesIO())
    return file.getvalue()


def send(club, data, query=""):
    path = f"/api/v1/clubs/{club.pk}/players/import{query}"
    return Api(club, "member").client.post(path, data, content_type="application/octet-stream")


def names(answer):
    return [player["name"] for player in ok(answer)["players"]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1251", "utf-16"])
@pytest.mark.parametrize("text", TEXTS)
def test_a_list_as_people_save_it_gives_the_same_players(text, encoding):
    assert names_in(cells.from_file(text.encode(encoding))) == THREE


@pytest.mark.parametrize("name", ["Юля", "Пётр", "Оля\nЯна", "ЛЕВ"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1251"])
def test_a_list_of_one_short_name_is_decoded_rightly(name, encoding):
    assert names_in(cells.from_file(name.encode(encoding))) == name.split()


def test_nick_is_a_player_and_two_lists_side_by_side_are_asked_about():
    assert names_in([cells.from_text("Anna\nNick\nVera")]) == ["Anna", "Nick", "Vera"]
    with pytest.raises(Problem, match="not clear"):
        names_in([cells.from_text("№;Имя;№;Имя\n1;Анна;3;Вера\n2;Пётр;4;Глеб")])


def test_a_column_of_clubs_makes_no_row_a_title():
    rows = cells.from_text("Анна;Клуб Тула\nПётр;Клуб Омск")
    assert names_in([rows], columns=[0]) == ["Анна", "Пётр"]


def test_emoji_do_not_pass_for_another_encoding():
    assert names_in(cells.from_file("name\nTed 👨‍🎨 ✅\nJosé".encode())) == ["Ted", "José"]


def test_a_workbook_gives_the_same_players_and_a_second_import_adds_nobody(club):
    rows = [[], [None, "Кубок"], [None, "№", "Игрок"], *([None, 1, name] for name in THREE)]
    first = send(club, workbook([], 9 * [["Заметки"]], rows))
    assert names(first) == THREE
    assert first.json()["skipped"][-1] == {"text": "Заметки", "why": "on another sheet of the file"}
    assert ok(send(club, "анна ли\nПЕТР\nВера".encode()))["players"] == first.json()["players"]
    assert club.players.count() == 3


def test_a_preview_adds_nobody(club):
    (known,) = roster.named(club, ["Вера"])
    shown = ok(send(club, TEXTS[0].encode(), "?preview=true"))["players"]
    assert [player["id"] for player in shown] == [None, None, str(known.pk)]
    assert club.players.count() == 1


def test_an_unclear_column_is_asked_about(club):
    data = "Тула;Анна\nОмск;Пётр".encode()
    asked = send(club, data)
    assert refusal(asked) == (400, "unclear_column")
    assert asked.json()["columns"][1] == {"column": 1, "examples": ["Анна", "Пётр"]}
    assert names(send(club, data, "?column=1")) == ["Анна", "Пётр"]


def test_a_known_name_is_never_split_or_taken_for_a_title(club):
    odd = ["Ли, Анна", "1 Пётр", "Игроки навсегда"]
    roster.named(club, odd)
    assert names(send(club, "\n".join(odd[::-1]).encode())) == odd[::-1]


@pytest.mark.parametrize("case", cases("rosters"), ids=lambda case: case["what"])
def test_no_guess_about_a_list_is_silent(club, case):
    roster.named(club, case.get("known", []))
    found = ok(send(club, case["text"].encode(case.get("encoding", "utf-8"))))
    alike = {each["name"]: each["similar"]["name"] for each in found["players"] if each["similar"]}
    assert [each["name"] for each in found["players"]] == case["names"]
    assert [each["text"] for each in found["skipped"] if each["why"]] == case.get("skipped", [])
    assert alike == case.get("similar", {})


def test_a_surname_before_a_comma_stays_with_its_name(club):
    assert names(send(club, "Иванов, Пётр\nАнна".encode())) == ["Иванов, Пётр", "Анна"]


def bomb():
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * (cells.MOST_UNPACKED + 1))
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "answer"),
    [
        (lambda: b"", (400, "no_names")),
        (lambda: b"1;2\n3;4", (400, "no_names")),
        (lambda: b"Name\n???\n", (400, "no_names")),
        (lambda: b"Anna\n" + 61 * b"a", (400, "name_too_long")),
        (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), (400, "bad_file")),
        (lambda: workbook([["Анна"]])[:-40], (400, "bad_file")),
        (lambda: b"a" * (cells.MOST_BYTES + 1), (413, "too_large")),
        (lambda: b"a\n" * (cells.MOST_ROWS + 1), (413, "too_large")),
        (bomb, (413, "too_large")),
    ],
)
def test_a_bad_list_says_why_and_adds_nobody(club, make, answer):
    assert refusal(send(club, make())) == answer
    assert not club.players.exists()


@given(st.binary() | st.text('Имя name 1.2)-;,"\t\n:Ян', max_size=40).map(str.encode))
def test_any_bytes_give_names_or_a_problem(data):
    try:
        found = names_in(cells.from_file(data))
    except Problem:
        return
    assert found
    assert all(name == name.strip() != "" for name in found)
