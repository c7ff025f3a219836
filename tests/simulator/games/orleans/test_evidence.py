"""What each value rests on, wherever a user meets it."""

import pytest

from analysis.report.footer import footer
from analysis.studies.provenance import Provenance
from simulator.editions.edition import ASSUMED, REPORTED, RULEBOOK, SINGLE_SOURCE, USER
from simulator.editions.loading import load_edition
from simulator.editions.ranges import Sampler
from simulator.editions.worksheets.layout import lines
from simulator.editions.worksheets.writing import write_worksheet
from simulator.games.orleans import GAME
from simulator.play.plan import Plan
from simulator.players.bots import parse_bots
from tests.simulator.games.orleans.editions import ORIGINAL

BATHER = "place.bathhouse.followers"
TAXES = "event.taxes.goods_by_stack"
SINGLE = {key for key in ORIGINAL.flat if ORIGINAL.evidence(key) == SINGLE_SOURCE}
LATER = {key for key in SINGLE if "_by_stack" in key or "extra_drawn" in key}
DOUBTED = {*SINGLE, BATHER, "place.bathhouse.category", "place.shipping_line.category"} - LATER


@pytest.mark.parametrize(
    ("key", "evidence"),
    [
        ("place.winery.good", RULEBOOK),
        ("place.sacristy.followers", RULEBOOK),
        ("place.windmill.followers", REPORTED),
        ("map.route.blois_tours.ends", REPORTED),
        ("place.winery.followers", SINGLE_SOURCE),
        ("place.bathhouse.category", ASSUMED),
        ("place.shipping_line.category", ASSUMED),
        ("event.taxes.goods_per_coin", RULEBOOK),
        ("event.taxes.goods_by_stack", ASSUMED),
        ("players.3.followers", SINGLE_SOURCE),
        (BATHER, ASSUMED),
    ],
)
def test_the_evidence(key, evidence):
    assert ORIGINAL.evidence(key) == evidence
    assert ORIGINAL.changed({key: ORIGINAL[key]}).evidence(key) == USER


def test_nothing_printed_is_assumed_but_these():
    assumed = [key for key in ORIGINAL.flat if ORIGINAL.evidence(key) == ASSUMED]
    assert [key for key in assumed if "rulings" not in key and "weaker" not in key] == [
        TAXES,
        "place.bathhouse.category",
        BATHER,
        "place.shipping_line.category",
    ]


def test_every_result_counts_the_single_source_values_until_they_are_confirmed():
    def footer_of(edition):
        return footer([Provenance(Plan.for_table(edition, 2, parse_bots(GAME, "random"), 1, 1), 1)])

    assert "and 36 of those on a single source; 6 are assumed." in footer_of(ORIGINAL)
    confirmed = footer_of(ORIGINAL.changed({key: ORIGINAL[key] for key in SINGLE}))
    assert "single source" not in confirmed and "36 are the user's own" in confirmed


def test_cards_show_marks_them(cli):
    show = "cards show --game orleans --edition original"
    table = cli.table(f"{show} --evidence single_source")
    assert set(table["key"]) == SINGLE
    text = cli(show).stdout
    assert "36 from a single source" in text and "single_source: from one account" in text
    rows = [line for line in text.splitlines() if line.startswith(("place.", "map."))]
    assert max(map(len, rows)) < 120 and "vendome, vierzon" in text


def test_the_worksheet_describes_every_key_and_puts_the_doubtful_first():
    described = lines(ORIGINAL)
    assert {line.key for line in described if line.description} == set(ORIGINAL.flat)
    assert {line.key for line in described if line.matters} >= DOUBTED


@pytest.mark.parametrize("extension", ["csv", "xlsx", "toml"])
def test_a_worksheet_keeps_values_and_evidence(tmp_path, extension):
    changes = {
        BATHER: "Monk",
        "rulings.excluded_places": "School, Horse Wagon",
        "map.capital": "Étampes",
    }
    edition, file = load_edition(GAME).changed(changes), tmp_path / f"mine.{extension}"
    write_worksheet(edition, file)
    read = load_edition(GAME, file)
    assert (read.values, read.user_keys) == (edition.values, set(changes))
    assert read["rulings.excluded_places"] == ["school", "horse_wagon"]
    assert read.evidence("place.winery.followers") == SINGLE_SOURCE


def test_sensitivity_draws_the_uncertain_values_and_only_those():
    sampler = Sampler(ORIGINAL)
    drawn = [sampler.draw(seed) for seed in range(25)]
    assert {key for each in drawn for key in each.differences(ORIGINAL)} == DOUBTED
    assert sampler.rulings == ["rulings.three_event_stacks", "rulings.weaker_bathhouse"]
    for edition in drawn:
        totals = [sum(edition[f"players.{count}.followers"].values()) for count in (2, 3, 4)]
        assert totals == [54, 71, 88]
        assert len(edition["place.laboratory.followers"]) > 1 == len(edition[BATHER])
