from uuid import uuid4

import pytest

from tests.books import Books
from tests.clients import Api, ok, refusal, visitor
from tests.factories import ANNA, BORIS, PlayerFactory, parcel_of
from tests.scoring.carrying.parcels import WIN, carry, link, sent, together


def won(*names):
    return parcel_of(None, *WIN, names=names or [ANNA, BORIS])


def test_a_name_is_the_player_that_a_person_says_it_is_from_then_on(club):
    anna = PlayerFactory(club=club, name="Анна Петрова")
    carry(club, won(), who={ANNA: str(anna.pk)})
    assert ok(sent(club, won("анна ", BORIS)))["names"]["анна"] == str(anna.pk)
    assert Books(club).balances() == {"Анна Петрова": 300, BORIS: -300}
    carry(club, won(), who={ANNA: None})
    assert Books(club).balances() == {"Анна Петрова": 300, ANNA: 150, BORIS: -450}


def test_a_preview_and_a_refused_match_leave_no_answer_and_no_player(club):
    anna = PlayerFactory(club=club, name="Анна Петрова")
    carry(club, won(), who={ANNA: str(anna.pk)}, preview=True)
    both = dict.fromkeys([ANNA, BORIS], str(anna.pk))
    assert carry(club, won(), who=both) == ["player_twice"]
    assert carry(club, parcel_of(None, [4, 0]), new_names={ANNA: "Аня"}) == ["impossible_points"]
    assert refusal(sent(club, won(), who={ANNA: str(uuid4())})) == (400, "unknown_player")
    assert (club.aliases.count(), club.players.count()) == (0, 1)


def test_a_name_follows_its_player_through_a_renaming_and_a_merge(club):
    api, books = Api(club), Books(club)
    carry(club, won())
    ok(api.patch(f"players/{books.id(ANNA)}", {"name": "Анна Петрова"}))
    kept = PlayerFactory(club=club, name="Боря")
    ok(api.post(f"players/{books.id(BORIS)}/merge", {"into": str(kept.pk)}))
    carry(club, won())
    assert books.balances() == {"Анна Петрова": 300, "Боря": -300}


def test_each_phone_keeps_its_own_meaning_of_a_name(club):
    ours = won()
    carry(club, ours)
    carry(club, won(), new_names={ANNA: "Анна К."})
    assert carry(club, together(ours, won())) == ["known", "new"]
    assert Books(club).balances() == {ANNA: 300, "Анна К.": 150, BORIS: -450}


def test_a_namesake_is_made_once_however_often_it_is_sent(club):
    PlayerFactory(club=club, name=ANNA)
    parcel = together(won(), won(), parcel_of(None, [4, 0]))
    for outcome in "new", "known":
        done = carry(club, parcel, new_names={ANNA: "Анна К."})
        assert done == [outcome, outcome, "impossible_points"]
    assert Books(club).balances() == {"Анна К.": 300, BORIS: -300}


@pytest.mark.parametrize("new_name", ["АННА", "Вера", BORIS])
def test_a_namesake_never_gets_the_account_of_somebody_else(club, new_name):
    carry(club, won(ANNA, "Вера"))
    assert refusal(sent(club, won(), new_names={ANNA: new_name})) == (409, "name_taken")


def test_the_page_keeps_the_answers_when_a_new_name_is_refused(club):
    PlayerFactory(club=club, name=ANNA)
    boris = PlayerFactory(club=club, name="Боря")
    form = {"link": link(won()), "add": "", "is-анна": "namesake", "is-борис": boris.pk}
    browser, path = visitor(club, "member"), f"/clubs/{club.pk}/carry"
    for typed, cause in ("", "Type a name"), (ANNA, "add a surname"):
        answer = browser.post(path, form | {"called-анна": typed})
        assert (answer.status_code, cause in answer.text) == (400, True)
        assert f'value="{boris.pk}" selected' in answer.text
    assert browser.post(path, form | {"called-анна": "Анна К."}).status_code == 200
    assert Books(club).balances() == {"Анна К.": 150, "Боря": -150}
