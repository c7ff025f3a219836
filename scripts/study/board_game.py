"""The study of one game: real play, balance, openings, house rules and a reviewed game."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

import analysis
from analysis import defaults
from analysis.report import front
from analysis.report.board_picture import position_picture
from analysis.report.finding import HOW_TO_PLAY
from analysis.report.folders import Folders
from scripts.study.workspace import Workspace
from simulator import find_game
from simulator.editions.real_play import real_play

TURNING_POINTS, GAMES_TO_PICK_FROM = 2, 200
PLAY_TABLES = ("ban-area", "force-opening", "force-ending", "strength", "head-to-head")


@dataclass(frozen=True)
class GameStudy:
    name: str
    rule_games: dict[int, int]  # `rebalance --games`, by player count

    def study(self, workspace: Workspace) -> None:
        self._people(workspace)
        self._balance(workspace)
        self._house_rules(workspace)
        deals = workspace.size(defaults.OPENING_DEALS, 4)
        workspace.save("openings", analysis.openings(game=self.name, deals=deals, seed=1))
        self._review(workspace)

    def _people(self, workspace: Workspace) -> None:
        game = find_game(self.name)
        workspace.save("play", analysis.check_play(game=self.name))
        rows = [
            {"players": record.players, "least": min(scores), "most": max(scores)}
            | {"record": record.name, "what": record.what, "source": record.source, **record.points}
            for record in real_play(game).record
            if (scores := record.winning_scores) and record.players
        ]
        workspace.save("people", rows)

    def _balance(self, workspace: Workspace) -> None:
        size = ["--players", 2, "--games", 2400] if workspace.quick else []
        folder = workspace.play(f"{self.name}-balance", "balance", *self._options, *size)
        findings = Folders.open([folder]).findings()
        answers = front.answers(findings, defaults.MARGIN)
        rows = [
            {"topic": each.name, "question": each.question, "answer": each.sentence}
            | {"settled": all(one.is_sure for one in each.standings), "sureness": each.sureness}
            for each in answers
        ]
        workspace.save("answers", rows)
        reasons = [(each.name, *pair) for each in answers for pair in each.reasons.items()]
        workspace.save("reasons", pd.DataFrame(reasons, columns=["topic", "card", "reason"]))
        for each in answers:
            chart = folder / "charts" / f"all-{each.name.replace('_', '-')}"
            for ending in (".png", ".csv"):
                workspace.copy(chart.with_suffix(ending), each.name + ending)
        own = {each.name: each for each in findings if each.section == HOW_TO_PLAY}
        for name in own.keys() & PLAY_TABLES:
            workspace.save(name, own[name].table)
        workspace.copy(folder / "charts" / "2-players-head-to-head.png", "head-to-head.png")

    def _house_rules(self, workspace: Workspace) -> None:
        tables = []
        for players, games in self.rule_games.items():
            size = "--players", players, "--games", workspace.size(games)
            folder = workspace.play(
                f"{self.name}-fix-{players}", "rebalance", *self._options, *size
            )
            tables.append(table := pd.read_csv(folder / "fixes.csv").assign(games=size[-1]))
            if (edition := folder / f"{table.query('recommended')['fix'].iloc[0]}.toml").exists():
                workspace.copy(edition, f"house-rule-{players}-players.toml")
        workspace.save("house-rules", pd.concat(tables))

    def _review(self, workspace: Workspace) -> None:
        size = "--players", 2, "--games", GAMES_TO_PICK_FROM
        run = workspace.play(f"{self.name}-games", "simulate", *self._options, *size)
        page = Path(f"{self.name}-review.html")
        seconds = workspace.size(round(defaults.REVIEW_SECONDS), 1)
        review = analysis.review(run, "typical", out=page, seconds=seconds, seed=1, overwrite=True)
        workspace.copy(page, "review.html")
        workspace.save("review", review.seats.assign(score=review.game.states[-1].scores()))
        worst = sorted(review.mistakes, key=lambda each: -abs(each.cost.value))[:TURNING_POINTS]
        rows = []
        for number, each in enumerate(sorted(worst, key=lambda each: each.number), start=1):
            start, picture = each.played.start, Path(f"turning-point-{number}.png")
            picture.write_bytes(position_picture(start, "png"))
            workspace.copy(picture)
            turns = each.played.text, each.better.text
            rows.append((picture.name, each.number, start.seat, *turns, *each.cost))
        columns = ["picture", "turn", "seat", "played", "better", "effect", "low", "high"]
        workspace.save("turning-points", pd.DataFrame(rows, columns=columns))

    @property
    def _options(self) -> tuple[object, ...]:
        return "--game", self.name, "--seed", 1
