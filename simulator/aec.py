"""A game as a PettingZoo AEC environment. It needs `pettingzoo`."""

import secrets
from collections.abc import Callable
from functools import cache, lru_cache
from numbers import Integral
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from simulator.editions.edition import MAX_CACHED_EDITIONS, Edition
from simulator.engine.features import MAX_INPUTS, WORD_BITS, WORDS, Features
from simulator.engine.interface import observe
from simulator.engine.kernels import bound
from simulator.engine.luck import MAX_SEED, splitmix
from simulator.engine.records import Array, Int8, Record, buffer_for
from simulator.errors import InputError
from simulator.players.network import standing
from simulator.state.rules import Rules, Snapshot
from simulator.state.state import State

ACTIONS = 8192
Observation = dict[str, np.ndarray]


class ObservationRecord(Record):
    """What a seat observes. The bits come first, so that they are the start of its buffer."""

    bits: Annotated[Array[Int8], MAX_INPUTS]
    seat: Int8
    features: Features


def _observe_bits(edition: Any, game: Snapshot, seen: ObservationRecord) -> None:
    standing(game.position, edition, seen.seat + 0, seen.features)
    observe(game.position, edition, seen.seat, seen.features)
    for word in range(WORDS):
        bits = seen.features.words[word]
        for place in range(WORD_BITS):
            seen.bits[word * WORD_BITS + place] = bits >> place & 1


@lru_cache(MAX_CACHED_EDITIONS)
def _observer(rules: Rules) -> Callable[..., None]:
    return bound(_observe_bits, [rules.packed], [rules.snapshot, ObservationRecord])


@cache
def _usual_action(code: int) -> int:
    return splitmix(code, 1) % ACTIONS


class GameEnv(AECEnv):  # type: ignore[misc]
    """The environment, whose `game` is the `State`.

    The reward is a seat's share of the win, at the end.
    """

    def __init__(
        self, game: str, players: int, edition: Edition | Path | str | None, render_mode: str | None
    ) -> None:
        self.game, self.render_mode = State.new(game, players, 0, edition), render_mode
        declared = self.game.edition.game
        name = f"{declared.name.replace('-', '_')}_v{declared.rules_version}"
        self.metadata = {"name": name, "render_modes": ["ansi"], "is_parallelizable": False}
        self.possible_agents = [f"seat_{seat + 1}" for seat in range(players)]
        self._seed: int | None = None  # None until a seed is given, so that copies deal differently
        self._actions = {agent: spaces.Discrete(ACTIONS) for agent in self.possible_agents}
        sizes = {"observation": MAX_INPUTS, "action_mask": ACTIONS}
        self._observations = {
            agent: spaces.Dict({key: spaces.Box(0, 1, (n,), np.int8) for key, n in sizes.items()})
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self._observations[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self._actions[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            if not isinstance(seed, Integral) or seed < 0:
                raise InputError(f"The seed must be a whole number from 0, not {seed!r}.")
            self._seed = int(seed) % (MAX_SEED + 1)  # Gymnasium takes any size
        elif self._seed is not None:
            self._seed = splitmix(self._seed, 1)
        deal = secrets.randbelow(MAX_SEED) if self._seed is None else self._seed
        edition = self.game.edition
        self.game = State.new(edition.game, self.game.players, deal, edition)
        self.agents, self._played = list(self.possible_agents), 0
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict(self.rewards)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict(self.terminations)
        self.infos: dict[str, Any] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self.game.seat - 1]

    def moves(self) -> dict[int, str]:
        """The legal moves by action. A move keeps its number, unless another legal one has it."""
        found: dict[int, str] = {}
        for move, code in self.game.move_codes.items():
            action = _usual_action(code)
            while action in found:
                action = (action + 1) % ACTIONS
            found[action] = move
        return found

    def observe(self, agent: str) -> Observation:
        seat, seen = self.possible_agents.index(agent), buffer_for(ObservationRecord)()
        seen[MAX_INPUTS] = seat  # the byte after the bits
        _observer(self.game.rules)(self.game.memory, seen)
        mask = np.zeros(ACTIONS, np.int8)
        for action in self.moves() if seat + 1 == self.game.seat else ():
            mask[action] = 1
        bits = np.frombuffer(seen, np.int8, MAX_INPUTS).copy()
        return {"observation": bits, "action_mask": mask}

    def step(self, action: int | None) -> None:
        agent, game = self.agent_selection, self.game
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None or int(action) not in (moves := self.moves()):
            raise InputError(f"The action {action} is not legal. Keep to the action mask.")
        game.apply(moves[int(action)])
        self._played += 1
        self._cumulative_rewards[agent] = 0.0
        if game.is_over or self._played == game.edition.game.move_cap:
            winners = game.winners()
            for seat, each in enumerate(self.agents, start=1):
                self.rewards[each] = (seat in winners) / len(winners)
                self.terminations[each], self.truncations[each] = game.is_over, not game.is_over
            self._accumulate_rewards()
        self.agent_selection = self.possible_agents[game.seat - 1]

    def render(self) -> str:
        return str(self.game)

    def close(self) -> None:
        """There is nothing to release."""
