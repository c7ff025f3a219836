"""The later printing's rules, and how the two printings are named and reported."""

import pytest

from analysis.report.footer import footer, values_text
from analysis.studies.experiments.arms import version_arms
from analysis.studies.provenance import Provenance
from simulator import InputError, Plan, State, load_edition, parse_bots
from simulator.editions.edition import ASSUMED, REPORTED, SINGLE_SOURCE, USER, Edition
from simulator.editions.ranges import Sampler
from simulator.games.orleans import GAME
from simulator.games.orleans.rules import names
from simulator.games.orleans.rules.position import Phase
from tests.simulator.games.orleans.editions import ORIGINAL
from tests.simulator.games.orleans.scene import Scene, staffed

REVISED = load_edition(GAME, "revised")
SWITCHES = dict.fromkeys(REVISED.differences(ORIGINAL), True)
GUESS = "its follower is our guess, and it decides most two-player games for seat 1"


def in_stack(number, event, changes=(), **things):
    """A scene in which the event's next tile is that of stack 1, 2 or 3."""
    scene = Scene(SWITCHES | dict(changes), **things)
    game, earlier = scene.position, number - 1
    game.events[names.EVENTS.index(event)] -= earlier
    game.round, game.turns, game.starter = 1 + earlier, earlier, earlier
    return scene


def test_ruling_43_the_bathhouse_draws_two_more_and_one_is_kept():
    scene = Scene(SWITCHES, tiles="bathhouse", bag="monk knight").drawing()
    scene.make(("draw", 0))
    assert scene.moves == {("keep", "monk"), ("keep", "knight")}
    scene.make(("keep", "monk"))
    player = scene.player()
    assert (player["market"], player["bag"], player["places"]["bathhouse"]) == (
        ["monk"], ["knight"], []
    )  # fmt: skip
    assert (scene.position.phase, scene.position.seat) == (Phase.DRAW, 1)


@pytest.mark.parametrize(
    "things", [{"bag": "monk", "market": "farmer " * 8}, {}], ids=["full market", "empty bag"]
)
def test_the_bathhouse_needs_room_and_someone_to_draw(things):
    scene = Scene(SWITCHES, tiles="bathhouse", **things).drawing()
    scene.make(("draw", 0))
    assert (scene.position.phase, scene.position.seat) == (Phase.DRAW, 1)


@pytest.mark.parametrize(("stack", "each"), [(1, 3), (2, 2), (3, 1)])
def test_ruling_44_income_and_trading_days_pay_less_in_each_stack(stack, each):
    assert in_stack(stack, "income", development=4).meet("income") == {"coins": 2 * each}
    scene = in_stack(stack, "trading_day", stations="blois tours")
    assert scene.meet("trading_day") == {"coins": 2 * each}


def test_the_taxes_of_each_stack_can_be_set():
    changes = {"event.taxes.goods_by_stack": [1, 2]}
    for stack, coins in (1, 6), (2, 3), (3, 3):
        scene = in_stack(stack, "taxes", changes, coins=9, goods="wool " * 6)
        assert scene.meet("taxes") == {"coins": -coins}


def test_ruling_45_each_food_that_is_missing_at_a_harvest_costs_five_coins():
    for stack, coins in (1, 5), (2, 10), (3, 15):
        assert in_stack(stack, "harvest", coins=20).meet("harvest") == {"coins": -coins}
    scene = in_stack(3, "harvest", coins=20, goods="grain wine wool")
    scene.meet("harvest")
    assert scene.play(("food", "wine"), ("food", "grain")) == {"wine": -1, "grain": -1, "coins": -5}


def test_ruling_46_a_follower_can_be_recruited_without_its_bonus():
    scene = Scene(SWITCHES, **staffed("farm_house")).run_out_of("grain").acting()
    gains = scene.play(("recruit", "farm_house", "farmer"))
    assert "grain" not in gains and gains["farmer"] == scene.player()["tracks"]["farmer"] == 1

    scene = Scene(SWITCHES | {"technology": 0}, **staffed("village")).acting()
    gains = scene.play(("recruit", "village", "craftsman"))
    assert "technology" not in gains and scene.player()["tracks"]["craftsman"] == 1


def test_the_later_printing_is_the_default_and_a_printing_is_not_the_users_word():
    assert load_edition(GAME) == REVISED == load_edition(GAME, ["original", "revised"])
    assert load_edition(GAME, "original") == ORIGINAL and not ORIGINAL.user_keys
    assert len(SWITCHES) == 4 and not any(ORIGINAL[key] for key in SWITCHES)
    stored = Edition.from_json(GAME, REVISED.to_json())
    for edition in (REVISED, stored, State.new(GAME, 2, 1, " Revised").edition):
        assert (edition.values, edition.user_keys) == (REVISED.values, set())
        assert edition.evidence("rulings.three_event_stacks") == REPORTED
        assert edition.evidence("place.bathhouse.category") == SINGLE_SOURCE
        assert edition.evidence("event.taxes.goods_by_stack") == ASSUMED
    assert "The revised printing." in values_text(REVISED)
    assert "The original printing." in values_text(ORIGINAL)
    mine = load_edition(GAME, "revised", ["rulings.recruit_without_bonus=false"])
    assert mine.evidence("rulings.recruit_without_bonus") == USER
    assert mine.evidence("rulings.passive_bathhouse") == SINGLE_SOURCE


@pytest.mark.parametrize(
    ("printing", "setting", "said"),
    [
        ("original", "start_coins=6", GUESS),
        ("revised", "rulings.passive_bathhouse=false", GUESS),
        ("original", "rulings.weaker_bathhouse=true", "weakened by a house rule"),
        ("revised", "rulings.weaker_bathhouse=true", "changes nothing here"),
        ("revised", "start_coins=6", None),
        ("original", "rulings.excluded_places=bathhouse", None),
        ("original", "place.bathhouse.followers=monk", None),
    ],
)
def test_the_caution_on_the_bathhouse_is_given_where_it_is_true(printing, setting, said):
    cautions = load_edition(GAME, printing, [setting]).cautions
    assert [said in each for each in cautions] == ([True] if said else [])


def test_results_and_reports_of_the_rulebooks_bathhouse_carry_the_caution(cli, tmp_path):
    options = "--game orleans --edition original --players 2 --bots random --games 4 --seed 1"
    printed = [cli(f"simulate {options} --out", run := tmp_path / "run")]
    printed += [cli("stats --by seat", run), cli("replay", run, 0)]
    assert all(GUESS in " ".join((each.stdout + each.stderr).split()) for each in printed)
    cli("report", run, "--out", tmp_path / "report")
    for page in ("report.md", "index.html"):
        assert GUESS in (tmp_path / "report" / page).read_text("utf-8")


def test_a_finding_carries_the_caution_of_any_of_its_arms():
    plan = Plan.for_table(REVISED, 2, parse_bots(GAME, "random"), 1, 1)
    assert GUESS not in footer([Provenance(plan, 1)])
    assert footer([Provenance(plan, 1, others=[ORIGINAL, ORIGINAL])]).count(GUESS) == 1


def test_studies_vary_only_what_the_printing_reads():
    usual, later = Sampler(ORIGINAL), Sampler(REVISED)
    assert later.unknowns.keys() - usual.unknowns.keys() == {"event.taxes.goods_by_stack"}
    assert usual.unknowns.keys() - later.unknowns.keys() == {"place.bathhouse.followers"}
    assert later.rulings == []
    assert version_arms(ORIGINAL, *GAME.variants, True) and not version_arms(
        REVISED, *GAME.variants, True
    )


def test_a_file_of_the_same_name_is_ambiguous(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    show = "cards show rulings.passive_bathhouse start_coins --game orleans --edition"
    assert cli.table(show, "original")["value"].tolist() == ["5", "no"]
    (tmp_path / "original").write_text("start_coins = 9")
    with pytest.raises(InputError, match=r"both a printing of Orléans and a file.*\./original"):
        load_edition(GAME, "original")
    assert cli.table(show, "./original")["value"].tolist() == ["9", "yes"]


def test_a_run_of_it_replays_and_it_can_be_a_variant(cli, tmp_path):
    options = "--game orleans --players 2 --bots heuristic --games 8 --seed 1"
    cli(f"simulate {options} --edition revised --out", tmp_path)
    story = " ".join(cli("replay", tmp_path, 0).stdout.split())
    assert "at the Bathhouse, and keeps" in story and "ends as recorded" in story
    for printings in ("--edition original --variant revised", "--variant original"):
        assert cli.table(f"compare {options} {printings}")["score_change"].item() != 0
