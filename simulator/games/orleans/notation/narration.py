"""Turns in words. What a move cost and brought is read from the positions around it."""

from collections.abc import Hashable, Iterator, Mapping, Sequence

from simulator.declaration.narrator import Narrator, Step, deeds_in
from simulator.engine.bits import members, size
from simulator.engine.moves import detail_of, extra_of, kind_of, subject_of
from simulator.games.orleans.rules import moves, names
from simulator.games.orleans.rules.crowds import by_trade, count_of, one
from simulator.games.orleans.rules.development import status_of
from simulator.games.orleans.rules.drawing import draws_of
from simulator.games.orleans.rules.moves import Kind
from simulator.games.orleans.rules.packed import Packed
from simulator.games.orleans.rules.position import Phase, Player, Position
from simulator.games.orleans.rules.scoring import citizens_of
from simulator.games.orleans.words import WORDS, title_of

Deed = Step[Position]  # a decision, up to the end of the small ones that it leads to

STAGES = (Phase.DRAW, Phase.PLAN, Phase.ACT, Phase.SACRISTY)  # the first phase of each
DETAILS = (Kind.FILL, Kind.TILE)
NOUNS = {**WORDS.nouns, "citizens": ("citizen", "citizens"), "stations": ("station", "stations")}
PASSES = {
    Phase.EXCLUDE: "excludes nothing",
    Phase.ACT: "passes",
    Phase.TECHNOLOGY: "keeps technology for later",
    Phase.SACRISTY: "does not use the Sacristy",
    Phase.TORTURE: "has nothing left to give",
}


class OrleansNarrator(Narrator[Position]):
    """Tells a game of Orléans.

    A player's own four followers are told like the others of their trade.
    """

    edition: Packed

    def turn_of(self, game: Position) -> Hashable:
        return game.round, game.seat, sum(game.phase >= phase for phase in STAGES)

    def holdings(self, game: Position, seat: int) -> str:
        player = game.seats[seat]
        stock = _stock(player) | {"citizens": citizens_of(game, self.edition, seat)}
        parts = [
            f"in {self._town(player.town)}, at status {status_of(self.edition, player)}",
            _amounts(stock | {"stations": size(player.stations)}),
            f"followers: {_crowd(player.followers) or 'none'}",
            _places(player.places & names.TILE_PLACES),
            f"technology on {_places(player.mechanised)}" if player.mechanised else "",
        ]
        return "; ".join(filter(None, parts))

    def round(self, game: Position) -> str:
        if game.event == names.NONE:
            return "The players exclude place tiles."
        census = _by_seat(self._census(game))
        text = f"{_event(game)}. Seat {game.starter + 1} starts."
        return f"{text} Census: {census}." if census else text

    def turn(self, steps: Sequence[Deed]) -> list[str]:
        sentences: list[str] = []
        for deed in deeds_in(steps, lambda step: kind_of(step.move) in DETAILS):
            sentences += filter(None, [self._deed(deed), *self._aftermath(deed)])
        return [f"{text[0].upper()}{text[1:]}." for text in sentences or ["plans nothing"]]

    def _deed(self, deed: Deed) -> str:
        """A deed in words, or "" if it needs no telling."""
        game, move = deed.before, deed.move
        kind, subject, detail = Kind(kind_of(move)), subject_of(move), detail_of(move)
        old, new = game.seats[game.seat], deed.after.seats[game.seat]
        match kind:
            case Kind.PASS:
                return PASSES.get(game.phase, "")
            case Kind.DRAW:
                return f"draws {_crowd(old.bag - new.bag - deed.after.turn.hand) or 'nobody'}"
            case Kind.RECALL:
                follower = _crowd(one(old.sites[subject].holds[detail]))
                return f"recalls {follower} from {_place(subject)}"
            case Kind.ACTIVATE | Kind.PREPARE:
                crowd = _crowd(old.market - new.market)
                return f"{kind.name.lower()}s {_place(subject)} with {crowd}"
            case Kind.KEEP:
                drawn, kept = _crowd(game.turn.hand), _crowd(one(subject))
                return f"draws {drawn} at the Bathhouse, and keeps {kept}"
            case Kind.EXCLUDE:
                return f"excludes {_place(subject)}"
            case Kind.BATHE:
                return f"puts {_crowd(one(extra_of(move)))} on {_place(subject)}"
            case Kind.TECHNOLOGY:
                trade = (*names.TRADES, "follower")[self.edition.places[subject].trades[detail]]
                return f"replaces {_place(subject)}'s {trade} with technology"
            case Kind.SACRISTY:
                return "is spared by the Sacristy"
            case Kind.FOOD:
                return f"gives food for the harvest (−1 {names.GOODS[subject]})"
            case Kind.FORFEIT:
                return f"under torture, gives up {self._forfeit(subject, detail, old, new)}"
        return self._action(deed, old, new) + self._effects(old, new)

    def _action(self, deed: Deed, old: Player, new: Player) -> str:
        kind, place, detail = kind_of(deed.move), subject_of(deed.move), detail_of(deed.move)
        if kind == Kind.RECRUIT:
            tile = _places(new.places - old.places)
            return f"recruits a {names.TRADES[detail]}" + (f", and takes {tile}" if tile else "")
        if kind == Kind.TRAVEL:
            verb = "sails" if place == names.SHIP else f"takes {_place(place)}"
            return f"{verb} to {self._town(new.town)}"
        if kind == Kind.DONATE:
            number = moves.deed_of(deed.move)
            title = title_of(list(self.values["deed"])[number])
            end = "" if deed.after.deeds[number] else ", and completes it"
            return f"sends a {names.TRADES[detail]} to the deed {title}{end}"
        if place == names.GUILDHALL:
            return f"builds a trading station in {self._town(new.town)}"
        if place == names.BATHHOUSE:
            hand = _crowd(deed.after.turn.hand)
            return f"uses the Bathhouse, {f'and draws {hand}' if hand else 'but can place nobody'}"
        return f"uses {_place(place)}"

    def _effects(self, old: Player, new: Player) -> str:
        changes = {name: count - _stock(old)[name] for name, count in _stock(new).items()}
        parts = [_signed(name, count) for name, count in changes.items() if count]
        for text, measure in (("now status {}", status_of), ("now {} draws", draws_of)):
            if measure(self.edition, new) != measure(self.edition, old):
                parts.append(text.format(measure(self.edition, new)))
        return f" ({', '.join(parts)})" if parts else ""

    def _forfeit(self, item: int, which: int, old: Player, new: Player) -> str:
        is_in_hand = which == moves.IN_HAND
        match item:
            case moves.A_STATION:
                return "an unbuilt station" if is_in_hand else f"the station in {self._town(which)}"
            case moves.A_FOLLOWER:
                return _crowd(old.followers - new.followers)
            case moves.A_STEP:
                return "a step (−1 development)"
            case moves.A_GOOD:
                return f"a good (−1 {names.GOODS[which]})"
            case moves.A_TILE:
                return _place(which)
        return "an unplaced technology" if is_in_hand else f"the technology on {_place(which)}"

    def _aftermath(self, deed: Deed) -> Iterator[str]:
        """What the event did without anyone deciding it. The next round tells its own census."""
        before, after, seats = deed.before, deed.after, range(deed.before.players)
        if Kind.DRAW <= kind_of(deed.move) <= Kind.BATHE or before.phase == Phase.KEEP:
            return
        census = self._census(after) if after.round > before.round else [0] * before.players
        coins = [after.seats[s].coins - census[s] - before.seats[s].coins for s in seats]
        if any(coins):
            yield f"{_event(before)}: {_by_seat(coins)}"
        if before.event == names.PLAGUE and before.phase != Phase.TORTURE:
            lost = [before.seats[seat].followers - after.seats[seat].followers for seat in seats]
            victims = [f"{_crowd(lost[seat])} from seat {seat + 1}" for seat in seats if lost[seat]]
            if victims or (after.turns > before.turns and before.phase != Phase.SACRISTY):
                yield f"the plague takes {_listed(victims) or 'nobody'}"
        for seat in seats if after.over else ():
            if bonus := citizens_of(after, self.edition, seat) - after.seats[seat].citizens:
                yield f"seat {seat + 1} has the most stations ({_signed('citizens', bonus)})"

    def _census(self, game: Position) -> list[int]:
        """The coins that each seat got or paid, from the first position of a round."""
        steps = [game.seats[seat].tracks[names.FARMER] for seat in range(game.players)]
        unpaid = game.turn.debt if game.phase == Phase.TORTURE else 0
        coins = {
            max(steps): self.edition.table.census_gain,
            min(steps): unpaid - self.edition.table.census_loss,
        }
        return [coins.get(step, 0) if steps.count(step) == 1 else 0 for step in steps]

    def _town(self, town: int) -> str:
        return title_of(self.values["map"]["towns"][town])


def _stock(player: Player) -> dict[str, int]:
    return {
        "coins": player.coins,
        **{name: player.goods[good] for good, name in enumerate(names.GOODS)},
        "development": player.development,
        "citizens": player.citizens,
        "technology": player.technology,
    }


def _amount(name: str, count: int) -> str:
    return f"{count} {NOUNS.get(name, (name, name))[count != 1]}"


def _amounts(counts: Mapping[str, int]) -> str:
    return ", ".join(_amount(name, count) for name, count in counts.items() if count)


def _signed(name: str, change: int) -> str:
    return ("+" if change > 0 else "−") + _amount(name, abs(change))


def _by_seat(coins: Sequence[int]) -> str:
    return ", ".join(f"seat {s + 1} {_signed('coins', n)}" for s, n in enumerate(coins) if n)


def _crowd(crowd: int) -> str:
    counts = {name: count_of(by_trade(crowd), trade) for trade, name in enumerate(names.TRADES)}
    return _listed([f"a {name}" if n == 1 else _amount(name, n) for name, n in counts.items() if n])


def _listed(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def _event(game: Position) -> str:
    return names.EVENTS[game.event].replace("_", " ").capitalize()


def _place(place: int) -> str:
    return f"the {title_of(names.PLACES[place])}"


def _places(places: int) -> str:
    return _listed([_place(place) for place in members(places)])
