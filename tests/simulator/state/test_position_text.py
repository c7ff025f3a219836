"""A position as text: writing it, editing it and reading it back."""

import random
import re
import tomllib
from functools import cache

import pytest
import tomli_w

from simulator import InputError, Plan, State, find_game, load_edition, parse_bots
from simulator.declaration.board_game import Restriction
from simulator.engine.luck import Luck
from simulator.engine.records import blank, copy_of
from simulator.play.worker import Worker
from tests.simulator.games.kits import kit_of
from tests.simulator.state.playing import every_game, with_tastes


@cache
def positions(name):
    """From random games on random editions: the first two of each kind of decision."""
    found, kit = {}, kit_of(name)
    for seed in range(6):
        rng = random.Random(seed)
        state = State.new(name, 2 + seed % 3, seed, kit.random_edition(rng))
        choose = kit.new_player(rng)
        for _ in range(400):
            kind = state.to_dict()["decision"] if state.is_over else state.position.phase
            found.setdefault((kind, seed % 2), state.copy())
            if state.is_over:
                break
            state.apply(with_tastes(state, choose))
    return list(found.values())


def edited(name, *changes):
    """A new game for two, with the first occurrence of each text replaced."""
    text = State.new(name, 2, 1).to_text()
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return State.from_text(text)


@every_game
def test_a_position_read_back_plays_on_alike_from_every_kind_of_decision(name):
    rng, decisions = random.Random(0), {state.to_dict()["decision"] for state in positions(name)}
    assert len(decisions) >= len(positions(name)[0].notation.decisions) - 1
    for state in map(State.copy, positions(name)):
        twin = State.from_text(state.to_text())
        assert (twin.to_text(), str(twin)) == (state.to_text(), str(state))
        assert twin.edition == state.edition
        for _ in range(12):
            assert twin.legal_moves() == state.legal_moves()
            if not state.is_over:
                state.apply(move := rng.choice(state.legal_moves()))
                twin.apply(move)
        assert twin.to_dict() == state.to_dict()


def test_an_experiments_restrictions_stay_with_the_text():
    rules = [Restriction("reserve", "church", "travel")]
    state = State(load_edition(find_game()), 2, blank(Luck), restrictions=rules, tested=1)
    churches = {
        m.split()[0] for m in State.from_text(state.to_text()).legal_moves() if "church" in m
    }
    assert churches == {"sanatory", "cloister", "trading"}


@pytest.mark.parametrize(
    ("name", "rule"),
    [
        ("my-village", "ban coins=3"),
        ("my-village", "grant coins=100"),
        ("my-village", "grant area=council"),
        ("my-village", "ban opening=field"),
        ("my-village", "force church=travel at leisure"),
        ("my-village", "keep church=travel"),
        ("my-village", "ban church=abbey"),
        ("village", "ban coins=3"),
        ("village", "grant area=market"),
        ("village", "reserve church=none"),
        ("orleans", "grant first_technology=none"),
        ("orleans", "ban tile=none"),
    ],
)
def test_a_restriction_that_the_game_lacks_is_refused_in_a_position_and_in_a_run(name, rule):
    start, message = State.new(name, 2, seed=1), f"has no restriction '{rule}'"
    with pytest.raises(InputError, match=message):
        State.from_text(f'restrictions = ["{rule}"]\ntested_seat = 1\n{start.to_text()}')
    verb, subject, value, *at_leisure = re.split("[ =]", rule)
    rules = (Restriction(verb, subject, value, bool(at_leisure)),)
    bots = parse_bots(start.edition.game, "random")
    with pytest.raises(InputError, match=message):
        Worker(Plan.for_table(start.edition, 2, bots, 1, restrictions=rules))


def test_an_edit_takes_a_card_from_the_supply_and_counts_in_the_score():
    state = edited(
        "my-village",
        *('church = "none"', 'Church = "Sanatory"', "main_house = 0", "main_house = 9"),
        *("served = []", "served = [33]"),
    )
    assert state.scores() == [4 + 9 + state.edition["customers.cards.33.prestige"] + 1, 0]
    state.apply("headman")
    state.apply(state.legal_moves()[0])
    state.apply("decline")
    assert {m.split()[0] for m in state.legal_moves() if "church" in m} == {
        "cloister", "trading", "travel"
    }  # fmt: skip


def test_a_position_as_windows_saves_it_and_without_its_edition_opens():
    state = State.new("orleans", 3, 4)
    text = "\ufeff" + state.to_text().partition("[edition]")[0].replace("\n", "\r\n")
    assert State.from_text(text).to_text() == state.to_text()


@pytest.mark.parametrize(
    ("name", "changes", "cause"),
    [
        ("my-village", ["format = 1", "format = 2"], "has format 2"),
        ("my-village", ["round = 1", "round = "], "not valid TOML.*line 6"),
        ("my-village", ["round = 1", "rond = 1"], "Unknown key 'rond'. Did you mean 'round'"),
        ("my-village", ["rat = 0\n", ""], "rat: is missing"),
        ("my-village", ["players = 2", "players = 3"], "villages: should have 3 items, not 2"),
        ("my-village", ["coins = 1", "coins = -1"], r"villages.1.coins: should be a whole number"),
        ("my-village", ['church = "none"', 'church = "closter"'], "Did you mean 'cloister'"),
        ("my-village", ['church = "none"', 'church = "travel"'] * 2, "travel church is in two"),
        ("my-village", ["served = []", "served = [33]"] * 2, "Customer 33 is in two places"),
        ("my-village", ["goods = {}", "goods = { beer = 1 }"], "Seat 1: It has room for 0 × beer"),
        ("my-village", ["time_paid = 0", "time_paid = 25"], "makes 2 deaths, not 0"),
        ("my-village", ["seat = 1", "seat = 2"], "It is the turn of seat 1"),
        ("my-village", ["dice = [", 'dice = ["white 1", '], "should hold 11 dice by now, not 12"),
        ("my-village", ["monks = 0", "monks = 1"], "monks .* do not add up"),
        ("my-village", ["[[villages]]", "[turn]\n[[villages]]"], "turn: has no meaning"),
        ("my-village", ["life_track = 10", "life_track = 0"], "life_track"),
        ("village", ["cubes = {}", "cubes = { pink = 99 }"], r"× pink, and the game has only"),
        ("village", ["unborn = [", "unborn = [1, "], "only 4 members of generation 1"),
        ("village", ["deaths = 0", "deaths = 1"], "0 members are gone, and 1 have died"),
        ("village", ["goods = {}", "goods = { grain = 6 }"], "at most 5 grain"),
        ("village", ['decision = "turn"', 'decision = "game over"'], "Nobody has brought on"),
        ("orleans", ["bag = {}", "bag = { own_farmer = 1 }"], "each of its own followers once"),
        ("orleans", ["bag = {}", "bag = { monk = 9 }"], "9 × monk, and the game has only 8"),
        ("orleans", ["places = {}", "places = { school = [] }"], "school is in two places"),
        ("orleans", ["places = {}", 'places.ship = ["knight"]'], "ship has 3 spaces"),
        ("orleans", ["places = {}", 'places.monastery = ["knight", "empty"]'], "cannot hold that"),
        ("orleans", ["citizens = 0", "citizens = 1"], "13 citizens"),
        ("orleans", ["stations = []", 'stations = ["blois"]'], "10 trading stations"),
    ],
)
def test_a_broken_position_is_refused_with_the_cause(name, changes, cause):
    with pytest.raises(InputError, match=cause):
        edited(name, *changes)


def entries(words, path=()):
    yield path, words
    if isinstance(words, dict | list):
        for key in words if isinstance(words, dict) else range(len(words)):
            yield from entries(words[key], (*path, key))


@every_game
def test_any_edit_is_refused_or_gives_a_position_that_plays_on_soundly(name):
    rng, states, outcomes = random.Random(1), positions(name), []
    seen = [entry for state in states for entry in entries(state.to_dict()) if entry[0]]
    for _ in range(40):
        state = rng.choice(states)
        (*above, key), _ = rng.choice([each for each in entries(state.to_dict()) if each[0]])
        words = holder = tomllib.loads(state.to_text())
        for part in above:
            holder = holder[part]
        alike = [value for path, value in seen if path[-1] == key and len(path) == len(above) + 1]
        holder[key] = rng.choice(alike if rng.random() < 0.7 else [-1, 99, 10**9, "x", [[]], {}])
        try:
            state = State.from_text(tomli_w.dumps(words))
        except InputError:
            outcomes.append("refused")
            continue
        for _ in range(3):
            if not state.is_over:
                state.apply(rng.choice(state.legal_moves()))
        state.notation.complete(twin := copy_of(state.position))
        state.notation.check(twin)
        outcomes.append(twin.raw.tobytes() == state.position.raw.tobytes())
    assert set(outcomes) == {"refused", True}
