"""The score pad and the tie-break."""

from typing import NamedTuple

from simulator.engine.bundles import total
from simulator.engine.interface import score, tiebreak
from simulator.engine.jit import implements, jit
from simulator.games.my_village.rules.church import windows
from simulator.games.my_village.rules.council import marked_prestige
from simulator.games.my_village.rules.goods import stock_of
from simulator.games.my_village.rules.names import NONE
from simulator.games.my_village.rules.packed import Packed
from simulator.games.my_village.rules.position import Position, Village


class ScorePad(NamedTuple):
    church: int
    council: int
    fields: int
    travel: int
    customers: int
    story: int
    laborers: int
    hand: int


@jit
def score_pad(game: Position, edition: Packed, seat: int) -> ScorePad:
    village = game.villages[seat]
    return ScorePad(
        _church_prestige(edition, village),
        _council_prestige(edition, village),
        village.fields * edition.field.prestige,
        village.travel_prestige,
        village.customer_prestige,
        village.house,
        village.laborers * edition.day_laborer_prestige,
        edition.hand.prestige * int(game.hand_owner == seat),
    )


@implements(score)
def _score(game: Position, edition: Packed, seat: int) -> int:
    pad = score_pad(game, edition, seat)
    cards = pad.church + pad.council + pad.fields + pad.travel + pad.customers
    return cards + pad.story + pad.laborers + pad.hand


@implements(tiebreak)
def _tiebreak(game: Position, edition: Packed, seat: int) -> int:
    village = game.villages[seat]
    return village.coins + total(stock_of(village)) + village.tree


@jit
def _church_prestige(edition: Packed, village: Village) -> int:
    if village.church == NONE:
        return 0
    printed = edition.churches[village.church].prestige
    return printed + edition.window_prestige[windows(edition, village)]


@jit
def _council_prestige(edition: Packed, village: Village) -> int:
    prestige = edition.meeting_place.prestige * int(village.has_meeting_place)
    if village.council == NONE:
        return prestige
    return prestige + edition.councils[village.council].prestige + marked_prestige(edition, village)
