"""The description of a board, its drawing, and the moves' targets and prices."""

import copy
import io
import random
from collections import defaultdict
from contextlib import suppress
from functools import cache
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from analysis.charts.figure import FORMATS, is_ours
from analysis.cli.menu import menu_lines
from analysis.report.board import (
    STAND_INS,
    board_lines,
    describe,
    heading,
    options,
    pinned_lines,
    price_of,
)
from analysis.report.board_picture import position_figure, position_picture
from analysis.report.board_svg import WIDTH, board_svg, region_svg
from simulator import State, find_game, load_edition
from simulator.declaration.board import things_in
from simulator.editions.edition import ASSUMED
from simulator.errors import InputError
from tests.simulator.games.kits import kit_of

GAMES = ("my-village", "village", "orleans")
every_game = pytest.mark.parametrize("name", GAMES)
# Counters that only the engine keeps. Nothing on a real table shows them.
UNSEEN = {"turns_before_this_round", "tortured_this_round"}
RARE = {  # values to try for the fields that these games may never vary
    **{"town": ["tours"], "cause": ["census", "event"]},
    **{"other_monks": [{}], "most_customers": [2]},
}


@cache
def positions(name, seed, is_odd=False):
    """A whole game between players with strong tastes, on the built-in or a random edition."""
    rng, kit = random.Random(seed), kit_of(name)
    edition = kit.random_edition(rng) if is_odd else None
    states, choose = [State.new(name, 2 + seed % 3, seed, edition)], kit.new_player(rng)
    while not states[-1].is_over and len(states) < 1500:
        states.append(state := states[-1].copy())
        state.apply(state.text_of(choose(list(state.move_codes.values()))))
    return states


def sample(name, step):
    games = [positions(name, seed) for seed in range(3)] + [positions(name, 3, is_odd=True)]
    return [state for states in games for state in (*states[::step], states[-1])]


def leaves(words, path=()):
    """Each field's path and value. The fields of the turn and of each player count singly."""
    for key, value in words.items():
        if key == "turn":
            yield from leaves(value, (key,))
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            for seat, own in enumerate(value):
                yield from leaves(own, (key, seat))
        else:
            yield (*path, key), value


def changed(state, path, value):
    """The position with one field changed, however unsound that makes it."""
    words = holder = copy.deepcopy(state.to_dict())
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]], twin = value, state.copy()
    state.notation.fields().read([twin.position.raw], 0, words)
    with suppress(InputError):
        twin.notation.complete(twin.position)
    return twin


def kind_of_field(path):
    return tuple(key for key in path if isinstance(key, str))


def seen(path, value):
    if path[-1] == "other_monks":  # they lie under the top card, so only their number shows
        return {stack: len(cards) for stack, cards in value.items()}
    return value


@every_game
def test_changing_any_field_that_a_player_may_see_changes_the_picture_and_the_text(name):
    states, rng = [state for seed in range(3) for state in positions(name, seed)], random.Random(1)
    places, values = defaultdict(lambda: defaultdict(list)), defaultdict(dict)
    for state in states:
        for path, value in leaves(state.to_dict()):
            places[kind_of_field(path)][repr(value)].append((state, path, value))
            values[kind_of_field(path)][repr(value)] = value
    unchanged = []
    for field, found in places.items():
        if field[-1] in UNSEEN or field[-1] in states[0].notation.bookkeeping:
            continue
        others = list(values[field].values())
        if len(others) == 1 and isinstance(others[0], int):
            others.append(not others[0] if isinstance(others[0], bool) else others[0] + 1)
        others += RARE.get(field[-1], [])
        shown = 0
        for alike in rng.choices(list(found.values()), k=200):
            (state, path, value), other = rng.choice(alike), rng.choice(others)
            if shown < 3 and seen(path, other) != seen(path, value):
                with suppress(InputError):  # the value has no meaning in this position
                    twin = changed(state, path, other)
                    # The scores are left out, lest they stand in for the field.
                    old, new = (without_scores(describe(each)) for each in (state, twin))
                    if board_svg(old) != board_svg(new) and text_of(old) != text_of(new):
                        shown += 1
                    else:  # which is right only if it cannot be, as for monks without a church
                        twin.notation.check(twin.position)
                        pytest.fail(f"{path} changed from {value} to {other}, unseen.")
        unchanged += [] if shown == 3 else [field]
    assert not unchanged


def without_scores(board):
    return board._replace(regions=[region._replace(title="") for region in board.regions])


def text_of(board):
    return [*board_lines(board, 79), *heading(board, 79)]


def ids_in(svg):
    return {node.get("data-id") for node in ElementTree.fromstring(svg).iter()} - {None}


@every_game
def test_every_move_is_about_things_that_are_drawn(name):
    for number, state in enumerate(sample(name, 3)):
        board = describe(state)
        ids = {each.id for region in board.regions for each in (region, *things_in(region))} - {""}
        menu = options(state, board)
        assert sorted(option.move for option in menu) == sorted(state.legal_moves())
        for option in menu:
            is_an_answer = option.move.startswith(
                (
                    "pass",
                    "decline",
                    "end",
                    "leave the steward",
                    "place nobody",
                    "use the",
                    "take the monk",
                )
            )
            assert set(option.targets) <= ids and (option.targets or is_an_answer), option
        if number % 20 == 0:
            assert ids_in(board_svg(board)) == ids


@every_game
def test_a_menu_fits_a_small_screen_with_the_dice(name):
    for state in sample(name, 7):
        if not state.is_over and state.edition.values == load_edition(find_game(name)).values:
            board = describe(state)
            top = [*heading(board, 79), *pinned_lines(board, 79)]
            menu = menu_lines(list(enumerate(options(state, board), 1)), 79, 23 - len(top))
            assert len(top) + len(menu) <= 23
            assert max(map(len, [*top, *menu, *board_lines(board, 79)])) <= 79


@every_game
def test_neither_the_board_nor_a_price_depends_on_the_luck_to_come(name):
    for state in positions(name, 0)[::9]:
        twin, text = state.at(state.position, state.luck.key ^ 12345), state.to_text()
        assert describe(twin) == (board := describe(state))
        assert options(twin, board) == options(state, board) and state.to_text() == text


def played(name, seed, *moves, settings=()):
    state = State.new(name, 2, seed, load_edition(find_game(name), settings=settings))
    for move in moves:
        state.apply(move)
    return state


@pytest.mark.parametrize(
    ("before", "move", "price"),
    [
        ((), "sanatory church with 8", ("3 time", True)),
        ((), "sanatory church with 6", ("3 time, 1 coin", True)),
        ((), "steward with 4", ("1 time", True)),
        (("steward with 4",), "take white 2 and white 3", ("1 time, 1 coin", True)),
        (("field with 12",), "take white 6 and black 6", ("5 time, 1 plague die", False)),
    ],
)
def test_a_price_is_the_whole_of_it(before, move, price):
    assert price_of(played("my-village", 5, *before), move) == price


def test_a_gain_hides_no_part_of_a_price_and_a_death_is_named():
    state = played("my-village", 5, settings=["field.coins=1", "life_track=3"])
    assert price_of(state, "field with 12")[0] == "3 time, 1 coin, 1 death"  # the field pays a coin


def test_prices_in_the_other_games():
    prices = {
        option.move: option.price
        for state in positions("village", 0)[:60]
        for option in options(state, describe(state))
    }
    plague = [price for move, price in prices.items() if move.startswith("take plague")]
    assert plague and all(price.startswith("2 time, 1 plague cube") for price in plague)
    assert prices["take green from crafts"] == ""
    state = next(s for s in positions("orleans", 0) if "activate Castle" in s.legal_moves())
    assert price_of(state, "activate Castle")[0] == "1 farmer, 1 boatman, 1 trader"


@every_game
def test_regions_fit_a_phone(name):
    board = describe(positions(name, 2)[-1])
    for region in board.regions:
        drawn = ElementTree.fromstring(svg := region_svg(board, region, 340))
        assert int(drawn.get("width")) <= (WIDTH if region.map else 340)
        assert ids_in(svg) == {each.id for each in (region, *things_in(region))} - {""}


def test_a_name_stays_text():
    name = '<script>"x"&\x00'
    drawn = ElementTree.fromstring(board_svg(describe(played("village", 1), [name, "b"])))
    assert '(<script>"x"&)' in "".join(drawn.itertext())
    assert not [node for node in drawn.iter() if node.tag.endswith("script")]


def test_stand_ins_are_named_only_while_there_are_some(monkeypatch):
    state = played("my-village", 1)
    assert STAND_INS.encode() in position_picture(state, "svg")
    evidence = type(state.edition).evidence
    monkeypatch.setattr(
        type(state.edition), "evidence", lambda *key: evidence(*key).replace(ASSUMED, "user")
    )
    assert b"stand-in" not in position_picture(state, "svg")


def test_each_format_is_ours_and_a_png_has_its_text(tmp_path):
    state = played("orleans", 1)
    for kind, start in zip(FORMATS, (b"\x89PNG", b"<svg", b"%PDF"), strict=True):
        (file := tmp_path / f"a.{kind}").write_bytes(content := position_picture(state, kind))
        assert content.startswith(start) and is_ours(file)
    image = Image.open(tmp_path / "a.png").convert("L")
    assert image.width == 1280 and (np.asarray(image)[10:60] < 100).mean() > 0.02  # the title
    position_figure(state).savefig(file := io.BytesIO())
    assert abs(Image.open(file).height - image.height) <= 1
