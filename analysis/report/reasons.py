"""Why a card wins, and what would settle a ranking, for all the player counts together."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from analysis.report.standing import Standing
from analysis.studies.provenance import scopes_text
from analysis.studies.sensitivity.ranking import Ranking
from analysis.words import capital
from simulator.editions.worksheets.layout import lines

MAX_CARDS, MAX_VALUES = 4, 3
MIN_GAIN = 0.015  # as a share of the mean score; a smaller gain may be noise
MIN_SAVING = 0.15  # as a share of what the other cards' players lose
SOURCES = {"dice": "too few games", "players": "the players", "values": "the unknown values"}


def card_reasons(standings: Sequence[Standing]) -> dict[str, str]:
    """For the leading cards: what each does, and what its player gains and saves."""
    first = standings[0]
    factor, edition = first.factor, first.ranking.plan.edition
    levels = [{level.name: level for level in each.ranking.levels} for each in standings]
    names = [name for name in first.ranking.names if all(name in each for each in levels)]
    if factor.name not in edition.game.cards or len(names) < 2:
        return {}
    means = {
        name: {c: np.mean([each[name].means[c] for each in levels]) for c in levels[0][name].means}
        for name in names
    }
    found: dict[str, str] = {}
    for name in sorted(names, key=lambda name: -sum(each[name].best for each in levels)):
        own = means[name]
        others = {c: np.mean([means[other][c] for other in names if other != name]) for c in own}
        does = factor.does(edition.values, name) if factor.does else ""
        parts = [f"{capital(does)}."] if does else []
        titles, game = edition.game.score_categories, edition.game
        area = max(titles, key=lambda column: own[column] - others[column])
        gains = []
        if (more := own[area] - others[area]) > MIN_GAIN * sum(map(own.__getitem__, titles)):
            gains.append(f"{more:.1f} more {game.points} from {titles[area]}")
        gains += [
            f"{own[column]:.1f} {title}, not {others[column]:.1f}"
            for column, title in game.savings.items()
            if own[column] < (1 - MIN_SAVING) * others[column]
        ]
        parts += [f"Against the others: {'; '.join(gains)}."] if gains else []
        if parts and len(found) < MAX_CARDS:
            found[capital(first.label(levels[0][name]))] = " ".join(parts)
    return found


def sureness(standings: Sequence[Standing]) -> str:
    """How sure the answer is, where its doubt comes from, and what would lessen it."""
    open_ones = [each for each in standings if not (each.is_sure or each.are_equal)]
    checks = list(dict.fromkeys(line for each in standings for line in each.checks))
    checks = [line for line in checks if "disagrees" in line] or checks
    if not open_ones:
        return " ".join(["Sure: it holds for at least nine copies in ten.", *checks])
    effects = [level.effect for each in open_ones for level in each.ranking.leaders]
    shares = {name: float(np.mean([getattr(e, name) for e in effects])) for name in SOURCES}
    most = max(shares, key=shares.__getitem__)
    counts = scopes_text([each.ranking.provenance for each in open_ones])
    where = f" with {counts}" if len(open_ones) < len(standings) else ""
    text = f"Not sure{where}: {shares[most]:.0%} of the doubt comes from {SOURCES[most]}."
    if values := values_to_look_up([each.ranking for each in open_ones]):
        text += f" Look up first: {'; '.join(values)}."
    elif most == "values":
        text += " No single one stands out."
    return " ".join([text, *checks])


def values_to_look_up(rankings: Sequence[Ranking]) -> list[str]:
    """The unknown values that matter most to these rankings, named as in the worksheet."""
    totals: Counter[str] = Counter()
    for ranking in rankings:
        totals.update(ranking.influences)
    plan, unknowns = rankings[0].plan, rankings[0].layout.unknowns
    named = {line.key: line for line in lines(plan.edition)}
    found = []
    for name, size in totals.most_common(MAX_VALUES):
        if size > 0 and (line := named.get(unknowns.get(name, ""))):
            word = line.key.rpartition(".")[2]
            what = plan.game.words.headings.get(word, word.replace("_", " ")).lower()
            component = line.component.removesuffix(" (any order)")
            found.append(f"{component}, {what}" if name == line.key else name)
    return found
