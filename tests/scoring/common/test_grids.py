import tracemalloc
from datetime import date, datetime
from io import BytesIO
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from scoring.common.grids import files, workbooks
from scoring.common.problems import Problem
from tests.workbooks import workbook

NAMES = [
    "Анна",
    "Борис",
    "Вера",
    "Глеб",
    "Дарья",
    "Егор",
    "Жанна",
    "Зоя",
    "Игорь",
    "Пётр",
    "Юля",
    "Яна",
    "Фёдор",
    "Ольга",
]


def cells(data):
    return [[row.cells for row in grid.rows] for grid in files.read(data)]


def with_rows(xml):
    """A workbook whose worksheet has this in place of its rows."""
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as made:
        given = ZipFile(BytesIO(workbook([[1]])))
        for name in given.namelist():
            content = given.read(name)
            if name.endswith("sheet2.xml"):
                content = content.replace(b"</sheetData>", xml + b"</sheetData>")
            made.writestr(name, content)
    return file.getvalue()


def test_a_workbooks_cells_are_text_and_a_zero_is_kept():
    evening = datetime.fromisoformat("2024-03-15 20:10")
    data = workbook([[], [date(2024, 3, 15), None, 0, 15.0, 0.1 + 0.2]], [[evening, " Ли  Ян "]])
    assert cells(data) == [
        [["2024-03-15", "", "0", "15", "0.3"]],
        [["2024-03-15 20:10:00", "Ли Ян"]],
    ]
    assert files.read(data)[0].rows[0].number == 2


@pytest.mark.parametrize("encoding", ["cp1251", "cp866", "mac_cyrillic", "koi8_r", "utf-16"])
def test_short_russian_lists_are_read_in_every_code_page(encoding):
    random = Random(1)
    for _ in range(30):
        rows = [["Дата", *random.sample(NAMES, 3)], *(20 * [["15.03.2024", "15", "11", "7"]])]
        text = "\r\n".join(";".join(row) for row in rows)
        assert cells(text.encode(encoding)) == [rows]


def test_russian_far_down_a_long_file_is_read():
    data = (30_000 * "Anna;15;Boris;9\n" + "Вера Ильина;15;Глеб Орлов;9").encode("cp1251")
    assert cells(data)[0][-1] == ["Вера Ильина", "15", "Глеб Орлов", "9"]


def test_a_row_of_five_million_cells_is_refused_before_it_is_built():
    data = with_rows(b"<row>" + 5_000_000 * b"<c/>" + b"</row>")
    tracemalloc.start()
    with pytest.raises(Problem, match="256"):
        files.read(data)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 5_000_000


def test_cells_that_are_far_apart_cost_little_and_none_is_lost():
    far = b'<row r="90000"><c r="C90000"><v>2</v></c><c r="XFD90000"/></row>'
    assert cells(with_rows(far)) == [[["1"], ["", "", "2"]]]


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (lambda: with_rows(b" " * (workbooks.MOST_UNPACKED + 1)), "too_large"),
        (lambda: workbook([300 * [1]]), "too_large"),
        (lambda: 300 * b"1;", "too_large"),
        (lambda: 100_001 * b"1\n", "too_large"),
        (lambda: with_rows(b"<row><c>"), "bad_file"),
        (lambda: b"%PDF-1.4\n1 0 obj", "bad_file"),
    ],
)
def test_a_file_past_the_limits_is_refused(make, code):
    with pytest.raises(Problem) as refused:
        files.read(make())
    assert refused.value.code == code
