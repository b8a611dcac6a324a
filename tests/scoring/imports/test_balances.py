import pytest

from konchinka_site.rebuilding import rebuild
from tests.books import Books
from tests.clients import Api, ok, page, refusal, secret_of, visitor
from tests.factories import ClubFactory
from tests.remote import RemoteClub
from tests.scoring.imports.files import balances, owed, take_back
from tests.servers import Server, konchinka

DEBTS = "Кто;Кому;Сколько\nБорис;Анна;300\nВера;Анна;120\n"
OWED = {"Анна": 42000, "Борис": -30000, "Вера": -12000}


def statement(club, name):
    found = ok(Api(club).get(f"players/{club.players.get(name=name).pk}/statement"))
    return [(each["title"], each["amount"]) for each in found["results"]]


def settlement(club):
    return ok(Api(club).get(f"clubs/{club.pk}/settlement"))


def test_opening_balances_are_carried_over_and_not_tonights_winnings(club):
    ok(balances(club, DEBTS))
    best = settlement(club)["balances"][0]
    assert (best["amount"], best["carried"], best["won"]) == ("420.00", "420.00", "0.00")
    assert statement(club, "Борис") == [("Opening balance", "-300.00")]
    assert refusal(Api(club).patch(f"clubs/{club.pk}", {"currency": "EUR"}))[1] == "currency_in_use"


def test_importing_again_adds_only_what_is_new(club):
    ok(balances(club, DEBTS))
    assert ok(balances(club, DEBTS))["id"] is None
    assert ok(balances(club, "Анна;420\nБорис;-300\nВера;-120"))["id"] is None
    assert owed(club) == OWED
    more = ok(balances(club, DEBTS + "Глеб;Вера;20"))
    assert [each["known"] for each in more["balances"]] == [True, True, False, False]
    ok(balances(club, "Дина;5\nЕгор;-5"))
    ok(take_back(club, more), 201)
    assert owed(club) == OWED | {"Дина": 500, "Егор": -500}


def test_a_file_that_restates_only_some_of_an_earlier_one_is_refused(club):
    ok(balances(club, DEBTS))
    assert refusal(balances(club, "Кто;Кому;Сколько\nБорис;Глеб;50")) == (409, "balances_overlap")
    assert owed(club) == OWED


def test_a_file_that_corrects_balances_releases_their_lines_and_a_new_debt_does_not(club):
    books = Books(club)
    ok(balances(club, DEBTS + "Дина;Егор;50"))
    books.announce()
    sent = books.lines()
    ok(balances(club, "Кто;Кому;Сколько\nЖанна;Зоя;10"))
    assert books.lines() == [*sent, ("Жанна", "Зоя", 10, False)]
    ok(balances(club, DEBTS.replace("300", "30")))
    assert [line for line in books.lines() if line[3]] == [("Дина", "Егор", 50, True)]
    assert books.plan()["Борис", "Анна"] == 30


def test_taking_back_stays_on_record_and_releases_announced_lines(club):
    answer = ok(balances(club, DEBTS))
    Books(club).loses("Борис", "Анна", 400)
    Books(club).announce()
    ok(take_back(club, answer), 201)
    ok(take_back(club, answer))
    assert owed(club) == {"Анна": 40000, "Борис": -40000}
    assert statement(club, "Вера") == [
        ("Opening balance taken back", "120.00"),
        ("Opening balance", "-120.00"),
    ]
    assert settlement(club)["outdated"]
    assert [each["amount"] for each in settlement(club)["transfers"]] == ["400.00"]
    assert rebuild(club) == []
    assert club.log.filter(action__startswith="balances").count() == 2


def test_opening_balances_follow_a_merge(club):
    answer = ok(balances(club, DEBTS))
    boris, vera = club.players.filter(balance__lt=0)
    ok(Api(club).post(f"players/{vera.pk}/merge", {"into": boris.pk}))
    assert statement(club, "Борис") == [("Opening balance", "-420.00")]
    assert rebuild(club) == []
    assert ok(balances(club, DEBTS))["id"] is None
    ok(take_back(club, answer), 201)
    assert owed(club) == {}


def test_a_clubs_own_ledger_gives_a_new_club_its_debts(club):
    ok(balances(club, DEBTS))
    Books(club).loses("Анна", "Вера", 50)
    exported = Api(club, language="ru").get(f"clubs/{club.pk}/exports/ledger.xlsx").getvalue()
    ok(balances(new := ClubFactory(), exported))
    assert owed(new) == owed(club)


@pytest.mark.soak
def test_opening_balances_can_be_taken_back_after_a_restore(club, tmp_path):
    answer, backup = ok(balances(club, DEBTS)), tmp_path / "club.gz"
    backup.write_bytes(Api(club).get(f"clubs/{club.pk}/backup").getvalue())
    assert konchinka("restore", backup, "--data-dir", tmp_path / "data").returncode == 0
    with Server(tmp_path / "data") as server:
        restored = RemoteClub(server, made={"id": club.pk, "keys": {"organiser": secret_of(club)}})
        path = f"clubs/{club.pk}/settlement"
        assert len(restored.call("GET", path)["transfers"]) == 2
        restored.call("POST", f"imports/{answer['id']}/reversal")
        assert restored.call("GET", path)["transfers"] == []


@pytest.mark.parametrize("later", [DEBTS.replace("300", "400"), DEBTS + "Дина;Егор;5"])
def test_an_import_that_a_later_file_builds_on_is_taken_back_only_after_it(club, later):
    first, second = ok(balances(club, DEBTS)), ok(balances(club, later))
    as_in_the_later_file = owed(club)
    assert refusal(take_back(club, first)) == (409, "import_built_on")
    assert owed(club) == as_in_the_later_file
    assert f"/imports/{second['id']}" in page(visitor(club), f"/imports/{first['id']}")
    ok(take_back(club, second), 201)
    assert owed(club) == OWED
    ok(take_back(club, first), 201)
    assert owed(club) == {}
