"""Findings whose figures are 90% ranges for the reader's copy, over dice, players and values."""

from dataclasses import replace
from typing import Any

import pandas as pd

from analysis.charts.panels import WIN_CHANGE, WIN_RATE, Dot, Dots, Scale
from analysis.report.experiments.phrases import EDGE
from analysis.report.finding import HOW_TO_PLAY, Finding
from analysis.report.standing import Standing, share_text
from analysis.stats.intervals import Interval, verdict
from analysis.stats.prediction import Prediction
from analysis.studies.sensitivity.ranking import Level, Ranking
from analysis.words import counted
from simulator.declaration.board_game import AREA, BoardGame

LOSS = Scale("win rate lost without it, percentage points", percent=True, signed=True)
ODDS = "odds"  # ends the name of the finding on levels that differ only in their odds
DOUBTS = ("dice", "players", "values")


def range_name(game: BoardGame, subject: str) -> str:
    """The name of the finding on the edition as given, which the ranges are joined to."""
    if subject in game.cards:
        return f"reserve-{subject}"
    return (
        f"ban-{AREA}" if subject == AREA else f"force-{subject}" if game.habit(subject) else subject
    )


def range_names(game: BoardGame) -> list[str]:
    subjects = [*game.cards, AREA, *(habit.name for habit in game.habits)]
    dealt = ["seat", *(factor.name for factor in game.factors if factor.dealt)]
    return [range_name(game, each) for each in subjects + dealt] + [f"{n}-{ODDS}" for n in dealt]


def range_findings(ranking: Ranking, margin: float, plain: Finding | None = None) -> list[Finding]:
    """A ranking's findings.

    `plain` is the finding on the edition as given: its columns stay, and its claims are replaced.
    """
    found = _RangeFindings(ranking, margin / 100)
    main = found.joined(plain) if plain else found.finding
    return [main, found.odds(*ranking.by_odds)] if ranking.by_odds else [main]


def range_columns(ranking: Ranking, level: Level, margin: float) -> dict[str, Any]:
    return _columns(level.effect, _fair(ranking), margin) | {"best_share": level.best}


def _fair(ranking: Ranking) -> float:
    return 1 / ranking.plan.players if ranking.factor.dealt else 0.0


def _columns(effect: Prediction, fair: float, margin: float) -> dict[str, Any]:
    edge = Interval(*(each - fair for each in effect[:3]))
    return {
        **dict(zip(("copy_effect", "copy_low", "copy_high"), edge, strict=True)),
        "copy_verdict": verdict(edge, margin),
        **{f"doubt_{name}": getattr(effect, name) for name in DOUBTS},
    }


class _RangeFindings:
    def __init__(self, ranking: Ranking, margin: float) -> None:
        self.ranking, self.margin, self.said = ranking, margin, Standing(ranking, margin)
        self.subject, self.game = ranking.factor.name, ranking.plan.game
        self.scale = WIN_RATE if ranking.factor.dealt else LOSS if self.subject == AREA else EDGE
        self.scale = WIN_CHANGE if self.game.habit(self.subject) else self.scale

    @property
    def finding(self) -> Finding:
        ranking, said = self.ranking, self.said
        rows = [{"level": e.name, **range_columns(ranking, e, self.margin)} for e in ranking.levels]
        both = list(zip(ranking.levels, rows, strict=True))
        dots = [self._dot(level, row["copy_verdict"]) for level, row in both]
        shown = [self._cells(level, row["copy_verdict"]) for level, row in both]
        if ranking.without_any:
            none = f"no {ranking.factor.title}"
            dots.append(Dot(none, *ranking.without_any[:3]))
            shown.append(dict.fromkeys(shown[0], "") | self._figures(none, ranking.without_any))
        line = "fair share" if ranking.factor.dealt else "no effect"
        line = "the other cards" if self.subject in self.game.cards else line
        return Finding(
            range_name(self.game, self.subject),
            said.question,
            said.title,
            said.detail,
            pd.DataFrame(rows),
            pd.DataFrame(shown),
            ranking.provenance,
            [Dots(dots, self.scale, {line: _fair(ranking)})],
            said.subtitle,
            [*filter(None, [said.experiment]), self._method, *said.checks],
            section="Balance" if ranking.is_main else HOW_TO_PLAY,
            headline=ranking.is_main and not ranking.by_odds,
            ranking=ranking,
        )

    def joined(self, plain: Finding) -> Finding:
        own, old = self.finding, plain.table
        levels = old["arm"].str.partition("=")[2] if "arm" in old else old[self.subject].astype(str)
        table = old.assign(level=levels).merge(own.table, "left", on="level")
        games = {"games": plain.provenance.games, "capped": plain.provenance.capped}
        about = {**games, "partial": plain.provenance.planned > plain.provenance.games}
        note = (
            "The CSV also has each figure for the values as they stand, with an interval that "
            f"covers only the dice, from {counted(plain.provenance.games, 'game')}."
        )
        notes = [*own.notes, note]
        return replace(own, table=table.assign(**about), notes=notes, beside=plain.beside)

    def odds(self, least: int, most: int, gap: Prediction) -> Finding:
        factor, row = self.ranking.factor, _columns(gap, 0.0, self.margin)
        label, word = f"{most} in 36 over {least} in 36", row["copy_verdict"]
        return replace(
            self.finding,
            name=f"{self.subject}-{ODDS}",
            question=f"What could real {factor.plural} differ by?",
            title=self.said.odds_title(gap),
            detail=(
                f"A {self.subject} that {most} rolls in 36 suit, against one that {least} suit, "
                f"changes the win rate by {self.said.figure(gap, EDGE)} percentage points."
            ),
            table=pd.DataFrame([{"least_rolls": least, "most_rolls": most, **row}]),
            shown=pd.DataFrame([self._figures(label, gap, EDGE) | {"verdict": word}]),
            panels=[Dots([Dot(label, *gap[:3], word)], EDGE, {"no effect": 0.0})],
            subtitle=f"The {self.subject} with the best odds over that with the worst; 90% ranges",
            headline=True,
        )

    @property
    def _method(self) -> str:
        ranking = self.ranking
        editions = counted(len(ranking.editions), "plausible edition")
        over = [editions] if ranking.layout.unknowns else []
        if ranking.plan.network_count > 1:
            over.append(f"{ranking.plan.network_count} players trained apart")
        how = f"The games are spread over {' and '.join(over)}. " if over else ""
        lone = " One kind of player played, so the range leaves other players out."
        return (
            f"{how}Each range holds the figure for nine copies in ten, and verdicts follow it. "
            "The doubt is the share of its variance that comes from each source."
        ) + (lone if ranking.plan.network_count == 1 else "")

    def _dot(self, level: Level, word: str) -> Dot:
        word = self.said.verdict(word)
        text = f"best in {share_text(level.best)}" if self.ranking.is_main else word
        text = text.replace("best", "most") if self.subject == AREA else text
        return Dot(self.said.label(level), *level.effect[:3], text, tone=word)

    def _cells(self, level: Level, word: str) -> dict[str, str]:
        cells = self._figures(self.said.label(level), level.effect)
        cells |= {"verdict": self.said.verdict(word), "first in": share_text(level.best)}
        cells |= {"had it": WIN_RATE.text(level.means["got"], 0)} if "got" in level.means else {}
        shares = (WIN_RATE.text(getattr(level.effect, name), 0) for name in DOUBTS)
        return cells | {f"doubt: {' / '.join(DOUBTS)}": " / ".join(shares)}

    def _figures(
        self, label: str, effect: Prediction, scale: Scale | None = None
    ) -> dict[str, str]:
        scale = scale or self.scale
        return {
            self.ranking.factor.title.replace("_", " "): label,
            "win rate" if scale == WIN_RATE else "percentage points": scale.text(effect.value),
            "90% range": scale.span(effect.low, effect.high),
        }
