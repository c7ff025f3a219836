"""What should be fair: the seats, the boards, the cards of a kind or some strategies."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from analysis.studies.experiments.arms import cards_in_play
from analysis.studies.experiments.comparison import Comparison
from analysis.studies.experiments.outcomes import Outcome
from analysis.studies.experiments.strategies import with_strategy
from simulator.declaration.board_game import Restriction
from simulator.editions.edition import Edition
from simulator.errors import InputError, unknown
from simulator.play.plan import Plan
from simulator.players.bots import Bot

SEAT, STRATEGY = "seat", "strategy"


@dataclass(frozen=True)
class FairnessTarget:
    """Levels whose win rates should be equal, at one player count.

    What is dealt is measured in plain games. A card or a strategy has an arm of its own.
    """

    players: int
    name: str
    plural: str
    levels: tuple[str, ...]
    is_dealt: bool

    def run_of(self, level: str) -> str:
        return plain_run(self.players) + (f" {self.name}={level}" if not self.is_dealt else "")

    @property
    def runs(self) -> list[str]:
        return list(dict.fromkeys(map(self.run_of, self.levels)))

    @property
    def measures(self) -> list[tuple[str, str]]:
        """The runs that give its levels' win rates, in order, each with its factor if dealt."""
        return [(run, self.name if self.is_dealt else "") for run in self.runs]

    def comparison(self, runs: Mapping[str, Outcome]) -> Comparison:
        return Comparison(self.name, {level: runs[self.run_of(level)] for level in self.levels})


def plain_run(players: int) -> str:
    return f"{players} players"


def dealt_targets(edition: Edition, players: int) -> list[FairnessTarget]:
    seats = FairnessTarget(players, SEAT, "seats", tuple(map(str, range(1, players + 1))), True)
    dealt = [each for each in edition.factors if each.dealt]
    return [seats, *(FairnessTarget(players, f.name, f.plural, f.levels, True) for f in dealt)]


def targets_of(
    edition: Edition, focus: Sequence[str], counts: Sequence[int]
) -> list[FairnessTarget]:
    for players in counts:
        edition.game.check_players(players)
    return [each for players in counts for each in _named(edition, focus, players)]


def plans_of(
    targets: Sequence[FairnessTarget], edition: Edition, bot: Bot, games: int, seed: int
) -> dict[str, Plan]:
    """The targets' plans, by name. An arm has half the games of a plain run, in whole blocks."""
    plans = {}
    for target in targets:
        table = Plan.for_table(edition, target.players, [bot], games, seed)
        for level in target.levels:
            plan = table if target.is_dealt else _arm(table, target.name, level)
            least = plan.network_count * plan.block_size
            whole = max(round(games / (1 + plan.rotated) / least), 1) * least
            plans[target.run_of(level)] = replace(plan, games=whole)
    return plans


def _arm(table: Plan, name: str, level: str) -> Plan:
    if name != STRATEGY:
        rule = Restriction("reserve", name, level, at_leisure=True)
        return replace(table, rotated=True, restrictions=(rule,))
    return with_strategy(table, level)


def _named(edition: Edition, focus: Sequence[str], players: int) -> list[FairnessTarget]:
    """The targets that --focus names: whole kinds, or two or more levels of one."""
    plurals = {each.name: each.plural for each in edition.factors}
    known = {each.name: each for each in dealt_targets(edition, players)}
    for kind, cards in cards_in_play(edition).items():
        known[kind] = FairnessTarget(players, kind, plurals[kind], tuple(cards), False)
    styles = tuple(each.name for each in edition.game.strategies)
    known[STRATEGY] = FairnessTarget(players, STRATEGY, "strategies", styles, False)
    spellings = {n + end: n for n in known for end in ("", "s", "es")} | {"strategies": STRATEGY}
    words = [spellings.get(word.lower(), word.lower()) for word in focus]
    members = {
        f"{n}.{card}": (n, card) for n, c in known.items() if not c.is_dealt for card in c.levels
    }
    members |= {style: (STRATEGY, style) for style in styles}
    for word in words:
        if word not in known and word not in members:
            raise unknown("focus", word, [*known, *styles])
    named, found = {members[word] for word in words if word in members}, []
    for name, target in known.items():
        some = tuple(level for level in target.levels if (name, level) in named)
        if name in words:
            found.append(target)
        elif len(some) == 1:
            raise InputError(f"--focus {some[0]} needs a second {name} to be level with.")
        elif some:
            found.append(replace(target, levels=some))
    return found
