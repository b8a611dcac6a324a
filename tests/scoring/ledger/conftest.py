import pytest

from tests.books import Books
from tests.factories import ANNA, BORIS, GLEB, VERA


@pytest.fixture
def books(club):
    return Books(club)


@pytest.fixture
def evening(books):
    books.loses(BORIS, ANNA, 370)
    books.loses(VERA, GLEB, 170)
    return {(BORIS, ANNA): 370, (VERA, GLEB): 170}
