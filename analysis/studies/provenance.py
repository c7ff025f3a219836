"""What a finding rests on: the games, who played them, and the card values."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from analysis.words import listed
from simulator.editions.edition import ASSUMED, Edition
from simulator.play.plan import Plan
from simulator.text import keys


@dataclass(frozen=True, eq=False)
class Provenance:
    plan: Plan  # the run's plan, or that of an experiment's baseline
    games: int
    capped: int = 0
    planned: int = 0  # more than `games` if the run is partial
    variant: str = ""  # what tells it from other runs with as many players
    where: str = ""  # the filter on its rows
    runs: int = 0  # how many runs an experiment's games are spread over
    others: Sequence[Edition] = ()  # other editions that some of those runs played

    @staticmethod
    def joined(parts: Sequence["Provenance"]) -> "Provenance":
        """The games of all, with the players and card values of the first."""
        counts = "games", "capped", "planned", "runs"
        totals: dict[str, Any] = {n: sum(getattr(part, n) for part in parts) for n in counts}
        return replace(parts[0], **totals)

    @property
    def scope(self) -> str:
        """The player count and the variant. Findings of one scope share a tab of the report."""
        return ", ".join(filter(None, [f"{self.plan.players} players", self.variant]))

    @property
    def players_text(self) -> str:
        plan = self.plan
        if len(plan.lineups) > 1 or len(plan.bots) == 1:
            return listed([plan.names[bot.spec] for bot in plan.bots])
        seats = Counter(plan.names[bot.spec] for bot in plan.lineup)
        return listed([f"{count} × {spec}" for spec, count in seats.items()])


def scopes_text(provenances: Sequence[Provenance]) -> str:
    if any(provenance.variant for provenance in provenances):
        return "; ".join(provenance.variant or provenance.scope for provenance in provenances)
    return f"{listed([str(provenance.plan.players) for provenance in provenances])} players"


def assumed_keys(edition: Edition, patterns: Sequence[str] = ("*",)) -> list[str]:
    """The values under these patterns that are still stand-ins. A ruling is not a value."""
    assumed = [key for key in edition.flat if edition.evidence(key) == ASSUMED]
    values = [key for key in assumed if not keys.matches(key, "rulings")]
    return [key for key in values if any(keys.matches(key, each) for each in patterns)]
