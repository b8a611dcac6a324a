"""How a phone waits for a change."""

from tests.factories import NAMES

POLLS_TWICE_MS = 3500


def asked(phone, watched):
    """Whether each of its scripts' requests for a match or a tournament asked to be held."""
    found = []

    def note(request):
        if request.resource_type == "fetch" and watched["id"] in request.url:
            found.append("prefer" in request.headers)

    phone.page.on("request", note)
    return found


def stays_quiet(phone, requests):
    """Once it has settled on held requests, it makes no more."""
    while len(requests) < 2:
        phone.page.wait_for_timeout(100)
    phone.page.wait_for_timeout(POLLS_TWICE_MS)
    assert requests == [True, True]


def test_a_quiet_sheet_holds_one_request_and_hears_of_the_next_deal(phone, club):
    requests = asked(phone, match := club.start())
    phone.join(club, match).is_saved()
    stays_quiet(phone, requests)  # the first brings the ETag, and the second waits
    club.play(match, [3, 2])
    phone.shows(3, 2)


def test_a_tournaments_page_holds_two_requests_and_a_deal_ends_neither(phone, club):
    cup = club.tournament(NAMES, format="swiss")
    match = club.play({"id": cup["tables"][0]["match"]}, [3, 2])
    club.everything()
    requests = asked(phone, cup)
    phone.open(club.keys["member"], f"/tournaments/{cup['id']}")
    club.play(match, [3, 2])
    stays_quiet(phone, requests)


def test_behind_a_proxy_that_cuts_held_requests_it_polls_and_raises_no_alarm(phone, club):
    requests = asked(phone, match := club.start())
    phone.page.route(
        "**/api/v1/matches/*",
        lambda route: route.abort() if "prefer" in route.request.headers else route.continue_(),
    )
    phone.join(club, match)
    while requests[-2:] != [False, False]:
        assert len(requests) < 9
        phone.page.wait_for_timeout(200)
        assert phone.find(".status").inner_text() == "сохранено"
    club.play(match, [3, 2])
    phone.shows(3, 2)


def test_with_eight_tabs_open_a_deal_still_goes(phone, club):
    phone.join(club, match := club.start())
    for _ in range(7):
        phone.context.new_page().goto(f"/clubs/{club.id}/settle")
    phone.page.wait_for_timeout(2000)
    phone.call("3–2")
    phone.is_saved()
    assert len(club.read(match)["deals"]) == 1
