"""Turns in words. What a move cost and brought is read from the positions around it."""

from collections.abc import Sequence

from simulator.declaration.narrator import Narrator, Step, with_details_merged
from simulator.declaration.wording import amounts
from simulator.engine.bits import members, size
from simulator.engine.bundles import counts_in
from simulator.engine.interface import score
from simulator.engine.moves import kind_of
from simulator.games.my_village.notation.moves import MOVES, STOCK, banner_text
from simulator.games.my_village.rules import dice, names
from simulator.games.my_village.rules.goods import stock_of
from simulator.games.my_village.rules.moves import Kind, number_of
from simulator.games.my_village.rules.packed import Packed
from simulator.games.my_village.rules.position import Phase, Position


class MyVillageNarrator(Narrator[Position]):
    moves, minus = MOVES, "-"
    edition: Packed

    def holdings(self, game: Position, seat: int) -> str:
        village = game.villages[seat]
        banner = self.values["board"][names.BOARDS[village.board]]["banner"]
        things = [f"play banner {banner_text(banner)}"]
        if village.church != names.NONE:
            things.append(f"{self.edition.cards['church'][village.church]} church")
        if village.council != names.NONE:
            things.append(f"{self.edition.cards['council'][village.council]} council")
        things += ["meeting place"] if village.has_meeting_place else []
        things += [names.CRAFTS[craft] for craft in members(village.crafts)]
        counts = {"monk": village.monks, "field": village.fields, "travel card": village.journeys}
        counts |= {"served customer": size(village.served), "villager": size(village.villagers)}
        counts |= {"coin": village.coins, **counts_in(stock_of(village), STOCK)}
        counts |= {"unbanked story point": village.tree}
        return ", ".join(filter(None, [*things, amounts(counts)]))

    def round(self, game: Position) -> str:
        pool = dice.list_dice(game.pool)
        white = [str(dice.pips_of(die)) for die in pool if die < dice.FIRST_BLACK]
        black = [str(dice.pips_of(die)) for die in pool if die >= dice.FIRST_BLACK]
        rolled = f"White dice {' '.join(white) or 'none'}, black dice {' '.join(black) or 'none'}."
        return f"{rolled} Deaths so far: {game.deaths} of {self.edition.table.deaths_to_end}."

    def turn(self, steps: Sequence[Step[Position]]) -> list[str]:
        sentences = []
        for step in with_details_merged(steps, lambda each: each.before.phase == Phase.PAYMENT):
            if kind_of(step.move) == Kind.DICE:
                sentences += self._opening(step)
            elif kind_of(step.move) > Kind.DICE and (text := self.told(step)):
                is_plow = kind_of(step.move) == Kind.PLOW  # a wild good that becomes one is no gain
                sentences.append(text if is_plow else text + self.effects(self.gains(step)))
            sentences += self._rat(step)
        return [f"{sentence}." for sentence in sentences]

    def _opening(self, step: Step[Position]) -> list[str]:
        """Tell a turn's opening.

        The engine takes the dice and begins the action in one move, but they are told separately.
        """
        action, move = step.before.turn.action, step.move
        costs = {
            "time": -dice.plague_dice(move) * self.edition.plague_die_time,
            "coin": -dice.dice_coins(action, move),
            "meeting place marker": -number_of(move),
        }
        text = self.told(step)
        if kind_of(action) != Kind.HEADMAN:
            is_changed = costs["coin"] or number_of(move)
            text += f"{', changed to' if is_changed else ' for'} {number_of(action)}"
        text += self.effects(costs)
        if kind_of(action) == Kind.WHITE_BANNERS:
            return [text]
        gains = {noun: n - costs.get(noun, 0) for noun, n in self.gains(step).items()}
        return [text, self.told(step._replace(move=action)) + self.effects(gains)]

    def _rat(self, step: Step[Position]) -> list[str]:
        before, after, sentences = step.before, step.after, []
        if before.phase in (Phase.BURIAL, Phase.DAY_LABORER) and after.phase != Phase.DAY_LABORER:
            if after.rat > before.rat and after.phase != Phase.SANATORY:
                left = amounts({"space": self.edition.table.rat_distance - after.rat})
                return [f"The rat moves {after.rat - before.rat}, and has {left} to go"]
            sentences.append("The rats invade")
        if (sentences or before.phase == Phase.SANATORY) and after.phase != Phase.SANATORY:
            lost = [
                after.villages[seat].lost_to_rats - before.villages[seat].lost_to_rats
                for seat in range(before.players)
            ]
            losses = [f"{n} from seat {seat}" for seat, n in enumerate(lost, start=1) if n]
            sentences.append(f"Story points lost: {', '.join(losses) or 'none'}")
        return sentences

    def wealth(self, game: Position, seat: int) -> dict[str, int]:
        village = game.villages[seat]
        return {
            "time": -village.time_paid,
            "coin": village.coins,
            **counts_in(stock_of(village), STOCK),
            "story point": village.tree + village.house + village.lost_to_rats,
            "prestige": score(game, self.edition, seat),
        }
