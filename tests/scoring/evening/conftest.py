import pytest

from tests.scoring.evening.room import Room


@pytest.fixture
def room(club):
    return Room(club)
