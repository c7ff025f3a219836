"""The final scoring and the tie-breaks."""

from typing import NamedTuple

from simulator.engine.bits import size
from simulator.engine.bundles import total
from simulator.engine.interface import score, tiebreak
from simulator.engine.jit import implements, jit
from simulator.games.village.rules.names import FIRST_STAGE, FIRST_WINDOW, MAX_IN_TABLE, RANK_COUNT
from simulator.games.village.rules.packed import Packed
from simulator.games.village.rules.position import Family, Position

PER_CUSTOMER = 100  # in the tie-break, where a living member counts 1


class ScorePad(NamedTuple):
    """The score pad. Each area includes the prestige that it brought during the game."""

    travel: int
    council: int
    church: int
    chronicle: int
    customers: int
    coins: int
    extra: int


@jit
def score_pad(edition: Packed, family: Family) -> ScorePad:
    return ScorePad(
        family.travel_prestige + edition.travel.prestige[size(family.cities)],
        family.council_prestige + _rank_prestige(edition, family, FIRST_STAGE),
        family.mass_prestige + _rank_prestige(edition, family, FIRST_WINDOW),
        chronicle_prestige(edition, family.chronicled),
        family.customer_prestige,
        family.coins * edition.coin_prestige,
        family.extra_prestige,
    )


@jit
def chronicle_prestige(edition: Packed, count: int) -> int:
    return edition.chronicle_prestige[min(count, MAX_IN_TABLE)]


@jit
def prestige_of(edition: Packed, family: Family) -> int:
    """The sum of the score pad, by a quicker way."""
    track = family.travel_prestige + family.council_prestige + family.mass_prestige
    tables = edition.travel.prestige[size(family.cities)]
    tables += chronicle_prestige(edition, family.chronicled)
    held = family.rank_prestige + family.customer_prestige + family.coins * edition.coin_prestige
    return track + tables + held + family.extra_prestige


@implements(score)
def _score(game: Position, edition: Packed, seat: int) -> int:
    return prestige_of(edition, game.families[seat])


@implements(tiebreak)
def _tiebreak(game: Position, edition: Packed, seat: int) -> int:
    family = game.families[seat]
    return PER_CUSTOMER * size(family.served) + total(family.living)


@jit
def _rank_prestige(edition: Packed, family: Family, first_rank: int) -> int:
    prestige = 0
    for place in range(first_rank, first_rank + RANK_COUNT):
        prestige += total(family.people[place]) * edition.places[place].prestige
    return prestige
