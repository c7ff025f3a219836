"""Which editions share their default players, and which need how much practice."""

import pytest

from simulator.editions.edition import released_edition
from simulator.editions.loading import load_edition
from simulator.editions.ranges import Sampler
from simulator.games import PACKAGES, find_game
from simulator.players.stored_network import Trained, general_networks, shipped_networks
from simulator.training.practice import Practice
from simulator.training.recipes import FULL, FURTHER, QUICK, SHORT, Stage, recipe_for

GAME = find_game()
BUILT_IN = load_edition(GAME)
OWNED = Sampler(BUILT_IN).draw(1)
GENERAL = general_networks(GAME)[1]


def efforts(edition, *more, start=GENERAL, players=2):
    return [stage.effort for stage in recipe_for(start, edition, players, *more).stages]


@pytest.mark.parametrize("name", PACKAGES)
def test_the_shipped_players_practised_todays_built_in_values(name):
    edition = load_edition(game := find_game(name))
    for players in game.player_counts:
        networks = shipped_networks(game, players)
        recipes = [recipe_for(each, edition, players) for each in general_networks(game)]
        assert [(each.start, each.stages) for each in recipes] == [(n, ()) for n in networks]
        for network in networks:
            assert network.trained.values(game) == [edition.flat]
            assert players in network.trained.players


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        (["players.2.extra_prestige=[0,4]", "board.a.extra_coins=2", "start_coins.1=0"], []),
        (["players.2.extra_prestige=[0,30]"], [SHORT]),
        (["church.sanatory.prestige=9", "life_track=12"], [SHORT]),
        (["church.abbey.ability=cloister"], [SHORT]),
        (["rulings.death_per_crossing=false"], [SHORT]),
        (["customers.cards.*.banner=7"], [FULL]),
    ],
)
def test_a_small_change_needs_little_practice(changes, expected):
    assert efforts(load_edition(GAME, settings=changes)) == expected


def test_the_same_step_on_every_customer_is_one_change():
    keys = [key for key in BUILT_IN.flat if key.startswith("customers") and "prestige" in key]
    assert efforts(BUILT_IN.changed({key: BUILT_IN[key] + 1 for key in keys})) == [SHORT]


def test_a_change_to_an_owners_edition_starts_from_its_players():
    own = recipe_for(GENERAL, OWNED, 2)
    changed = recipe_for(GENERAL, OWNED.changed({"life_track": 9}), 2, 1, [OWNED])
    assert [stage.effort for stage in changed.stages] == [FULL, SHORT]
    assert (changed.start, changed.stages[0]) == (own.start, own.stages[0])


def test_a_house_rule_of_bonuses_keeps_an_owners_players():
    ruled = OWNED.changed({"players.2.extra_coins": [0, 2]})
    assert recipe_for(GENERAL, ruled, 2).stages[0].edition.values == OWNED.values


def test_an_edition_knows_the_files_that_it_was_made_from(tmp_path):
    (file := tmp_path / "mine.toml").write_text("life_track = 9")
    assert load_edition(GAME, file).origins == ()
    (origin,) = load_edition(GAME, file, ["hand.prestige=2"]).origins
    assert (origin["life_track"], origin["hand.prestige"]) == (9, 1)


def test_levels_of_practice():
    assert [efforts(BUILT_IN, level) for level in (0, 1, 3)] == [[], [], [FURTHER] * 2]
    assert [efforts(OWNED, level) for level in (0, 1, 2)] == [[QUICK], [FULL], [FULL, FURTHER]]
    assert efforts(OWNED.changed({"life_track": 9}), 0, [OWNED]) == [QUICK]


def test_only_a_full_practice_raises_the_learning_rate_and_it_leaves_the_entropy_bonus_alone():
    full, *others = (Stage(OWNED, e).config(GENERAL, 2) for e in (FULL, QUICK, SHORT, FURTHER))
    assert full.learning_rate > GAME.training.learning_rate >= max(c.learning_rate for c in others)
    assert full.ent_coef == GAME.training.ent_coef


def test_both_sides_of_a_comparison_get_equal_practice():
    def of(*editions):
        recipes = Practice().recipes([(GENERAL, each, 2) for each in editions])
        return [[stage.effort for stage in each.stages] for each in recipes]

    assert of(BUILT_IN, BUILT_IN.changed({"life_track": 9})) == [[SHORT], [SHORT]]
    assert of(BUILT_IN, BUILT_IN.changed({"players.2.extra_coins": [0, 2]})) == [[], []]


def test_another_printing_is_no_small_change():
    game = find_game("orleans")
    start = general_networks(game)[0]
    assert efforts(load_edition(game, "original"), start=start) == [FULL]
    assert recipe_for(start, load_edition(game, "original"), 2).start == start
    assert efforts(load_edition(game, "revised"), start=start) == []


def test_a_network_of_0_2_0_still_knows_the_values_that_it_was_trained_on():
    """It lists no difference from the built-in values, which were the rulebook's printing."""
    game = find_game("orleans")
    trained = Trained(seed=1, games=1, players=(2,), editions=({},))
    own = general_networks(game)[0].model_copy(update={"digest": "0" * 16, "trained": trained})
    assert trained.values(game) == [released_edition(game, "0.2.0").flat]
    assert efforts(load_edition(game, "original"), start=own) == []
    assert efforts(load_edition(game), start=own) == [FULL]
    assert efforts(load_edition(game, "original"), start=own, players=3) == [FULL]
