"""What a recruit is worth: the follower, and the step on their track."""

from simulator.engine.bits import has, members, size
from simulator.engine.jit import jit, subroutine
from simulator.games.orleans.bots.bag import follower_worth
from simulator.games.orleans.bots.outlook import Outlook, development_worth, good_worth
from simulator.games.orleans.rules import names
from simulator.games.orleans.rules.crowds import count_of, headcount
from simulator.games.orleans.rules.drawing import draws_of
from simulator.games.orleans.rules.position import Position
from simulator.games.orleans.rules.recruiting import has_run_out, next_reward, recruitable

ALL_SITES = (1 << names.PLACE_COUNT) - 1


@jit
def track_lead(game: Position, seat: int, trade: int) -> int:
    most = 0
    for other in range(game.players):
        most = max(most, game.seats[other].tracks[trade] * int(other != seat))
    return game.seats[seat].tracks[trade] - most


@jit
def best_recruit(outlook: Outlook, place: int) -> float:
    game, edition, player = outlook.game, outlook.edition, outlook.player
    trades, best = edition.places[place].recruits & ~player.orders.banned, 0.0
    for trade in members(recruitable(game, edition, player, trades)):
        best = max(best, recruit_worth(outlook, trade))
    if has(trades, names.MONK) and game.event == names.PILGRIMAGE:
        best = outlook.weights.later * follower_worth(outlook, names.MONK, 0)
    return best


@subroutine
def recruit_worth(outlook: Outlook, trade: int) -> float:
    worth, weights = follower_worth(outlook, trade, 0), outlook.weights
    if trade == names.MONK:
        return worth
    reward, future = next_reward(outlook.edition, outlook.player, trade), min(outlook.worth.left, 1)
    is_lenient = outlook.edition.rulings.recruit_without_bonus
    if is_lenient and has_run_out(outlook.game, outlook.edition, outlook.player, trade):
        return worth + _census(outlook) if trade == names.FARMER else worth
    if trade == names.FARMER:
        return (
            worth + good_worth(outlook, reward) + weights.recruit_farmer * future + _census(outlook)
        )
    if trade == names.BOATMAN:
        worth += reward * outlook.worth.coin + weights.recruit_boatman * future
    elif trade == names.CRAFTSMAN:
        worth += technology_worth(outlook)
    elif trade == names.TRADER:
        worth += _new_tile_worth(outlook)
    elif trade == names.KNIGHT:
        worth += _draws_worth(outlook, reward) + weights.recruit_knight * future
    else:
        worth += development_worth(outlook, reward) + weights.recruit_scholar * future
    is_scarce = count_of(outlook.game.followers, trade) <= outlook.game.players
    return worth + _race_worth(outlook, trade) + weights.rush * int(is_scarce) * future


@jit
def technology_worth(outlook: Outlook) -> float:
    player, weights = outlook.player, outlook.weights
    if player.orders.banned_sites == ALL_SITES and not player.has_placed_technology:
        return 0.0
    owned = size(player.mechanised) + 2 * player.technology
    return weights.technology * outlook.worth.left / (1 + abs(weights.technology_glut) * owned)


@jit
def _new_tile_worth(outlook: Outlook) -> float:
    weights, tiles = outlook.weights, size(outlook.player.places & names.TILE_PLACES)
    each = weights.tile + weights.second_tile * int(outlook.player.tracks[names.TRADER] == 1)
    taken = size(outlook.edition.tiles & ~outlook.game.tiles) - tiles
    glut = abs(weights.tile_glut) * tiles + abs(weights.tile_taken) * max(taken, 0)
    return each * outlook.worth.left / (1 + glut)


@jit
def _draws_worth(outlook: Outlook, draws: int) -> float:
    player, weights = outlook.player, outlook.weights
    unused = max(draws - headcount(player.followers), 0)
    each = weights.draw * max(1 - weights.draw_unused * unused, 0.0)
    each /= 1 + abs(weights.draw_glut) * player.tracks[names.KNIGHT]
    return (draws - draws_of(outlook.edition, player)) * each * outlook.worth.left


@jit
def _census(outlook: Outlook) -> float:
    game, edition = outlook.game, outlook.edition
    own, fewest = outlook.player.tracks[names.FARMER], names.MAX_STEPS
    for seat in range(game.players):
        if seat != game.seat:
            fewest = min(fewest, game.seats[seat].tracks[names.FARMER])
    coins = edition.table.census_gain * int(-1 <= track_lead(game, game.seat, names.FARMER) <= 0)
    coins += edition.table.census_loss * int(-1 <= own - fewest <= 0)
    return outlook.weights.census * coins * outlook.worth.left


@jit
def _race_worth(outlook: Outlook, trade: int) -> float:
    """The worth of a step toward the track's citizen."""
    game = outlook.game
    if not has(game.track_citizens, trade):
        return 0.0
    steps = outlook.edition.tracks[trade].citizen - outlook.player.tracks[trade]
    if steps == 1:
        return outlook.worth.citizen
    behind = max(-track_lead(game, game.seat, trade), 0)
    share = outlook.weights.track_race * int(steps <= outlook.worth.left + 1)
    return outlook.worth.citizen * share / (steps * (1 + behind))
