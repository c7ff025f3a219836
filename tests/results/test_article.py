"""Every number of the published article comes from a table beside it."""

import re
import shutil
from pathlib import Path

import jinja2
import pandas as pd
import pytest

from scripts.study import article

RESULTS = Path(__file__).parents[2] / "results"
ARTICLE = (RESULTS / "README.md").read_text(encoding="utf-8")
NAMES = r"`[^`]*`|\]\([^)]*\)|[Ss]eat \d|\d players|95% interval"  # code, links and labels
NUMBER = r"\d+(?:,\d{3})*(?:\.\d+)?"


def figures_in(text):
    return re.findall(NUMBER, re.sub(NAMES, "", text))


def test_the_article_is_what_its_tables_give():
    assert article.text(RESULTS) == ARTICLE


@pytest.mark.parametrize("template", sorted(article.TEMPLATES.iterdir()), ids=lambda p: p.name)
def test_no_figure_is_typed_into_a_template(template):
    tokens = jinja2.Environment().lex(template.read_text(encoding="utf-8"))
    words = "".join(text if kind in ("data", "string") else " " for _, kind, text in tokens)
    assert figures_in(words) == []


def test_each_table_that_the_article_reads_is_linked_from_it(monkeypatch):
    read, read_csv = [], pd.read_csv
    monkeypatch.setattr(pd, "read_csv", lambda file: read.append(file) or read_csv(file))
    article.text(RESULTS)
    linked = {RESULTS / name for name in re.findall(r"\]\(([^)]*\.csv)\)", ARTICLE)}
    assert read and set(read) <= linked


def test_a_changed_cell_changes_its_own_figure(tmp_path):
    shutil.copytree(RESULTS, tmp_path, dirs_exist_ok=True)
    table = pd.read_csv(file := tmp_path / "village" / "review.csv")
    table.loc[table["end"].idxmax(), "score"] = 1234
    table.to_csv(file, index=False)
    (line,) = set(article.text(tmp_path).splitlines()) - set(ARTICLE.splitlines())
    assert "by 1234 to" in line


def test_words_that_the_tables_no_longer_bear_out_are_refused(tmp_path):
    shutil.copytree(RESULTS, tmp_path, dirs_exist_ok=True)
    file = tmp_path / "village" / "play.csv"
    pd.read_csv(file).assign(winners=20).to_csv(file, index=False)
    with pytest.raises(article.Outdated, match="hardly use it"):
        article.text(tmp_path)


def test_it_has_six_charts_and_stays_under_ten_megabytes():
    assert len(re.findall(r"!\[.+\]\(.+\.png\)", ARTICLE)) >= 6
    assert sum(file.stat().st_size for file in RESULTS.rglob("*") if file.is_file()) < 10**7


def test_each_game_takes_at_most_1500_words():
    prose = re.sub(r"\]\([^)]*\)|[|#*-]", " ", ARTICLE.replace("\n## ", "\0"))
    _, _, *games = prose.split("\0")
    assert len(games) == 3
    assert max(len(each.split()) for each in games) <= 1500
