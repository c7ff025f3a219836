"""A new value takes its data and one declaration."""

import shutil
from dataclasses import replace

import pytest

from simulator.declaration.components import added, part
from simulator.declaration.limits import whole
from simulator.editions.edition import Edition, built_in_edition
from simulator.editions.loading import load_edition
from simulator.editions.values import EditionError
from simulator.editions.worksheets.layout import Line, lines
from simulator.engine.records import Int8
from simulator.games import my_village, orleans
from simulator.games.village import GAME
from simulator.games.village.rules import packed


class Mill(packed.Mill):
    sails: Int8 = added(whole(2, 8), "Sails on the mill", 2)


class Packed(packed.Packed):  # the game's own file would need only the line above
    mill: Mill = part(Mill)


@pytest.fixture
def game(tmp_path):
    data = shutil.copytree(GAME.folder, tmp_path / "data") / "components.toml"
    data.write_text(data.read_text("utf-8").replace("[mill]\n", "[mill]\nsails = 4\n"), "utf-8")
    return replace(GAME, folder=data.parent, components=Packed)


def test_the_rules_can_read_a_new_value(game):
    assert game.pack(built_in_edition(game).values, 2, ()).mill.sails == 4
    edition = load_edition(game, settings=["mill.sails=6"])
    assert game.pack(edition.values, 2, ()).raw["mill"]["sails"] == 6


def test_a_stored_edition_holds_a_new_value_only_if_it_is_not_the_default(game):
    stored = built_in_edition(GAME).to_json()
    assert Edition.from_json(game, stored)["mill.sails"] == 2
    assert Edition.from_json(game, stored).to_json() == stored
    assert built_in_edition(game).to_json()["mill"]["sails"] == 4


def test_a_new_value_has_its_limits(game):
    with pytest.raises(EditionError, match=r"mill\.sails = 9: should be less than or equal to 8"):
        load_edition(game, settings=["mill.sails=9"])


def test_a_new_value_follows_its_components_others_in_the_worksheet(game):
    expected = lines(built_in_edition(GAME))
    after = [line.key for line in expected].index("mill.coins_gained") + 1
    expected.insert(after, Line("mill.sails", "Crafts: mill", "Sails on the mill", False))
    assert lines(built_in_edition(game)) == expected


@pytest.mark.parametrize("game", [my_village.GAME, GAME, orleans.GAME])
def test_every_name_in_a_section_is_a_value(game):
    shown = {line.key.rpartition(".")[2] for line in lines(built_in_edition(game))}
    assert {name for section in game.sections for name in section.names.split()} <= shown | {
        "ability"
    }
