"""One game, retold turn by turn."""

from __future__ import annotations

import re
import textwrap
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from analysis.charts.panels import Chart, Curve, Lines, Scale
from analysis.report.footer import values_text
from analysis.studies.replays.picks import pick_game
from analysis.studies.replays.recorded import checked_rows, replayable_run, replaying_worker
from analysis.words import counted, listed
from simulator.declaration.narrator import Step
from simulator.play.trace import Trace, trace_game
from simulator.play.worker import Worker
from simulator.runs.run_folder import Run

if TYPE_CHECKING:
    from matplotlib.figure import Figure

LINE_WIDTH, INDENT = 100, " " * len("  Seat 1: ")


@dataclass(frozen=True, eq=False)
class Replay:
    """A game that was played again, and ended as its run recorded."""

    game_id: int
    turns: pd.DataFrame  # round, turn, seat, text, and every seat's points after the turn
    rows: pd.DataFrame  # the game's rows of the run
    _run: Run
    _trace: Trace
    _worker: Worker

    @property
    def title(self) -> str:
        plan = self._run.plan
        return f"{plan.game.title}, game {self.game_id} of seed {plan.seed}"

    @property
    def story(self) -> list[tuple[str, list[str]]]:
        """Sections, each a heading and its lines: the start, the rounds and the end."""
        plan, positions = self._run.plan, self._trace.positions
        narrator = plan.game.narrator(plan.edition.values, self._worker.edition)

        def holdings(index: int) -> list[str]:
            return [
                f"Seat {seat + 1} ({bot}): {narrator.holdings(positions[index], seat)}."
                for seat, bot in enumerate(self._players)
            ]

        sections, rounds = [("At the start", holdings(0))], positions.raw["round"].tolist()
        for number, turns in self.turns.groupby("round"):
            heading = f"Round {number}. {narrator.round(positions[rounds.index(number)])}"
            told = zip(turns["seat"], turns["text"], strict=True)
            sections.append((heading, [f"Seat {seat}: {text}" for seat, text in told]))
        return [*sections, ("At the end", holdings(-1))]

    @property
    def text(self) -> str:
        """The story as plain text."""
        return "\n\n".join("\n".join([head, *map(_wrapped, lines)]) for head, lines in self.story)

    @property
    def score_pad(self) -> pd.DataFrame:
        """A row for each category and a column for each seat."""
        titles = {**self._run.plan.game.score_categories, "score": "total", "tiebreak": "tie-break"}
        seats = {f"seat {row['seat']}": list(row[list(titles)]) for _, row in self.rows.iterrows()}
        return pd.DataFrame({"category": list(titles.values()), **seats})

    @property
    def scores(self) -> pd.DataFrame:
        """Each seat's score if the game had ended after a round. Round 0 is the start."""
        columns = _points_columns(len(self.rows))
        start = pd.DataFrame([[0, *self._trace.points[0]]], columns=["round", *columns])
        ends = self.turns.groupby("round", as_index=False)[columns].last()
        return pd.concat([start, ends], ignore_index=True)

    @property
    def result(self) -> str:
        winners = [str(seat) for seat in self.rows["seat"][self.rows["win"] > 0]]
        second, best = sorted(self.rows["score"])[-2:]
        if len(winners) > 1:
            text = f"Seats {listed(winners)} share the win with {counted(best, 'point')}"
        else:
            margin = f"by {best - second}" if best > second else "on the tie-break"
            text = f"Seat {winners[0]} wins with {counted(best, 'point')}, {margin}"
        return text + (", in a game stopped at the move cap" if self._is_capped else "")

    @property
    def footer(self) -> str:
        bots = listed(list(dict.fromkeys(self._players)))
        return f"{self.title}. Computer players: {bots}. {values_text(self._run.plan.edition)}"

    def figure(self) -> Figure:
        """The scores over time."""
        from analysis.charts.figure import draw

        return draw(self.chart)

    @property
    def _players(self) -> list[str]:
        return [self._run.plan.names[spec] for spec in self.rows["bot"]]

    @property
    def _is_capped(self) -> bool:
        return bool((self.rows["status"] == "capped").any())

    @property
    def chart(self) -> Chart:
        scores, is_mixed = self.scores, self.rows["bot"].nunique() > 1
        curves = [
            Curve(
                f"seat {seat}" + (f", {bot}" if is_mixed else ""),
                scores["round"].tolist(),
                scores[f"points_{seat}"].tolist(),
            )
            for seat, bot in enumerate(self._players, start=1)
        ]
        subtitle = "Each player's score if the game had ended after that round"
        return Chart(self.result, subtitle, [Lines(curves, Scale("points"), "round")], self.footer)


def replay(run: Run | Path | str, game: int | str = "typical") -> Replay:
    """Play one of a run's games again: by its id, or the `typical`, `closest` or `highest`."""
    run = replayable_run(run)
    game_id, worker = pick_game(run, game), replaying_worker(run)
    trace = trace_game(worker, game_id, compiled=False)
    rows = checked_rows(run, trace.rows).to_pandas()
    return Replay(game_id, _turns(worker, trace), rows, run, trace, worker)


def _turns(worker: Worker, trace: Trace) -> pd.DataFrame:
    plan, positions = worker.plan, trace.positions
    narrator = plan.game.narrator(plan.edition.values, worker.edition)
    steps = [
        Step(positions[n], move, positions[n + 1]) for n, move in enumerate(trace.moves.tolist())
    ]
    turns, played = [], 0
    told = groupby(steps, lambda step: narrator.turn_of(step.before))
    for number, (_, group) in enumerate(told, start=1):
        turn = list(group)
        start, played = turn[0].before, played + len(turn)
        text = " ".join(narrator.turn(turn))
        turns.append([start.round, number, start.seat + 1, text, *trace.points[played].tolist()])
    columns = ["round", "turn", "seat", "text", *_points_columns(plan.players)]
    return pd.DataFrame(turns, columns=columns)


def _wrapped(line: str) -> str:
    """Broken between sentences, and within one only if it is too long."""
    parts: list[str] = []
    for sentence in re.split(r"(?<=\.) ", line):
        if parts and len(INDENT + parts[-1] + sentence) < LINE_WIDTH:
            parts[-1] += f" {sentence}"
        else:
            parts.append(sentence)
    lines = [f"{INDENT if n else '  '}{part}" for n, part in enumerate(parts)]
    return "\n".join(textwrap.fill(each, LINE_WIDTH, subsequent_indent=INDENT) for each in lines)


def _points_columns(players: int) -> list[str]:
    return [f"points_{seat + 1}" for seat in range(players)]
