"""Turns in words. What a move cost and brought is read from the positions around it."""

from collections import Counter
from collections.abc import Hashable, Sequence

from simulator.core.bits import members, size
from simulator.core.moves import detail_of, extra_of, kind_of, subject_of
from simulator.core.narrator import Narrator, Step, deeds_in
from simulator.games.orleans import names
from simulator.games.orleans.crowds import listed
from simulator.games.orleans.development import status_of
from simulator.games.orleans.edition import Edition
from simulator.games.orleans.moves import ITEMS, Kind, deed_of
from simulator.games.orleans.places import crowd_at
from simulator.games.orleans.state import Orleans, Phase, Player
from simulator.games.orleans.words import title_of

STAGES = (Phase.DRAW, Phase.PLAN, Phase.ACT, Phase.SACRISTY)  # the first phase of each


class MerchantNarrator(Narrator[Orleans]):
    edition: Edition

    def turn_of(self, game: Orleans) -> Hashable:
        return game.round, game.seat, sum(game.phase >= phase for phase in STAGES)

    def holdings(self, game: Orleans, seat: int) -> str:
        player = game.seats[seat]
        stock = ", ".join(f"{count} {name}" for name, count in _stock(player).items() if count)
        tiles = ", ".join(map(_place, members(player.places & names.TILE_PLACES)))
        status = f"status {status_of(self.edition, player)}"
        return "; ".join(filter(None, [stock, status, _crowd(player.followers), tiles]))

    def round(self, game: Orleans) -> str:
        if game.event == names.NONE:
            return "The players exclude place tiles."
        return f"Seat {game.starter + 1} starts. The event is {title_of(names.EVENTS[game.event])}."

    def turn(self, steps: Sequence[Step[Orleans]]) -> list[str]:
        deeds = deeds_in(steps, lambda step: kind_of(step.move) == Kind.FILL)
        sentences = [text for step in deeds if (text := self._step(step))]
        return [f"{text[0].upper()}{text[1:]}." for text in sentences or ["passes"]]

    def _step(self, step: Step[Orleans]) -> str:
        """Empty for what needs no telling."""
        game, move = step.before, step.move
        kind, subject, detail = Kind(kind_of(move)), subject_of(move), detail_of(move)
        old, new = game.seats[game.seat], step.after.seats[game.seat]
        match kind:
            case Kind.DRAW:
                return f"draws {_crowd(old.bag - new.bag) or 'nobody'}"
            case Kind.RECALL:
                follower = _follower(old.sites[subject].holds[detail])
                return f"recalls {follower} from the {_place(subject)}"
            case Kind.ACTIVATE | Kind.PREPARE:
                crowd = _crowd(crowd_at(self.edition, new, subject))
                return f"{kind.name.lower()}s the {_place(subject)} ({crowd})"
            case Kind.TILE | Kind.EXCLUDE:
                return f"{'takes' if kind == Kind.TILE else 'excludes'} the {_place(subject)}"
            case Kind.BATHE:
                return f"puts {_follower(extra_of(move))} on the {_place(subject)}"
            case Kind.TECHNOLOGY:
                trade = (*names.TRADES, "follower")[self.edition.places[subject].trades[detail]]
                return f"replaces the {_place(subject)}'s {trade} with technology"
            case Kind.SACRISTY:
                return "is spared by the Sacristy"
            case Kind.FOOD:
                return f"gives up {names.GOODS[subject]} for the harvest"
            case Kind.FORFEIT:
                return f"is tortured, and loses one {ITEMS[subject]}"
            case Kind.PASS:
                return "passes" if game.phase == Phase.ACT else ""
        return self._action(move, new) + _effects(old, new)

    def _action(self, move: int, after: Player) -> str:
        place = _place(subject_of(move))
        match kind_of(move):
            case Kind.RECRUIT:
                return f"recruits a {names.TRADES[detail_of(move)]}"
            case Kind.TRAVEL:
                return f"goes by {place} to {title_of(self.values['map']['towns'][after.town])}"
            case Kind.DONATE:
                deed = title_of(list(self.values["deed"])[deed_of(move)])
                return f"sends a {names.TRADES[detail_of(move)]} to the deed {deed}"
        return f"uses the {place}"


def _stock(player: Player) -> dict[str, int]:
    return {
        "coins": player.coins,
        **{name: player.goods[good] for good, name in enumerate(names.GOODS)},
        "development": player.development,
        "stations": size(player.stations),
        "citizens": player.citizens,
        "technology": player.technology + size(player.mechanised),
    }


def _effects(old: Player, new: Player) -> str:
    changes = {name: count - _stock(old)[name] for name, count in _stock(new).items()}
    parts = [
        f"{'+' if count > 0 else '−'}{abs(count)} {name.removesuffix('s' * (abs(count) == 1))}"
        for name, count in changes.items()
        if count
    ]
    return f" ({', '.join(parts)})" if parts else ""


def _crowd(crowd: int) -> str:
    counts = Counter(name.replace("_", " ") for name in listed(crowd))
    return ", ".join(name if count == 1 else f"{name} ×{count}" for name, count in counts.items())


def _follower(follower: int) -> str:
    name = names.FOLLOWERS[follower].replace("_", " ")
    return f"their {name}" if follower >= names.FIRST_OWN else f"a {name}"


def _place(place: int) -> str:
    return title_of(names.PLACES[place])
