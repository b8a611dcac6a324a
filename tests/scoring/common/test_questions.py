from urllib.parse import urlencode

import pytest
from django.http import QueryDict

from scoring.common.questions import Confirmed, Question


def test_one_yes_serves_a_request_that_uses_a_code_for_several_things():
    with pytest.raises(Question) as asked:
        Confirmed().require("maybe_twice", "Anna has paid.", about=".anna")
    yes = Confirmed.read(QueryDict(urlencode(asked.value.repeat_with)))
    yes.require("maybe_twice", "Anna has paid.", about=".anna")
    yes.require("maybe_twice", "Boris has paid.", about=".boris")
    with pytest.raises(Question):
        yes.require("maybe_twice", "Anna has paid twice.", about=".anna")
