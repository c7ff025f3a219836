import re
from functools import partial
from itertools import islice, repeat

import pandas as pd
import pytest

import analysis
from analysis.report.folders import Folders
from analysis.studies.record import SavedStudy, StudyRecord
from scripts.calibration import coverage
from simulator import find_game, load_edition
from simulator.editions.edition import ASSUMED
from simulator.editions.plausible import plausible_editions
from simulator.editions.worksheets.writing import write_worksheet

QUICK = "balance --bots random --seed 1"


@pytest.fixture(scope="module")
def done(cli, tmp_path_factory):
    out = tmp_path_factory.mktemp("balance") / "out"
    planted = "--set church.trading.prestige=30"
    return out, cli(f"{QUICK} --players 2,4 --games 330 --editions 5 {planted} --out", out).stdout


def page(out, name="report.md"):
    return (out / name).read_text(encoding="utf-8")


def test_each_player_count_gets_its_plain_games_and_an_arm_for_each_card(done):
    runs = SavedStudy.open(done[0]).runs
    names = ["4-players", "4-players-baseline", "4-players-reserve-church=travel"]
    assert [runs[name].games_played for name in names] == [330] * 3
    assert len(pd.read_parquet(done[0] / "runs/4-players/players")) == 4 * 330


def test_the_arms_of_a_drawn_edition_share_its_values_and_its_dice(done):
    runs = SavedStudy.open(done[0]).runs
    first, twin, other = (
        runs[f"4-players-edition-{number}-reserve-church={card}"].plan
        for number, card in (("0001", "travel"), ("0001", "cloister"), ("0002", "travel"))
    )
    assert (first.seed, first.edition.values) == (twin.seed, twin.edition.values)
    assert first.seed != other.seed and first.edition.values != other.edition.values
    assert other.edition["church.trading.prestige"] == 30 and other.restrictions[0].at_leisure


def test_the_first_page_opens_with_the_win_rates_of_the_four_questions(done):
    out, printed = done
    claim = "With stand-in cards: the trading church is best"
    assert printed.count(claim) == 2 and str(out / "index.html") in printed
    text = re.sub(r"!\[.*\]\(", "![](", page(out))
    asked = re.findall(r"^## Which (.*) is best\?", text, re.MULTILINE)
    assert asked == ["church", "council chamber", "play-banner board", "seat"]
    assert len(text.replace("|", "").split()) <= 1500 and text.count("![") == 4
    for heading in ("church", "council chamber", "play-banner board", "seat"):
        own = text.partition(f"## Which {heading} is best?")[2]
        assert own.index(f"| {heading} | 2 players | 4 players |") < own.index("Lead in prestige")
    assert len(re.findall(r"^\| \d+/\d+ \| \d+\.\d% \(", text, re.MULTILINE)) == 4  # the boards
    for name in ("index.html", "report.md"):
        assert "For 2 and 4 players, the trading church is best".lower() in page(out, name).lower()
        assert "the trading church comes first 9 times in 10" in page(out, name)
        assert "Keeps the rat away" in page(out, name) and "--seed 1" in page(out, name)
        assert not re.search("Look up|could differ|unsettled|bserved", page(out, name))


def test_stand_ins_are_named_in_every_title_headline_and_chart(done):
    for name in ("report.md", "details.md"):
        assert page(done[0], name).startswith("# My Village with stand-in cards")
    assert page(done[0]).count("**With stand-in cards: for 2") == 4
    texts = [file.read_text("utf-8") for file in (done[0] / "charts").glob("*.alt.txt")]
    assert len(texts) > 20 and all(text.startswith("With stand-in cards: ") for text in texts)


def test_with_nothing_assumed_no_word_of_other_copies_is_left(cli, tmp_path, undrawn):
    edition = load_edition(find_game())
    assumed = [key for key in edition.flat if edition.evidence(key) == ASSUMED]
    entered = edition.changed({key: edition[key] for key in assumed if "rulings" not in key})
    write_worksheet(entered, tmp_path / "mine.toml", False)
    words = f"{QUICK} --players 2 --games 64 --edition", tmp_path / "mine.toml"
    printed = cli(*words, "--out", out := tmp_path / "out").stdout
    for text in (printed, *(file.read_text("utf-8") for file in out.glob("*.md"))):
        assert not re.search(r"\bcop(y|ies)\b|unknown|stand-in|plausible", text, re.IGNORECASE)
    assert not list((out / "runs").glob("*edition*"))
    cards = pd.read_csv(out / "charts/all-reserve-church.csv").dropna(subset="copy_effect")
    assert list(cards["copy_effect"]) == pytest.approx(list(cards["over_others"]))


def test_the_other_pages_are_linked_and_hold_the_rest(cli, done):
    for ending, first in (("html", "index.html"), ("md", "report.md")):
        assert f"details.{ending}" in page(done[0], first)
        assert "Does it matter when I buy a church?" in page(done[0], f"details.{ending}")
    for name in ("church-council", "board-craft", "board-seat", "banking", "half-time", "luck"):
        assert not list((done[0] / "charts").glob(f"*-{name}.*"))
        assert len(cli.table("stats --question", name, done[0]))


def test_a_quantity_has_one_figure_in_the_folder_in_stats_and_in_compare(cli, tmp_path, undrawn):
    options = "--bots heuristic --players 3 --games 96 --seed 2"
    cli(f"balance {options} --editions 3 --out", out := tmp_path / "out")
    compared = cli.table(f"compare {options} --reserve church=*").set_index("level")
    owners, seats = (cli.table(f"stats --by {f}", out).set_index(f) for f in ("church", "seat"))
    for stem in ("all", "3-players"):
        cards = pd.read_csv(out / f"charts/{stem}-reserve-church.csv").set_index("level")
        for column in ("win_rate", "range_low", "lead", "effect"):
            assert cards[column].to_dict() == pytest.approx(compared[column].to_dict())
        taken = cards.drop("none").dropna(subset="owners_win_rate")
        assert taken["taken"].to_dict() == pytest.approx(owners["taken"].dropna().to_dict())
        assert list(taken["owners_win_rate"]) == pytest.approx(
            list(owners["win_rate"][taken.index])
        )
        own = pd.read_csv(out / f"charts/{stem}-seat.csv").set_index("seat")
        assert own["win_rate"].to_dict() == pytest.approx(seats["win_rate"].to_dict())
    for name in ("report.md", "details.md"):
        for label, rate in [
            *compared["win_rate"].drop("none").items(),
            ("seat 2", seats["win_rate"][2]),
        ]:
            assert f"| {label} | {rate:.1%} (" in page(out, name)


def test_a_table_keeps_its_columns_and_gains_the_range(done):
    cards = pd.read_csv(done[0] / "charts/4-players-reserve-church.csv").set_index("arm")
    trading = cards.loc["reserve church=trading"]
    assert trading["effect"] == pytest.approx(trading["win_rate"] - trading["baseline_win_rate"])
    assert trading["n"] == 330
    assert 0 < trading["copy_low"] < trading["copy_effect"] < trading["copy_high"]
    assert trading["best_share"] > 0.9
    assert trading[["doubt_dice", "doubt_players", "doubt_values"]].sum() == pytest.approx(1)
    seats = pd.read_csv(done[0] / "charts/4-players-seat.csv")
    assert set(seats["n"]) == set(seats["games"]) == {330}
    assert seats["copy_low"].min() >= -0.25 and seats["copy_high"].max() <= 0.75
    assert seats["copy_effect"].sum() == pytest.approx(0, abs=1e-6)


def test_observed_rates_rest_on_the_plain_games_alone(done):
    found = Folders.open([done[0]]).findings(names=["church"])
    assert [each.provenance.games for each in found] == [330] * 2


def test_a_chart_of_the_folder_has_the_ranges(cli, done, tmp_path):
    for name in ("seat", "board", "reserve-council"):
        cli("chart", done[0], name, "--out", tmp_path / f"{name}.svg")
        table = pd.read_csv(tmp_path / f"{name}.csv").query("level != 'none'")
        assert table[["copy_low", "range_low"]].notna().all(axis=None)


def test_identical_cards_are_called_level(cli, tmp_path, undrawn):
    same = [f"church.{name}.ability=travel" for name in ("abbey", "minster")]
    same += ["church.*.prestige=0", "church.abbey.prestige=30", "church.minster.prestige=30"]
    same += ["church.*.banner=7", "church.*.time=1"]
    cli(f"{QUICK} --quick --games 1600 --players 2 --set {' --set '.join(same)} --out", tmp_path)
    level = r"the (abbey and minster|minster and abbey) churches lead, with win rates within \d "
    assert re.search(level, page(tmp_path)) and "quick first look" in page(tmp_path)


def test_an_unused_area_is_put_down_to_the_cards_or_to_the_players(cli, tmp_path, undrawn):
    words = "balance --players 2 --games 144 --quick --seed 1"
    said = cli(f"{words} --out", tmp_path / "usual").stdout
    assert re.search(r"from customers.*players' choice: .* merchant's plan scores \d+ there", said)
    assert re.search(r"Sanatory.*story points lost to the rat, against", page(tmp_path / "usual"))
    said = cli(f"{words} --set customers.cards.*.prestige=0 --out", tmp_path / "poor").stdout
    assert re.search(r"from customers.*area itself is weak: .* merchant's plan scores 0", said)


def test_a_study_of_0_1_0_goes_on_with_its_own_binding_and_editions(cli, tmp_path, undrawn):
    with pytest.MonkeyPatch.context() as old:
        old.setattr("analysis.jobs.job.StudyRecord", partial(record_of_0_1_0, StudyRecord))
        old.setattr("analysis.jobs.sensitivity.plausible_editions", lambda e, seed: repeat(e))
        cli(f"{QUICK} --players 2 --games 16 --editions 3 --out", tmp_path)
    cli("balance --resume --games 32 --out", tmp_path)
    runs = SavedStudy.open(tmp_path).runs
    assert runs["2-players-reserve-church=travel"].games_played == 32
    assert not any(rule.at_leisure for run in runs.values() for rule in run.plan.restrictions)
    assert (
        runs["2-players-edition-0003"].plan.edition.values == runs["2-players"].plan.edition.values
    )


def record_of_0_1_0(record, kind, **later):
    return record(kind=kind)


@pytest.mark.long
def test_the_ranges_hold_for_held_out_editions(done, tmp_path):
    """A small version of scripts/calibration.py, with the players of the drawn editions."""
    plan, truths = SavedStudy.open(done[0]).runs["4-players"].plan, []
    for number, edition in enumerate(islice(plausible_editions(plan.edition, 1, True), 30)):
        write_worksheet(edition, file := tmp_path / f"{number}.toml", False)
        how = {"players": 4, "bots": "random", "games": 320, "seed": number, "edition": file}
        arms = analysis.compare(reserve=["church=*", "council=*"], **how).query("level != 'none'")
        error = (arms["over_others_high"] - arms["over_others"]) / 2
        truth = {"factor": arms["arm"].str.extract(r" (\w+)=")[0], "edge": arms["over_others"]}
        truths.append(arms[["level"]].assign(**truth, error=error, players=4, edition=number))
    assert 0.85 <= coverage(done[0], pd.concat(truths))["held"].mean() <= 0.97


def test_earlier_output_is_kept_unless_told_otherwise(cli, done):
    assert "--overwrite" in cli.refused(f"{QUICK} --out", done[0])


@pytest.mark.long
def test_thorough_labels_each_finding(cli, tmp_path):
    thorough = "--thorough --editions 18 --against none --set church.trading.prestige=30"
    printed = cli(f"{QUICK} --players 2 --games 320 {thorough} --out", tmp_path).stdout
    assert "the trading church is best (holds throughout)" in printed
    labels = {each.name: each.label for each in Folders.open([tmp_path]).findings()}
    assert all(labels[name] for name in ("seat", "board", "reserve-council"))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--players 2,5", "2 to 4 players"),
        ("--bots random,random", "2 players are listed for a table of 3"),
        ("--editions 0", "3 to 2,000"),
        ("--editions 2", "3 to 2,000"),
        ("--against heuristic", "--thorough"),
        ("--quick --thorough", "contradicts"),
        ("--margin nan", "margin"),
        ("--thorough --against nobody", "Unknown player"),
    ],
)
def test_bad_input_is_refused_before_any_game(cli, tmp_path, options, cause):
    assert cause in cli.refused(f"{QUICK} {options} --out", tmp_path / "out")
    assert not (tmp_path / "out").exists()
