from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.common.problems import Problem
from scoring.imports.reading import balances as balance_files
from scoring.imports.reading import results as result_files
from scoring.models import Club
from tests.cases import cases
from tests.clients import ok, refusal
from tests.scoring.imports.files import as_workbook, balances, owed, results, shown, stored
from tests.workbooks import workbook

ONE = [{"date": "2024-03-04", "players": ["Анна", "Борис"], "totals": [15, 11]}]


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
@pytest.mark.parametrize("case", cases("history"), ids=lambda case: case["what"])
def test_the_past_as_people_keep_it(club, case, kind):
    text = case["text"]
    data = as_workbook(text) if kind == "xlsx" else text.encode(case.get("encoding", "utf-8"))
    send = balances if "balances" in case or case.get("code") == "balances_total" else results
    preview = send(club, data, "preview=true")
    assert not club.players.exists()
    answer = send(club, data)
    if "code" in case:
        assert refusal(preview) == refusal(answer) == (400, case["code"])
        assert not club.players.exists()
        return
    assert ok(answer) | {"id": None} == ok(preview)
    assert len(answer.json()["skipped"]) == case.get("skipped", 0)
    if "matches" in case:
        assert shown(answer) == stored(club) == case["matches"]
    else:
        assert {each["name"]: each["amount"] for each in ok(answer)["balances"]} == case["balances"]
        assert owed(club) == {name: round(100 * float(v)) for name, v in case["balances"].items()}


@pytest.mark.parametrize(
    "text",
    [
        "04.03.2024;Анна;15;Борис;11",
        "Дата;Победитель;Очки;Проигравший;Очки\n04.03.2024;Анна;15;Борис;11",
        "Дата;Победитель;Проигравший;Счёт\n04.03.2024;Анна;Борис;15:11",
        "Дата;Игрок 1;Игрок 2;Счёт 1;Счёт 2;Победитель\n04.03.2024;Анна;Борис;15;11;Анна",
        "№;Когда;Анна;Борис;Вера;Ставка;Итого;Где\n1;04.03.2024;15;11;;10;26;у Веры",
        "Клуб;Кончинка\n;Анна;Борис\n04.03.2024;15,0;11",
        "Дата;Анна;Борис\n04.03.2024;;\n;15;11",
        "Дата;Анна;Борис\n2024-03-04 00:00:00;15;11",
        "Дата;Анна;Борис\n2024-03-05T01:30:00+03:00;15;11",
        "Дата;Время;Анна;Борис\n05.03.2024;01:30;15;11",
        "Дата;Анна;Борис\nпонедельник, 4 марта 2024г.;15;11",
        "Date,Анна,Борис\n4-Mar-24,15,11",
        'Date,Анна,Борис\n"March 4, 2024",15,11',
        "Дата;Анна;Борис\n45355;15;11",
        "Дата;Партия;Игрок;Очки\n04.03.2024;1;Анна;15\n;;Борис;11\nИтого;;;26",
    ],
)
def test_other_ways_to_write_one_match(club, text):
    assert shown(results(club, text, "preview=true")) == ONE


def test_a_date_cell_keeps_its_time(club):
    small_hours = datetime.fromisoformat("2024-03-05 01:30")
    assert shown(results(club, workbook([["Дата", "Анна", "Борис"], [small_hours, 15, 11]]))) == ONE


def test_slashes_are_read_as_the_person_says(club):
    text = "Дата;Анна;Борис\n03/04/2024;15;11"
    assert shown(results(club, text, "dates=mdy")) == ONE
    assert shown(results(club, text, "dates=dmy"))[0]["date"] == "2024-04-03"
    both_ways = f"{text}\n13/04/2024;15;1\n04/13/2024;15;2"
    assert refusal(results(club, both_ways)) == (400, "unclear_dates")


@pytest.mark.parametrize("cell", ["31.02.2024", "3.15.2024", "15.03", "15 марта", "март 2024", "?"])
def test_rows_under_a_bad_date_do_not_take_an_earlier_one(club, cell):
    answer = results(club, f"Дата;Анна;Борис\n04.03.2024;15;11\n{cell};15;1\n;15;2")
    assert shown(answer) == ONE
    skipped = answer.json()["skipped"]
    assert [(each["row"], cell in each["why"]) for each in skipped] == [(3, True), (4, True)]


def test_a_spoilt_cell_leaves_out_its_row_and_not_its_player(club):
    answer = results(club, "Дата;Анна;Борис;Вера\n04.03.2024;15;11;\n;#REF!;11;7\n;около 15;9;3")
    assert shown(answer) == ONE
    assert [each["row"] for each in answer.json()["skipped"]] == [3, 4]


def test_a_date_is_kept_however_old(club):
    ok(results(club, "Дата;Анна;Борис\n01.05.1899;15;1\n01.05.68;15;2\n01.05.98;15;3"))
    assert [each["date"] for each in stored(club)] == ["1899-05-01", "1968-05-01", "1998-05-01"]


def test_each_worksheet_and_each_heading_has_its_own_players(club):
    first = [["Дата", "Анна", "Борис"], ["04.03.2024", 15, 11], ["05.03.2024", 15, 1]]
    first += [["Дата", "Вера", "Глеб"], ["06.03.2024", 2, 15]]
    answer = results(club, workbook(first, [["Взносы"]], [["01.01.2025", "Дина", 15, "Анна", 3]]))
    assert [each["players"][0] for each in shown(answer)] == ["Анна", "Анна", "Вера", "Дина"]
    assert [(each["worksheet"], each["text"]) for each in ok(answer)["skipped"]] == [
        ("Sheet2", "Взносы")
    ]


def test_unclear_columns_are_asked_about(club):
    text = "04.03.2024;Анна;Борис;Тула;15;11"
    asked = results(club, text.replace("Тула", "7;"))
    assert refusal(asked) == (400, "unclear_columns")
    assert asked.json()["columns"][1]["examples"] == ["Анна"]
    assert shown(results(club, text, "columns=date,player,player,ignored,total,total")) == ONE


def test_rows_of_players_are_never_joined_into_matches_by_a_guess(club):
    rows = "".join(f"\n04.03.2024;{each}" for each in ("Анна;15", "Борис;1", "Вера;16", "Глеб;2"))
    assert refusal(results(club, f"Дата;Игрок;Очки{rows}")) == (400, "unclear_columns")


def test_a_club_that_plays_to_21_says_so(club):
    text = "Дата;Анна;Борис\n04.03.2024;21;11"
    assert "19" in ok(results(club, text))["skipped"][0]["why"]
    ok(results(club, text, "target=21"))
    assert club.matches.get().house_rules.target == 21


@pytest.mark.parametrize(
    "text",
    [
        "Анна;300\nБорис;-300",
        "Имя;Долг\nАнна;-300\nБорис;300",
        "Долги;на 1 марта\n№;Игрок;Партий;Баланс, руб.\n1;Анна;4;+300 р.\n"
        "2;Борис;7;(300)\n;Итого;;0",
        "Игрок;Должен;Ему должны\nАнна;;300\nБорис;300;",
        "Кому;Кто должен;Долг\nАнна;Борис;100\nАнна;борис;200,00",
        "Date,From,To,Amount\n01.03.2024,Борис,Анна,300",
    ],
)
def test_other_ways_to_write_one_debt(club, text):
    ok(balances(club, text))
    assert owed(club) == {"Анна": 30000, "Борис": -30000}


def test_who_owes_whom_is_never_guessed(club):
    assert refusal(balances(club, "Борис;Анна;300")) == (400, "unclear_columns")
    ok(balances(club, "Борис;Анна;300", "columns=debtor,creditor,debt"))
    assert owed(club) == {"Анна": 30000, "Борис": -30000}


def test_balances_that_do_not_add_up_name_the_difference_and_the_unread_rows(club):
    answer = balances(club, "Имя;Баланс\nАнна;1,500\nБорис;-1500\nВера;100-200").json()
    assert (answer["code"], answer["difference"]) == ("balances_total", "-1500.00")
    assert "1,500" in answer["detail"]
    assert [each["row"] for each in answer["skipped"]] == [2, 4]


CELLS = ["Дата", "Игрок", "Очки", "Партия", "Кому", "Долг", "Анна", "Борис", "15", "3", "-3", ""]
CELLS += ["15:3", "01.02.24", "1/2/24 25:00", "0001-01-01", "99999", "победа", "Итого", "-"]


@given(st.lists(st.lists(st.sampled_from(CELLS) | st.text(max_size=4), max_size=5), max_size=5))
def test_any_cells_give_a_reading_or_a_problem(rows):
    data = "\n".join(";".join(row) for row in rows).encode(errors="replace")
    try:
        found = result_files.read(Club(), data, columns=(), dates=None, target=15)
        assert all(2 <= len(match.names) <= 4 for match in found.matches)
    except Problem:
        pass
    try:
        assert all(balance_files.read(Club(), data, columns=()).amounts)
    except Problem:
        return
