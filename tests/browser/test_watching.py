"""How a phone waits for news."""


def asked(phone, match):
    """Whether each of its requests for the match asked to be held."""
    found = []

    def note(request):
        if request.url.endswith(f"/api/v1/matches/{match['id']}"):
            found.append("prefer" in request.headers)

    phone.page.on("request", note)
    return found


def test_a_quiet_sheet_asks_once_and_hears_of_the_next_deal(phone, club):
    requests = asked(phone, match := club.start())
    phone.join(club, match).is_saved()
    phone.page.wait_for_timeout(3500)
    assert requests[-1]
    assert len(requests) <= 3
    club.play(match, [3, 2])
    phone.shows(3, 2)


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
        assert phone.find(".status").inner_text() == "✓ сохранено"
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
