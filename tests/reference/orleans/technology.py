"""Placing technology tiles, after passing."""

from .restrictions import is_closed_to_first_technology
from .terms import HALLS, PASS, PLACES


def place_technology(table, player):
    # The place after which a farmer's space, or any other, may be taken: one order for each result.
    farmers_after = others_after = -1
    while player.technology:
        moves = set()
        for place, space in _open_spaces(player):
            closed = is_closed_to_first_technology(table, player, place)
            if player.needs(place)[space] == "farmer" and not closed:
                allowed = PLACES.index(place) > farmers_after
            else:
                allowed = player.has_placed_technology and PLACES.index(place) > others_after
            if allowed:
                moves.add(("technology", place, space))
        move = yield from table.ask(player, moves | {PASS})
        if move == PASS:
            return

        _, place, space = move
        player.technology -= 1
        player.places[place][space] = "technology"
        farmers_after = max(farmers_after, PLACES.index(place))
        if player.has_placed_technology:
            others_after = PLACES.index(place)
        player.has_placed_technology = True


def _open_spaces(player):
    return [
        (place, space)
        for place, space, held in player.distinct_spaces()
        if held is None
        and place not in HALLS
        and len(player.places[place]) > 1
        and "technology" not in player.places[place]
        and player.needs(place)[space] != "monk"
    ]
