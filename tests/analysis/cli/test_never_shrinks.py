"""Whatever --resume is given, a study keeps its games, and a user keeps their edits."""

import pytest

from analysis.studies.record import SavedStudy

SMALL = "--players 2 --bots random --seed 1"
COMPARE = f"compare --ban council=area {SMALL}"


def test_a_balance_keeps_its_editions_and_its_answers(cli, undrawn, tmp_path):
    first = cli(f"balance --quick {SMALL} --out", tmp_path).stdout
    before = SavedStudy.open(tmp_path)
    for games in (40, 48):
        assert cli(f"balance --resume --games {games} --out", tmp_path).stdout == first
        assert SavedStudy.open(tmp_path).record.surveys == before.record.surveys


@pytest.mark.parametrize(
    ("start", "change"),
    [
        ("--precision 4", "--precision 30"),
        ("--precision 4", "--games 16"),
        ("--games 2400", "--precision 30"),
    ],
)
def test_another_stopping_rule_drops_no_games(cli, start, change, tmp_path):
    first = cli.table(f"{COMPARE} {start} --out", tmp_path)
    for more in (change, ""):
        assert cli.table(f"compare --resume {more} --out", tmp_path).equals(first)


def test_an_edited_table_stops_a_resume_until_it_is_renamed(cli, tmp_path):
    cli(f"{COMPARE} --games 16 --out", tmp_path)
    table = tmp_path / "effects.csv"
    table.write_bytes(table.read_bytes().replace(b"\n", b"\r\n"))
    cli("compare --resume --out", tmp_path)
    table.write_text("mine")
    assert "effects.csv has been edited" in cli.refused("compare --resume --out", tmp_path)
    mine = table.rename(tmp_path / "mine.csv")
    cli("compare --resume --out", tmp_path)
    assert mine.read_text() == "mine" and "arm" in table.read_text()
