"""What the record holds besides the components' own values: derived tables and restrictions."""

from simulator.declaration.board_game import AREA, NONE, Restriction, Values
from simulator.engine.bits import first, members
from simulator.games.my_village.rules import names
from simulator.games.my_village.rules.experiment import Choices
from simulator.games.my_village.rules.packed import Packed

CARDS = {"church": names.CHURCHES, "council": names.COUNCILS}


def derive(edition: Packed, values: Values) -> None:
    edition.turns_per_round = edition.players * edition.table.turns_each
    edition.cards = {kind: tuple(values[kind]) for kind in CARDS}
    for card in range(len(names.CHURCHES)):  # a built-in card is its own ability
        edition.churches[card].ability = edition.councils[card].ability = card
    customers = edition.customers
    for index in range(customers.count):
        for value in members(customers.cards[index].banner):
            customers.showing[value] |= 1 << index


def restrict(edition: Packed, restriction: Restriction) -> None:
    terms = edition.terms
    verb, subject, value = restriction.verb, restriction.subject, restriction.value
    if subject == AREA:
        _restrict_area(edition, verb, value)
        return
    if subject not in CARDS:
        restriction.add_to(terms)
        return
    cards = edition.cards[subject]
    card = 0 if value == NONE else 1 << cards.index(value)
    if verb == "grant":
        _add(terms.granted, subject, card)
    elif verb == "ban":
        _add(terms.banned, subject, card)
    else:
        _add(terms.pursued, subject, 0 if restriction.at_leisure else card)
        _add(terms.banned, subject, first(len(cards)) & ~card)
        _add(terms.reserved, subject, card if verb == "reserve" else 0)


def _restrict_area(edition: Packed, verb: str, area: str) -> None:
    terms = edition.terms
    terms.has_habit = True
    terms.banned_areas |= (verb == "ban") << names.ALL_AREAS.index(area)
    terms.forced_areas |= (verb != "ban") << names.ALL_AREAS.index(area)
    # A banned area bans its cards, so that no player keeps a villager for them.
    if verb == "ban" and area in CARDS:
        _add(terms.banned, area, first(len(edition.cards[area])))


def _add(choices: Choices, subject: str, cards: int) -> None:
    if subject == "church":
        choices.churches |= cards
    else:
        choices.councils |= cards
