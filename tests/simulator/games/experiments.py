"""The restrictions that an experiment can put on a game, read from the game's declaration."""

from simulator.declaration.board_game import AREA, NONE, Restriction
from simulator.errors import InputError


def sorts_of(game):
    """Restrictions that the rules treat differently. `None` stands for any card or amount."""
    verbs = ("reserve", "force", "ban", "grant")
    return [
        *((verb, kind, None) for kind in game.cards for verb in verbs),
        *(("reserve", kind, NONE) for kind in game.cards),
        *((verb, AREA, area) for area in game.areas for verb in ("force", "ban")),
        *(("force", habit.name, value) for habit in game.habits for value in habit.tried),
        *(("grant", gift, None) for gift in game.gifts),
    ]


def restrictions_of(sort, edition, rng):
    """One of the sort, or none if the edition allows none."""
    game, (verb, subject, value) = edition.game, sort
    if subject in game.gifts:
        values = [str(rng.choice([1, 3, game.gifts[subject]]))]
    elif value:
        values = [value]
    else:
        boxed = game.boxed(edition.values)
        values = [card for card in edition.cards[subject] if (subject, card) not in boxed]
    for value in rng.sample(values, len(values)):
        rule = Restriction(verb, subject, value, verb == "reserve" and rng.random() < 0.5)
        try:
            game.pack(edition.values, game.player_counts[0], [rule])
        except InputError:
            continue
        return (rule,)
    return ()
