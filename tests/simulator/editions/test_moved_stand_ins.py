"""Files that were exported while the built-in values were those of version 0.1.0."""

import pytest
import tomli_w

from simulator import find_game, load_edition
from simulator.editions.edition import (
    ASSUMED,
    EDITION_FORMAT,
    USER,
    Edition,
    built_in_edition,
    first_released,
)

GAME = find_game("my-village")
OLD, NEW = first_released(GAME), built_in_edition(GAME)
MONK, *_, CUSTOMER = [key for key in OLD.differences(NEW) if key.startswith(("monk", "customers"))]


@pytest.fixture
def opened(tmp_path):
    def load(content):
        (file := tmp_path / "mine.toml").write_text(tomli_w.dumps(content), encoding="utf-8")
        return load_edition(GAME, file)

    return load


def test_an_untouched_export_gives_todays_stand_ins_and_none_as_the_users(opened):
    edition = opened(OLD.to_json())
    assert edition.values == NEW.values and not edition.user_keys


def test_what_the_user_changed_or_confirmed_in_it_stays_theirs(opened):
    edition = opened(OLD.changed({"life_track": 12, MONK: OLD[MONK]}).to_json())
    assert edition.user_keys == {"life_track", MONK}
    assert (edition[MONK], edition[CUSTOMER]) == (OLD[MONK], NEW[CUSTOMER])


def test_a_card_that_the_user_changed_keeps_its_other_values_as_assumed(opened):
    coins = f"{MONK.rpartition('.')[0]}.coins"
    edition = opened(OLD.changed({coins: 5}).to_json())
    assert (edition[MONK], edition.evidence(MONK)) == (OLD[MONK], ASSUMED)


@pytest.mark.parametrize("head", [{}, {"format": 1}])
def test_a_file_that_was_typed_is_all_the_users(opened, head):
    edition = opened(head | {"monk": OLD["monk"]})
    assert (edition[MONK], edition.evidence(MONK)) == (OLD[MONK], USER)


def test_an_old_stand_in_in_a_new_export_is_the_users(opened):
    edition = opened(OLD.to_json() | {"format": EDITION_FORMAT})
    assert edition.values == OLD.values and MONK in edition.user_keys


def test_a_stored_run_keeps_the_values_that_it_was_played_with():
    stored = Edition.from_json(GAME, OLD.to_json())
    assert stored.values == OLD.values and not stored.user_keys
