"""What a run keeps of each player's game."""

from simulator.engine.bits import lowest, size
from simulator.engine.bundles import count_of, total
from simulator.engine.interface import Row, note_end, note_halftime, note_move
from simulator.engine.jit import implements, jit
from simulator.engine.moves import kind_of, subject_of
from simulator.engine.records import Array, Int32
from simulator.games.village.rules import names
from simulator.games.village.rules.life import highest, occupied
from simulator.games.village.rules.moves import Kind
from simulator.games.village.rules.packed import Packed
from simulator.games.village.rules.position import Position
from simulator.games.village.rules.scoring import ScorePad, score_pad

SOURCES = ScorePad._fields[:-1]
# In the order of `Kind`, from its first action.
ACTIONS = (
    *("harvest", "birth", "recall", "train", "produce", "buy", "mill", "serve", "travel"),
    *("council", "privilege", "church"),
)
NAMED_COLUMNS = {
    "main_source": ("none", *SOURCES),
    "first_action": ("none", *ACTIONS),
    "first_space": names.AREAS,
    "first_death": ("none", *names.CHAPTERS),
}


class Summary(Row):
    """One player's row. A round of 0 means that the event never happened."""

    main_source: Int32  # the largest line of the score pad; none if two share the top
    first_action: Int32  # the first action that the player carried out
    first_space: Int32  # where the player's first turn began
    cities: Int32
    council_stage: Int32  # the highest that a member ever reached
    church_window: Int32
    chronicle: Int32  # members in it
    score_travel: Int32
    score_council: Int32
    score_church: Int32
    score_chronicle: Int32
    score_customers: Int32
    score_coins: Int32
    score_extra: Int32
    main_share: Int32  # the largest line, as a percentage of the score
    mass_prestige: Int32  # for majorities
    bought_prestige: Int32  # by the fourth privilege
    customers_served: Int32
    births: Int32
    deaths: Int32
    first_death: Int32
    first_death_round: Int32
    time_paid: Int32
    well_uses: Int32
    mill_uses: Int32
    halftime_round: Int32  # the first round that began with half of the chronicle full
    halftime_score: Int32  # at the start of that round


@implements(note_move)
def _note_move(game: Position, edition: Packed, move: int, rows: Array[Summary]) -> None:
    row, kind, subject = rows[game.seat], kind_of(move), subject_of(move)
    if kind <= Kind.WELL:
        row.well_uses += int(kind == Kind.WELL)
        if game.turns < game.players:
            row.first_space = names.WELL if kind == Kind.WELL else subject
    elif Kind.HARVEST <= kind <= Kind.CHURCH:
        row.first_action = row.first_action or 1 + kind - Kind.HARVEST.value
        row.mill_uses += int(kind == Kind.MILL)
        stage = (1 + subject - names.FIRST_STAGE) * int(kind == Kind.COUNCIL)
        row.council_stage = max(row.council_stage, stage)
    elif kind == Kind.BURY and not row.first_death:
        row.first_death, row.first_death_round = 1 + edition.places[subject].chapter, game.round
    if kind in (Kind.BURY, Kind.RECALL):  # the only ways to lose a window
        row.church_window = max(row.church_window, highest(1 << subject, names.FIRST_WINDOW))
    begins_round = game.turns == game.round_began and kind <= Kind.WELL
    if begins_round and not row.halftime_round and _is_half_full(game, edition):
        note_halftime(game, edition, rows)


@implements(note_end)
def _note_end(game: Position, edition: Packed, seat: int, row: Summary) -> None:
    family = game.families[seat]
    pad = score_pad(edition, family)
    row.score_travel, row.score_council, row.score_church = pad.travel, pad.council, pad.church
    row.score_chronicle, row.score_customers = pad.chronicle, pad.customers
    row.score_coins, row.score_extra = pad.coins, pad.extra
    _note_main_source(row, pad)
    row.cities, row.chronicle, row.deaths = size(family.cities), family.chronicled, family.deaths
    row.church_window = max(row.church_window, highest(occupied(family), names.FIRST_WINDOW))
    row.mass_prestige, row.bought_prestige = family.mass_prestige, family.council_prestige
    row.customers_served, row.time_paid = size(family.served), family.time_paid
    row.births = total(edition.generations - family.unborn) - count_of(edition.generations, 0)


@jit
def _note_main_source(row: Summary, pad: ScorePad) -> None:
    top = max(pad.travel, pad.council, pad.church, pad.chronicle, pad.customers, pad.coins)
    sources = int(pad.travel == top) | int(pad.council == top) << 1 | int(pad.church == top) << 2
    sources |= int(pad.chronicle == top) << 3 | int(pad.customers == top) << 4
    sources |= int(pad.coins == top) << 5
    row.main_source = (1 + lowest(sources)) * int(size(sources) == 1)
    row.main_share = 100 * top // max(row.score - pad.extra, 1)


@jit
def _is_half_full(game: Position, edition: Packed) -> bool:
    return 2 * total(game.free_chronicle) <= total(edition.table.chronicle)
