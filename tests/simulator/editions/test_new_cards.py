"""Churches and council chambers that an edition adds."""

import pytest

from simulator.editions.edition import Edition, built_in_edition
from simulator.editions.loading import load_edition
from simulator.editions.worksheets.writing import write_worksheet
from simulator.errors import InputError
from simulator.games.my_village import GAME

BUILT_IN = built_in_edition(GAME)
ABBEY = BUILT_IN.changed({"church.abbey": {"ability": "cloister", "time": 5, "gain": {"any": 1}}})


def test_a_new_card_assumes_what_it_leaves_out():
    own = {"ability": "cloister", "time": 5, "gain": {"any": 1}}
    assert ABBEY["church.abbey"] == BUILT_IN["church.cloister"] | own
    assert ABBEY.user_keys == {f"church.abbey.{key}" for key in own}
    assert ABBEY.evidence("church.cloister.windows") == "rulebook"
    assert ABBEY.evidence("church.abbey.windows") == "assumed"


def test_it_copies_its_model_as_the_edition_has_it_and_then_goes_its_own_way():
    edition = load_edition(GAME, settings=["church.abbey.ability=travel", "church.travel.time=7"])
    assert edition["church.abbey.time"] == 7
    assert edition.changed({"church.travel.time": 1})["church.abbey.time"] == 7


def test_cards_factors_and_columns_follow_the_edition_in_order_of_name():
    edition = ABBEY.changed({"church.zion.ability": "travel", "church.copy.ability": "travel"})
    cards = (*GAME.cards["church"], "abbey", "copy", "zion")
    assert edition.cards == {"church": cards, "council": GAME.cards["council"]}
    assert edition.factors[0].levels == cards == edition.named_columns["church"][1:]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("e.toml", '[Church.Abbey]\ntime = 5\ngain = "1 wild good"\nability = "Cloister"'),
        ("e.toml", "church.abbey = {ability='cloister', time=5, gain={any=1}}\n[evidence]"),
        (
            "e.csv",
            "key,yours\nchurch.abbey.time,5,,\nchurch.abbey.gain,1 any good\n"
            "church.abbey.ability,cloister",
        ),
    ],
)
def test_a_file_adds_a_card(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    assert load_edition(GAME, tmp_path / name) == ABBEY


@pytest.mark.parametrize("name", ["e.toml", "e.csv", "e.xlsx"])
def test_a_new_card_is_exported_and_read_back_with_its_evidence(tmp_path, name):
    write_worksheet(ABBEY, tmp_path / name)
    assert load_edition(GAME, tmp_path / name) == ABBEY


def test_a_new_card_is_stored():
    assert Edition.from_json(GAME, ABBEY.to_json()) == ABBEY


def test_another_ability_keeps_only_the_users_values():
    edition = ABBEY.changed({"church.sanatory.prestige": 9, "church.abbey.ability": "sanatory"})
    own = {"ability": "sanatory", "time": 5, "gain": {"any": 1}}
    assert edition["church.abbey"] == edition["church.sanatory"] | own


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        (["church.cloistre.time=2"], "Did you mean 'church.cloister.time'.*needs .*ability"),
        (["church.cloistre={time=2}"], "Did you mean 'church.cloister'"),
        (["church.cloister.ability=travel"], "Unknown key 'church.cloister.ability'"),
        (["church.abbey.ability=guild"], "one of: sanatory, cloister, trading, travel"),
        (["church.a.ability=travel", "church.b.ability=a"], "ability of b should be one of"),
        (["church.a.ability=travel", "church.a.uses=1"], "Unknown key 'church.a.uses'"),
        (["church.a.ability=travel", "church.a.time=100"], r"church\.a\.time = 100: .* 99"),
        (["church.a={ability='cloister', windows=7}"], r"church\.a\.windows is more than"),
        (["church.travel.gain=10 beers"], "at most 9 goods of a type"),
        (["church.travel.gain=1 time"], r"church\.travel\.gain\.time"),
        (["craft.bakery.ability=smithy"], "Unknown key 'craft.bakery.ability'"),
        *(([f"church.{n}.ability=travel"], "another meaning") for n in ("none", "Goods", "or")),
        *(
            ([f"church.{name}.ability=travel"], "up to 20 letters")
            for name in ("a" * 21, "7th", "a/b", "a+b", "st.mary", "$x$", "é", "a__b", "")
        ),
        ([f"council.c{n}.ability=guild" for n in range(9)], "the limit is 12 council cards"),
    ],
)
def test_a_card_that_cannot_be_added_is_refused_with_the_cause(settings, cause):
    with pytest.raises(InputError, match=cause):
        load_edition(GAME, settings=settings)


@pytest.mark.parametrize(
    ("names", "cause"), [(["none"], "another meaning"), ("abcdefghi", "the limit is 12")]
)
def test_a_stored_edition_has_the_same_limits(names, cause):
    stored = BUILT_IN.to_json()
    stored["church"] |= dict.fromkeys(names, ABBEY["church.abbey"])
    with pytest.raises(InputError, match=cause):
        Edition.from_json(GAME, stored)
    assert Edition.from_json(GAME, BUILT_IN.to_json()) == BUILT_IN
