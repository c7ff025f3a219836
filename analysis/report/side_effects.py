"""What else a fix moved, in the plain games of the players trained with and without it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from analysis.charts.panels import WIN_RATE, Scale
from analysis.report.finding import HOUSE_RULES, PLAIN, Column, Finding
from analysis.stats.estimates import Estimate
from analysis.stats.paired import paired_interval
from analysis.studies.experiments.labels import level_label, level_name
from analysis.studies.experiments.outcomes import Outcome
from analysis.studies.provenance import Provenance
from analysis.studies.rebalancing.proof import TRAINED, Finalist
from analysis.studies.rebalancing.targets import plain_run
from analysis.words import capital, listed

MIN_POINTS, MIN_PICKS = 1.0, 0.05  # of an area or a card that is in use
ABANDONED = 0.25  # a thing has fallen out of use if it keeps at most this share of its use
CLEAR_SHARE, CLEAR_RATE = 0.1, 0.05  # a change that is worth a sentence
MAX_NAMED = 4


class Measure(NamedTuple):
    name: str
    scale: Scale
    before: Estimate
    after: Estimate
    used: str = ""  # what it is called, if it could fall out of use

    @property
    def is_abandoned(self) -> bool:
        least = MIN_PICKS if self.scale.percent else MIN_POINTS
        was_used = bool(self.used) and self.before.value >= least
        return was_used and self.after.value <= ABANDONED * self.before.value

    @property
    def size(self) -> float:
        """The size of the change, scaled so that 1 is just worth telling."""
        clear = CLEAR_RATE if self.scale.percent else max(CLEAR_SHARE * self.before.value, 1)
        return float(np.nan_to_num(abs(self.after.value - self.before.value) / clear))


def side_effects(no_fix: Finalist, fix: Finalist, players: int, provenance: Provenance) -> Finding:
    before, after = (each.outcomes[TRAINED][plain_run(players)] for each in (no_fix, fix))
    measures = list(_measures(before, after, {each.name for each in fix.targets}))
    changes = [paired_interval(m.after - m.before, after.games, len(measures)) for m in measures]
    clear = [m for m, c in zip(measures, changes, strict=True) if not c.low <= 0 <= c.high]
    lost = [each.used for each in clear if each.is_abandoned]
    moved = sorted((each for each in clear if each.size >= 1), key=lambda each: -each.size)
    told = [
        f"{m.name} from {m.scale.text(m.before.value)} to {m.scale.text(m.after.value)}"
        for m in moved[:MAX_NAMED]
    ]
    table = pd.DataFrame(
        {"measure": m.name, "before": m.before.value, "after": m.after.value}
        | change.columns("change", "")
        for m, change in zip(measures, changes, strict=True)
    )
    rows = [
        {"measure": name, "before": scale.text(old.value), "after": scale.text(new.value)}
        for name, scale, old, new, _ in measures
    ]
    return Finding(
        name=f"{fix.name}-moved",
        question=f"What else does {fix.name} move?",
        title=capital(f"{listed(lost)} fell out of use") if lost else "Nothing fell out of use",
        detail=f"The largest changes: {'; '.join(told)}."
        if told
        else "Nothing else moved by much.",
        provenance=provenance,
        table=table,
        rows=rows,
        columns=[Column(name, name) for name in rows[0]],
        notes=["Each rule has newly trained players, which alone moves these a little."],
        section=HOUSE_RULES,
    )


def _measures(before: Outcome, after: Outcome, focus: set[str]) -> Iterator[Measure]:
    plan = before.plan
    for each in (before, after):
        each.read("rounds", *plan.game.score_categories, *each.factors)
    for column in ("rounds", "score"):
        yield Measure(column, PLAIN, before.mean(column), after.mean(column))
    for column, title in plan.game.score_categories.items():
        means = before.mean(column), after.mean(column)
        yield Measure(f"{plan.game.points} from {title}", PLAIN, *means, title)
    for name, factor in before.factors.items():
        for level in factor.levels:
            called = level_name(plan, name, level)
            if not factor.dealt:
                rates = before.pick_rate(name, level), after.pick_rate(name, level)
                does = factor.players_who.format(level_label(plan, name, level))
                who = f"players who {does}" if does else f"players with {called}"
                yield Measure(who, WIN_RATE, *rates, called if name in plan.game.cards else "")
            elif name not in focus:
                rates = before.win_rate(name, level), after.win_rate(name, level)
                yield Measure(f"wins of {called}", WIN_RATE, *rates)
