"""What a run keeps of each player's game."""

from simulator.engine.bits import lowest, size
from simulator.engine.interface import Row, note_end, note_move
from simulator.engine.jit import implements, jit
from simulator.engine.moves import detail_of, kind_of, subject_of
from simulator.engine.records import Array, Int32
from simulator.games.orleans.rules import names
from simulator.games.orleans.rules.crowds import headcount
from simulator.games.orleans.rules.development import status_of
from simulator.games.orleans.rules.drawing import draws_of
from simulator.games.orleans.rules.hourglass import goods_count
from simulator.games.orleans.rules.moves import Kind
from simulator.games.orleans.rules.packed import Packed
from simulator.games.orleans.rules.position import Position
from simulator.games.orleans.rules.scoring import ScorePad, citizens_of, points_of, score_pad

SOURCES = ("coins", "goods", "status")  # the last is stations and citizens together
NAMED_COLUMNS = {
    "main_source": ("none", *SOURCES),
    "first_recruit": ("none", *names.TRADES),
    "first_tile": ("none", *names.TILES),
    "first_technology": ("none", *names.PLACES),
}


class Summary(Row):
    """One player's row. A round of 0 means that the event never happened."""

    first_recruit: Int32
    first_tile: Int32  # the first tile that a trader brought
    first_technology: Int32  # the place that it went on
    first_technology_round: Int32
    stations: Int32  # built, and still standing
    final_status: Int32
    main_source: Int32  # none if two share the top
    score_coins: Int32
    score_goods: Int32
    score_stations: Int32
    score_citizens: Int32
    score_extra: Int32
    development: Int32
    citizens: Int32  # including the one for most stations
    goods: Int32
    tiles: Int32
    technologies: Int32  # on places at the end
    draws: Int32  # the draws that the knights' track allows at the end
    followers: Int32  # all that the player has at the end, in the bag or out of it
    farmers: Int32  # these seven count recruits
    boatmen: Int32
    craftsmen: Int32
    traders: Int32
    knights: Int32
    scholars: Int32
    monks: Int32
    actions: Int32  # each follower sent to a deed counts as one
    trips: Int32
    deeds: Int32  # followers sent to the deeds
    tortures: Int32  # items lost
    halftime_round: Int32  # the first round of the second half
    halftime_score: Int32  # at the start of that round
    tile: Int32  # set of those owned, which a run stores as a column each


@implements(note_move)
def _note_move(game: Position, edition: Packed, move: int, rows: Array[Summary]) -> None:
    row, kind = rows[game.seat], kind_of(move)
    if kind == Kind.DRAW:
        if game.round == edition.rounds // 2 + 1:
            row.halftime_round = game.round
            row.halftime_score = points_of(game, edition, game.seat)
    elif Kind.RECRUIT <= kind <= Kind.USE:
        row.actions += 1
        row.trips += int(kind == Kind.TRAVEL)
        row.deeds += int(kind == Kind.DONATE)
        if kind == Kind.RECRUIT and not row.first_recruit:
            row.first_recruit = 1 + detail_of(move)
    elif kind == Kind.TILE and not row.first_tile:
        row.first_tile = 1 + subject_of(move) - names.FIRST_TILE
    elif kind == Kind.TECHNOLOGY and not row.first_technology:
        row.first_technology, row.first_technology_round = 1 + subject_of(move), game.round


@implements(note_end)
def _note_end(game: Position, edition: Packed, seat: int, row: Summary) -> None:
    player, pad = game.seats[seat], score_pad(game, edition, seat)
    row.score_coins, row.score_goods, row.score_extra = pad.coins, pad.goods, pad.extra
    row.score_stations, row.score_citizens = pad.stations, pad.citizens
    row.main_source = _main_source(pad)
    row.stations, row.citizens = size(player.stations), citizens_of(game, edition, seat)
    row.final_status, row.development = status_of(edition, player), player.development
    row.goods, row.tiles = goods_count(player), size(player.places & names.TILE_PLACES)
    row.technologies, row.tortures = size(player.mechanised), player.tortures
    row.draws, row.followers = draws_of(edition, player), headcount(player.followers)
    row.farmers, row.boatmen = player.tracks[names.FARMER], player.tracks[names.BOATMAN]
    row.craftsmen, row.traders = player.tracks[names.CRAFTSMAN], player.tracks[names.TRADER]
    row.knights, row.scholars = player.tracks[names.KNIGHT], player.tracks[names.SCHOLAR]
    row.monks = player.tracks[names.MONK]
    row.tile = player.places >> names.FIRST_TILE
    if edition.terms.granted_sites & player.mechanised and row.tested:
        row.first_technology = 1 + lowest(edition.terms.granted_sites)
        row.first_technology_round = 1


@jit
def _main_source(pad: ScorePad) -> int:
    by_status = pad.stations + pad.citizens
    top = max(pad.coins, pad.goods, by_status)
    sources = int(pad.coins == top) | int(pad.goods == top) << 1 | int(by_status == top) << 2
    return (1 + lowest(sources)) * int(size(sources) == 1)
