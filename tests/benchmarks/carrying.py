"""One long match from a phone, through the API, beside one a tenth as long."""

from functools import partial

from tests.benchmarks.timing import medians, report
from tests.factories import ClubFactory, parcel_of
from tests.scoring.carrying.parcels import carry, long_match


def level_match(length):
    """Three players who stay level at the top, so that every line counts."""
    return parcel_of(None, *length * [[1, 1, 1]], names=["Анна", "Борис", "Вера"])


def run():
    club = ClubFactory()

    def add(match_of, length):
        assert carry(club, match_of(length)) == ["new"]

    for label, match_of in ("deals", level_match), ("writes, corrections and strikes", long_match):
        times = medians(partial(add, match_of, 2000), partial(add, match_of, 200), rounds=5)
        report(f"a match of 2,000 {label} beside one of 200", *times, "ms", at_most=12)
