import pytest

from analysis.studies.experiments.arms import Focus, make_arms, parse_focus, parse_restrictions
from analysis.studies.experiments.layout import lay_out
from analysis.studies.experiments.outcomes import factors_of


@pytest.fixture
def table(make_plan):
    return make_plan()


def names(table, options=None, sweeps=()):
    rules = parse_restrictions(table.edition, options or {})
    return [arm.name for arm in make_arms(table.edition, rules, {}, sweeps)]


def test_a_star_makes_an_arm_of_each_card_and_reserving_adds_none(table):
    assert names(table, {"reserve": ["church=*"]})[-2:] == [
        "reserve church=travel",
        "reserve church=none",
    ]
    assert len(names(table, {"ban": ["council=*"], "reserve": ["council=*"]})) == 9


def test_options_are_read_as_people_type_them_and_count_once(table):
    options = {"grant": [" Coins = 1..2, 02", "CHURCH=Travel", "church=travel"]}
    assert names(table, options) == ["grant coins=1", "grant coins=2", "grant church=travel"]


def test_sweeps_form_a_grid_and_commas_inside_lists_stay(table):
    arms = make_arms(table.edition, [], {}, ["life_track=8..9", "start_coins=[0,1,2,3], [2,2,2,2]"])
    assert [(arm.edition["life_track"], arm.edition["start_coins.1"]) for arm in arms] == [
        *((8, 0), (8, 2), (9, 0), (9, 2))
    ]
    assert arms[0].name == "life_track=8, start_coins=[0,1,2,3]"


def test_a_sweep_repeats_a_players_arms_each_against_its_own_baseline(table):
    rules = parse_restrictions(table.edition, {"reserve": ["church=trading,cloister"]})
    arms = make_arms(table.edition, rules, {}, ["church.cloister.time=1,5"])
    focus = parse_focus(None, factors_of(table), arms)
    assert focus == Focus("church", "cloister")
    layout, plans = lay_out(table, arms, focus)
    assert (len(layout.arms), len(plans)) == (4, 6)
    for arm in layout.arms:
        assert plans[arm.run].edition.values == plans[arm.baseline].edition.values


def test_arms_whose_names_look_alike_get_folders_of_their_own(table):
    variants = dict.fromkeys(["a b.toml", "a-b.toml", "A-b.toml", "x" * 300], table.edition)
    _, plans = lay_out(table, make_arms(table.edition, [], variants, ()), Focus())
    assert len({name.lower() for name in plans}) == 5
