import re
import shlex
import shutil

import pandas as pd
import pytest
from matplotlib.image import imread

from tests.analysis.synthetic import with_bot_named

pytestmark = pytest.mark.slow

NAME = "<i id=x>$a$</i> [b](c) | *d*"


@pytest.fixture(scope="module")
def out(cli, make_run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    named = with_bot_named(make_run(2, "random,heuristic"), folder / "named", NAME)
    result = cli("report", named.path, make_run().path, "--out", folder / "out")
    assert "2 players" in result.stdout and "index.html" in result.stdout
    return folder / "out"


@pytest.fixture(scope="module")
def markdown(out):
    return (out / "report.md").read_text(encoding="utf-8")


def test_it_opens_with_what_it_rests_on(markdown):
    top = markdown.partition("## 2 players")[0]
    assert "mostly assumed" in top
    assert "4 players, played by random: 200 games, all played to the end" in top


def test_the_summary_has_nothing_that_is_only_observed(cli, make_run, tmp_path, undrawn):
    lines = cli("report", make_run().path, "--out", tmp_path / "out").stdout.splitlines()
    assert any("seat 1" in line for line in lines)
    assert not any("church" in line or "observed" in line for line in lines)


def test_every_chart_is_there_with_its_numbers(out, markdown):
    pictures = re.findall(r"\]\((charts/.*\.png)\)", markdown)
    wanted = {f"charts/{n}-players-{f}.png" for n in (2, 4) for f in ("seat", "board", "church")}
    assert wanted <= set(pictures)
    for picture in pictures:
        for ending in (".png", ".svg", ".csv", ".alt.txt"):
            assert (out / picture).with_suffix(ending).stat().st_size > 0
    row = pd.read_csv(out / "charts/4-players-board.csv").iloc[0]
    assert f"| {row['board_label']} | 200 | 100.0% | {row['win_rate']:.1%} (" in markdown


def test_a_name_stays_text_in_markdown(markdown):
    prose = markdown.partition("## Reproduce it")[0]
    assert r"\<i id=x\>\$a\$\</i\> \[b\](c) \| \*d\*" in prose
    assert "<i id=x>" not in prose


def test_it_ends_with_its_command_which_needs_overwrite(cli, make_run, out, markdown, monkeypatch):
    (out.parent / make_run().path.name).symlink_to(make_run().path)
    monkeypatch.chdir(out.parent)  # a command names its folders without their paths
    program, command, *words = shlex.split(markdown.splitlines()[-1])
    assert (program, command) == ("villagesim", "report")
    assert "--overwrite" in cli.refused("", command, *words)


def test_a_chart_can_be_drawn_from_the_reports_folder(cli, out, tmp_path):
    cli("chart", out, "seat", "--out", tmp_path / "a.svg")
    assert len(pd.read_csv(tmp_path / "a.csv")) == 2 + 4


def test_refusals_touch_nothing(cli, make_run, tmp_path):
    run = make_run().path
    assert "No row" in cli.refused("report --where seat==9", run, "--out", tmp_path / "new")
    assert "not a run" in cli.refused("report", tmp_path, "--out", tmp_path / "new")
    assert "another --out" in cli.refused("report --overwrite", run, "--out", run)
    assert not list(tmp_path.iterdir())
    (tmp_path / "index.html").write_text("mine")
    cli.refused("report --overwrite", run, "--out", tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.fixture
def page(browser, out, tmp_path):
    """On a phone, offline, and with nothing but index.html."""
    alone = shutil.copy(out / "index.html", tmp_path / "index.html")
    page = browser.new_page(viewport={"width": 360, "height": 740}, offline=True)
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda r: r.url in alone.as_uri() or faults.append(r.url))
    page.goto(alone.as_uri())
    yield page
    page.close()
    assert not faults


def test_the_page_switches_between_player_counts(page):
    assert page.get_by_role("heading", name="4 players").is_visible()
    page.locator("[id='4-players-seat']").scroll_into_view_if_needed()
    before = page.locator("[id='4-players-seat']").bounding_box()["y"]
    page.get_by_role("link", name="2 players", exact=True).click()
    assert not page.get_by_role("heading", name="4 players").is_visible()
    assert page.locator("[id='2-players-seat']").bounding_box()["y"] == pytest.approx(before, abs=2)


def test_the_page_fits_a_phone_and_shows_every_chart(page):
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    for tab in page.locator("nav a").all():
        tab.click()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.evaluate("[...document.images].every(i => i.naturalWidth > 0 && i.alt.length > 50)")
    assert page.locator("img").count() > 20


def test_a_name_stays_text_on_the_page(page):
    assert NAME in page.locator("main").inner_text()
    assert page.locator("#x").count() == 0


def test_charts_download(page, out):
    def download(kind):
        with page.expect_download() as started:
            page.locator("[id='4-players-church']").get_by_role("link", name=kind).click()
        assert started.value.suggested_filename == f"4-players-church.{kind.lower()}"
        return started.value.path()

    for kind in ("SVG", "CSV"):
        stored = out / "charts" / f"4-players-church.{kind.lower()}"
        assert download(kind).read_bytes() == stored.read_bytes()
    picture = imread(download("PNG"), format="png")
    assert picture.shape[1] == 1280
    assert 0.8 < picture[..., :3].mean() < 0.99
