"""What the heuristic's weights are fitted for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from simulator.declaration.board_game import Restriction
from simulator.editions.edition import Edition
from simulator.play.loop import FINISHED
from simulator.play.plan import Plan
from simulator.players.bots import Bot, suited_to
from simulator.players.packed import Method
from simulator.players.parameters import Parameters

LINEUPS = 1000  # drawn from the pool of opponents, and used in turn
WIN_POINTS = 10.0  # a win counts as this much more lead
CAPPED_POINTS = -100.0
CANDIDATE, CHAMPION = range(2)  # their indices among a plan's bots


@dataclass(frozen=True)
class Objective:
    """The games that candidates are judged on. All of a generation play the same ones."""

    edition: Edition
    players: Sequence[int]
    seed: int
    opponents: Sequence[Bot] = ()
    self_play: bool = True  # whether the fit so far is among the opponents, as half of them
    reward_shaping: Mapping[str, float] = field(default_factory=dict)  # see `Strategy`
    restrictions: tuple[Restriction, ...] = ()

    def __post_init__(self) -> None:
        for players in self.players:
            self.edition.game.check_players(players)

    def plan(self, players: int, start: Parameters) -> Plan:
        own = Bot("candidate", Method.HEURISTIC, parameters=start)
        pool = [2 + number for number in suited_to(self.opponents, players)]
        pool += [CHAMPION] * max(len(pool), 1) * self.self_play
        tables = np.random.default_rng(self.seed).choice(pool, (LINEUPS, players - 1))
        lineups = tuple((CANDIDATE, *table) for table in tables.tolist())
        bots = (own, own, *self.opponents)
        return Plan(self.edition, bots, lineups, 1, self.seed, restrictions=self.restrictions)

    def points(self, rows: np.ndarray, players: int) -> float:
        """The candidate's mean lead over the others, with its rewards for winning and style."""
        own, table = rows[rows["tested"]], rows["score"].reshape(-1, players).sum(axis=1)
        points = own["score"] - (table - own["score"]) / (players - 1) + WIN_POINTS * own["win"]
        points += sum(reward * own[column] for column, reward in self.reward_shaping.items())
        return float(np.where(own["status"] == FINISHED, points, CAPPED_POINTS).mean())
