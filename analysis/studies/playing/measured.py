"""The tables of how to play, from a study's stored runs and its record."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from analysis.stats.intervals import MIN_UNITS, interval, rate_interval
from analysis.stats.paired import paired_interval
from analysis.studies.batches import levels_had
from analysis.studies.experiments.outcomes import LEAD, Outcome
from analysis.studies.experiments.ranking import FREE_PLAY, Ranking
from simulator.declaration.board_game import LATE
from simulator.runs.run_folder import Run

# Two plans differ if their points do by so many, summed over the sources, or by this share of all.
MIN_DISTANCE, MIN_RELATIVE_DISTANCE = 12, 0.15
MAX_WORTH_ERROR = 0.3  # in points: a worth that may be 0 is shown only if known so closely
MAX_LOSS, MAX_POSSIBLE_LOSS = 0.03, 0.06  # the win rate that a cheap rule may lose, and at worst


def arms_of(runs: Mapping[str, Run], names: Iterable[str]) -> dict[str, Outcome]:
    """The whole blocks of these runs; nothing until each has enough for an interval."""
    arms = {}
    for name in names:
        blocks = runs[name].games_played // runs[name].plan.block_size if name in runs else 0
        if blocks < MIN_UNITS:
            return {}
        arms[name] = Outcome.of(runs[name], blocks * runs[name].plan.block_size)
    return arms


def worth_table(arms: Sequence[Outcome]) -> pd.DataFrame:
    """For each gift, early and late: the lead in points that one unit of it brings."""
    gifts, rows = {gift.name: gift for gift in arms[0].plan.game.guide.gifts}, []
    for arm in arms:
        subject = arm.plan.restrictions[0].subject
        gift = gifts[subject.removeprefix(LATE)]
        worth = interval(arm.mean(LEAD) / gift.amount)
        is_clear = worth.low * worth.high > 0 or worth.high - worth.value <= MAX_WORTH_ERROR
        when = "late" if subject.startswith(LATE) else "early"
        row = {**_about(arm), "thing": gift.unit, "when": when}
        rows.append(row | worth.columns("worth", "") | {"clear": is_clear})
    return pd.DataFrame(rows)


def rules_table(arms: Mapping[str, Outcome], kept: Mapping[str, float]) -> pd.DataFrame:
    table = pd.DataFrame(
        {**_about(arm), "kept": kept[name]}
        | paired_interval(arm.mean() - 1 / arm.plan.players, arm.games).columns("effect", "")
        for name, arm in arms.items()
    )
    is_cheap = (table["effect"] >= -MAX_LOSS) & (table["low"] >= -MAX_POSSIBLE_LOSS)
    return table.assign(loses_little=is_cheap)


def openings_table(arms: Sequence[Outcome]) -> pd.DataFrame:
    """The openings that came first, second and last on one seed, with their figures on another.

    The first is advised if it clearly beats the last again. So is the second, unless the first
    clearly beats it too.
    """

    def beats(one: Outcome, other: Outcome) -> bool:
        return paired_interval(one.mean() - other.mean(), one.trials(other)).low > 0

    best, second, worst = arms
    is_first = beats(best, worst) and not beats(second, best)
    advised = [is_first, is_first and beats(second, worst) and not beats(best, second), False]
    return pd.DataFrame(
        {**_about(arm), "first_seed": place}
        | rate_interval(arm.mean()).columns("win_rate", "")
        | {"advised": is_advised}
        for arm, place, is_advised in zip(arms, ("best", "second", "worst"), advised, strict=True)
    )


def plans_table(plain: Outcome, ranking: Ranking | None) -> pd.DataFrame:
    """Free play, then the plans, best first. `like` names an earlier one that scores alike."""
    rows = [{"level": FREE_PLAY, "win_rate": 1 / plain.plan.players, "like": "", **_traits(plain)}]
    sources = plain.plan.game.score_categories
    least = min(MIN_DISTANCE, MIN_RELATIVE_DISTANCE * rows[0]["score"])
    if not ranking:
        return pd.DataFrame(rows)
    for level in ranking.levels:
        row = {"level": level, **ranking.win_rate(level).columns("win_rate", "range_")}
        row |= _traits(ranking.comparison.outcomes[level])
        distance, nearest = min(
            (sum(abs(row[each] - other[each]) for each in sources), other["level"])
            for other in rows
            if not other["like"]
        )
        rows.append(row | {"like": nearest if distance < least else "", "distance": distance})
    return pd.DataFrame(rows)


def usual_games_table(usual: Mapping[str, Mapping[str, Sequence[int]]]) -> pd.DataFrame:
    """How much each milestone's median total grows in each round."""
    return pd.DataFrame(
        {"plan": plan, "round": number, "milestone": milestone, "count": count}
        for plan, own in usual.items()
        for milestone, totals in own.items()
        for number, count in enumerate(np.diff([0, *totals]).tolist(), start=1)
    )


def _about(arm: Outcome) -> dict[str, Any]:
    return {"arm": str(arm.plan.restrictions[0]), "n": arm.games}


def _traits(outcome: Outcome) -> dict[str, Any]:
    """Its points by source, and the two cards that it most often ends with."""
    columns = ["score", *outcome.plan.game.score_categories]
    outcome.read(*columns)
    return {column: outcome.mean(column).value for column in columns} | _commonest_pair(outcome)


def _commonest_pair(outcome: Outcome) -> dict[str, Any]:
    factors = [outcome.factors[kind] for kind in outcome.plan.game.cards]
    factors = [factor for factor in factors if not factor.players_who]
    pairs, players = Counter[tuple[str, str]](), 0
    for rows in outcome.batches(["tested", *(each.name for each in factors)]) if factors else ():
        own, owns = rows[rows["tested"]] if outcome.plan.rotated else rows, {}
        for factor in factors:
            owners, places = levels_had(own, factor)
            for place, level in enumerate(factor.levels):
                owns[f"{factor.name}={level}"] = np.bincount(owners, places == place, len(own)) > 0
        pairs.update({(a, b): int((owns[a] & owns[b]).sum()) for a, b in combinations(owns, 2)})
        players += len(own)
    for (first, second), count in (+pairs).most_common(1):
        return {"first_card": first, "second_card": second, "pair_share": count / players}
    return {}
