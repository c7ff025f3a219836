import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.stats.where import matching, parse
from simulator.errors import InputError

ROWS = pd.DataFrame(
    {
        "seat": [1, 2, 3, 4],
        "score": [10, -2, 3, 50],
        "stables": [True, False, False, True],
        "bot": pd.Categorical(["mcts:64", "random", "my bot", "random"]),
        "board": pd.Categorical(list("abcd")),
    }
)
VOCABULARY = {
    "seat": {},
    "score": {},
    "stables": {},
    "bot": {name: name for name in ROWS["bot"]},
    "board": {"5/6": "a", **{name: name for name in "abcd"}},
}


@pytest.mark.parametrize(
    ("text", "seats"),
    [
        ("seat == 1", [1]),
        (" Seat=1 ", [1]),
        ("seat<>1", [2, 3, 4]),
        ("score >= -2 AND score < 1e1", [2, 3]),
        ("seat > 1 & bot == 'random'", [2, 4]),
        ("seat > 1, bot == RANDOM", [2, 4]),
        ("bot == mcts:64", [1]),
        ('bot == "my bot"', [3]),
        ("bot == \u201cmy bot\u201d", [3]),
        ("board == 5/6", [1]),
        ("board in (a, c)", [1, 3]),
        ("board not in ['a', 'c']", [2, 4]),
        ("seat == 1 or seat == 2 and score > 0", [1]),
        ("(seat == 1 or seat == 2) and score < 0", [2]),
        ("not (seat > 1 and seat < 4)", [1, 4]),
        ("stables == True", [1, 4]),
        ("stables in (no)", [2, 3]),
        ("score > seat", [1, 4]),
    ],
)
def test_filters_as_people_type_them(text, seats):
    assert ROWS["seat"][matching(parse(text, VOCABULARY), ROWS)].tolist() == seats


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "expected a column"),
        ("seet == 1", "Did you mean 'seat'"),
        ("bot == randm", "Did you mean 'random'"),
        ("seat ==", "expected a value"),
        ("seat == one", "holds numbers"),
        ("seat == nan", "holds numbers"),
        ("bot > random", "holds names"),
        ("(seat == 1", r"expected '\)'"),
        ("seat == 1 2", "found '2'"),
        ("__import__('os').getcwd()", "Unknown column '__import__'"),
        ("(" * 100, "nested at most"),
        ("seat == 1 and " * 99, "at most 500"),
    ],
)
def test_bad_filters_name_their_fault(text, message):
    with pytest.raises(InputError, match=message):
        parse(text, VOCABULARY)


WORDS = [*VOCABULARY, *"(),<1a'\"", "==", "in", "not", "and", "or", "random", "true"]


@given(st.lists(st.sampled_from(WORDS), max_size=9))
def test_any_text_is_a_filter_or_a_clear_error(words):
    try:
        conditions = parse(" ".join(words), VOCABULARY)
    except InputError:
        return
    assert matching(conditions, ROWS).shape == (4,)
