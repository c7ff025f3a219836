"""Which of a sweep's values balances the game best. The values as they stand take part too."""

import math
from collections.abc import Mapping
from functools import cached_property

from analysis.stats.estimates import Estimate
from analysis.stats.intervals import MIN_UNITS
from analysis.stats.paired import Effect, paired_interval
from analysis.studies.experiments.arms import setting_text
from analysis.studies.experiments.comparison import Comparison
from analysis.studies.experiments.layout import confirming
from analysis.studies.experiments.outcomes import Outcome
from analysis.studies.experiments.results import Results
from analysis.studies.record import Arm
from simulator.declaration.board_game import NONE

Setting = Mapping[str, str]  # swept values, as typed; empty for the baseline
# Gaps this close count as tied: a card in the middle of the field moves the gap only by chance.
TIE = 0.01


class Sweep:
    def __init__(self, results: Results) -> None:
        self.results, self.focus = results, results.layout.focus
        self._arms: dict[str, list[Arm]] = {}
        swept = [arm for arm in results.layout.arms if arm.setting]
        for arm in swept:
            self._arms.setdefault(setting_text(arm.setting), []).append(arm)
        found = [arms[0].setting for arms in self._arms.values()]
        self.settings: list[Setting] = [each for each in found if self.judged_by(each)]
        self._arms[""] = results.layout.unswept
        if swept and not swept[0].restriction:
            plain = swept[0].baseline
            self._arms[""] = [Arm(name="baseline", run=plain, baseline=plain)]

    def judged_by(self, setting: Setting) -> list[Arm]:
        """The arms that show how balanced these values are: the focus card's, then its rivals'."""
        arms = self._arms[setting_text(setting)]
        if not arms or not arms[0].restriction:
            return arms
        kinds = {arm.name: arm.restriction for arm in arms if arm.restriction}
        own = [a for a in arms if (kinds[a.name].subject, kinds[a.name].value) == self.focus]
        if not own:
            return []
        card = kinds[own[0].name]
        rivals = [
            arm
            for arm in arms
            if (kinds[arm.name].verb, kinds[arm.name].subject) == (card.verb, card.subject)
            and kinds[arm.name].value not in (card.value, NONE)
        ]
        return [own[0], *rivals]

    def runs_judging(self, setting: Setting) -> list[str]:
        arms = self.judged_by(setting)
        alone = [arms[0].baseline] if len(arms) == 1 and arms[0].restriction else []
        return [arm.run for arm in arms] + alone

    @cached_property
    def baseline(self) -> Setting | None:
        """The swept setting that equals the baseline, or else {}.

        None if a stored sweep did not play it.
        """
        if not self.settings or not self.judged_by({}):
            return None
        values = self._outcomes({})[0].plan.edition.values
        same = (s for s in self.settings if self._outcomes(s)[0].plan.edition.values == values)
        return next(same, {})

    @property
    def ranks_cards(self) -> bool:
        return len(self.judged_by(self.settings[0])) > 1

    @cached_property
    def changes(self) -> list[Setting]:
        """The settings under which some game went otherwise than in the baseline."""
        standing = self.settings[:1] if self.baseline is None else [self.baseline]
        changed = [each for each in self.settings if not self._alike(each, standing[0])]
        return self.settings if changed and self.baseline is None else changed

    @cached_property
    def winner(self) -> Setting | None:
        """The most balanced setting, or None if no value changes a game.

        The baseline wins a tie.
        """
        standing = [] if self.baseline is None else [self.baseline]
        sized = [(self._size(each).value, each) for each in [*standing, *self.changes]]
        sized = [each for each in sized if not math.isnan(each[0])]
        if not (self.changes and sized):
            return None
        least, best = min(sized, key=lambda each: each[0])
        if not self.ranks_cards:
            return best
        most = min([least + TIE, *(self._size(each).value for each in standing)])
        tied = [setting for size, setting in sized if size <= most]
        return min(tied, key=lambda setting: abs(self._edge(setting).value))

    def idle_keys(self, setting: Setting) -> list[str]:
        """The keys whose other swept values give the very same games."""
        idle = []
        for key in setting:
            others = [s for s in self.settings if s != setting == {**s, key: setting[key]}]
            if others and all(self._alike(setting, other) for other in others):
                idle.append(key)
        return idle

    def beats_baseline(self, setting: Setting) -> bool:
        """Whether it beats the baseline by more than luck, given how many values were tried."""
        gains = [self._size({}) - self._size(setting)]
        if self.ranks_cards:
            gains.append(abs(self._edge({})) - abs(self._edge(setting)))
        tries = len(self.changes) * len(gains)
        return any(
            gain.units >= MIN_UNITS and paired_interval(gain, self.results.games, tries).low > 0
            for gain in gains
        )

    def imbalance(self, setting: Setting, fresh: bool = False) -> Effect:
        """The gap, or the focus level's edge over the others.

        A fresh confirmation needs no correction.
        """
        if self.focus.level is None:
            return self.gap(setting, fresh)
        about = self.results.margin.fraction, 1 if fresh else len(self.settings)
        return self._comparison(setting, fresh).judged_edge(self.focus.level, *about)

    def gap(self, setting: Setting, fresh: bool = False) -> Effect:
        """The gap between the focus's best and worst level, or the best and worst card's arm."""
        about = self.results.margin.fraction, 1 if fresh else len(self.settings)
        return self._comparison(setting, fresh).judged_gap(*about)

    def is_confirmed(self, setting: Setting) -> bool:
        return all(map(self.results.has, self._runs(setting, fresh=True)))

    def _runs(self, setting: Setting, fresh: bool) -> list[str]:
        return [confirming(run) if fresh else run for run in self.runs_judging(setting)]

    def _outcomes(self, setting: Setting, fresh: bool = False) -> list[Outcome]:
        return [self.results[run] for run in self._runs(setting, fresh)]

    def _alike(self, first: Setting, second: Setting) -> bool:
        return all(map(Outcome.went_like, self._outcomes(first), self._outcomes(second)))

    def _comparison(self, setting: Setting, fresh: bool = False) -> Comparison:
        outcomes = self._outcomes(setting, fresh)
        if not (cards := [a.restriction.value for a in self.judged_by(setting) if a.restriction]):
            return Comparison.within(outcomes[0], self.focus.factor)
        baseline = outcomes[-1] if len(cards) == 1 else None
        return Comparison(self.focus.factor, dict(zip(cards, outcomes, strict=False)), baseline)

    def _edge(self, setting: Setting) -> Estimate:
        assert self.focus.level is not None
        return self._comparison(setting).edge(self.focus.level)

    def _size(self, setting: Setting) -> Estimate:
        """How far from balanced these values are."""
        if self.focus.level is None or self.ranks_cards:
            return self._comparison(setting).gap
        return abs(self._edge(setting))
