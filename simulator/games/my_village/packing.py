"""Turns an edition's values and an experiment's restrictions into the engine's record."""

from collections import Counter
from collections.abc import Sequence

from simulator.declaration.board_game import NONE, Restriction, Values
from simulator.declaration.packing import add_gift, fill
from simulator.engine.bits import first, members
from simulator.engine.bundles import bundle_of
from simulator.engine.records import blank
from simulator.games.my_village.rules import names
from simulator.games.my_village.rules.dice import banner_of
from simulator.games.my_village.rules.packed import Card, Choices, Packed, Price, Terms

CARDS = {"church": names.CHURCHES, "council": names.COUNCILS}


def pack(values: Values, players: int, restrictions: Sequence[Restriction] = ()) -> Packed:
    edition = blank(Packed)
    _pack_table(edition, values, players)
    _pack_boards(edition, values, players)
    _pack_buildings(edition, values)
    _pack_crafts(edition, values["craft"])
    _pack_monks(edition, values["monk"])
    _pack_travel(edition, values["travel"])
    _pack_customers(edition, values["customers"], values["steward"])
    for restriction in restrictions:
        _restrict(edition.terms, restriction)
    return edition


def _pack_table(edition: Packed, values: Values, players: int) -> None:
    count = values["players"][str(players)]
    edition.players = players
    edition.white_dice, edition.black_dice = count["white_dice"], count["black_dice"]
    edition.turns_per_round = players * count["turns_each"]
    edition.deaths_to_end, edition.rat_distance = count["deaths_to_end"], count["rat_distance"]
    edition.life_track, edition.plague_die_time = values["life_track"], values["plague_die_time"]
    edition.day_laborer_prestige = values["day_laborer_prestige"]
    edition.death_per_crossing = values["rulings"]["death_per_crossing"]
    edition.trading_free_card_alone = values["rulings"]["trading_free_card_alone"]
    edition.chronicle_spaces = len(values["chronicle_story"])
    fill(edition.chronicle_story, values["chronicle_story"])
    edition.most_windows = len(values["window_prestige"])
    fill(edition.window_prestige, [0, *values["window_prestige"]])
    _pack_card(edition.hand, values["hand"])


def _pack_boards(edition: Packed, values: Values, players: int) -> None:
    edition.school_banner = banner_of(values["school"]["banner"])
    for number, name in enumerate(names.BOARDS):
        board, purse = values["board"][name], edition.board_purses[number]
        edition.play_banners[number] = banner_of(board["banner"])
        purse.coins, purse.story = board["extra_coins"], board["extra_story"]
        purse.prestige = board["extra_prestige"]
    extras = values["players"][str(players)]
    for seat in range(players):
        purse = edition.seat_purses[seat]
        purse.coins = values["start_coins"][seat] + extras["extra_coins"][seat]
        purse.story, purse.prestige = extras["extra_story"][seat], extras["extra_prestige"][seat]


def _pack_buildings(edition: Packed, values: Values) -> None:
    churches, councils = values["church"], values["council"]
    for number, name in enumerate(names.CHURCHES):
        _pack_card(edition.churches[number], churches[name])
    for number, name in enumerate(names.COUNCILS):
        _pack_card(edition.councils[number], councils[name])
    edition.sanatory_uses = churches["sanatory"]["uses"]
    edition.cloister_windows = churches["cloister"]["windows"]
    edition.monetary_coins = councils["monetary"]["coins_gained"]
    edition.prestige_per_card = councils["area"]["prestige_per_card"]
    edition.prestige_per_villager = councils["population"]["prestige_per_villager"]
    _pack_card(edition.meeting_place, values["meeting_place"])
    _pack_card(edition.field, values["field"])
    edition.field_copies = values["field"]["copies"]


def _pack_crafts(edition: Packed, crafts: Values) -> None:
    for number, name in enumerate(names.CRAFTS):
        craft, printed = edition.crafts[number], crafts[name]
        craft.time, craft.use_time = printed["time"], printed["use_time"]
        craft.spaces = printed["spaces"]
        designs = Counter(sorted(banner_of(banner) for banner in printed["banners"]))
        craft.designs = len(designs)
        fill(craft.banners, designs)
        fill(craft.copies, designs.values())


def _pack_monks(edition: Packed, stacks: Values) -> None:
    for number, name in enumerate(names.MONK_STACKS):
        stack = edition.monks[number]
        stack.count = len(stacks[name])
        for index, printed in enumerate(stacks[name]):
            _pack_price(stack.cards[index], printed)
            stack.cards[index].action = names.MONK_ACTIONS.index(printed["action"])


def _pack_travel(edition: Packed, stacks: Values) -> None:
    for number, name in enumerate(names.TRAVEL_STACKS):
        stack = edition.travel[number]
        _pack_price(stack.price, stacks[name])
        stack.count = len(stacks[name]["cards"])
        for index, printed in enumerate(stacks[name]["cards"]):
            card, onward = stack.cards[index], printed["onward"]
            card.prestige, card.chapel = printed["prestige"], printed["chapel"]
            card.onward_coins, card.onward_time = onward.get("coins", 0), onward.get("time", 0)
            card.onward_goods = _bundle(onward)


def _pack_customers(edition: Packed, customers: Values, steward: Values) -> None:
    edition.customer_count, edition.customer_time = len(customers["cards"]), customers["use_time"]
    for index, printed in enumerate(customers["cards"]):
        customer = edition.customers[index]
        customer.banner, customer.goods = banner_of(printed["banner"]), _bundle(printed["goods"])
        customer.prestige = printed["prestige"]
        for value in members(customer.banner):
            edition.customers_showing[value] |= 1 << index
    office = edition.steward
    office.banner, office.display = banner_of(steward["banner"]), steward["display"]
    office.most = len(steward["time"])
    fill(office.time, [0, *steward["time"]])
    fill(office.coins, [0, *steward["coins"]])


def _pack_card(card: Card, printed: Values) -> None:
    card.banner, card.prestige = banner_of(printed["banner"]), printed["prestige"]
    card.time, card.use_time = printed.get("time", 0), printed.get("use_time", 0)
    card.spaces = printed.get("spaces", 0)


def _pack_price(price: Price, printed: Values) -> None:
    price.banner, price.time = banner_of(printed["banner"]), printed["time"]
    price.coins_per_good = printed["coins_per_good"]
    if price.coins_per_good:
        price.goods_or_coins = _bundle(printed["goods"])
    else:
        price.firm_goods = _bundle(printed["goods"])


def _restrict(terms: Terms, restriction: Restriction) -> None:
    verb, subject, value = restriction.verb, restriction.subject, restriction.value
    if subject not in CARDS:
        add_gift(terms.gift, restriction)
        return
    card = 0 if value == NONE else 1 << CARDS[subject].index(value)
    if verb == "grant":
        _add(terms.granted, subject, card)
    elif verb == "ban":
        _add(terms.banned, subject, card)
    else:
        _add(terms.pursued, subject, card)
        _add(terms.banned, subject, first(names.CARDS_OF_A_KIND) & ~card)
        _add(terms.reserved, subject, card if verb == "reserve" else 0)


def _add(choices: Choices, subject: str, cards: int) -> None:
    if subject == "church":
        choices.churches |= cards
    else:
        choices.councils |= cards


def _bundle(goods: dict[str, int]) -> int:
    return bundle_of(goods, (*names.GOODS, "any"))
