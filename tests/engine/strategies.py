from hypothesis import strategies as st

from engine.entries import read_entry
from engine.rules import HouseRules
from engine.sheet import Sheet, Struck


def bodies(sides):
    """Well-formed entries, as they are sent. The rules refuse a good share of them."""
    side = st.integers(0, sides - 1)
    leaders = st.lists(side, min_size=1, unique=True).map(sorted)
    holders = {"ten_of_diamonds": side, "two_of_clubs": side}

    def split(total):
        cuts = st.lists(st.integers(0, total), min_size=sides - 1, max_size=sides - 1).map(sorted)
        return cuts.map(lambda at: [b - a for a, b in zip([0, *at], [*at, total], strict=True)])

    taken = dict.fromkeys([*holders, "seven_of_clubs", "seven_clubs"], st.none() | side)
    forms = {
        "awards": st.fixed_dictionaries(holders | {"most_clubs": leaders, "most_cards": leaders}),
        "counts": st.fixed_dictionaries(holders | {"cards": split(52), "clubs": split(13)}),
        "points": st.integers(2, 5).flatmap(split),
        "claim": st.fixed_dictionaries({"side": side} | taken),
        "concede": side,
        "stop": st.just(True),
    }
    often = 4 * ["awards", "counts", "points"] + ["claim", "concede", "stop"]
    return st.sampled_from(often).flatmap(lambda form: st.fixed_dictionaries({form: forms[form]}))


@st.composite
def games(draw):
    """House rules, the number of sides, and lines as (body, struck)."""
    players = draw(st.integers(2, 4))
    rules = HouseRules(
        target=draw(st.sampled_from([5, 11, 15])),
        partners=players == 4 and draw(st.booleans()),
        cards_tie=draw(st.sampled_from(["nobody", "split"])),
        early_finish=draw(st.sampled_from(["any_lead", "count_out", "off"])),
    )
    sides = rules.sides_for(players)
    struck = st.sampled_from([False] * 5 + [True])
    return rules, sides, draw(st.lists(st.tuples(bodies(sides), struck), min_size=4, max_size=16))


def replay(game):
    rules, sides, lines = game
    entries = [Struck(read_entry(body)) if struck else read_entry(body) for body, struck in lines]
    return Sheet.replay(entries, sides, rules)


sheets = games().map(replay)
