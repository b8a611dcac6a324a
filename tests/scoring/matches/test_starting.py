from uuid import uuid4

import pytest
from django.db import IntegrityError

from engine.payout import Stake
from scoring.models import EntryRow, Match, Seat
from tests.clients import Api, ok, refusal
from tests.factories import NAMES, PlayerFactory, start_match


@pytest.fixture
def ids(club):
    return [str(PlayerFactory(club=club).pk) for _ in range(5)]


def start(club, players, **body):
    return Api(club, "member").post(f"clubs/{club.pk}/matches", {"players": players, **body})


def test_a_match_starts_with_the_traditional_rules_and_no_stake(club, ids):
    match = ok(start(club, ids[:3]), 201)
    assert match["rules"] == {
        "target": 15,
        "partners": False,
        "cards_tie": "nobody",
        "early_finish": "any_lead",
        "court_cards": "jack_sweeps",
    }
    assert match["stake"] == {"kind": "none", "amount": None}
    assert (match["status"], match["dealer"], match["leader"]) == ("playing", ids[0], ids[1])


def test_a_chosen_id_makes_one_match(club, ids):
    chosen = str(uuid4())
    assert ok(start(club, ids[:2], id=chosen), 201) == ok(start(club, ids[:2], id=chosen))
    assert refusal(start(club, ids[1:3], id=chosen)) == (409, "id_reused")
    assert Match.objects.count() == 1


@pytest.mark.parametrize(
    ("seats", "body", "code"),
    [
        ([0], {}, "player_count"),
        ([0, 1, 2, 3, 4], {}, "player_count"),
        ([0, 0], {}, "player_twice"),
        ([0, 1, 2], {"rules": {"partners": True}}, "partners_need_four"),
        ([0, 1], {"rules": {"target": 4}}, "invalid"),
        ([0, 1], {"rules": {"tagret": 21}}, "invalid"),
        ([0, 1], {"stake": {"kind": "flat"}}, "bad_amount"),
        ([0, 1], {"stake": {"kind": "flat", "amount": "-1"}}, "amount_not_positive"),
    ],
)
def test_an_impossible_match_is_not_started(club, ids, seats, body, code):
    assert refusal(start(club, [ids[seat] for seat in seats], **body)) == (400, code)
    assert not Match.objects.exists()


def test_another_clubs_player_cannot_be_seated(club, ids):
    assert refusal(start(club, [ids[0], str(PlayerFactory().pk)])) == (400, "unknown_player")


@pytest.mark.parametrize(
    ("stake", "rows"),
    [
        (Stake(), [(4, None)]),
        (Stake("per_point", 250), [(4, "10.00")]),
        (Stake("flat", 5000), [(0, "50.00"), (4, "50.00")]),
    ],
)
def test_a_loser_who_owes_nothing_has_no_payout_row(club, stake, rows):
    match = ok(Api(club).paper(start_match(club, NAMES[:3], stake), [17, 16, 11]))
    assert [(row["points"], row["amount"]) for row in match["payouts"]] == rows


def test_an_unchanged_poll_is_304_in_two_queries(club, django_assert_num_queries):
    api, path = Api(club), f"matches/{start_match(club).pk}"
    etag = api.get(path)["ETag"]
    with django_assert_num_queries(2):
        answer = api.get(path, headers={"If-None-Match": etag})
    assert answer.status_code == 304
    assert "private" in answer["Cache-Control"]


def test_the_etag_covers_deals_names_and_the_readers_role(club):
    api, match = Api(club), start_match(club)
    path = f"matches/{match.pk}"
    etags = [Api(club, "viewer").get(path)["ETag"], api.get(path)["ETag"]]
    api.play(match, [3, 2])
    etags.append(api.get(path)["ETag"])
    ok(api.patch(f"players/{club.players.first().pk}", {"name": "Аня"}))
    etags.append(api.get(path)["ETag"])
    assert len(set(etags)) == 4


@pytest.mark.parametrize(
    "breach",
    [
        lambda match, entry: EntryRow.objects.create(
            **entry | {"position": 2, "entry_id": uuid4()}
        ),
        lambda match, entry: EntryRow.objects.create(**entry | {"position": 2, "number": 2}),
        lambda match, entry: EntryRow.objects.create(**entry | {"number": 2, "entry_id": uuid4()}),
        lambda match, entry: Seat.objects.filter(match=match).update(number=0),
        lambda match, entry: Match.objects.update(status="finished"),
        lambda match, entry: Match.objects.update(stake_amount=-1),
    ],
    ids=["line twice", "entry twice", "forked history", "shared seat", "no winner", "bad stake"],
)
def test_the_database_itself_holds_the_invariants(club, breach):
    match = start_match(club)
    Api(club).play(match, [3, 2])
    entry = match.entries.values("match_id", "position", "action", "number", "entry_id").get()
    with pytest.raises(IntegrityError):
        breach(match, entry)


def test_any_seat_may_deal_first(club):
    seated = [str(seat.player_id) for seat in start_match(club).seats.all()]
    path, body = f"clubs/{club.pk}/matches", {"players": seated, "first_dealer": 1}
    match = ok(Api(club).post(path, body), 201)
    assert (match["dealer"], Api(club).play(match["id"], [3, 2])["dealer"]) == (
        seated[1],
        seated[0],
    )
    assert refusal(Api(club).post(path, body | {"first_dealer": 2})) == (400, "no_such_seat")


def test_a_known_id_with_other_names_is_refused_unless_they_were_renamed_since(club):
    api, path = Api(club), f"clubs/{club.pk}/matches"
    body = {"id": str(uuid4()), "seats": [{"name": "Анна"}, {"name": "Борис"}]}
    anna = ok(api.post(path, body), 201)["players"][0]["id"]
    others = {"seats": [{"name": "Анна"}, {"name": "Вера"}]}
    assert refusal(api.post(path, body | others)) == (409, "id_reused")
    ok(api.patch(f"players/{anna}", {"name": "Аня"}))
    ok(api.post(path, body))
