"""An evening that is typed in from paper."""

from scoring.players import roster
from tests.clients import visitor


def test_a_bare_first_name_is_shown_the_players_whom_it_may_mean(club):
    roster.named(club, ["Константин Белов", "Константин Котов", "Анна", "Борис"])
    browser, path = visitor(club), f"/clubs/{club.pk}/paper"
    terms = browser.get(path).context["form"]
    typed = {field.name: field.value() for field in terms if field.value()}
    typed |= {"form-TOTAL_FORMS": 1, "form-INITIAL_FORMS": 0}
    typed |= {"form-0-name0": "Константин", "form-0-total0": 15}
    typed |= {"form-0-name1": "Анна", "form-0-total1": 3}
    asked = browser.post(path, typed).text
    assert "The club already has: Константин Белов, Константин Котов. If one" in asked
    assert not club.matches.exists()
