import pandas as pd
import pytest
from matplotlib.image import imread

from analysis.margin import USUAL_MARGIN
from analysis.report.pictures import find_exhibit


@pytest.fixture
def run(make_run):
    return make_run().path


@pytest.mark.parametrize(
    ("kind", "start"), [("png", b"\x89PNG"), ("SVG", b"<?xml"), ("pdf", b"%PDF")]
)
def test_a_chart_comes_with_its_numbers_and_alt_text(cli, run, tmp_path, kind, start):
    out = tmp_path / "new" / f"seats.{kind}"
    cli("chart", run, "seat", "--out", out, "--title", "Costs $5 or $6")
    assert (first := out.read_bytes()).startswith(start)
    numbers = pd.read_csv(out.with_suffix(".csv")).sort_values("seat")
    assert numbers["win_rate"].tolist() == pytest.approx(
        cli.table("stats", run)["win_rate"].tolist()
    )
    alt = out.with_suffix(".alt.txt").read_text(encoding="utf-8")
    assert alt.startswith("Costs $5 or $6.")
    assert f"seat 1 {numbers['win_rate'].iloc[0]:.1%}" in alt
    cli("chart", run, "seat", "--out", out, "--title", "Costs $5 or $6", "--overwrite")
    assert out.read_bytes() == first


@pytest.mark.parametrize(("size", "shape"), [("1200x675", (675, 1200)), ("601 X 901", (901, 601))])
def test_the_size_is_exact(cli, run, tmp_path, size, shape):
    cli("chart", run, "church", "--out", tmp_path / "a.png", "--size", size)
    assert imread(tmp_path / "a.png").shape[:2] == shape


def test_player_counts_and_house_rules_become_panels(make_run):
    runs = make_run(), make_run(players=2), make_run(changes=("life_track=9",))
    chart = find_exhibit([run.path for run in runs], "seat", USUAL_MARGIN, ()).chart
    scopes = [panel.title.partition(" · ")[0] for panel in chart.panels]
    assert scopes == ["2 players", "4 players, life_track = 10", "4 players, life_track = 9"]
    only = find_exhibit(
        [run.path for run in runs], "seat,board", USUAL_MARGIN, ["players == 2"]
    ).chart
    assert [len(panel.dots) for panel in only.panels] == [2, 4]


def test_only_our_own_files_are_replaced_and_only_when_asked(cli, run, tmp_path):
    for name in ("photo.png", "accounts.csv"):
        (tmp_path / name).write_text("mine")
        out = (tmp_path / name).with_suffix(".png")
        assert "not one of ours" in cli.refused("chart --overwrite", run, "seat", "--out", out)
        assert (tmp_path / name).read_text() == "mine"
    cli("chart", run, "seat", "--out", tmp_path / "a.png")
    cli("chart", run, "seat", "--out", tmp_path / "a.svg")
    assert "--overwrite" in cli.refused("chart", run, "seat", "--out", tmp_path / "a.png")
    assert "another chart" in cli.refused("chart", run, "board", "--out", tmp_path / "a.pdf")


def test_the_list_needs_no_run(cli, run):
    assert "church-timing" in cli("chart --list").stdout
    assert cli("chart --list").stdout == cli("chart --list", run).stdout


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("chruch --out a.png", "Did you mean 'church'"),
        ("church --out a.gif", ".png, .svg or .pdf"),
        ("church --out a.png --size 10", "from 300"),
        ("church --out a.png --size big", "as in 1200x675"),
        ("opening --out a.png --size 6000x300", "does not fit"),
        ("church-timing --out a.png --where church==none", "nothing to draw"),
        ("church", "--out FILE"),
    ],
)
def test_bad_input_leaves_nothing(cli, run, tmp_path, monkeypatch, words, message):
    monkeypatch.chdir(tmp_path)
    assert message in cli.refused("chart", run, *words.split())
    assert not list(tmp_path.iterdir())
