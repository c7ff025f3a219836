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


def spellings(table):
    """Each number of a table as the article might round it, also as a percentage."""
    numbers = table.select_dtypes("number").abs().stack()
    words = " ".join(map(str, table.select_dtypes(exclude="number").stack())).replace(",", " ")
    rounded = {f"{n * k:,.{digits}f}" for n in numbers for k in (1, 100) for digits in (0, 1, 2)}
    return rounded | set(re.findall(NUMBER, words))


def test_the_article_is_what_its_tables_give():
    assert article.text(RESULTS) == ARTICLE


@pytest.mark.parametrize("template", sorted(article.TEMPLATES.iterdir()), ids=lambda p: p.name)
def test_no_figure_is_typed_into_a_template(template):
    tokens = jinja2.Environment().lex(template.read_text(encoding="utf-8"))
    words = "".join(text if kind in ("data", "string") else " " for _, kind, text in tokens)
    assert figures_in(re.sub(r'"mcts:\d+"|"fit \d"|"seat_\d"', "", words)) == []


@pytest.mark.parametrize(
    "section", re.split(r"^#+ ", ARTICLE, flags=re.MULTILINE)[1:], ids=lambda text: text[:20]
)
def test_each_figure_is_in_a_table_that_its_section_links(section):
    tables = [pd.read_csv(RESULTS / name) for name in re.findall(r"\]\(([^)]*\.csv)\)", section)]
    known = set().union(*map(spellings, tables))
    assert [figure for figure in figures_in(section) if figure not in known] == []


def test_words_that_the_tables_no_longer_bear_out_are_refused(tmp_path):
    shutil.copytree(RESULTS, tmp_path, dirs_exist_ok=True)
    churches = tmp_path / "my-village" / "churches.csv"
    swapped = {"sanatory": "travel", "travel": "sanatory"}
    pd.read_csv(churches).replace({"church": swapped}).to_csv(churches, index=False)
    with pytest.raises(article.Outdated, match="sanatory"):
        article.text(tmp_path)


def test_it_has_six_charts_and_stays_under_ten_megabytes():
    assert len(re.findall(r"!\[.+\]\(.+\.png\)", ARTICLE)) >= 6
    assert sum(file.stat().st_size for file in RESULTS.rglob("*") if file.is_file()) < 10**7


def test_the_study_is_as_large_as_it_should_be():
    games = pd.read_csv(RESULTS / "my-village" / "games.csv", index_col="study")["games"]
    assert games["my-village-heuristic"] >= 10**7
