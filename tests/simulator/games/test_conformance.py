"""What every registered game must do.

A game's `conformance` module, in its folder here, offers `random_edition(rng)`, `new_player(rng)`
and `turn_the_table(position)`.
"""

import random
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simulator.declaration.board_game import LATE, Restriction
from simulator.editions.edition import built_in_edition
from simulator.engine.interface import MAX_MOVES, MAX_SEATS
from simulator.engine.kernels import JIT_IS_OFF
from simulator.games import PACKAGES, find_game
from tests.simulator.games.experiments import restrictions_of, sorts_of
from tests.simulator.games.kits import kit_of
from tests.simulator.games.playthrough import Playthrough, luck_for

pytestmark = pytest.mark.parametrize("name", PACKAGES)
CHECKED = 0.2  # of the positions: a check costs ten moves, and what is lost stays lost
SEEDS = st.integers(0, 2**63 - 1)


def examples(count):
    count = count // 5 if JIT_IS_OFF else count
    return settings(max_examples=count, derandomize=True, deadline=None, database=None)


class Trial:
    """A random table of a game, half the time with a restriction, all drawn from one seed."""

    def __init__(self, name, seed):
        self.kit = kit_of(name)
        self.game, self.seed, self.rng = find_game(name), seed, random.Random(seed)
        self.edition = self.kit.random_edition(self.rng)
        self.players = self.rng.choice(self.game.player_counts)
        sort = self.rng.choice(sorts_of(self.game))
        self.terms = {
            "restrictions": restrictions_of(sort, self.edition, self.rng) * self.rng.randrange(2),
            "tested": self.rng.randrange(self.players),
        }

    def start(self, **more):
        return Playthrough(self.edition, self.players, self.seed, **self.terms | more)

    def moves(self, play, most=500):
        """Choose moves, for the caller to apply."""
        choosers = [self.kit.new_player(self.rng) for _ in range(self.players)]
        for _ in range(most):
            if play.position.over:
                return
            yield play.pick(choosers[play.position.seat])


def position_of(play):
    return play.position.raw.tobytes()


@examples(24)
@given(SEEDS)
def test_invariants_hold_and_looking_changes_nothing(name, seed):
    trial = Trial(name, seed)
    play = trial.start()
    play.check()
    for move in trial.moves(play):
        play.apply(move)
        if trial.rng.random() < CHECKED:
            play.check()
        before, luck_used = position_of(play), play.luck.uses
        _check_result(play.edition, play.rows())
        if not play.position.over:
            moves = play.codes()
            assert len(play.legal_moves()) == len(moves), "Two moves read alike."
            assert 0 < len(set(moves)) == len(moves) < MAX_MOVES and min(moves) >= 0
            assert 0 <= play.position.seat < play.position.players == trial.players
        assert (position_of(play), play.luck.uses) == (before, luck_used)


def _check_result(edition, rows):
    game = edition.game
    best = max((row["score"], row["tiebreak"]) for row in rows)
    winners = [(row["score"], row["tiebreak"]) == best for row in rows]
    for row, wins in zip(rows, winners, strict=True):
        assert row["win"] == wins / sum(winners)
        assert row["score"] == sum(row[column] for column in game.score_categories)
        assert all(0 <= row[column] < len(words) for column, words in edition.named_columns.items())


@examples(10)
@given(SEEDS)
def test_compiled_and_plain_python_rules_play_alike(name, seed):
    """Plain Python also refuses any number that a field would wrap."""
    trial = Trial(name, seed)
    compiled, plain = trial.start(), trial.start(compiled=False)
    for move in trial.moves(compiled):
        assert compiled.legal_moves() == plain.legal_moves()
        compiled.apply(move)
        plain.apply(move)
        assert position_of(compiled) == position_of(plain)
    assert compiled.rows() == plain.rows()


@examples(10)
@given(SEEDS)
def test_resampling_keeps_what_is_visible_and_conserves_the_cards(name, seed):
    """To resample is to change the luck. Only a move that consults it may then differ."""
    trial = Trial(name, seed)
    play = trial.start()
    for number, move in enumerate(trial.moves(play, most=300)):
        twin, luck_used = play.copy(), play.luck.uses
        twin.luck.key = luck_for(number).key
        play.apply(move)
        twin.apply(move)
        if trial.rng.random() < CHECKED:
            twin.check()
        assert position_of(twin) == position_of(play) or play.luck.uses > luck_used


def test_a_restriction_only_takes_moves_away_and_only_a_reserve_from_others(name):
    """Up to the first decision at which it makes a difference, as later ones are not the same."""
    sorts, bound = [sort for sort in sorts_of(find_game(name)) if sort[0] != "grant"], set()
    for seed, sort in enumerate(sorts):
        trial = Trial(name, seed)
        play = trial.start(restrictions=restrictions_of(sort, trial.edition, trial.rng))
        free = trial.start(restrictions=())
        for move in trial.moves(play, most=150):
            if play.legal_moves() != free.legal_moves() or play.seat != free.seat:
                bound.add(sort[0])
                if (play.seat, play.position.phase) == (free.seat, free.position.phase):
                    assert set(play.legal_moves()) < set(free.legal_moves())
                    assert sort[0] == "reserve" or play.position.seat == trial.terms["tested"]
                break
            play.apply(move)
            free.apply(move)
    assert bound >= {"force", "ban"}


def test_a_granted_amount_goes_to_the_tested_seat_alone(name):
    game = find_game(name)
    edition, players = built_in_edition(game), game.player_counts[-1]
    at_once = [gift for gift in game.gifts if not gift.startswith(LATE)]
    for gift, tested in product(at_once, range(players)):
        plain, given = (
            Playthrough(edition, players, 1, restrictions=[rule], tested=tested)
            for rule in (Restriction("grant", gift, amount) for amount in "07")
        )
        given.check()
        changed = [old != new for old, new in zip(_seats(plain), _seats(given), strict=True)]
        assert changed == [seat == tested for seat in range(players)]


def _seats(play):
    return list(play.to_dict().values())[-1]


def test_resampling_varies_the_rest_of_the_game(name):
    game, endings = find_game(name), []
    for key in [*range(8), 0]:
        play = Playthrough(built_in_edition(game), game.player_counts[0], seed=1)
        play.luck.key, rng = luck_for(key).key, random.Random(0)
        while not play.position.over:
            play.apply(rng.choice(play.legal_moves()))
        endings.append(position_of(play))
    assert len(set(endings)) == 8 and endings[0] == endings[-1]


def test_rotation_deals_each_seat_every_level_equally_often(name):
    game = find_game(name)
    edition, dealt = built_in_edition(game), [factor for factor in game.factors if factor.dealt]
    for players in game.player_counts:
        deals = [Playthrough(edition, players, 5, rotation=r).rows() for r in range(game.rotations)]
        for factor in dealt:
            each = list(range(len(factor.levels))) * (game.rotations // len(factor.levels))
            for seat in range(players):
                assert sorted(rows[seat][factor.name] for rows in deals) == sorted(each)


def test_the_declaration_suits_the_records(name):
    game = find_game(name)
    columns = Playthrough(built_in_edition(game), game.player_counts[0], 0).rows()[0]
    assert game.name == name and max(game.player_counts) <= MAX_SEATS
    assert {column for column in columns if column.startswith("score_")} == {*game.score_categories}
    for factor in game.factors:
        if factor.flags:
            assert factor.name in columns
        else:
            assert set(factor.levels) <= set(game.named_columns[factor.name])


def test_the_built_in_edition_takes_every_sort_of_restriction(name):
    """The other tests pass over a restriction that is refused, so none may be refused wrongly."""
    edition, rng = built_in_edition(find_game(name)), random.Random(1)
    for sort in sorts_of(edition.game):
        assert restrictions_of(sort, edition, rng), sort
