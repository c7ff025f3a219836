"""What a run keeps of each player's game."""

from simulator.engine.bits import has, size
from simulator.engine.interface import Row, note_end, note_halftime, note_move
from simulator.engine.jit import implements, jit
from simulator.engine.moves import kind_of, subject_of
from simulator.engine.records import Array, Int32
from simulator.games.my_village.rules import names
from simulator.games.my_village.rules.church import churches_on_offer
from simulator.games.my_village.rules.council import councils_on_offer
from simulator.games.my_village.rules.moves import Kind, opening_of
from simulator.games.my_village.rules.packed import Packed
from simulator.games.my_village.rules.position import Phase, Position
from simulator.games.my_village.rules.scoring import score_pad

NAMED_COLUMNS = {
    "church": ("none", *names.CHURCHES),
    "council": ("none", *names.COUNCILS),
    "board": names.BOARDS,
    "opening": names.OPENINGS,
    "first_death": ("none", *names.PROFESSIONS),
}


class Summary(Row):
    """One player's row. A round of 0 means that the event never happened."""

    church: Int32
    council: Int32
    board: Int32
    score_church: Int32
    score_council: Int32
    score_fields: Int32
    score_travel: Int32
    score_customers: Int32
    score_story: Int32
    score_laborers: Int32
    score_hand: Int32
    deaths: Int32
    monks: Int32
    customers_served: Int32
    journeys: Int32
    fields: Int32
    stables: bool
    brewery: bool
    smithy: bool
    office: bool
    wainwright: bool
    meeting_place: bool
    time_paid: Int32
    opening: Int32
    first_death: Int32
    church_round: Int32
    church_last_chance: Int32  # the last round with an abbot, no church and one left to buy
    council_round: Int32
    council_last_chance: Int32
    banks: Int32  # times that story points were brought to the main house
    first_bank_round: Int32
    story_banked: Int32
    bank_size: Int32  # the mean story points of those times, to the nearest point
    lost_to_rats: Int32
    unbanked_story: Int32
    halftime_round: Int32  # the first round that began with half of the deaths that end the game
    halftime_score: Int32  # at the start of that round


@implements(note_move)
def _note_move(game: Position, edition: Packed, move: int, rows: Array[Summary]) -> None:
    row, kind = rows[game.seat], kind_of(move)
    if game.phase == Phase.ACTION:
        _note_action(game, row, move)
        begins_round = game.turns_this_round == 0
        if (
            begins_round
            and not row.halftime_round
            and 2 * game.deaths >= edition.table.deaths_to_end
        ):
            note_halftime(game, edition, rows)
    elif kind == Kind.BURY and not row.first_death:
        row.first_death = 1 + subject_of(move)
    elif kind == Kind.WALK and subject_of(move) == names.MAIN_HOUSE:
        _note_banking(game, row, game.villages[game.seat].tree)


@implements(note_end)
def _note_end(game: Position, edition: Packed, seat: int, row: Summary) -> None:
    village, pad = game.villages[seat], score_pad(game, edition, seat)
    row.church, row.council, row.board = 1 + village.church, 1 + village.council, village.board
    row.score_church, row.score_council, row.score_fields = pad.church, pad.council, pad.fields
    row.score_travel, row.score_customers, row.score_story = pad.travel, pad.customers, pad.story
    row.score_laborers, row.score_hand = pad.laborers, pad.hand
    row.deaths, row.monks = village.deaths, village.monks
    row.customers_served = size(village.served)
    row.journeys, row.fields = village.journeys, village.fields
    row.stables, row.brewery = has(village.crafts, names.HORSE), has(village.crafts, names.BEER)
    row.smithy, row.office = has(village.crafts, names.PLOW), has(village.crafts, names.SCROLL)
    row.wainwright, row.meeting_place = has(village.crafts, names.WAGON), village.has_meeting_place
    row.time_paid, row.lost_to_rats = village.time_paid, village.lost_to_rats
    row.unbanked_story = village.tree


@jit
def _note_action(game: Position, row: Summary, move: int) -> None:
    village, kind = game.villages[game.seat], kind_of(move)
    if game.turns < game.players:
        row.opening = opening_of(move)
    if churches_on_offer(game, village):
        row.church_last_chance = game.round
        row.church_round = game.round * int(kind == Kind.CHURCH)
    if councils_on_offer(game, village):
        row.council_last_chance = game.round
        row.council_round = game.round * int(kind == Kind.COUNCIL)


@jit
def _note_banking(game: Position, row: Summary, points: int) -> None:
    if points:
        row.banks += 1
        row.story_banked += points
        row.bank_size = (row.story_banked + row.banks // 2) // row.banks
        row.first_bank_round = row.first_bank_round or game.round
