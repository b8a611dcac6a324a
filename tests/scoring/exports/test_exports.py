import csv
from datetime import UTC, datetime
from io import BytesIO
from types import SimpleNamespace

import pytest
from openpyxl import load_workbook

from engine.payout import Stake
from scoring.exports.spreadsheets import write_csv
from tests.clients import Api, ok, refusal
from tests.factories import start_match


@pytest.fixture
def export(club):
    match = start_match(club, ["Пётр", "=1+1"], Stake("flat", 1250))
    Api(club).play(match, *3 * [[5, 0]])

    def download(name, role="member"):
        return Api(club, role, language="ru").get(f"clubs/{club.pk}/exports/{name}")

    return download


def rows_of(answer):
    content = answer.getvalue()
    assert content.startswith("\N{BYTE ORDER MARK}".encode())
    return list(csv.DictReader(content.decode("utf-8-sig").splitlines(), delimiter=";"))


@pytest.mark.parametrize(("table", "column"), [("matches", "Выигрыш"), ("ledger", "Сумма")])
def test_csv_is_as_a_russian_excel_reads_it(export, table, column):
    rows = rows_of(export(f"{table}.csv"))
    assert [(row["Игрок"], row[column]) for row in rows] == [("Пётр", "12,50"), ("'=1+1", "-12,50")]


@pytest.mark.parametrize(("table", "column"), [("matches", "Выигрыш"), ("ledger", "Сумма")])
def test_xlsx_keeps_names_as_text_and_amounts_as_numbers(export, table, column):
    heading, _, row = load_workbook(BytesIO(export(f"{table}.xlsx").getvalue())).active.rows
    cells = {title.value: cell for title, cell in zip(heading, row, strict=True)}
    assert (cells["Игрок"].value, cells["Игрок"].data_type) == ("=1+1", "s")
    assert (cells[column].value, cells[column].number_format) == (-12.5, "#,##0.00")
    assert isinstance(cells["Дата"].value, datetime)


def test_deals_have_a_row_for_each_side(export):
    rows = rows_of(export("deals.csv"))
    assert [(row["Сдача"], row["Очки"], row["Итог"]) for row in rows[-2:]] == [
        ("3", "5", "15"),
        ("3", "0", "0"),
    ]


def test_a_line_that_is_no_deal_says_what_it_is(club):
    api, match = Api(club, language="ru"), start_match(club, ["Анна", "Борис", "Вера"])
    for number, entry in enumerate([{"points": [3, 2, 0]}, {"concede": 2}, {"stop": True}], 1):
        ok(api.deal(match, number, **entry), 201)
    rows = rows_of(api.get(f"clubs/{club.pk}/exports/deals.csv"))
    assert [row["Примечание"] for row in rows] == [*5 * [""], "сдаётся", *3 * ["остановлена"]]


@pytest.mark.parametrize("table", ["matches", "ledger"])
def test_a_match_that_has_only_a_date_is_given_no_time(club, table):
    api = Api(club, language="ru")
    ok(api.paper(start_match(club, stake=Stake("flat", 500)), [15, 3], date="2024-03-15"))
    rows = rows_of(api.get(f"clubs/{club.pk}/exports/{table}.csv"))
    assert {row["Дата"] for row in rows} == {"15.03.2024"}


def test_dates_narrow_an_export(export):
    assert rows_of(export("matches.csv?until=2020-01-01")) == []


def test_a_spectator_exports_no_money(export):
    assert "Выигрыш" not in rows_of(export("matches.csv", "viewer"))[0]
    assert refusal(export("ledger.xlsx", "viewer")) == (403, "forbidden")


@pytest.mark.parametrize("text", ["(15 − 0) × 10 ₽ = 150 ₽", "10 ₽ за очко", "«Кубок»", "2-й тур"])
def test_harmless_text_gets_no_apostrophe(text):
    assert as_saved(text) == text


@pytest.mark.parametrize(
    "text", ["=1+1", " +7 900", "-A1", "@x", "1.5", "007", "(5)", "1e5", "8 марта"]
)
def test_what_excel_would_run_or_convert_stays_text(text):
    assert as_saved(text) == f"'{text}"


def as_saved(text):
    write_csv([[text]], file := BytesIO())
    return file.getvalue().decode("utf-8-sig").removesuffix("\r\n")


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_an_export_stops_when_its_asker_has_left(club, kind):
    Api(club).play(start_match(club), *3 * [[5, 0]])
    answers = iter([False, False, False, True])
    scope = {"asgi.scope": {"gone": SimpleNamespace(done=lambda: next(answers))}}
    assert refusal(Api(club).get(f"clubs/{club.pk}/exports/deals.{kind}", **scope)) == (
        409,
        "given_up",
    )


def test_a_spectators_link_starts_only_so_many(club):
    path, viewer = f"clubs/{club.pk}/exports/deals.csv", Api(club, "viewer")
    assert [viewer.get(path).status_code for _ in range(61)][-2:] == [200, 429]
    assert Api(club, "member").get(path).status_code == 200


def test_the_ledger_dates_a_void_when_it_was_made(club, export):
    match = club.matches.get()
    ok(Api(club).put(f"matches/{match.pk}/void"))
    match.entries.filter(action="void").update(made_at=datetime(2031, 5, 6, 12, tzinfo=UTC))
    rows = export("ledger.csv").getvalue().decode().splitlines()[1:]
    assert sorted(row.startswith("06.05.2031") for row in rows) == [False, False, True, True]
