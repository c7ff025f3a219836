"""What the network is told of the printed values, which no move changes."""

from simulator.engine.bundles import total
from simulator.engine.features import Features, coarse, put_count, put_flag
from simulator.engine.jit import subroutine
from simulator.games.my_village.rules import dice, names
from simulator.games.my_village.rules.packed import Packed


@subroutine
def observe_cards(edition: Packed, features: Features) -> None:
    """What each area costs and brings. The cards within reach have terms of their own."""
    put_count(features, coarse(edition.customers.mean_prestige // 2 - 3, 8), 14)
    put_count(features, edition.customers.mean_goods // 4 - 1, 6)
    put_count(features, edition.customers.use_time, 2)
    put_count(features, edition.steward.time[2] + edition.steward.coins[2], 4)
    craft_time = use_time = spaces = 0
    for craft in range(names.CRAFT_TYPES):
        craft_time += edition.crafts[craft].price.time
        use_time += edition.crafts[craft].use_time
        spaces += edition.crafts[craft].spaces
    put_count(features, (craft_time + 2) // names.CRAFT_TYPES, 4)
    put_count(features, (use_time + 2) // names.CRAFT_TYPES, 2)
    put_count(features, (spaces + 2) // names.CRAFT_TYPES, 4)
    put_count(features, edition.window_prestige[min(edition.most_windows, 3)] // 3, 7)
    put_count(features, coarse(edition.window_prestige[edition.most_windows] // 4, 7), 10)
    for stack in range(names.JOURNEYS):
        printed = edition.travel[stack]
        put_count(features, (printed.cards[0].prestige + printed.cards[1].prestige) // 4, 10)
        put_count(features, printed.price.time, 4)
        put_count(features, total(printed.price.goods_or_coins) * printed.price.coins_per_good, 5)
    put_count(features, edition.councils[names.MONETARY].coins_gained, 4)
    put_count(features, edition.councils[names.AREA].prestige_per_card, 3)
    put_count(features, edition.councils[names.POPULATION].prestige_per_villager // 2, 6)
    put_count(features, edition.field.prestige, 4)
    put_count(features, edition.field.price.time, 3)
    put_count(features, dice.rolls(edition.field.banner) // 2, 3)
    put_count(features, edition.field.use_time + edition.meeting_place.use_time, 2)
    put_count(features, edition.meeting_place.prestige // 2, 3)
    put_count(features, edition.meeting_place.price.time, 3)
    put_count(features, edition.life_track - 6, 8)
    put_count(features, edition.table.rat_distance // 2, 9)
    put_count(features, -edition.day_laborer_prestige // 2, 4)
    put_count(features, edition.plague_die_time, 4)
    put_count(features, edition.hand.prestige, 3)
    put_count(features, edition.chronicle_story[0], 4)
    put_count(features, dice.rolls(edition.school.banner) // 2, 2)


@subroutine
def observe_prices(edition: Packed, features: Features) -> None:
    """Observe the finer points of the prices, in which plausible editions differ."""
    put_count(features, edition.customers.mean_prestige - 10, 10)
    put_count(features, edition.customers.mean_goods - 8, 10)
    put_count(features, edition.customers.share_for_any - 1, 10)
    for stack in range(names.MONK_STACK_COUNT):
        monk = edition.monks[stack].cards[max(edition.monks[stack].count - 1, 0)]
        put_count(features, dice.rolls(monk.banner) // 2 - 2, 3)
        put_count(features, monk.price.time - 1, 3)
        put_count(features, total(monk.price.firm_goods), 2)
        put_count(features, total(monk.price.goods_or_coins) * monk.price.coins_per_good, 6)
    for card in range(len(names.CHURCHES)):
        church, council = edition.churches[card], edition.councils[card]
        put_count(features, church.prestige - 2, 3)
        put_count(features, church.price.time - 2, 3)
        put_count(features, council.prestige, 6)
        put_count(features, council.price.time - 2, 3)
        put_flag(features, council.use_time > 0)
        put_flag(features, council.banner & edition.school.banner != 0)
    put_flag(features, edition.field.use_time > 0)
    put_count(features, edition.field.price.coins + total(edition.field.price.firm_goods), 2)
