"""The published study says what the tables beside it hold."""

import re
import shutil
from pathlib import Path

import pandas as pd
import pytest

from analysis import defaults
from scripts.study import article
from simulator import find_game, load_edition
from simulator.games import PACKAGES

RESULTS = Path(__file__).parents[2] / "results"


def text_of(game=""):
    return (RESULTS / game / "README.md").read_text(encoding="utf-8")


def test_the_first_page_is_what_its_tables_give():
    assert article.text(RESULTS) == text_of()


def test_a_changed_cell_changes_its_own_figure(tmp_path):
    shutil.copytree(RESULTS, tmp_path, dirs_exist_ok=True)
    table = pd.read_csv(file := tmp_path / "village" / "players.csv")
    table.loc[0, "challenger_gain"] = 0.987
    table.to_csv(file, index=False)
    (line,) = set(article.text(tmp_path).splitlines()) - set(text_of().splitlines())
    assert line.startswith("| Village | 2 |") and "98.7" in line


@pytest.mark.parametrize("game", PACKAGES)
def test_every_win_rate_in_an_article_is_that_of_its_table(game):
    sections = re.findall(r"\n## Which .*?\]\((charts/[^)]*\.csv)\)", text_of(game), re.DOTALL)
    assert len(sections) == len(pd.read_csv(RESULTS / game / "answers.csv"))
    for file in sections:
        shown = text_of(game).partition(f"]({file})")[0].rpartition("\n## ")[2]
        printed = re.findall(r"\| (\d+\.\d)% \(", shown)
        rates = pd.read_csv(RESULTS / game / file, encoding="utf-8-sig")["win_rate"]
        assert sorted(map(float, printed)) == pytest.approx(sorted(100 * rates), abs=0.051)


@pytest.mark.parametrize("game", PACKAGES)
def test_every_published_house_rule_holds_and_can_be_played(game):
    table = pd.read_csv(RESULTS / game / "house-rules.csv")
    assert list(table["players"]) == list(find_game(game).player_counts)
    files = {file.name for file in (RESULTS / game).glob("house-rule-*.toml")}
    assert files == set(table.get("file", pd.Series()).dropna())
    for row in table.to_dict("records"):
        assert row["text"] in text_of(game)
        if row.get("file") in files:
            assert 100 * row["gap"] < defaults.FAIR_GAP and row["gap"] < row["without"]
            edition = load_edition(find_game(game), RESULTS / game / row["file"])
            assert edition.differences(load_edition(find_game(game)))


@pytest.mark.parametrize("game", ["", *PACKAGES])
def test_every_linked_file_is_there(game):
    links = re.findall(r"\]\(([^)]*\.(?:md|csv|png))\)", text_of(game))
    assert links and all((RESULTS / game / link).is_file() for link in links)


def test_it_stays_under_ten_megabytes():
    assert sum(file.stat().st_size for file in RESULTS.rglob("*") if file.is_file()) < 10**7


def test_the_readmes_win_rates_are_the_studys():
    readme = (RESULTS.parent / "README.md").read_text(encoding="utf-8")
    table = pd.read_csv(RESULTS / "my-village/charts/all-reserve-church.csv", encoding="utf-8-sig")
    for card, own in table.query("level != 'none'").groupby("level"):
        cells = " | ".join(f"{rate:.1%}" for rate in own.sort_values("players")["win_rate"])
        assert f"| {card} | {cells} |" in readme
