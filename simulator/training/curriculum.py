"""The scenarios that default players practise: those that our studies measure."""

import random
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from simulator.declaration.board_game import AREA, NONE, Restriction
from simulator.editions.edition import Edition
from simulator.errors import InputError
from simulator.training.changes import largest_bonus
from simulator.training.config import Scenario

# Shares of the games. A game without cards to reserve gives their share to its banned areas.
FREE, RESERVED, BANNED, OTHER_EXPERIMENTS, HOUSE_RULES = 0.4, 0.35, 0.12, 0.05, 0.08
HOUSE_RULE_COUNT = 24


def practice_scenarios(edition: Edition, counts: Sequence[int], seed: int) -> tuple[Scenario, ...]:
    """The scenarios to practise, of which the first is the free game."""
    game, rng, cards = edition.game, random.Random(seed), _cards(edition)
    reserved, banned = _reserved(edition), _banned(edition)
    others = [Restriction("force", AREA, area) for area in game.areas]
    others += [Restriction("force", *card) for card in cards]
    others += [Restriction("grant", *card) for card in cards]
    others += [Restriction("ban", *card) for card in cards]
    house_rules = [_with_bonuses(edition, rng) for _ in range(HOUSE_RULE_COUNT)]
    shares = [(RESERVED, reserved or banned), (BANNED, banned), (OTHER_EXPERIMENTS, others)]
    found = []
    for players in counts:
        found.append(Scenario(edition, players, (), FREE))
        for share, rules in shares:
            found += [Scenario(edition, players, (rule,), share / len(rules)) for rule in rules]
        weight = HOUSE_RULES / HOUSE_RULE_COUNT
        found += [Scenario(each, players, (), weight) for each in house_rules]
    return tuple(found)


def measured_restrictions(edition: Edition) -> list[Restriction]:
    """The arms of a balance study."""
    return _reserved(edition) + _banned(edition)


def _cards(edition: Edition) -> list[tuple[str, str]]:
    boxed = edition.game.boxed(edition.values)
    return [(k, card) for k, own in edition.cards.items() for card in own if (k, card) not in boxed]


def _reserved(edition: Edition) -> list[Restriction]:
    cards = [*_cards(edition), *((kind, NONE) for kind in edition.cards)]
    return [Restriction("reserve", *card, at_leisure=True) for card in cards]


def _banned(edition: Edition) -> list[Restriction]:
    return [Restriction("ban", AREA, area) for area in edition.game.areas]


def _with_bonuses(edition: Edition, rng: random.Random) -> Edition:
    """The edition with random starting bonuses for some seats and boards.

    Small bonuses are the commonest.
    """

    def raised(value: Any, most: int) -> Any:
        if isinstance(value, list):
            return [raised(each, most) for each in value]
        return value + rng.randint(1, rng.randint(1, most)) * (rng.random() < 0.25)

    bonuses = {key: most for key in edition.flat if (most := largest_bonus(edition.game, key))}
    with suppress(InputError):  # the bonus is beyond a limit
        return edition.changed({k: raised(edition.flat[k], most) for k, most in bonuses.items()})
    return edition
