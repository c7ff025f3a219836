from types import SimpleNamespace

import pandas as pd
import pytest

import analysis
from analysis.stats.intervals import Interval
from analysis.stats.paired import Effect
from analysis.studies.record import SavedStudy
from analysis.studies.sensitivity.edition_runs import Claim
from analysis.studies.sensitivity.robustness import ClaimEvidence, Robustness, check
from simulator.editions.edition import built_in_edition, released_edition
from simulator.editions.ranges import Sampler
from simulator.games import find_game
from simulator.runs import estimate

BUILT_IN = built_in_edition(find_game())
QUICK = "sensitivity --players 2 --bots random --seed 1"


def confirming_all_but(*free):
    keys = [key for keys in Sampler(BUILT_IN).unknowns.values() for key in keys]
    rulings = {f"rulings.{name}": value for name, value in BUILT_IN["rulings"].items()}
    fixed = released_edition(BUILT_IN.game, "0.2.0")  # so that no finding moves with the stand-ins
    return BUILT_IN.changed({key: fixed[key] for key in keys if key not in free} | rulings)


def settings(edition):
    return [f"{key}={edition.format(key)}" for key in edition.user_keys]


@pytest.mark.long
def test_a_finding_that_hangs_on_two_values_is_traced_to_them():
    prices = {"council.guild.prestige", "council.monetary.prestige"}
    edition = confirming_all_but(*prices, "school.banner", "field.use_time")
    findings, unknowns = analysis.sensitivity(
        players=2, bots="random", editions=20, games=160, against="none", seed=1,
        changes=settings(edition),
    )  # fmt: skip
    findings = findings.set_index("finding")
    assert findings["label"]["cloister church, reserved"] == "holds throughout"
    guild = findings.loc["guild council over next best"]
    assert set(guild["label"].removeprefix("depends on ").split(" and ")) == prices
    assert 0 < guild["share"] < 0.95 and guild["range_low"] < 0 < guild["range_high"]
    assert set(unknowns["key"][:2]) == prices
    assert list(unknowns["clear"]) == [True, True, False, False]


@pytest.mark.slow
def test_findings_are_repeated_with_other_players_and_rulings(cli, tmp_path):
    words = f"{QUICK} --editions 3 --games 16 --against random,heuristic --set field.time=2 --out"
    table = cli.table(words, tmp_path / "s")
    assert set(table["editions"][table["kind"] == "reserved"]) == {3}
    checks = pd.read_csv(tmp_path / "s/other-players-and-rulings.csv")
    rulings = {f"rulings.{name}=false" for name in BUILT_IN["rulings"]}
    assert set(checks["with"]) == {"heuristic", *rulings}
    runs = SavedStudy.open(tmp_path / "s").runs
    drawn = [runs[f"2-players-edition-000{number}"].plan for number in (1, 2, 3)]
    assert len({plan.seed for plan in drawn}) == 3
    assert all(
        plan.edition["field.time"] == 2 and plan.edition.differences(BUILT_IN) for plan in drawn
    )
    assert "hold" in cli("report", tmp_path / "s", "--out", tmp_path / "r").stdout


def test_with_every_value_confirmed_no_edition_is_drawn(tmp_path):
    how = {"players": 2, "bots": "random", "games": 40, "against": "none", "seed": 1}
    findings, unknowns = analysis.sensitivity(changes=settings(confirming_all_but()), **how)
    assert unknowns.empty and set(findings["editions"]) == {0}
    assert findings.set_index("finding")["label"]["any church over none"] == "holds throughout"


@pytest.mark.parametrize(
    ("found", "again", "outcome"),
    [
        ((4, 6, "better"), (1, 9, "better"), "holds"),
        ((4, 6, "better"), (-3, 9, "unsure"), "unsure"),
        ((4, 6, "better"), (-0.5, 0.5, "equivalent"), "fails"),
        ((4, 6, "better"), (0.2, 3, "unsure"), "holds"),
        ((0.2, 1.5, "better"), (-0.2, 0.9, "equivalent"), "unsure"),
        ((-6, -4, "worse"), (-1.5, 0.5, "unsure"), "unsure"),
        ((-6, -4, "worse"), (1, 3, "better"), "fails"),
        ((-0.5, 0.5, "equivalent"), (0.2, 3, "better"), "unsure"),
        ((-0.5, 0.5, "equivalent"), (2, 3, "better"), "fails"),
    ],
)
def test_a_finding_fails_only_where_the_games_rule_it_out(found, again, outcome):
    first, second = (Effect((a + b) / 2, a, b, a, b, verdict) for a, b, verdict in (found, again))
    assert check(first, second, margin=1).outcome == outcome


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--editions 2", "3 to 2,000"),
        ("--against heuristik", "Did you mean"),
        ("--players 5", "2 to 4"),
    ],
)
def test_bad_input_is_refused_before_any_game(cli, tmp_path, options, cause):
    assert cause in cli.refused(f"{QUICK} {options} --out", tmp_path / "s")
    assert not (tmp_path / "s").exists()


@pytest.mark.parametrize(
    ("verdict", "label"),
    [
        ("better", "holds throughout"),
        ("unsure", "no clear finding to test"),
        ("equivalent", "no clear finding to test"),
    ],
)
def test_an_undecided_best_card_takes_no_label_from_the_other_cards(verdict, label):
    def evidence(kind, word):
        effect, always = Effect(0, 0, 0, 0, 0, word), Interval(1, 1, 1)
        return ClaimEvidence(Claim(kind, "church"), effect, 50, always, always, (), {}, {}, True)

    study = SimpleNamespace(all_evidence=[evidence("best", verdict), evidence("reserved", "worse")])
    assert Robustness.label(study, "church") == label


def test_drawn_editions_are_practised_only_on_request(tmp_path):
    how = {"players": 2, "editions": 3, "games": 1, "against": "none", "seed": 1}
    for asked, different in ((False, 3), (True, 9)):
        analysis.sensitivity(out=(out := tmp_path / str(asked)), practise_editions=asked, **how)
        runs = SavedStudy.open(out).runs
        drawn = [runs[f"2-players-edition-000{n}"].plan.networks for n in (1, 2, 3)]
        starts = {(each.digest, each.trained.start) for own in drawn for each in own}
        assert len(starts) == different


def test_a_dry_run_does_no_work_for_each_edition(cli, monkeypatch):
    measured = []
    monkeypatch.setattr(estimate, "TRIAL_SECONDS", 0.05)
    monkeypatch.setattr(estimate, "_sizes", lambda *given: measured.append(given) or (1, 1))
    monkeypatch.delattr(Sampler, "draw")
    assert "to play, in 1,1" in cli(f"{QUICK} --against none --dry-run").stdout
    assert len(measured) == 1
