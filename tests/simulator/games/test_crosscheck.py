"""Every game's engine against its reference rules. `scripts/crosscheck` does so for longer."""

import random
from collections import Counter

import pytest

from simulator.declaration.board_game import Restriction
from simulator.engine.kernels import JIT_IS_OFF
from simulator.games import PACKAGES, find_game
from tests.reference.restrictions import Restrictions
from tests.reference.village.terms import GOODS
from tests.simulator.games.crosscheck import BOUND, ROUND, Disagreement
from tests.simulator.games.experiments import sorts_of
from tests.simulator.games.kits import kit_of

every_game = pytest.mark.parametrize("name", PACKAGES)
CRAFTS = ("stables", "brewery", "smithy", "office", "wainwright")


def check_of(name):
    return kit_of(name, "crosscheck").Check


def start(name, rule, changes, tested=0):
    edition = check_of(name).editions.built_in(None).changed(changes)
    check = check_of(name)(edition, 2, 0, (rule,), tested)
    check._compare()
    return check


def play(check, *moves):
    """Plays moves, given in the reference's words, on both, and compares after each."""
    for words in moves:
        by_words = {check.in_words(move): move for move in check.engine.legal_moves()}
        check.apply(by_words[words], words)
        check._compare()


def play_at_random(check, count):
    rng = random.Random(0)
    for _ in range(count):
        play(check, rng.choice(sorted(check.reference.legal_moves(), key=repr)))


@every_game
@pytest.mark.parametrize("half", range(2))
def test_the_engine_and_the_reference_agree_after_every_move(name, half):
    """Between them, the halves have each edition, table and sort of restriction."""
    check = check_of(name)
    numbers = range(ROUND // 2 if JIT_IS_OFF else max(len(check.sorts()), 2 * ROUND))[half::2]
    tally = sum((check.play(0, number) for number in numbers), Counter())
    assert tally["finished"] >= len(numbers) // 2


def test_they_agree_where_a_restriction_leaves_nothing_to_give():
    check = start("orleans", Restriction("grant", "first_technology", "ship"), {"technology": 0})
    assert "technology" not in check.reference.snapshot()["players"][0]["places"]["ship"]
    play_at_random(check, 40)


def test_they_agree_where_a_restriction_leaves_nothing_to_choose():
    """With the whole family in the black bag and no good to buy, only the market would be left."""
    changes = {"generations": [1, 1, 1, 1], "players.*.graves": 1, "church.time": 0}
    changes |= {"well_cubes": 1, "start_coins": 0, "players.*.extra_coins.*": 9}
    changes |= {f"supply.{good}": 0 for good in GOODS}
    check = start("village", Restriction("ban", "area", "market"), changes)
    well = [("well",), ("offer", None, 1)]
    births = [[("action", "family"), ("birth",)]] * 3
    entries = [[("action", "church"), ("church", number, "time")] for number in (1, 2, 3, 4)]
    for action in births + entries:
        play(check, *well, *action)
        play(check, *well, ("pass",))  # the opponent
    play(check, *well)
    assert check.reference.legal_moves() == {("pass",)}
    play(check, ("pass",))
    assert check.reference.seat == 1


@pytest.mark.parametrize(
    "opening", ["headman", "hand", "forfeit", "meeting_place", "white_banners", *CRAFTS]
)
def test_they_agree_on_the_openings_that_are_no_sort_of_their_own(opening):
    """Seat 1 is tested, since the hand is closed in a round's first turn."""
    rule = Restriction("force", "opening", opening)
    check = start("my-village", rule, {"players.*.extra_coins.*": 20}, tested=1)
    play_at_random(check, 20)
    assert check.is_bound


@pytest.mark.long
@every_game
def test_they_agree_on_every_component_kind_of_move_and_sort_of_restriction(name):
    check, tally = check_of(name), Counter()
    for number in range(1000):
        missing = check.never_reached(tally)
        if any(event[0] != BOUND or event[1] == check.sort_for(number) for event in missing):
            tally += check.play(0, number)
    assert check.never_reached(tally) == []
    assert tally["finished"] > check.share_finished * tally["games"]


@pytest.mark.parametrize(
    ("name", "verb"),
    sorted({(name, sort[0]) for name in PACKAGES for sort in sorts_of(find_game(name))}),
)
@pytest.mark.slow
def test_a_reference_that_overlooks_a_restriction_is_noticed(monkeypatch, name, verb):
    init = Restrictions.__init__
    monkeypatch.setattr(
        Restrictions, "__init__", lambda self, rules=(), tested=0: init(self, (), tested)
    )
    check = check_of(name)
    with pytest.raises(Disagreement, match=f"with {verb} "):
        for number in range(50 * ROUND):
            if (sort := check.sort_for(number)) and sort[0] == verb:
                check.play(0, number)


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        pytest.param(name, fault, id=f"{name}-{fault.name}")
        for name in PACKAGES
        for fault in check_of(name).faults
    ],
)
def test_a_planted_fault_is_noticed(monkeypatch, name, fault):
    monkeypatch.setattr(fault.module, fault.name, fault.replacement)
    with pytest.raises(Disagreement, match=f"Seed 0, game .*({fault.noticed_in})"):
        for number in range(ROUND):
            check_of(name).play(0, number)


@every_game
@pytest.mark.slow
def test_random_editions_vary_every_value(name):
    editions, rng = check_of(name).editions, random.Random(0)
    seen = {key: set() for key in editions.built_in(rng).flat}
    for _ in range(80):
        flat = editions.altered(rng).flat
        for key in seen.keys() & flat.keys():
            seen[key].add(repr(flat[key]))
    assert [key for key, values in seen.items() if len(values) == 1] == list(editions.fixed_keys)


@pytest.mark.skipif(JIT_IS_OFF, reason="plays too many games for plain Python")
@pytest.mark.parametrize(
    ("name", "rule"),
    [
        ("my-village", "bank_within=2"),
        ("my-village", "bank_at=2"),
        ("my-village", "black_die_saves=1"),
        ("my-village", "bury_either=councilman_merchant"),
        ("my-village", "end_tree=1"),
        ("village", "family_until=2"),
        ("village", "chronicle_until=5"),
        ("village", "sell_at=4"),
        ("village", "end_behind=1"),
        ("orleans", "knights_until=2"),
        ("orleans", "farmers_from=4"),
        ("orleans", "boatmen_from=9"),
        ("orleans", "travel_from=6"),
    ],
)
def test_they_agree_in_a_game_that_a_rule_of_thumb_changes(name, rule):
    for seed in range(40):
        check, rng = start(name, Restriction("force", *rule.split("=")), {}), random.Random(seed)
        choose = check.new_player(rng)
        while not check.reference.over:
            move = check.engine.pick(choose)
            check.apply(move, check.in_words(move))
            check._compare()
        if check.is_bound:
            break
    assert check.is_bound
