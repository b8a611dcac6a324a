import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.common.grids.rows import MOST_BYTES
from scoring.common.problems import Problem
from scoring.players import roster
from scoring.players.lists.names import MOST_NAMES, read
from tests.cases import cases
from tests.clients import Api, ok, refusal
from tests.workbooks import workbook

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


def names_in(data, **options):
    return read(data, **options).names


def send(club, data, query=""):
    path = f"/api/v1/clubs/{club.pk}/players/import{query}"
    return Api(club, "member").client.post(path, data, content_type="application/octet-stream")


def names(answer):
    return [player["name"] for player in ok(answer)["players"]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1251", "utf-16"])
@pytest.mark.parametrize("text", TEXTS)
def test_a_list_as_people_save_it_gives_the_same_players(text, encoding):
    assert names_in(text.encode(encoding)) == THREE


@pytest.mark.parametrize("name", ["Юля", "Пётр", "Оля\nЯна", "ЛЕВ"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1251"])
def test_a_list_of_one_short_name_is_decoded_rightly(name, encoding):
    assert names_in(name.encode(encoding)) == name.split()


def test_nick_is_a_player_and_two_lists_side_by_side_are_asked_about():
    assert names_in(b"Anna\nNick\nVera") == ["Anna", "Nick", "Vera"]
    with pytest.raises(Problem, match="not clear"):
        names_in("№;Имя;№;Имя\n1;Анна;3;Вера\n2;Пётр;4;Глеб".encode())


def test_a_lone_nick_and_a_long_run_are_names():
    assert names_in("Ник".encode()) == ["Ник"]
    many = [f"Игрок {number}" for number in range(300)]
    assert names_in(", ".join(many).encode()) == many


def test_a_column_of_clubs_makes_no_row_a_title():
    data = "Анна;Клуб Тула\nПётр;Клуб Омск".encode()
    assert names_in(data, chosen=[0]) == ["Анна", "Пётр"]


def test_emoji_do_not_pass_for_another_encoding():
    assert names_in("name\nTed 👨‍🎨 ✅\nJosé".encode()) == ["Ted", "José"]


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
    answer = send(club, case["text"].encode(case.get("encoding", "utf-8")))
    if "code" in case:
        assert refusal(answer) == (400, case["code"])
        return
    found = ok(answer)
    alike = {each["name"]: each["similar"]["name"] for each in found["players"] if each["similar"]}
    assert [each["name"] for each in found["players"]] == case["names"]
    skipped = [each["text"] for each in found["skipped"] if each["why"]]
    titles = ["Весенний турнир"] if case["text"].startswith("Весенний") else []
    assert skipped == titles + case.get("skipped", [])
    assert alike == case.get("similar", {})


def test_a_surname_before_a_comma_stays_with_its_name(club):
    assert names(send(club, "Иванов, Пётр\nАнна".encode())) == ["Иванов, Пётр", "Анна"]


@pytest.mark.parametrize(
    ("make", "answer"),
    [
        (lambda: b"", (400, "no_names")),
        (lambda: b"1;2\n3;4", (400, "no_names")),
        (lambda: b"Name,City\n", (400, "no_names")),
        (lambda: b"Name\n???\n", (400, "no_names")),
        (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), (400, "bad_file")),
        (lambda: workbook([["Анна"]])[:-40], (400, "bad_file")),
        (lambda: b"a" * (MOST_BYTES + 1), (413, "too_large")),
        (lambda: b"a\n" * (2 * MOST_NAMES), (413, "too_large")),
    ],
)
def test_a_bad_list_says_why_and_adds_nobody(club, make, answer):
    assert refusal(send(club, make())) == answer
    assert not club.players.exists()


@given(st.binary() | st.text('Имя name 1.2)-;,"\t\n:Ян', max_size=40).map(str.encode))
def test_any_bytes_give_names_or_a_problem(data):
    try:
        found = names_in(data)
    except Problem:
        return
    assert found
    assert all(name == name.strip() != "" for name in found)


def test_names_in_rows_of_three_are_all_found_or_listed(club):
    six = ["Анна", "Борис", "Вера", "Глеб", "Дина", "Егор"]
    assert names_in("Анна, Борис, Вера\nГлеб, Дина, Егор".encode()) == six
    cells = workbook([six[:3], six[3:]])
    assert refusal(send(club, cells)) == (400, "unclear_column")
    one = ok(send(club, cells, "?column=0&preview=true"))
    assert [each["text"] for each in one["skipped"]] == ["Борис", "Дина", "Вера", "Егор"]
    assert sorted(names(send(club, cells, "?column=all"))) == six


@pytest.mark.parametrize(
    "text",
    [
        "Анна Ли, [12.03.2026 18:02]\nбуду\n\nПётр, [12.03.2026 18:05]\nЗапиши\n\n"
        "Вера, [12 мар. 2026 г., 18:07:11]:\n+\n\nПётр, [12.03.2026 18:09]\nопоздаю",
        "[12.03.2026 18:02] Анна Ли: буду\n[18:05, 12.03.2026] Пётр: Ок\n[3/12/26 6:07 PM] Вера: +",
        "12.03.2026, 18:02 - Анна Ли: буду\n12.03.2026, 18:03 - Пётр: да\n1.4.26, 8:03 - Вера: да",
        "Глеб, [12.03.2026 18:02]\nЗаписались\n1. Анна Ли\n2. Пётр\n3. Вера\n"
        "Дина, [12.03.2026 18:05]\nбуду",
        "Анна Ли: буду\nПётр: приду к 20:00\nВера\nбуду",
    ],
)
def test_what_people_said_in_a_chat_is_no_player(text):
    reading = read(text.encode())
    assert reading.names == THREE
    assert "буду" in [each.text for each in reading.skipped]


@pytest.mark.parametrize("no", ["не смогу", "Нет", "-", "—", "минус", "❌", "can't, sorry"])
@pytest.mark.parametrize(
    "form",
    [
        "[12.03.2026 18:02] Анна: +\n[12.03.2026 18:05] Вера: {}",
        "Вера, [12.03.2026 18:01]\n+\nАнна, [12.03.2026 18:02]\n+\nВера, [12.03.2026 18:05]\n{}",
        "Анна: буду\nВера: {}",
    ],
)
def test_whoever_replied_no_is_left_out_by_name(form, no):
    reading = read(form.format(no).encode(), known={"вера"})
    assert reading.names == ["Анна"]
    assert any("Вера" in each.text for each in reading.skipped)


@pytest.mark.parametrize(
    "reply",
    [
        *["заболел(", "буду в командировке", "а во сколько?", "буду?", "не вопрос, приду"],
        *["🤒", "(((", "...", "50/50", "Всем привет!", "спасибо"],
    ],
)
def test_any_reply_but_a_plain_yes_is_shown_beside_its_sender(reply):
    text = f"[12.03.2026 18:02] Анна: Буду к 19:30 👍\n[12.03.2026 18:05] Вера: {reply}"
    reading = read(text.encode())
    assert reading.names == ["Анна"]
    assert reply in dict(reading.skipped)["Вера"]


@pytest.mark.parametrize(
    ("said", "is_ticked"),
    [("Всем привет!\nБуду", True), ("👍🏻", True), ("+1", True), ("+\n🤒", False), ("", False)],
)
def test_all_that_a_sender_wrote_is_read_together(said, is_ticked):
    text = f"Вера, [12.03.2026 18:01]\n{said}\nАнна, [12.03.2026 18:02]\nя"
    assert read(text.encode()).names == ["Вера", "Анна"][not is_ticked :]


@pytest.mark.parametrize(
    ("sender", "said", "ticked"),
    [
        ("Дарья Ли", "Дарья Ли", ["Дарья Ли"]),
        ("Веня", "Вениамин Орлов!", ["Вениамин Орлов"]),
        ("Орловы", "Привет\nВениамин Орлов\nВера", ["Вениамин Орлов", "Вера"]),
        ("Веня", "+\nВениамин Орлов", ["Вениамин Орлов"]),
        ("Веня", "Вера\nты придёшь?", []),
        ("Вера", "Вера\nне смогу", []),
        ("Веня", "Заболел", []),
    ],
)
def test_a_reply_may_be_a_name_as_the_announcement_asks(sender, said, ticked):
    text = f"Анна, [12.03.2026 18:00]\n+\n{sender}, [12.03.2026 18:01]\n{said}"
    reading = read(text.encode(), known={"вениамин орлов", "вера"})
    assert reading.names == ["Анна", *ticked]
    skipped = {each.text for each in reading.skipped}
    assert (sender in skipped, skipped & set(ticked)) == (sender not in ticked, set())


def test_a_yes_from_a_bare_phone_number_is_not_passed_over():
    text = "[12.03.2026 18:02] Анна: +\n[12.03.2026 18:05] +7 900 000-00-00: +"
    assert [each.text for each in read(text.encode()).skipped] == ["+7 900 000-00-00"]


def test_a_no_in_brackets_is_doubted_too():
    text = "1) Анна\n2) Саша (сын)\n3) Вера (не смогу)"
    assert read(text.encode()).names == ["Анна", "Саша (сын)"]


def test_a_list_with_no_sure_name_still_gives_its_lines(club):
    answer = send(club, "Анна:\nБуду".encode())
    assert [each["text"] for each in answer.json()["skipped"]] == ["Анна:", "Буду"]


def test_a_line_too_long_for_a_name_is_left_out():
    assert read(b"Anna\n" + 61 * b"a").skipped[0].text == 61 * "a"


def test_a_persian_name_keeps_its_non_joiner_and_is_found_without_it(club):
    name = "علی\u200cرضا"
    assert names(send(club, name.encode())) == [name]
    assert names(send(club, "علیرضا".encode())) == [name]


def test_importing_a_player_brings_them_back_from_the_archive(club):
    roster.named(club, ["Вера"])
    club.players.update(archived=True)
    assert ok(send(club, "Вера".encode(), "?preview=true"))["players"][0]["archived"]
    assert club.players.get().archived
    ok(send(club, "Вера".encode()))
    assert not club.players.get().archived
    assert club.log.latest("pk").data == {"names": ["Вера"]}


def test_doubles_are_sought_among_names_that_are_not_saved_yet(club):
    roster.named(club, ["Вера Ильина"])
    typed = ["Пётр Соколов", "Анна", "Соколов Пётр", "Aнна", "вера ильина", "Ильина Вера", "Пётр"]
    found = ok(Api(club, "member").post(f"clubs/{club.pk}/players/doubles", {"names": typed}))
    assert {each["name"]: each["similar"] for each in found["doubles"]} == {
        "Соколов Пётр": "Пётр Соколов",
        "Aнна": "Анна",
        "Ильина Вера": "Вера Ильина",
    }
