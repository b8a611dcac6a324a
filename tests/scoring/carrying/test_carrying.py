import json
from uuid import uuid4

import pytest

from scoring.carrying import parcels
from tests.books import Books
from tests.clients import Api, ok, totals, visitor
from tests.factories import NAMES, ClubFactory, PlayerFactory, parcel_of, start_match

WIN = 3 * [[5, 0]]


def carry(club, parcel, **more):
    answer = ok(Api(club, "member").post(f"clubs/{club.pk}/carried", {"parcel": parcel, **more}))
    return [each["code"] or each["outcome"] for each in answer["matches"]]


def test_a_preview_adds_nothing_and_carrying_twice_adds_once(club):
    parcel = parcel_of(None, *WIN)
    assert carry(club, parcel, preview=True) == ["new"]
    assert (club.matches.count(), club.players.count()) == (0, 0)
    assert [carry(club, parcel) for _ in range(2)] == [["new"], ["known"]]
    assert Books(club).balances() == {"Анна": 150, "Борис": -150}


def test_a_name_is_the_player_that_a_person_says_it_is(club):
    anna = PlayerFactory(club=club, name="Анна Петрова")
    assert carry(club, parcel_of(None, *WIN), who={"Анна": str(anna.pk)}) == ["new"]
    assert Books(club).balances() == {"Анна Петрова": 150, "Борис": -150}
    both = dict.fromkeys(NAMES[:2], str(anna.pk))
    assert carry(club, parcel_of(None, *WIN), who=both) == ["player_twice"]


def test_what_was_corrected_since_is_carried_and_the_clubs_own_word_stands(club):
    api, parcel = Api(club), parcel_of(None, [3, 2], [4, 1])
    (match,) = parcel["matches"]
    carry(club, parcel)
    first = match["entries"][0]
    again = first | {
        "entry_id": str(uuid4()),
        "replaces": first["entry_id"],
        "entry": {"points": [0, 5]},
    }
    match["entries"] += [first | {"kind": "strike"}, again]
    assert [carry(club, parcel) for _ in range(2)] == [["more"], ["known"]]
    assert totals(api.match(match["id"])) == [4, 6]
    match["void"] = True
    assert carry(club, parcel) == ["more"]
    ok(api.delete(f"matches/{match['id']}/void"))
    assert (carry(club, parcel), api.match(match["id"])["status"]) == (["known"], "playing")


def test_a_match_that_cannot_be_taken_whole_is_left_out_and_the_others_come(club):
    filled = Api(club).play(start_match(club), [1, 4])
    spoilt = [
        parcel_of(None, [3, 2], [4, 0]),
        parcel_of(None, *WIN, currency="EUR"),
        parcel_of({"id": str(start_match(ClubFactory()).pk)}, [3, 2]),
        parcel_of(filled, [3, 2]),
        parcel_of(None, *WIN),
    ]
    parcel = {"konchinka_parcel": 1, "matches": [each["matches"][0] for each in spoilt]}
    assert carry(club, parcel) == [
        "impossible_points",
        "other_currency",
        "id_reused",
        "deal_conflict",
        "new",
    ]
    assert club.matches.count() == 2


def link(parcel):
    return "https://cards.example.org/" + parcels.as_link(json.dumps(parcel).encode())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (lambda: link(parcel_of(None, *WIN))[:-9], "cut off or damaged"),
        (lambda: "привет", "cut off or damaged"),
        (lambda: link([]), "cut off or damaged"),
        (lambda: link(parcel_of(None, "3-2")), "cut off or damaged"),
        (lambda: link(parcel_of(None, *WIN) | {"konchinka_parcel": 2}), "newer release"),
        (lambda: link(parcel_of(None) | {"matches": 201 * parcel_of(None)["matches"]}), "over 200"),
        (lambda: parcels.as_link(b" " * (parcels.MOST_BYTES + 1)), "too long"),
        (lambda: parcels.as_link(b"[" * 100_000), "cut off or damaged"),
    ],
)
def test_a_damaged_or_oversized_link_is_refused_by_name(club, text, cause):
    answer = visitor(club).post(f"/clubs/{club.pk}/carry", {"link": text(), "add": ""})
    assert (answer.status_code, cause in answer.text, club.matches.count()) == (400, True, 0)


def test_a_link_that_a_chat_broke_into_lines_is_read(club):
    text = link(parcel_of(None, *WIN))
    visitor(club).post(
        f"/clubs/{club.pk}/carry", {"link": f"Вот: {text[:90]}\n{text[90:]} ", "add": ""}
    )
    assert club.matches.count() == 1
