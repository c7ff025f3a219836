import re
import shlex
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

from analysis import card_values, export_cards
from analysis.studies.record import StudyRecord
from simulator import find_game, load_edition
from simulator.runs.run_folder import Run

MANUAL = (Path(__file__).parents[3] / "docs" / "cards.md").read_text(encoding="utf-8")


@pytest.fixture
def filled(cli, tmp_path):
    """Exports a worksheet, and fills it in."""

    def fill(yours):
        path = tmp_path / "mine.csv"
        cli("cards export", path)
        sheet = pd.read_csv(path, dtype=str)
        sheet.assign(yours=sheet["key"].map(yours)).to_csv(path, index=False)
        return path

    return fill


def test_show_gives_each_value_with_its_evidence(cli):
    table = cli.table("cards show --set church.travel.banner=5/9").set_index("key")
    shown = table[["value", "evidence", "built_in"]]
    assert list(shown.loc["church.travel.banner"]) == ["5 or 9", "user", "6 or 8"]
    assert list(shown.loc["day_laborer_prestige"]) == ["-5", "rulebook", "-5"]
    assert "a stand-in, not the published value" in cli("cards show").stdout


def test_show_narrows_by_key_and_evidence(cli):
    table = cli.table("cards show church.cloister craft.*.good --evidence assumed")
    assert list(table["key"]) == [
        f"church.cloister.{name}" for name in ("banner", "time", "goods", "coins_per_good", "coins")
    ]
    assert "0 values." in cli("cards show --evidence user").stdout
    assert "Did you mean 'church'?" in cli.refused("cards show chruch")


def test_export_replaces_a_file_only_when_told_to(cli, tmp_path):
    path = tmp_path / "mine.csv"
    path.write_text("an evening's work")
    assert "--overwrite" in cli.refused("cards export", path)
    assert path.read_text() == "an evening's work"
    cli("cards export --overwrite", path)
    assert path.read_text().startswith("component,")


def test_export_refuses_a_bad_place_and_leaves_nothing(cli, tmp_path):
    (tmp_path / "folder.csv").mkdir()
    (tmp_path / "file").touch()
    assert ".xlsx" in cli.refused("cards export", tmp_path / "new" / "mine.pdf")
    assert "not a file" in cli.refused("cards export --overwrite", tmp_path / "folder.csv")
    assert "Cannot write" in cli.refused("cards export", tmp_path / "file" / "mine.csv")
    assert {path.name for path in tmp_path.iterdir()} == {"folder.csv", "file"}


def test_check_tells_what_differs_and_what_is_still_assumed(cli, filled):
    path = filled({"board.a.banner": "6/5", "church.travel.time": "2"})
    before, assumed = cli("cards check", path).stdout.split("Still assumed")
    assert "2 yours" in before
    assert "church.travel.time 3 2" in " ".join(before.split())
    assert "board.a.banner" not in before + assumed
    assert "board.b.banner" in assumed


def test_check_lists_all_mistakes_however_many(cli, filled):
    path = filled({f"customers.cards.{n}.prestige": "lots" for n in range(1, 34)})
    message = cli.refused("cards check", path)
    assert "33 mistakes" in message
    assert message.count(", row ") == 33


def test_a_run_keeps_a_worksheets_values_as_the_users(cli, filled, tmp_path):
    path = filled({"hand.prestige": "7", "board.a.banner": "5 or 6"})
    cli("simulate --games 5 --bots random --workers 1 --edition", path, "--out", tmp_path / "run")
    assert set(pd.read_parquet(tmp_path / "run" / "players")["score_hand"]) == {0, 7}
    assert Run.open(tmp_path / "run").plan.edition.evidence("board.a.banner") == "user"


def test_balance_plays_with_every_value_of_a_filled_workbook(cli, tmp_path, undrawn):
    path, out = tmp_path / "mine.xlsx", tmp_path / "out"
    export_cards(path)
    book, built_in = openpyxl.load_workbook(path), load_edition(find_game())
    for sheet in book.worksheets[1:-2]:
        headings = [cell.value for cell in sheet[3]]
        for row in sheet.iter_rows(min_row=4):
            cells = dict(zip(headings, row, strict=True))
            if row[0].value not in (None, "Example"):
                cells["Checked"].value = "yes"
                if "Prestige" in cells:
                    cells["Prestige"].value += 1
    book["Craft cards"]["C5"] = "3/4"
    book["Customers"].append(["", "", "7", "3 plows", 9])
    book["Churches"].append(
        ["Abbey", "", "5/9", 1, 6, "1 beer", 2, 3, "2 coins", "", 2, "cloister"]
    )
    book.save(path)
    cli("balance --players 2 --games 16 --bots random --seed 1 --edition", path, "--out", out)

    on_cards = re.compile(r"(church|council|travel|customers)\..*\.prestige")
    meant = {
        key: value + 1 if on_cards.fullmatch(key) else value for key, value in built_in.flat.items()
    }
    meant["craft.stables.banners"] = [[3, 4], *built_in["craft.stables.banners"][1:]]
    customer = {"banner": [7], "goods": {"plow": 3}, "prestige": 9}
    abbey = {"banner": [5, 9], "time": 1, "prestige": 6, "goods": {"beer": 1}, "coins_per_good": 2}
    abbey |= {"coins": 3, "gain": {"coins": 2}, "windows": 2, "ability": "cloister"}
    meant |= {f"customers.cards.34.{name}": value for name, value in customer.items()}
    meant |= {f"church.abbey.{name}": value for name, value in abbey.items()}
    editions = [Run.open(file.parent).plan.edition for file in out.rglob("manifest.json")]
    assert editions
    for edition in editions:
        assert {key: edition[key] for key in edition.user_keys} == edition.flat == meant


def test_a_workbook_can_be_a_variant(cli, tmp_path):
    path, out = tmp_path / "mine.xlsx", tmp_path / "out"
    export_cards(path, changes="life_track=7")
    cli("compare --players 2 --games 4 --bots random --variant", path, "--out", out)
    runs = [Run.open(file.parent) for file in out.rglob("manifest.json")]
    assert {run.plan.edition["life_track"] for run in runs} == {7, 10}


def test_check_speaks_of_a_workbook_without_keys(cli, tmp_path):
    changes = ["church.travel.time=2", "monk.quill=[]", "craft.smithy.banners=[5]"]
    export_cards(tmp_path / "mine.xlsx", changes=changes)
    printed = " ".join(cli("cards check", tmp_path / "mine.xlsx").stdout.split())
    assert "Churches Travel: Time to buy 3 2" in printed
    assert "Monks, Quill: 0 cards in place of 3" in printed
    assert not re.search(r"[a-z]\.[a-z\d]", printed.partition("no mistakes")[2])


def test_several_editions_are_used_in_order_and_resumed(cli, tmp_path):
    a, b, out = tmp_path / "a.toml", tmp_path / "b.toml", tmp_path / "out"
    a.write_text("life_track = 8\nfield.time = 5")
    b.write_text("life_track = 12")
    for table in (cli.table("cards show --edition", a, "--edition", b), card_values([a, b])):
        yours = table.query("evidence == 'user'").set_index("key")["value"]
        assert yours.astype(int).to_dict() == {"life_track": 12, "field.time": 5}
    study = "compare --players 2 --bots random --ban council=area --games 16 --edition"
    cli(study, a, "--edition", b, "--out", out)
    cli("compare --resume --out", out)
    assert StudyRecord.read(out).request.edition == (a.name, b.name)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("cards show --game village --game=orleans", "--game is given more than once"),
        ("simulate --bots random --bots=heuristic", "as 'random' and 'heuristic'"),
        ("compare --strategies --no-strategies", "contradict"),
        ("cards show --edition ~nobody-here/a.toml", "Cannot read"),
        ("simulate --bots heuristic:~nobody-here/a.toml --out run", "Cannot read"),
        ("simulate --bots heuristic:merchant --out run", "ambiguous"),
        ("simulate --bots mcts:5:merchant --out run", "./merchant"),
    ],
)
def test_nothing_on_a_command_line_is_dropped(cli, tmp_path, monkeypatch, line, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "merchant").touch()
    assert message in cli.refused(line)


def test_python_writes_and_reads_worksheets(tmp_path):
    export_cards(str(tmp_path / "mine.xlsx"), changes="life_track=12")
    yours = card_values(str(tmp_path / "mine.xlsx")).query("evidence == 'user'")
    assert yours[["key", "value"]].to_numpy().tolist() == [["life_track", "12"]]


def test_the_manuals_edition_and_settings_are_read(tmp_path):
    (tmp_path / "mine.toml").write_text(re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[0])
    settings = [
        shlex.split(line, True)[1] for line in re.findall("^--set .*", MANUAL, re.MULTILINE)
    ]
    values = card_values(tmp_path / "mine.toml", changes=settings).set_index("key")["value"]
    assert values["customers.cards.3.goods"] == "2 beers"
    assert values["start_coins"] == "1, 2, 3, 5"


@pytest.mark.parametrize("game", ["my-village", "orleans"])
def test_cards_and_reports_count_the_same_stand_ins(cli, tmp_path, game):
    told = cli(f"simulate --game {game} --bots random --games 2 --out", tmp_path / "run").stdout
    count = re.search(r"(\d+) (of 431|are assumed)", " ".join(told.split()))[1]
    assert f" {count} assumed" in cli(f"cards show --game {game}").stdout
