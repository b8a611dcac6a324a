import pytest
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from scoring.common import money
from scoring.common.problems import Problem
from scoring.models import Club

ROUBLES, YEN = Club(), Club(currency="JPY", decimals=0)
AMOUNTS = {
    "2,50": 250,
    "2.5": 250,
    "1 000": 100_000,
    "1\N{NO-BREAK SPACE}000,5": 100_050,
    "1,000.50": 100_050,
    "1.000,50": 100_050,
    "1,000,000": 100_000_000,
    "10 ₽": 1000,
    " 10р. ": 1000,
    "10 Рублей": 1000,
    "RUB 10": 1000,
    ",5": 50,
    "10.0000": 1000,
}
REFUSED = {
    "1,000": "ambiguous_amount",
    "2.500": "ambiguous_amount",
    "-5": "amount_not_positive",
    "0,00": "amount_not_positive",
    "0.001": "amount_too_precise",
    "99999999999": "amount_too_large",
    "": "bad_amount",
    "десять": "bad_amount",
    "1e3": "bad_amount",
    "NaN": "bad_amount",
    "10 $": "bad_amount",
    "1 0": "bad_amount",
    "10²": "bad_amount",
    "9" * 5000: "bad_amount",
}


@pytest.mark.parametrize(
    ("typed", "minor"),
    AMOUNTS.items(),
)
def test_amounts_are_read_as_people_type_them(typed, minor):
    assert money.read(typed, ROUBLES) == minor


@pytest.mark.parametrize(
    ("typed", "code"),
    REFUSED.items(),
    ids=lambda value: value[:20],
)
def test_other_amounts_are_refused_with_their_cause(typed, code):
    with pytest.raises(Problem) as refused:
        money.read(typed, ROUBLES)
    assert refused.value.code == code


def test_an_ambiguous_amount_gets_a_question():
    with pytest.raises(Problem, match="Does “1,000” mean 1000 or 1"):
        money.read("1,000", ROUBLES)


def test_yen_have_no_kopecks():
    assert (money.read("40", YEN), money.plain(40, YEN)) == (40, "40")
    with pytest.raises(Problem, match="too precise"):
        money.read("2,5", YEN)


@given(
    st.integers(1, 10**9),
    st.sampled_from([ROUBLES, YEN, Club(currency="KWD", decimals=3)]),
    st.sampled_from(["ru", "en"]),
)
def test_what_the_api_and_forms_write_is_read_back(minor, currency, language):
    with translation.override(language):
        for written in money.plain(minor, currency), money.editable(minor, currency):
            assert money.read(written, currency) == minor
