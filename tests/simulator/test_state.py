"""The public position: stepping it, its text, and rolls and draws from a real table."""

import copy
import os
import pickle
import random
import re
import subprocess
import sys
import tomllib
from functools import cache

import pytest
import tomli_w

from simulator import InputError, Plan, State, find_game, load_edition, parse_bots
from simulator.declaration.board_game import Restriction
from simulator.editions.edition import MAX_CACHED_EDITIONS
from simulator.engine.luck import Luck
from simulator.engine.records import blank, copy_of
from simulator.games import PACKAGES
from simulator.play.worker import Worker
from simulator.runs.local import ThreadPool
from tests.simulator.games.kits import kit_of

every_game = pytest.mark.parametrize("name", PACKAGES)


def with_tastes(state, choose):
    texts = {code: text for text, code in state.move_codes.items()}
    return texts[choose(list(texts))]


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


def finish(state, seed=0, **more):
    rng = random.Random(seed)
    while not state.is_over:
        state.apply(rng.choice(state.legal_moves()), **more)
    return state


@every_game
def test_the_moves_of_a_runs_first_game_lead_to_its_scores(name):
    edition = load_edition(find_game(name))
    plan = Plan.for_table(edition, 3, parse_bots(edition.game, "random"), 1, seed=8)
    (codes, rows), state = Worker(plan).moves_of(0), State.new(name, 3, 8)
    seats = []
    for code in codes:
        seats.append(state.seat)
        state.apply(state.text_of(code))
    assert state.is_over and state.legal_moves() == []
    assert state.scores() == rows["score"].tolist()
    assert state.winners() == rows["seat"][rows["win"] > 0].tolist()
    assert [seats.count(seat) for seat in rows["seat"]] == rows["decisions"].tolist()
    assert f"Seat {state.winners()[0]}" in repr(state)
    with pytest.raises(InputError, match="The game is over"):
        state.apply("pass")


def test_it_plays_alike_with_the_jit_off_and_loads_nothing_that_it_does_not_need(checkout):
    code = """if True:
        import sys, simulator
        assert "numpy" not in sys.modules
        state = simulator.State.new("village", 2, 1)
        for _ in range(40):
            state.apply(state.legal_moves()[-1])
        heavy = {"numba", "pyarrow", "simulator.training", "simulator.runs", "simulator.players"}
        print(state.to_dict(), state.scores(), heavy.intersection(sys.modules))
    """
    state = State.new("village", 2, 1)  # which fills the cache
    for _ in range(40):
        state.apply(state.legal_moves()[-1])
    for setting in {}, {"NUMBA_DISABLE_JIT": "1"}:
        how = {"cwd": checkout, "env": os.environ | setting, "text": True}
        printed = subprocess.check_output([sys.executable, "-c", code], **how)
        assert printed.strip() == f"{state.to_dict()} {state.scores()} set()"


@every_game
def test_a_remembered_text_is_the_one_that_the_notation_gives(name):
    """If this fails, a move's text depends on something that the game's `text_key` leaves out."""
    rng, kit = random.Random(2), kit_of(name)
    edition = load_edition(find_game(name))
    for seed in range(30):
        state, choose = State.new(name, 2 + seed % 3, seed, edition), kit.new_player(rng)
        for _ in range(400):
            if state.is_over:
                break
            codes = state.move_codes
            assert list(codes) == [state.text_of(code) for code in codes.values()]
            state.apply(with_tastes(state, choose))


def test_states_of_one_table_can_be_stepped_on_several_threads_at_once():
    def ending(seed):
        return finish(State.new("my-village", 4, seed), seed).to_text()

    with ThreadPool(4) as pool:
        assert list(pool.map(ending, range(40))) == list(map(ending, range(40)))


def test_an_edit_to_the_record_shows_at_once_and_in_no_copy():
    state = State.new("my-village", 2, 1)
    before, twin = state.legal_moves(), state.copy()
    state.position.villages[0].coins, state.position.villages[0].house = 30, 9
    assert set(state.legal_moves()) > set(before) and twin.legal_moves() == before
    assert state.scores()[0] >= twin.scores()[0] + 9


def test_an_edition_never_gets_the_rules_of_one_that_was_dropped():
    game = find_game("village")
    for length in range(3, 3 + MAX_CACHED_EDITIONS + 4):
        edition = load_edition(game, settings=[f"life_track={length}"])
        packed = State.new(game, 2, 1, edition).packed
        assert packed.raw.tobytes() == game.pack(edition.values, 2, ()).raw.tobytes()


def test_a_move_may_be_typed_loosely_and_an_illegal_one_lists_the_legal():
    state = State.new("My Village", 2, 1, chance={"white dice": [1, 2, 2, 3, 4, 5, 6, 6]})
    before = state.to_text()
    for move in ("sanatory church with 7", "", 3, None):
        with pytest.raises(InputError, match=r"Seat 1 may play: headman; .*cloister church with 6"):
            state.apply(move)
    assert state.to_text() == before
    state.apply("  Cloister CHURCH with 6.")
    state.apply("take white 2 and white 4")
    assert (state.seat, state.scores(), state.to_dict()["villages"][0]["church"]) == (
        2, [4 + 2 + 1, 0], "cloister"
    )  # fmt: skip
    assert re.search(r"Seat 2 to decide: action.*Seat 1 \(score 7\).*cloister", str(state), re.S)


@every_game
@pytest.mark.parametrize(
    "clone", [State.copy, copy.deepcopy, lambda s: pickle.loads(pickle.dumps(s))]
)
def test_a_copy_plays_alike_and_leaves_the_original_alone(name, clone):
    state = State.new(name, 2, 3)
    twin, before = clone(state), state.to_text()
    for _ in range(60):
        twin.apply(twin.legal_moves()[-1])
    assert state.to_text() == before != twin.to_text()
    for _ in range(60):
        state.apply(state.legal_moves()[-1])
    assert state.to_text() == twin.to_text()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("vilage", 2, 1), "Did you mean 'village'"),
        (("village", 5, 1), "2 to 4 players, not 5"),
        (("village", 2.0, 1), "2 to 4 players, not 2.0"),
        (("village", 2, -1), "seed must be from 0"),
        (("village", 2, 1, load_edition(find_game("orleans"))), "for Orléans, not Village"),
        (("village", 2, 1, "missing.toml"), "Cannot read the edition"),
    ],
)
def test_a_bad_start_is_refused(arguments, cause):
    with pytest.raises(InputError, match=cause):
        State.new(*arguments)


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


@every_game
def test_a_whole_game_can_be_entered_from_a_table_whatever_the_seed(name):
    def play(seed):
        table, names = random.Random(5), set()

        def at_the_table(what, possible):
            names.add(re.sub(r" seat \d", "", what))
            return table.choice(possible)

        state = State.new(name, 3, seed, chance=at_the_table)
        return finish(state, chance=at_the_table).to_dict(), names

    (first, names), (second, _) = play(1), play(2)
    assert first == second != finish(State.new(name, 3, 1)).to_dict()
    assert len(names) >= 3


def test_supplied_outcomes_are_the_ones_that_come_up():
    dice = {"white dice": [6, 6, 6, 5, 4, 1], "Black Dice": (2, 2)}
    cards = {"boards": ["d", "A", "c"], "customers": range(1, 7), "goblet monk": 4}
    words = State.new("my-village", 3, 1, chance=dice | cards).to_dict()
    assert words["dice"] == [f"white {n}" for n in (1, 4, 5, 6, 6, 6)] + ["black 2"] * 2
    assert [village["board"] for village in words["villages"]] == ["d", "a", "c"]
    assert (words["customers"], words["top_monks"][1]) == ([1, 2, 3, 4, 5, 6], 4)
    assert words["top_monks"][::2] == State.new("my-village", 3, 1).to_dict()["top_monks"][::2]

    seeded = State.new("village", 2, 1).to_dict()["spaces"]
    cubes = [cube for space in seeded.values() for cube in space]
    words = State.new("village", 2, 2, chance={"cubes": cubes, "customers": range(1, 9)}).to_dict()
    assert (words["spaces"], words["stalls"], words["queue"]) == (
        seeded,
        [1, 2, 3],
        [4, 5, 6, 7, 8],
    )

    state = State.new("orleans", 2, 1, chance={"removed goods": ["brocade"] * 12})
    assert state.to_dict()["removed"]["goods"] == {"brocade": 12}
    for move in ("draw 0", "draw 0", "activate Farm House", "pass", "pass", "recruit farmer"):
        state.apply(move)
    state.apply("pass")
    state.apply("pass", chance={"event": "Trading Day"})
    state.apply("draw 0")
    state.apply("draw 2", chance={"followers": ["farmer", "own boatman"]})
    words = state.to_dict()
    assert (words["event"], words["seats"][0]["bag"]) == ("trading_day", {"own_craftsman": 1})


@pytest.mark.parametrize(
    ("chance", "cause"),
    [
        ({"white dice": [7] * 8}, "white dice: 7 cannot come up. These can: 1, 2, 3, 4, 5, 6"),
        ({"white dice": [1] * 7}, "more are needed than the 7 given"),
        ({"white dice": [1] * 9}, "9 given, and 8 needed"),
        ({"customers": [1, 1, 2, 3, 4, 5]}, "customers: 1 cannot come up"),
        ({"rat die": 3}, "'rat die' is not rolled or drawn here. What is: boards, "),
    ],
)
def test_supplied_outcomes_are_used_or_refused(chance, cause):
    with pytest.raises(InputError, match=cause):
        State.new("my-village", 2, 1, chance=chance)


def test_a_refused_outcome_leaves_the_game_as_it_was():
    state = State.new("my-village", 2, 1)
    before = state.to_text()
    with pytest.raises(InputError, match="What is: nothing"):
        state.apply("headman", chance={"rat die": 1})
    assert state.to_text() == before
