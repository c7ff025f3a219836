"""What holds in every position of My Village, whatever the edition and the moves."""

from collections import Counter

from simulator.games.my_village.rules import names
from simulator.games.my_village.rules.position import Phase
from tests.simulator.games.my_village.translation import position_in_words


def check(play):
    values, position = play.edition.values, play.position
    table, rules = position_in_words(position, play.packed), values["players"][str(play.players)]
    assert position.phase < Phase.BANNER_DONE
    assert position.seat == position.turn.seat or position.phase == Phase.SANATORY
    _check_cards(values, table)
    _check_round(rules, position, table)
    _check_deaths(values, rules, position, table)
    for seat, village in enumerate(table["villages"]):
        _check_village(values, village)
        _check_running_totals(values, position.villages[seat], village)
        assert village["villagers"] or (position.phase, position.seat) == (Phase.DAY_LABORER, seat)


def _check_cards(values, table):
    """Every card is in exactly one place."""
    villages = table["villages"]
    held = [card for village in villages for card in village["market"] + village["served"]]
    customers = table["display"] + table["customer_pile"] + held
    assert sorted(customers) == list(range(len(values["customers"]["cards"])))
    for kind, left in (("church", table["churches"]), ("council", table["councils"])):
        owned = [village[kind] for village in villages if village[kind]]
        assert sorted(left + owned) == sorted(values[kind])
    assert table["fields"] >= 0
    assert table["fields"] + sum(len(v["fields"]) for v in villages) == values["field"]["copies"]
    for name, craft in values["craft"].items():
        owned = [village["crafts"][name] for village in villages if name in village["crafts"]]
        assert Counter(table["crafts"][name] + owned) == Counter(map(_sums, craft["banners"]))
    for index, (letter, stack) in enumerate(values["travel"].items()):
        owned = [card for village in villages for card in village["travel"][index : index + 1]]
        assert sorted(table["travel_piles"][letter] + owned) == list(range(len(stack["cards"])))
    monks_left = 0
    for stack, pile in table["monk_piles"].items():
        top = table["monk_tops"][stack]
        assert top not in pile and (top is not None or not pile)
        monks_left += len(pile) + (top is not None)
    assert monks_left + sum(v["monks"] for v in villages) == sum(map(len, values["monk"].values()))
    assert len({village["board"] for village in villages}) == len(villages)


def _check_round(rules, position, table):
    turns, this_round = position.players * rules["turns_each"], position.turns_this_round
    assert position.turns == (position.round - 1) * turns + this_round
    turns_with_dice = this_round + (position.phase not in (Phase.ACTION, Phase.DICE))
    assert len(table["dice"]) == rules["white_dice"] + rules["black_dice"] - 2 * turns_with_dice
    assert (table["hand_story"] == 0) == table["hand_taken"]
    assert table["hand_taken"] or table["hand_owner"] == table["starter"]
    if position.over:
        assert this_round == turns and table["deaths"] >= rules["deaths_to_end"]
    else:
        assert position.turn.seat == (table["starter"] + this_round) % position.players


def _check_deaths(values, rules, position, table):
    assert table["deaths"] == sum(village["deaths"] for village in table["villages"])
    assert sum(table["chronicle"].values()) <= table["deaths"]
    assert max(table["chronicle"].values()) <= len(values["chronicle_story"])
    assert 0 <= table["rat"] <= rules["rat_distance"]
    assert (table["rat"] == rules["rat_distance"]) == (position.phase == Phase.SANATORY)
    assert position.turn.deaths_due == 0 or position.phase != Phase.ACTION
    for seat, village in enumerate(table["villages"]):
        deaths = village["deaths"] + (position.turn.deaths_due if seat == position.turn.seat else 0)
        crossings = village["time"] // values["life_track"]
        assert deaths == crossings or not values["rulings"]["death_per_crossing"]
        assert village["laborers"] <= deaths <= crossings


def _check_village(values, village):
    church, council, churches = village["church"], village["council"], values["church"]
    assert village["coins"] >= 0 and village["tree"] >= 0
    for name, craft in values["craft"].items():
        assert village["goods"][craft["good"]] <= craft["spaces"] * (name in village["crafts"])
    assert village["wild"] <= values["council"]["guild"]["spaces"] * (council == "guild")
    assert not village["marks"] or council in ("area", "population")
    assert 0 <= village["markers"] <= values["meeting_place"]["spaces"] * village["meeting_place"]
    assert village["sanatory_used"] <= churches["sanatory"]["uses"] * (church == "sanatory")
    windows = village["monks"] + churches["cloister"]["windows"] * (church == "cloister")
    assert windows <= len(values["window_prestige"]) * (church is not None)
    assert not any(card["chapel"] for card in _journeys(values, village)[:-1])
    assert village["tile"] is None or (village["meeting_place"] and _owns(village, village["tile"]))


def _check_running_totals(values, record, village):
    """Fields that the engine keeps only to save working them out."""
    customers = [values["customers"]["cards"][card] for card in village["served"]]
    assert record.customer_prestige == sum(card["prestige"] for card in customers)
    assert record.travel_prestige == sum(card["prestige"] for card in _journeys(values, village))
    assert record.clock == village["time"] % values["life_track"]
    assert record.plowed_fields >> record.fields == 0


def _owns(village, banner):
    match banner:
        case ("craft", name):
            return name in village["crafts"]
        case ("field", field):
            return field < len(village["fields"])
        case ("customer", card):
            return card in village["market"]
    return banner != "council" or village["council"] is not None


def _journeys(values, village):
    letters = names.TRAVEL_STACKS
    return [values["travel"][letters[i]]["cards"][card] for i, card in enumerate(village["travel"])]


def _sums(banner):
    return tuple(range(2, 13) if banner == "any" else banner)
