"""What holds in every position, whatever the edition and the moves."""

from simulator.declaration.notation import left_over, require
from simulator.engine.bits import first, has, members, set_of, size
from simulator.engine.bundles import count_of, one
from simulator.engine.interface import Moves
from simulator.engine.moves import detail_of, kind_of, subject_of
from simulator.engine.records import blank, copy_of
from simulator.engine.seats import steps_between
from simulator.errors import InputError
from simulator.games.my_village.rules import actions, church, council, crafts, dice, names, travel
from simulator.games.my_village.rules.goods import coins_needed, is_paid, stock_of
from simulator.games.my_village.rules.life import church_works
from simulator.games.my_village.rules.moves import Kind
from simulator.games.my_village.rules.names import NONE
from simulator.games.my_village.rules.packed import Packed
from simulator.games.my_village.rules.position import FIRST_CUSTOMER, Phase, Position, Village
from simulator.games.my_village.rules.rat import sanatory_uses_left
from simulator.games.my_village.rules.white_banners import owned_banners
from simulator.text.fields import numbered

# The actions that can lead to a decision. Any can lead to a death.
LEADING_TO = {
    Phase.PAYMENT: tuple(kind for kind in Kind if Kind.CHURCH <= kind <= Kind.WHITE_BANNERS),
    Phase.WHITE_BANNERS: (Kind.WHITE_BANNERS,),
    Phase.SCHOOL: (Kind.MONK, Kind.WHITE_BANNERS),
    Phase.HEADMAN: (Kind.MONK, Kind.HEADMAN),
    Phase.STEWARD: (Kind.MONK, Kind.STEWARD),
    Phase.MONK_ACTION: (Kind.MONK,),
    Phase.REDRAW: (Kind.TRAVEL,),
    Phase.MARKER: (Kind.COUNCIL, Kind.WHITE_BANNERS),
    Phase.TILE: (Kind.MEETING_PLACE, Kind.WHITE_BANNERS),
}


def complete(game: Position, edition: Packed) -> None:
    villages = [game.villages[seat] for seat in range(game.players)]
    game.turns = min((game.round - 1) * edition.turns_per_round + game.turns_this_round, 2**15 - 1)
    game.turn.seat = (game.starter + game.turns_this_round - game.over) % game.players
    game.hand_taken = game.hand_story == 0
    game.deaths = min(sum(village.deaths for village in villages), 2**14)
    _complete_supplies(game, edition, villages)
    for village in villages:
        village.church_ability = village.council_ability = NONE
        if village.church != NONE:
            village.church_ability = edition.churches[village.church].ability
        if village.council != NONE:
            village.council_ability = edition.councils[village.council].ability
        village.clock = village.time_paid % edition.life_track
        village.crafts = set_of(village.craft_banners.raw.nonzero()[0].tolist())
        village.customer_prestige = sum(
            edition.customers.cards[card].prestige for card in members(village.served)
        )
        village.travel_prestige = sum(
            edition.travel[stack].cards[village.travel_cards[stack]].prestige
            for stack in range(village.journeys)
        )
    if game.phase == Phase.DICE:
        _check_action(game, edition)
        actions.choose_action(game, edition, game.villages[game.seat], game.turn.action)


def check(game: Position, edition: Packed) -> None:
    villages = [game.villages[seat] for seat in range(game.players)]
    _check_round(game, edition)
    left_over(names.BOARDS, (1 << village.board for village in villages), "Board {}")
    monks = sum(village.monks for village in villages)
    for stack, name in enumerate(names.MONK_STACKS):
        top, pile = game.monk_tops[stack], game.monk_piles[stack]
        require(not pile if top == NONE else not has(pile, top), f"The top {name} monk is wrong.")
        monks += size(pile) + (top != NONE) - edition.monks[stack].count
    require(monks == 0, "The monks in the stacks and in the villages do not add up.")
    require(game.chronicle.raw.sum() <= game.deaths, "The chronicle holds more than have died.")
    require(game.chronicle.raw.max() <= edition.chronicle_spaces, "A chapter is overfull.")
    for seat, village in enumerate(villages):
        try:
            _check_lives(game, edition, seat)
            _check_goods(edition, village)
            _check_village(edition, village)
            _check_spared(game, seat)
        except InputError as error:
            raise InputError(f"Seat {seat + 1}: {error}") from None
    if game.phase not in (Phase.ACTION, Phase.DICE):
        _check_turn(game, edition, villages[game.seat])


def _complete_supplies(game: Position, edition: Packed, villages: list[Village]) -> None:
    """Work out the supplies: whatever nobody holds is still on offer."""
    churches = (1 << each.church for each in villages if each.church != NONE)
    game.churches = left_over(edition.cards["church"], churches, "The {} church")
    councils = (1 << each.council for each in villages if each.council != NONE)
    game.councils = left_over(edition.cards["council"], councils, "The {} council")
    game.fields = edition.field.copies - sum(village.fields for village in villages)
    require(game.fields >= 0, f"The game has only {edition.field.copies} fields.")
    seen = [game.display, *(cards for each in villages for cards in (each.market, each.served))]
    game.customer_pile = left_over(numbered(edition.customers.count), seen, "Customer {}")
    for stack, letter in enumerate(names.TRAVEL_STACKS):
        held = (1 << each.travel_cards[stack] for each in villages if each.journeys > stack)
        cards = numbered(edition.travel[stack].count)
        game.travel_piles[stack] = left_over(cards, held, f"Travel card {letter.upper()}{{}}")
    for craft, name in enumerate(names.CRAFTS):
        printed, built = edition.crafts[craft], [each.craft_banners[craft] for each in villages]
        for design in range(printed.designs):
            left = printed.copies[design] - built.count(printed.banners[design])
            require(left >= 0, f"Too many villages have the {name} with the same banner.")
            game.crafts[craft].copies[design] = left


def _check_round(game: Position, edition: Packed) -> None:
    require(game.turns < 2**14, "The round is too high.")
    is_complete = game.turns_this_round == edition.turns_per_round
    require(
        is_complete == game.over, "All turns of the round are taken only when the game is over."
    )
    require(
        not game.over or game.deaths >= edition.table.deaths_to_end, "Too few have died to end it."
    )
    turn_seat, is_invaded = game.turn.seat, game.phase == Phase.SANATORY
    require(game.seat == turn_seat or is_invaded, f"It is the turn of seat {turn_seat + 1}.")
    require(
        (game.rat == edition.table.rat_distance) == is_invaded, "The rat arrives only to invade."
    )
    require(0 <= game.rat <= edition.table.rat_distance, "The rat is off its path.")
    require(game.phase != Phase.ACTION or not game.turn.deaths_due, "A death is overdue.")
    taken = 2 * (game.turns_this_round + (game.phase not in (Phase.ACTION, Phase.DICE)))
    pool, left = (
        dice.list_dice(game.pool),
        edition.table.white_dice + edition.table.black_dice - taken,
    )
    require(len(pool) == left, f"The pool should hold {left} dice by now, not {len(pool)}.")
    black = sum(die >= dice.FIRST_BLACK for die in pool)
    require(
        black <= edition.table.black_dice,
        f"The pool has only {edition.table.black_dice} black dice.",
    )
    require(
        left - black <= edition.table.white_dice,
        f"The pool has only {edition.table.white_dice} white dice.",
    )
    require(
        game.hand_taken or game.hand_owner == game.starter,
        "While story points lie on the starting player hand, it belongs to the starter.",
    )


def _check_lives(game: Position, edition: Packed, seat: int) -> None:
    village, is_acting = game.villages[seat], seat == game.turn.seat
    deaths = village.deaths + game.turn.deaths_due * is_acting
    crossings = village.time_paid // edition.life_track
    require(
        deaths == crossings if edition.rulings.death_per_crossing else deaths <= crossings,
        f"{village.time_paid} time paid makes {crossings} deaths, not {deaths}.",
    )
    require(village.laborers <= deaths, "It has more day laborers than deaths.")
    is_hiring = is_acting and game.phase == Phase.DAY_LABORER
    require(bool(village.villagers) != is_hiring, "It is without villagers only while it hires.")


def _check_goods(edition: Packed, village: Village) -> None:
    """Check that the goods fit their spaces.

    Those that a church or council chamber brought, or that were granted, need none.
    """
    gained = 0 if village.church == NONE else edition.churches[village.church].gain.goods
    gained += 0 if village.council == NONE else edition.councils[village.council].gain.goods
    gained += (edition.terms.gift.goods + edition.terms.late_gift.goods) * one(names.WILD)
    for good, name in enumerate(names.GOODS):
        spaces = edition.crafts[good].spaces * has(village.crafts, good)
        cause = f"It has room for {spaces} × {name}, on the {names.CRAFTS[good]}."
        require(count_of(village.store, good) <= spaces + count_of(gained, good), cause)
    spaces = 0 if village.council == NONE else edition.councils[village.council].spaces
    cause = f"It has room for {spaces} wild goods, on the guild council."
    require(count_of(village.store, names.WILD) <= spaces + count_of(gained, names.WILD), cause)


def _check_village(edition: Packed, village: Village) -> None:
    require(min(village.coins, village.tree, village.markers) >= 0, "It owes something.")
    takes_marks = village.council_ability in (names.AREA, names.POPULATION)
    require(takes_marks or not village.marks, "Marks need the area or the population council.")
    spaces = edition.meeting_place.spaces * village.has_meeting_place
    require(village.markers <= spaces, f"It has room for {spaces} markers, on a meeting place.")
    uses = 0 if village.church == NONE else edition.churches[village.church].uses
    require(village.sanatory_used <= uses, f"It can have used a sanatory church {uses} times.")
    most = edition.most_windows * (village.church != NONE)
    require(church.windows(edition, village) <= most, f"It has room for {most} church windows.")
    require(village.plowed_fields <= first(village.fields), "A plow lies on a field that it lacks.")
    for stack in range(village.journeys - 1):
        card = edition.travel[stack].cards[village.travel_cards[stack]]
        require(not card.chapel, "Nobody travels on from the chapel.")
    if village.tile != NONE:
        require(village.has_meeting_place, "The 2/12 tile needs a meeting place.")
        require(has(owned_banners(village), village.tile), "Its tile is at a banner that it lacks.")


def _check_spared(game: Position, seat: int) -> None:
    village, first_asked = game.villages[seat], game.turn.seat
    was_asked = steps_between(game, first_asked, seat) < steps_between(game, first_asked, game.seat)
    has_used = church_works(village, names.SANATORY) and village.sanatory_used > 0
    require(not village.is_spared or (was_asked and has_used), "It cannot have been spared.")


def _may_build(game: Position, village: Village) -> bool:
    """Whether the building that is being paid for is on offer to the village."""
    kind, card = kind_of(game.turn.action), subject_of(game.turn.action)
    if kind == Kind.CRAFT:
        is_left = game.crafts[card].copies[detail_of(game.turn.action)] > 0
        return is_left and has(crafts.crafts_on_offer(village), card)
    if kind == Kind.CHURCH:
        return has(church.churches_on_offer(game, village), card)
    if kind == Kind.COUNCIL:
        return has(council.councils_on_offer(game, village), card)
    return game.fields > 0 if kind == Kind.FIELD else council.may_buy_meeting_place(village)


def _check_action(game: Position, edition: Packed) -> None:
    moves, village = blank(Moves), copy_of(game.villages[game.seat])
    actions.offer_actions(game, edition, village, moves)
    require(game.turn.action in moves.items.raw[: moves.count], "The turn's action is not open.")


def _check_turn(game: Position, edition: Packed, village: Village) -> None:
    turn, phase, kind = game.turn, game.phase, kind_of(game.turn.action)
    suits = phase < Phase.BANNER_DONE and kind in LEADING_TO.get(phase, Kind.__members__.values())
    suits &= kind != Kind.WHITE_BANNERS or phase == Phase.WHITE_BANNERS or turn.used != 0
    if kind == Kind.TRAVEL and phase in (Phase.PAYMENT, Phase.REDRAW):
        suits &= travel.journeys_left(game, edition, village) > 0
    if phase == Phase.PAYMENT:
        price = turn.firm_goods, turn.goods_or_coins, turn.coins_per_good
        suits &= not is_paid(game) and coins_needed(*price, stock_of(village)) <= village.coins
        customer = turn.banner - FIRST_CUSTOMER
        suits &= kind != Kind.WHITE_BANNERS or (customer >= 0 and has(village.market, customer))
        suits &= not actions.is_building(turn.action) or _may_build(game, village)
    elif phase == Phase.REDRAW:
        pile = game.travel_piles[village.journeys] if suits else 0
        suits &= (
            church_works(village, names.TRAVEL_CHURCH) and size(pile) > has(pile, turn.drawn) > 0
        )
    elif phase == Phase.STEWARD:
        suits &= turn.paid_customers <= turn.most_customers
    elif phase == Phase.MARKER:
        suits &= village.council_ability in (names.AREA, names.POPULATION)
    elif phase == Phase.TILE:
        suits &= village.has_meeting_place
    elif phase == Phase.BURIAL:
        suits &= turn.deaths_due > 0
    elif phase == Phase.SANATORY:
        has_uses = sanatory_uses_left(edition, village) > 0
        suits &= has_uses and church_works(village, names.SANATORY)
    require(suits, "The turn so far cannot have led to this decision.")
