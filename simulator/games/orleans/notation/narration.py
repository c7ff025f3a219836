"""Turns in words. What a move cost and brought is read from the positions around it."""

from collections.abc import Hashable, Iterator, Sequence

from simulator.declaration.narrator import Narrator, Step, with_details_merged
from simulator.declaration.wording import amounts
from simulator.engine.bits import size
from simulator.engine.moves import kind_of
from simulator.games.orleans.notation.moves import MOVES, crowd_text, listed, places_text
from simulator.games.orleans.rules import names
from simulator.games.orleans.rules.development import status_of
from simulator.games.orleans.rules.drawing import draws_of
from simulator.games.orleans.rules.moves import Kind
from simulator.games.orleans.rules.packed import Packed
from simulator.games.orleans.rules.position import Phase, Player, Position
from simulator.games.orleans.rules.scoring import citizens_of
from simulator.games.orleans.words import title_of

STAGES = (Phase.DRAW, Phase.PLAN, Phase.ACT, Phase.SACRISTY)  # the first phase of each
DETAILS = (Kind.FILL, Kind.TILE)


class OrleansNarrator(Narrator[Position]):
    moves = MOVES
    edition: Packed

    def turn_of(self, game: Position) -> Hashable:
        return game.round, game.seat, sum(game.phase >= phase for phase in STAGES)

    def holdings(self, game: Position, seat: int) -> str:
        player = game.seats[seat]
        stock = self.wealth(game, seat) | {"citizen": citizens_of(game, self.edition, seat)}
        town = title_of(self.values["map"]["towns"][player.town])
        parts = [
            f"in {town}, at status {status_of(self.edition, player)}",
            amounts(stock | {"station": size(player.stations)}),
            f"followers: {crowd_text(player.followers) or 'none'}",
            places_text(player.places & names.TILE_PLACES),
            f"technology on {places_text(player.mechanised)}" if player.mechanised else "",
        ]
        return "; ".join(filter(None, parts))

    def round(self, game: Position) -> str:
        if game.event == names.NONE:
            return "The players exclude place tiles."
        census = self._by_seat(self._census(game))
        text = f"{_event(game)}. Seat {game.starter + 1} starts."
        return f"{text} Census: {census}." if census else text

    def turn(self, steps: Sequence[Step[Position]]) -> list[str]:
        sentences: list[str] = []
        for step in with_details_merged(steps, lambda each: kind_of(each.move) in DETAILS):
            sentences += filter(None, [self._sentence(step), *self._aftermath(step)])
        return [f"{text[0].upper()}{text[1:]}." for text in sentences or ["plans nothing"]]

    def wealth(self, game: Position, seat: int) -> dict[str, int]:
        return stock_of(game.seats[seat])

    def _sentence(self, step: Step[Position]) -> str:
        if not Kind.RECRUIT <= kind_of(step.move) <= Kind.USE:
            return self.told(step)
        old, new = (game.seats[step.before.seat] for game in (step.before, step.after))
        news = [
            text.format(measure(self.edition, new))
            for text, measure in (("now status {}", status_of), ("now {} draws", draws_of))
            if measure(self.edition, new) != measure(self.edition, old)
        ]
        return self.told(step) + self.effects(self.gains(step), *news)

    def _aftermath(self, step: Step[Position]) -> Iterator[str]:
        """What the event did without anyone deciding it. The next round tells its own census."""
        before, after, seats = step.before, step.after, range(step.before.players)
        if Kind.DRAW <= kind_of(step.move) <= Kind.BATHE or before.phase == Phase.KEEP:
            return
        census = self._census(after) if after.round > before.round else [0] * before.players
        coins = [after.seats[s].coins - census[s] - before.seats[s].coins for s in seats]
        if any(coins):
            yield f"{_event(before)}: {self._by_seat(coins)}"
        if before.event == names.PLAGUE and before.phase != Phase.TORTURE:
            lost = [before.seats[seat].followers - after.seats[seat].followers for seat in seats]
            victims = [
                f"{crowd_text(lost[seat])} from seat {seat + 1}" for seat in seats if lost[seat]
            ]
            if victims or (after.turns > before.turns and before.phase != Phase.SACRISTY):
                yield f"the plague takes {listed(victims) or 'nobody'}"
        for seat in seats if after.over else ():
            if bonus := citizens_of(after, self.edition, seat) - after.seats[seat].citizens:
                yield f"seat {seat + 1} has the most stations ({self.signed(bonus, 'citizen')})"

    def _census(self, game: Position) -> list[int]:
        """The coins that each seat got or paid, from the first position of a round."""
        steps = [game.seats[seat].tracks[names.FARMER] for seat in range(game.players)]
        unpaid = game.turn.debt if game.phase == Phase.TORTURE else 0
        coins = {
            max(steps): self.edition.table.census_gain,
            min(steps): unpaid - self.edition.table.census_loss,
        }
        return [coins.get(step, 0) if steps.count(step) == 1 else 0 for step in steps]

    def _by_seat(self, coins: Sequence[int]) -> str:
        return ", ".join(f"seat {s + 1} {self.signed(n, 'coin')}" for s, n in enumerate(coins) if n)


def stock_of(player: Player) -> dict[str, int]:
    return {
        "coin": player.coins,
        **{name: player.goods[good] for good, name in enumerate(names.GOODS)},
        "development": player.development,
        "citizen": player.citizens,
        "technology": player.technology,
    }


def _event(game: Position) -> str:
    return names.EVENTS[game.event].replace("_", " ").capitalize()
