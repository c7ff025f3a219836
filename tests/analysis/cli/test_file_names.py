"""No command writes one format under the name of another."""

from pathlib import Path

import pytest

import analysis

SMALL = "--players 2 --games 8 --seed 1 --bots random"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("extract RUN --out x.xlsx", "must end in .parquet or .csv"),
        ("train --games 1 --no-network --out x.csv", "must end in .toml"),
        ("play x.json", "must end in .toml"),
        ("review RUN --out x.pdf", "must end in .html"),
        ("openings --out x.csv", "must end in .html"),
        ("picture RUN 1 --turn 1 --out x.jpg", "must end in .png"),
        ("chart RUN seat --out x.csv", "must end in .png"),
        ("replay RUN --chart x.html", "must end in .png"),
        ("cards export x.pdf", "must end in"),
        (f"simulate {SMALL} --out x.parquet", "writes a folder"),
        (f"balance {SMALL} --out x.html", "writes a folder"),
        (f"compare {SMALL} --grant coins=1 --out x.CSV", "writes a folder"),
        (f"sensitivity {SMALL} --out x.csv", "writes a folder"),
        (f"tournament {SMALL},heuristic --out x.json", "writes a folder"),
        ("rebalance --games 8 --out x.toml", "writes a folder"),
        ("merge RUN --out x.zip", "writes a folder"),
        ("report RUN --out x.pdf", "writes a folder"),
    ],
)
def test_a_misleading_name_is_refused_and_nothing_is_written(cli, make_run, words, cause):
    run = make_run(players=3).path
    assert cause in cli.refused("", *(run if word == "RUN" else word for word in words.split()))
    assert not list(Path().iterdir())


def test_python_refuses_it_too(make_run):
    with pytest.raises(analysis.InputError, match="writes a folder"):
        analysis.write_report(make_run(players=3).path, "report.html")


def test_a_folder_may_have_a_dot_in_its_name_or_be_there_already(cli):
    cli(f"simulate {SMALL} --out v1.2")
    Path("v1.2").rename("run.csv")
    cli("simulate --resume --games 16 --out run.csv")
    assert analysis.info("run.csv")["games_played"] == 16
