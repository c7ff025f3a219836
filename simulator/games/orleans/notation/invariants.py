"""What holds in every position, whatever the edition and the moves."""

from collections import Counter
from collections.abc import Sequence

from simulator.declaration.notation import require, supply_of
from simulator.engine.bits import has, members, size
from simulator.engine.moves import kind_of, subject_of
from simulator.engine.records import Array
from simulator.errors import InputError
from simulator.games.orleans.notation.position_fields import CROWD
from simulator.games.orleans.rules import names, places
from simulator.games.orleans.rules.crowds import OWN_SHIFT, crowd_of, headcount, one
from simulator.games.orleans.rules.hourglass import amount_of
from simulator.games.orleans.rules.moves import Kind
from simulator.games.orleans.rules.packed import Packed
from simulator.games.orleans.rules.position import Phase, Player, Position

FOLLOWING = {
    Phase.RECALL: (Kind.PASS, Kind.RECALL),
    Phase.DONATE: (Kind.DONATE,),
    Phase.BATHE: (Kind.PASS, Kind.BATHE),
}


def complete(game: Position, edition: Packed) -> None:
    players = [game.seats[seat] for seat in range(game.players)]
    game.turns = game.round if game.over else max(game.round - 1, 0)
    game.starter = max(game.round - 1, 0) % game.players
    crowds = [_complete_places(edition, player) for player in players]
    crowds[game.seat].append(game.turn.hand)
    neutral = [_counted(game.lost.followers)]
    for seat, player in enumerate(players):
        followers = sum(map(_counted, [player.bag, player.market, *crowds[seat]]), Counter[str]())
        own = Counter({name: followers.pop(name, 0) for name in names.FOLLOWERS[names.FIRST_OWN :]})
        cause = f"Seat {seat + 1} must have each of its own followers once."
        require(own == _counted(edition.start_followers), cause)
        neutral.append(followers)
    for deed in range(edition.deed_count):
        wanted = _counted(edition.deeds[deed].followers)
        require(_counted(game.deeds[deed]) <= wanted, "A deed wants more than it has spaces for.")
        neutral.append(wanted - _counted(game.deeds[deed]))
    game.followers = crowd_of(supply_of(_counted(edition.table.followers), neutral))
    for player, followers in zip(players, neutral[1:], strict=False):
        player.followers = crowd_of(followers) + edition.start_followers
    _complete_supplies(game, edition, players)


def check(game: Position, edition: Packed) -> None:
    players = [game.seats[seat] for seat in range(game.players)]
    _check_round(game, edition)
    on_tracks = sum(1 << t for t in range(names.TRADE_COUNT) if edition.tracks[t].citizen)
    require(not game.track_citizens & ~on_tracks, "A citizen is on a track that has none.")
    unclaimed = size(game.track_citizens) + size(game.development_citizens)
    unclaimed += sum(map(bool, game.deeds.raw.tolist()))
    laid_out = size(on_tracks) + size(edition.development.citizen_spaces) + edition.deed_count
    claimed = sum(player.citizens for player in players)
    require(claimed + unclaimed == laid_out, f"The game has {laid_out} citizens to be claimed.")
    tiles = game.tiles
    for seat, player in enumerate(players):
        for tile in members(player.places & tiles):
            raise InputError(f"The {names.PLACES[tile]} is in two places.")
        tiles |= player.places & names.TILE_PLACES
        try:
            _check_player(edition, player)
        except InputError as error:
            raise InputError(f"Seat {seat + 1}: {error}") from None
    suits = game.over or _suits_the_turn(game, edition, players[game.seat])
    require(suits, "The turn cannot have led to this decision.")


def _complete_places(edition: Packed, player: Player) -> list[int]:
    """Lay each piece anew, for the sets that the engine keeps. Return the followers among them."""
    holds, followers = player.sites.raw["holds"].tolist(), []
    player.active = player.staffed = player.mechanised = 0
    for place in members(player.places):
        places.add_place(edition, player, place)
        for space in members(edition.places[place].spaces):
            if (piece := holds[place][space]) != names.NO_FOLLOWER:
                places.put(player, place, space, piece)
                followers += [one(piece)] if piece != names.TECHNOLOGY else []
    return followers


def _complete_supplies(game: Position, edition: Packed, players: list[Player]) -> None:
    """Work out the supply, which has whatever nobody holds."""
    held = [_goods(game.lost.goods), *(_goods(player.goods) for player in players)]
    held += [_goods([*map(size, layer.raw.tolist())]) for layer in (game.laden, game.twice_laden)]
    supply = supply_of(_goods(edition.goods.raw["count"].tolist()), held)
    game.goods.raw[:] = [supply[good] for good in names.GOODS]
    used = game.lost.technology + sum(p.technology + size(p.mechanised) for p in players)
    require(used <= edition.technology, f"The game has only {edition.technology} technology tiles.")
    game.technology = edition.technology - used
    game.built = 0
    for player in players:
        require(not game.built & player.stations, "Only the capital can hold two stations.")
        game.built |= player.stations & ~(1 << edition.map.capital)


def _check_round(game: Position, edition: Packed) -> None:
    events, printed = game.events.raw.tolist(), edition.events.raw["count"].tolist()
    left = edition.rounds - game.round
    require(sum(events) == left, f"{left} events are still to come, not {sum(events)}.")
    require((game.event == names.NONE) == (game.round == 0), "Each round has an event.")
    for event, name in enumerate(names.EVENTS):
        cause = f"The game has only {printed[event]} × {name}."
        require(events[event] + (game.event == event) <= printed[event], cause)
    require((game.round == 0) == (game.phase == Phase.EXCLUDE), "Round 0 is for excluding tiles.")
    require(not game.over or not left, f"The game lasts {edition.rounds} rounds.")
    is_acting = Phase.ACT <= game.phase <= Phase.TECHNOLOGY
    require(is_acting or not game.passed, "Players pass only while actions are carried out.")
    has_passed = has(game.passed, game.seat)
    require(
        has_passed == (game.phase == Phase.TECHNOLOGY), "Who has passed places technology only."
    )


def _check_player(edition: Packed, player: Player) -> None:
    counts = player.coins, player.technology, player.stations_left, player.development
    require(min(counts) >= 0 and player.goods.raw.min() >= 0, "It owes something.")
    require(
        player.development <= edition.development.last_space, "It is beyond the development track."
    )
    lost = edition.stations - size(player.stations) - player.stations_left
    cause = f"It has {edition.stations} trading stations, less any lost to torture."
    require(0 <= lost <= player.tortures, cause)
    holds = player.sites.raw["holds"].tolist()
    for place in members(player.staffed | player.mechanised):
        printed, name = edition.places[place], names.PLACES[place]
        require(holds[place].count(names.TECHNOLOGY) <= 1, f"The {name} holds two technologies.")
        for space in members(printed.spaces & ~player.sites[place].empty):
            if holds[place][space] == names.TECHNOLOGY:
                fits = has(printed.technology_spaces, space)
            else:
                # Allow every stand-in, since the tile that permitted one may since have been lost.
                masks = printed.takers.raw[space :: names.MAX_SPACES].tolist()
                fits = any(mask & one(holds[place][space]) for mask in masks)
            require(fits, f"Space {space + 1} of the {name} cannot hold that.")


def _suits_the_turn(game: Position, edition: Packed, player: Player) -> bool:
    turn, phase = game.turn, game.phase
    suits = phase < Phase.ROUND_DUE and (phase in (Phase.BATHE, Phase.KEEP) or not turn.hand)
    suits &= phase not in FOLLOWING or kind_of(turn.last) in FOLLOWING[phase]
    if phase == Phase.FILL:
        suits &= turn.spaces > 0 and not turn.spaces & ~player.sites[turn.place].empty
        for space in members(turn.spaces if suits else 0):
            suits &= not turn.takers[space] & ~places.takers(edition, player, turn.place, space)
        return suits and _can_be_filled(game, player)
    if phase == Phase.BATHE:
        most = min(edition.places[names.BATHHOUSE].placed, headcount(turn.hand))
        return suits and has(player.active, names.BATHHOUSE) and 0 < turn.left <= most
    needs = {
        Phase.EXCLUDE: turn.left > 0,
        Phase.RECALL: turn.left > 0,
        Phase.DONATE: has(player.staffed & names.HALLS, subject_of(turn.last)),
        Phase.TECHNOLOGY: player.technology > 0,
        Phase.SACRISTY: has(player.active, names.SACRISTY),
        Phase.FOOD: game.event == names.HARVEST
        and 0 < turn.left <= amount_of(game, edition, names.HARVEST),
        Phase.KEEP: edition.rulings.passive_bathhouse and has(player.places, names.BATHHOUSE),
    }
    return suits and needs.get(phase, True)


def _can_be_filled(game: Position, player: Player) -> bool:
    turn = game.turn
    if turn.is_preparing or has(names.HALLS, turn.place):
        return True
    masks = [turn.takers[space] * has(turn.spaces, space) for space in range(names.MAX_SPACES)]
    return sum(map(bool, masks)) == size(turn.spaces) and places.can_staff(player.market, *masks)


def _counted(crowd: int) -> Counter[str]:
    require(crowd >= 0 and crowd >> OWN_SHIFT + 4 == 0, "A follower is missing.")
    return Counter(CROWD.write([crowd], 0))


def _goods(counts: Array[int] | Sequence[int]) -> dict[str, int]:
    return {name: counts[good] for good, name in enumerate(names.GOODS)}
