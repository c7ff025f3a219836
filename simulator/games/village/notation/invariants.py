"""What holds in every position, whatever the edition and the moves."""

from simulator.declaration.notation import left_over, require, supply_of
from simulator.engine.bits import has, members, set_of, size
from simulator.engine.bundles import bundle_of, count_of, counts_in, covers, kinds_in, total
from simulator.engine.interface import NOBODY
from simulator.engine.moves import kind_of
from simulator.errors import InputError
from simulator.games.village.notation.position_fields import TURNS
from simulator.games.village.rules import life, names, stock
from simulator.games.village.rules.moves import Kind
from simulator.games.village.rules.packed import Packed
from simulator.games.village.rules.position import Family, Phase, Position
from simulator.text.fields import numbered

FOLLOWING = {Phase.PRODUCTION: Kind.TRAIN, Phase.PRIVILEGE: Kind.COUNCIL}


def complete(game: Position, edition: Packed) -> None:
    families = [game.families[seat] for seat in range(game.players)]
    for seat, family in enumerate(families):
        _complete_family(edition, family, seat)
    _complete_supplies(game, edition, families)
    game.deaths = sum(family.deaths for family in families)
    buried = game.deaths - sum(family.chronicled for family in families)
    game.free_graves = min(max(edition.table.graves - buried, 0), edition.table.graves)
    chapters = members(kinds_in(game.free_chronicle))
    game.open_places = sum(edition.chapter_places[chapter] for chapter in chapters)
    if "seat" not in TURNS.get(game.phase, ()) and not game.over:
        game.turn.seat = game.seat


def check(game: Position, edition: Packed) -> None:
    families = [game.families[seat] for seat in range(game.players)]
    for seat, family in enumerate(families):
        try:
            _check_family(edition, family)
        except InputError as error:
            raise InputError(f"Seat {seat + 1}: {error}") from None
    require(covers(edition.table.chronicle, game.free_chronicle), "The chronicle has fewer spaces.")
    require(
        total(edition.table.chronicle - game.free_chronicle) == sum(f.chronicled for f in families),
        "The chronicle's free spaces do not match the members who are in it.",
    )
    require(
        (game.ender == NOBODY) == bool(game.free_graves and game.free_chronicle),
        "The end has been brought on if, and only if, the chronicle or the graves are full.",
    )
    require(game.ender != NOBODY or not game.over, "Nobody has brought on the end.")
    require(game.round_began <= game.turns, "More turns came before this round than in all.")
    require(
        size(game.stalls) <= edition.table.stalls,
        f"The market has only {edition.table.stalls} stalls.",
    )
    require(game.waiting <= edition.market.queue, "The queue of customers is too long.")
    require(
        game.over or _suits_the_turn(game, edition), "The turn cannot have led to this decision."
    )


def _complete_family(edition: Packed, family: Family, seat: int) -> None:
    people, places = family.people.raw.tolist(), edition.places.raw
    for generation in range(names.GENERATIONS):
        counts = [count_of(each, generation) for each in people]
        most = count_of(edition.generations, generation)
        cause = f"Seat {seat + 1}: A family has only {most} members of generation {generation + 1}."
        require(sum(counts) + count_of(family.unborn, generation) <= most, cause)
        family.places[generation] = set_of(place for place, count in enumerate(counts) if count)
    family.living, family.clock = sum(people), family.time_paid % edition.life_track
    family.rank_prestige = int(places["prestige"] @ [total(each) for each in people])
    family.travel_prestige = int(places["reward"]["prestige"][list(members(family.cities))].sum())
    family.customer_prestige = sum(
        edition.customers.cards[n].prestige for n in members(family.served)
    )


def _complete_supplies(game: Position, edition: Packed, families: list[Family]) -> None:
    """Work out the supply, which has whatever nobody holds."""
    on_board = game.spaces.raw.tolist()
    cubes = [game.green_bag, *on_board, *(family.cubes for family in families)]
    game.supply.cubes = _supply(edition.supply.cubes, cubes, names.CUBES)
    game.supply.wares = _supply(edition.supply.wares, [f.wares for f in families], names.WARES)
    game.cubes_left = sum(map(total, on_board))
    extra = int(edition.table.extra_coins.raw.sum()) + edition.terms.gift.coins
    held = ({"coin": family.coins} for family in families)
    game.supply.coins = supply_of({"coin": edition.supply.coins + extra}, held)["coin"]
    queue = [1 << customer for customer in game.queue.raw[: game.waiting].tolist()]
    seen = [game.stalls, *queue, *(family.served for family in families)]
    game.pile = left_over(numbered(edition.customers.count), seen, "Customer {}")
    game.customers_drawn = edition.customers.count - size(game.pile)


def _supply(all_of_them: int, bundles: list[int], kinds: tuple[str, ...]) -> int:
    held = (counts_in(bundle, kinds) for bundle in bundles)
    return bundle_of(supply_of(counts_in(all_of_them, kinds), held), kinds)


def _check_family(edition: Packed, family: Family) -> None:
    require(family.coins >= 0 and not count_of(family.cubes, names.PLAGUE), "Its stock is wrong.")
    cause = f"A farmyard holds at most {edition.grain_limit} grain."
    require(count_of(family.wares, names.GRAIN) <= edition.grain_limit, cause)
    gone = total(edition.generations) - total(family.living) - total(family.unborn)
    require(gone == family.deaths, f"{gone} members are gone, and {family.deaths} have died.")
    require(family.chronicled <= family.deaths, "More are in the chronicle than have died.")
    require(not family.duties & ~family.forced, "It has a duty that no experiment gave it.")


def _suits_the_turn(game: Position, edition: Packed) -> bool:
    turn, phase, family = game.turn, game.phase, game.families[game.seat]
    is_sale = phase == Phase.PAYMENT and kind_of(turn.deed) == Kind.SERVE
    is_at_market = (
        phase == Phase.SALE or is_sale or (phase == Phase.BURIAL and turn.sale_deaths > 0)
    )
    if is_at_market:
        suits = has(turn.sellers, game.seat) and turn.space == names.MARKET
    else:
        is_own_turn = phase >= Phase.PICK or game.seat == turn.seat
        suits = is_own_turn and not (turn.sellers or turn.sale_deaths)
    if phase == Phase.PAYMENT:
        return suits and turn.owed > 0 and stock.has_cubes(family, turn.owed)
    if phase == Phase.BURIAL:
        return suits and turn.deaths_due + turn.sale_deaths > 0 and life.visible(family) > 0
    if phase in FOLLOWING:
        return suits and kind_of(turn.deed) == FOLLOWING[phase]
    if phase in (Phase.PICK, Phase.PROMOTION):
        return suits and (game.ender != NOBODY or not game.cubes_left)
    if phase == Phase.ACTION:
        return suits and turn.space != names.MARKET
    return suits and phase < Phase.PICKS_DONE
