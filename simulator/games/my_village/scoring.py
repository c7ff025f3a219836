"""The score pad and the tie-break."""

from typing import NamedTuple

from simulator.core.bundles import total
from simulator.core.game import score, tiebreak
from simulator.core.jit import implements, jit
from simulator.games.my_village.church import windows
from simulator.games.my_village.council import marked_prestige
from simulator.games.my_village.edition import Edition
from simulator.games.my_village.goods import stock_of
from simulator.games.my_village.names import NONE
from simulator.games.my_village.state import MyVillage, Village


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
def score_pad(game: MyVillage, edition: Edition, seat: int) -> ScorePad:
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
def _score(game: MyVillage, edition: Edition, seat: int) -> int:
    pad = score_pad(game, edition, seat)
    cards = pad.church + pad.council + pad.fields + pad.travel + pad.customers
    return cards + pad.story + pad.laborers + pad.hand


@implements(tiebreak)
def _tiebreak(game: MyVillage, edition: Edition, seat: int) -> int:
    village = game.villages[seat]
    return village.coins + total(stock_of(village)) + village.tree


@jit
def _church_prestige(edition: Edition, village: Village) -> int:
    if village.church == NONE:
        return 0
    printed = edition.churches[village.church].prestige
    return printed + edition.window_prestige[windows(edition, village)]


@jit
def _council_prestige(edition: Edition, village: Village) -> int:
    prestige = edition.meeting_place.prestige * int(village.has_meeting_place)
    if village.council == NONE:
        return prestige
    return prestige + edition.councils[village.council].prestige + marked_prestige(edition, village)
