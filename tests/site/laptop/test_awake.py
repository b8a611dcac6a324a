import wakepy

from konchinka_site.laptop import awake
from tests.factories import start_match


def test_the_laptop_stays_awake_through_a_break_and_may_sleep_after_the_evening(club, monkeypatch):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")

    def is_awake_at(minutes):
        monkeypatch.setattr(awake, "monotonic", lambda: minutes * 60)
        laptop.check()
        return [mode.active for mode in wakepy.global_modes()] == [True]

    laptop = awake.Awake()
    assert is_awake_at(0)
    assert is_awake_at(90)
    start_match(club)
    assert is_awake_at(100)
    assert is_awake_at(210)
    assert not is_awake_at(230)
    start_match(club)
    assert is_awake_at(1440)
    assert not is_awake_at(1600)
