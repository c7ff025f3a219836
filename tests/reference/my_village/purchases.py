"""Buying a card from the general display with its black banner."""

from . import restrictions, steward
from .card_actions import hold_council, hold_meeting, produce
from .payment import card_price, pay
from .terms import ACCEPT, DECLINE, banner_values
from .village_board import use_school, walk_headman


def offers(table, village):
    """Each purchase whose requirements the village meets, as {action move: price}."""
    return {
        (*card, value): price
        for card, banner, price in _cards_on_offer(table, village)
        for value in banner_values(banner)
    }


def buy(table, village, action, price):
    if action[0] == "monk":
        yield from _buy_monk(table, village, action[1], price)
        return
    yield from pay(village, price)
    match action:
        case ("church", name, _):
            table.churches.remove(name)
            village.church = name
            _gain(village, table.edition["church"][name])
        case ("council", name, _):
            table.councils.remove(name)
            village.council = name
            _gain(village, table.edition["council"][name])
            yield from hold_council(table, village)
        case ("meeting_place", _):
            village.meeting_place = True
            yield from hold_meeting(table, village, just_bought=True)
        case ("field", _):
            table.fields -= 1
            village.fields.append(False)
            village.coins += 1
        case ("craft", name, banner, _):
            table.crafts[name].remove(banner)
            village.crafts[name] = banner
            produce(table, village, name)
        case ("travel", _):
            yield from _travel(table, village)


def _gain(village, card):
    gain = card.get("gain", {})
    village.coins += gain.get("coins", 0)
    village.tree += gain.get("story", 0)
    village.wild += gain.get("any", 0)
    for good in village.goods:
        village.goods[good] += gain.get(good, 0)


def _cards_on_offer(table, village):
    """Yields (the action move without its value, banner, price)."""
    edition = table.edition

    def offer(move, card, gray=None):
        return move, card["banner"], card_price(card, gray)

    if table.fields:
        yield offer(("field",), edition["field"])

    if "abbot" in village.villagers:
        if village.church is None:
            for name in table.churches:
                yield offer(("church", name), edition["church"][name])
        elif table.windows(village) < len(edition["window_prestige"]):
            for stack, top in table.monk_tops.items():
                if top is not None:
                    yield offer(("monk", stack), table.top_monk(stack))

    if "councilman" in village.villagers:
        if village.council is None:
            for name in table.councils:
                yield offer(("council", name), edition["council"][name])
        if not village.meeting_place:
            yield offer(("meeting_place",), edition["meeting_place"])

    if "craftsman" in village.villagers:
        for name, banners in table.crafts.items():
            if name not in village.crafts:
                for banner in banners:
                    yield ("craft", name, banner), banner, card_price(edition["craft"][name])

    if "traveller" in village.villagers:
        letter = _next_letter(table, village)
        last_card = table.travel_cards(village)[-1] if village.travel else {}
        if letter is not None and table.travel_piles[letter] and not last_card.get("chapel"):
            yield offer(("travel",), edition["travel"][letter], last_card.get("onward"))


def _buy_monk(table, village, stack, price):
    action = table.top_monk(stack)["action"]
    village.monks += 1
    table.reveal_monk(stack)  # the card is taken first and paid for second
    yield from pay(village, price)
    match action:
        case "story_2":
            village.tree += 2
        case "story_3":
            village.tree += 3
        case "school":
            yield from use_school(village)
        case "school_twice":
            yield from use_school(village)
            yield from use_school(village)
        case "headman":
            if (yield {ACCEPT, DECLINE}) == ACCEPT:
                yield from walk_headman(table, village)
        case "steward":
            doable = steward.can_visit(table, village, with_monk=True)
            doable = doable and restrictions.may_call_steward(table)
            if (yield {ACCEPT, DECLINE} if doable else {DECLINE}) == ACCEPT:
                yield from steward.visit(table, village, with_monk=True)
        case _:
            raise ValueError(f"unknown monk action {action!r}")


def _next_letter(table, village):
    ahead = sorted(table.travel_piles)[len(village.travel) :]
    return ahead[0] if ahead else None


def _travel(table, village):
    letter = _next_letter(table, village)
    pile = table.travel_piles[letter]
    card = table.chance.draw(("travel", letter), sorted(pile))
    if table.has_benefit(village, "travel") and len(pile) > 1:
        table.drawn = card
        if (yield {ACCEPT, DECLINE}) == ACCEPT:
            card = table.chance.draw(("redraw", letter), sorted(pile - {card}))
        table.drawn = None
    pile.remove(card)
    village.travel.append(card)
