"""What a restore does with all that has happened since its copy."""

import shutil
from datetime import timedelta
from uuid import uuid4

import pytest
import time_machine
from django.utils import timezone

from konchinka_site.backups import copies, folder, restoring
from konchinka_site.rebuilding import rebuild
from scoring.clubs import log
from scoring.models import Club, Key
from tests.books import Books
from tests.clients import Api, ok, page, secret_of, totals, visitor
from tests.factories import ANNA, BORIS, VERA, ClubFactory, parcel_of, start_match
from tests.servers import ROOT
from tests.site.laptop.losing import (
    WIN,
    lose_the_database,
    opens,
    quick_game,
    restore,
    the_club_is_deleted,
)
from tests.site.world import furnish
from tests.tournaments.cups import Cup

pytestmark = [
    pytest.mark.usefixtures("laptop"),
    pytest.mark.django_db(transaction=True),
]


@pytest.fixture
def club():
    return ClubFactory(name="Пятница")


def replace(club, role):
    key = club.keys.get(role=role, revoked_at=None)
    assert Api(club).post(f"keys/{key.pk}/replacement").status_code in {200, 201}
    return key.secret, secret_of(club, role)


def renew_table_key(club, match):
    old = secret_of(match)
    ok(Api(club).post(f"matches/{match.pk}/table-key"))
    return old, secret_of(match)


def nothing_happens(club):
    pass


def the_database_is_lost(club):
    lose_the_database()


def only_a_later_copy_is_left(club):
    copies.make()
    (folder.path() / "konchinka-2999-01-01-000000-999.jsonl.gz").write_bytes(b"cut")
    shutil.rmtree(folder.path().with_name("links"))
    lose_the_database()


@pytest.mark.parametrize(
    "then", [nothing_happens, the_database_is_lost, only_a_later_copy_is_left, the_club_is_deleted]
)
def test_a_revoked_link_stays_revoked_and_its_replacement_works(club, take_copy, then):
    match = start_match(club)
    first_table_key, players_key = secret_of(match), secret_of(club, "member")
    earlier = take_copy()
    old, new = replace(club, "organiser")
    old_table_key, new_table_key = renew_table_key(club, match)
    then(club)
    assert restore(earlier) == ""
    path = f"matches/{match.pk}"
    assert [opens(key, path) for key in (old, first_table_key, old_table_key)] == 3 * [False]
    assert [opens(key, path) for key in (new, new_table_key, players_key)] == 3 * [True]


def test_a_revoked_table_key_stays_dead_when_a_phone_sends_its_lost_match_again(club, take_copy):
    earlier = take_copy()
    match = start_match(club)
    old, _new = renew_table_key(club, match)
    assert "Scan them again" in restore(earlier)
    seats = [{"name": ANNA}, {"name": BORIS}]
    ok(Api(club).post(f"clubs/{club.pk}/matches", {"id": str(match.pk), "seats": seats}), 201)
    assert not opens(old, f"matches/{match.pk}")


def test_a_later_copy_from_elsewhere_brings_its_own_revocations(club, take_copy, tmp_path):
    match, earlier = start_match(club), take_copy()
    old, new = replace(club, "member")
    table_key, later = secret_of(match), take_copy()
    lose_the_database()
    for name in "backups", "links":
        shutil.rmtree(tmp_path / name)
    restore(earlier)
    restore(later)
    found = [opens(key, f"matches/{match.pk}") for key in (old, new, table_key)]
    assert found == [False, True, True]


def test_whoever_founds_a_club_under_a_lost_ones_id_gets_no_key_to_it(club, take_copy):
    old, new = replace(club, "organiser")
    earlier = take_copy()
    lose_the_database()
    made = ok(Api().post("clubs", {"id": str(club.pk), "name": club.name}), 201)
    restore(earlier)
    secrets = made["keys"]["organiser"], old, new
    assert [opens(key, f"clubs/{club.pk}") for key in secrets] == [False, False, True]


def guests_keys(club, cup):
    return list(club.keys.filter(host=cup.id, revoked_at=None).values_list("secret", flat=True))


def test_a_guests_link_that_was_replaced_stays_replaced(club, take_copy):
    cup = Cup(club, "knockout", 4).open(1)
    old, _made = club.keys.get_or_create(role="guest", host=cup.id)
    earlier = take_copy()
    Api(club).post(f"keys/{old.pk}/replacement")
    (new,) = guests_keys(club, cup)
    lose_the_database()
    restore(earlier)
    assert guests_keys(club, cup) == [new] != [old.secret]


def test_a_tournament_that_comes_back_has_one_guests_link(club, take_copy):
    cup, earlier = Cup(club, "knockout", 4), take_copy()
    old = guests_keys(club, cup)
    assert Api(club).delete(f"tournaments/{cup.id}").status_code == 204
    restore(earlier)
    assert len(set(guests_keys(club, cup)) - set(old)) == 1 == len(guests_keys(club, cup))


def test_a_released_backup_restored_twice_keeps_the_guests_links_it_was_given():
    live = Key.objects.filter(role="guest", revoked_at=None).values_list("host", "secret")
    restore(ROOT / "tests/released/0.2.0/backup.jsonl.gz")
    given = set(live.all())
    restore(ROOT / "tests/released/0.2.0/backup.jsonl.gz")
    assert set(live.all()) == given != set()


def test_the_log_comes_back_in_order_beside_another_clubs_and_tells_of_it(club, take_copy):
    def actions(tag=""):
        return [entry.action for entry in log.newest_first(club, tag)]

    furnish(club)
    before, about_money, earlier = actions(), actions("money"), take_copy()
    lose_the_database()
    start_match(ClubFactory())
    restore(earlier)
    assert actions() == ["club.restored", *before]
    assert actions("money") == about_money != []


def carry(club, match, *points):
    ok(Api(club).post(f"clubs/{club.pk}/carried", {"parcel": parcel_of(match, *points)}))


def test_a_match_that_was_carried_to_a_new_club_is_named_and_both_clubs_are_whole(club, take_copy):
    furnish(club)
    match = Api(club).play(start_match(club), [3, 2])
    earlier = take_copy()
    lose_the_database()
    carry(new := ClubFactory(name="Новый"), match, *WIN)
    (owed,) = Api(new).match(match["id"])["payouts"]
    ok(Api(new).post(f"clubs/{new.pk}/payments", owed | {"amount": "50.00"}), 201)
    done = restoring.restore(earlier, add=True, overwrite=False)
    assert "in “Новый”: Анна – Борис. Void each" in str(*done.warnings)
    assert totals(Api(club).match(match["id"])) == [3, 2]
    assert totals(Api(new).match(new.matches.get())) == [15, 0]
    assert sorted(new.players.values_list("balance", flat=True)) == [-100_00, 100_00]
    assert rebuild(club) == rebuild(new) == []


def test_a_phones_own_key_goes_back_to_its_lost_games(take_copy):
    _family, match = quick_game([ANNA, BORIS], key := uuid4().hex)
    earlier = take_copy()
    lose_the_database()
    stray, later = quick_game([ANNA, VERA], key)
    assert "shared a link" in restore(earlier)
    assert opens(key, f"matches/{match['id']}")
    assert totals(Api(stray).match(later["id"])) == [15, 0]
    assert Club.objects.count() == 2


def test_players_are_told_not_to_pay_twice_what_the_copy_lacks(club):
    books, settle = Books(club), f"/clubs/{club.pk}/settle"
    books.loses(BORIS, ANNA, 60)
    books.announce()
    assert "You can pay from it" in page(visitor(club, "member"), settle)
    copy = copies.make()
    ok(books.pay(BORIS, ANNA, 60), 201)
    restore(copy)
    shown = page(visitor(club, "member"), settle)
    assert "do not pay twice" in shown
    assert "You can pay from it" not in shown
    books.announce()
    with time_machine.travel(timezone.now() + timedelta(days=15)):
        shown = page(visitor(club, "member"), settle)
    assert "do not pay twice" not in shown
    assert "You can pay from it" in shown
