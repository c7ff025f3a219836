"""An arm that binds the tested player, with its measurements."""

import math
from dataclasses import dataclass
from typing import Any

from analysis.stats.intervals import Interval
from analysis.stats.paired import Effect, pairing_gain
from analysis.studies.experiments.labels import level_label
from analysis.studies.experiments.results import Results, spread
from analysis.studies.record import Arm
from simulator.declaration.board_game import AREA, NONE, Restriction


@dataclass(frozen=True)
class PlayerArm:
    pair: Arm
    rule: Restriction
    label: str
    effect: Effect
    win_rate: float
    score: Interval
    got: float  # the share of games that the tested player ended with the card

    @staticmethod
    def measure(results: Results, pair: Arm) -> "PlayerArm":
        assert pair.restriction
        new, rule = results[pair.run], pair.restriction
        score = results.change(pair, "score")
        if rule.subject in new.plan.game.gifts:
            unit = rule.subject.removesuffix("s") if rule.value == "1" else rule.subject
            label, got = f"{rule.value} {unit}", math.nan
        elif rule.subject == AREA:
            label, got = rule.value, math.nan
        else:
            label = level_label(new.plan, rule.subject, rule.value)
            got = new.pick_rate(rule.subject, rule.value).value if rule.value != NONE else math.nan
        return PlayerArm(pair, rule, label, results.effect(pair), new.mean().value, score, got)

    @property
    def is_card(self) -> bool:
        return self.rule.subject != AREA and not self.rule.value.isdigit()

    def row(self, results: Results) -> dict[str, Any]:
        new, old = results[self.pair.run].mean(), results[self.pair.baseline].mean()
        return {
            "arm": self.pair.name,
            "n": results.games,
            **self.effect.columns("effect", ""),
            "win_rate": self.win_rate,
            "baseline_win_rate": old.value,
            "got": self.got,
            **spread("score_change", self.score),
            "pairing_gain": pairing_gain(new, old, results.games),
        }
