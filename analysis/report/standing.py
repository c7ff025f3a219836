"""A ranking in words. "Best" is kept for what is best in nine copies of ten."""

from analysis.charts.panels import WIN_CHANGE, WIN_RATE, Scale
from analysis.stats.prediction import Prediction
from analysis.studies.experiments.labels import level_label, level_name
from analysis.studies.sensitivity.ranking import SURE, Level, Ranking
from analysis.words import capital, listed
from simulator.declaration.board_game import AREA

MAX_NAMED = 4
WITHOUT = {"better": "missed", "worse": "better left"}  # the verdicts on an area


class Standing:
    def __init__(self, ranking: Ranking, margin: float) -> None:
        self.ranking, self.margin, self.factor = ranking, margin, ranking.factor
        self.habit = ranking.plan.game.habit(self.factor.name)
        self.top = ranking.leaders[0]
        self.best = "missed most" if self.factor.name == AREA else "best"

    @property
    def question(self) -> str:
        return self.habit.question if self.habit else f"Which {self.factor.title} is {self.best}?"

    @property
    def is_sure(self) -> bool:
        return self.top.best >= SURE and not self.are_equal

    @property
    def are_equal(self) -> bool:
        fair = 1 / self.ranking.plan.players if self.factor.dealt else 0.0
        ends = [end - fair for level in self.ranking.levels for end in level.effect[1:3]]
        return max(map(abs, ends)) <= self.margin

    @property
    def title(self) -> str:
        factor, leaders = self.factor, self.ranking.leaders
        if self.habit:
            return self._habit_title
        if self.ranking.by_odds:
            return f"Which {factor.title} is best depends on numbers that are not known"
        if self.are_equal:
            return f"The {factor.plural} are equally good"
        if self.is_sure:
            return f"{capital(self.name(self.top))} is {self.best}"
        if len(leaders) == (count := len(self.ranking.levels)):
            return f"Any {factor.title} may be {self.best}"
        if len(leaders) > MAX_NAMED:
            return f"{len(leaders)} of the {count} {factor.plural} may be {self.best}"
        labels = listed([*map(self.label, leaders)], "or")
        if factor.name == "seat":
            return f"{capital(labels)} may be best"
        kind = f"area {self.best}" if factor.name == AREA else f"best {factor.title}"
        return f"The {labels} may be the {kind}"

    @property
    def detail(self) -> str:
        leaders = self.ranking.leaders
        if self.habit:
            ends = self.ranking.levels[:1] + self.ranking.levels[1:][-1:]
            figures = [f"{self.name(each)}, {self.figure(each.effect)}" for each in ends]
            return f"The change in win rate, in percentage points: {'; '.join(figures)}."
        if self.factor.dealt:
            effect = f"wins {self.figure(self.top.effect, WIN_RATE)}"
        else:
            how = "is worth" if self.factor.name == AREA else "has an edge of"
            effect = f"{how} {self.figure(self.top.effect)} percentage points"
        rivals = [f"{self.label(one)} in {share_text(one.best)}" for one in leaders[1:MAX_NAMED]]
        return (
            f"{capital(self.name(self.top))} {effect}, and is {self.best} in "
            f"{share_text(self.top.best)} of copies{'; ' if rivals else ''}{', '.join(rivals)}."
        )

    @property
    def subtitle(self) -> str:
        if self.habit:
            return "Change in the win rate of a player who does so, against free play; 90% ranges"
        if self.factor.name == AREA:
            return "The win rate that a player loses by never using an area; 90% ranges"
        if self.factor.dealt:
            return f"Win rate by {self.factor.title}; 90% ranges for your copy"
        return f"Win rate when sure of one {self.factor.title}, over the others; 90% ranges"

    @property
    def experiment(self) -> str:
        if self.habit:
            return f"An experiment: one player {self.habit.rule}, and is otherwise free."
        if self.factor.name == AREA:
            return "An experiment: one player never uses the area, and plans for that."
        if self.factor.dealt:
            return ""
        return (
            f"An experiment: one player is sure of that {self.factor.title}, at its normal price. "
            "Every game counts, whether or not the player took it."
        )

    @property
    def checks(self) -> list[str]:
        """A sentence on whether each searching player agrees with the ranges."""
        found, levels = [], {level.name: level for level in self.ranking.levels}
        for player in self.ranking.checks:
            beyond = [self.label(levels[name]) for name in self.ranking.outliers(player)]
            how = f"disagrees on {listed(beyond)}" if beyond else "fits these ranges"
            found.append(f"A check with the searching player {player} {how}.")
        return found

    def odds_title(self, gap: Prediction) -> str:
        if gap.low > 0:
            return f"The {self.factor.name} with the best odds has the edge"
        most = WIN_CHANGE.text(max(gap.high, -gap.low), 0).lstrip("+")
        return f"Real {self.factor.name}s could differ by up to {most} percentage points"

    def verdict(self, word: str) -> str:
        return WITHOUT.get(word, word) if self.factor.name == AREA else word

    def label(self, level: Level) -> str:
        if self.habit:
            is_round = level.name.isdigit()
            return ("from round " if is_round else "") + level.name.replace("_", " ")
        if self.ranking.by_odds:  # its numbers differ from edition to edition
            return f"{self.factor.name} {level.name}"
        return level_label(self.ranking.plan, self.factor.name, level.name).replace("_", " ")

    def name(self, level: Level) -> str:
        if self.habit:
            return self.habit.deeds[level.name]
        if self.ranking.by_odds:
            return self.label(level)
        return level_name(self.ranking.plan, self.factor.name, level.name).replace("_", " ")

    @staticmethod
    def figure(effect: Prediction, scale: Scale = WIN_CHANGE) -> str:
        return f"{scale.text(effect.value)} ({scale.span(effect.low, effect.high)})"

    @property
    def _habit_title(self) -> str:
        levels = self.ranking.levels
        gains = [self.name(each) for each in levels if each.effect.low > self.margin]
        costs = [self.name(each) for each in reversed(levels) if each.effect.high < -self.margin]
        if gains:
            return f"{capital(gains[0])} pays"
        if len(costs) == len(levels) > 1:
            return "Each of these habits costs wins, against choosing freely"
        if costs:
            return f"{capital(costs[0])} costs wins"
        return "None of these habits clearly gains or costs wins"


def share_text(share: float) -> str:
    """A share of the copies as text.

    It is rounded down, so that 90% means best, and is never 100%.
    """
    return f"{min(int(100 * share), 99)}%"
