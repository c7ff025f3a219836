"""The article on one game: the report's own findings, a house rule and a reviewed game."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

import analysis
from analysis import defaults
from analysis.report import playing
from analysis.report.assessment import measured_sentences
from analysis.report.board_picture import position_picture
from analysis.report.finding import NAME, PLAIN, POINTS, Column, Finding, cells_of, named
from analysis.report.folders import Folders
from analysis.report.footer import values_text
from analysis.report.front import answer_to, front_blocks, questions_of
from analysis.report.names import CHARTS, slug
from analysis.report.pages import Block, Files, Illustration, Paragraph, Part, page_on
from analysis.report.reasons import unused_areas
from analysis.studies.rebalancing.proof import FAIR, TRAINED
from analysis.words import capital
from scripts.study.workspace import Workspace
from simulator import find_game, load_edition
from simulator.editions.real_play import real_play

SEED, CONFIRMING_SEED = 1, 2
GAMES_TO_PICK_FROM = 200
PEOPLE = (
    Column("record", NAME),
    Column("players", "players"),
    Column("the winner's", "the winner's"),
    Column("among people", "people", PLAIN),
    Column("among our players, on average", "ours", PLAIN),
)
HOUSE_RULES = (
    Column("players", NAME),
    Column("rule", "text"),
    Column("gap without it", "without", POINTS),
    Column("gap with it (95% interval)", "gap", POINTS, ""),
)


class Article:
    def __init__(self, name: str, workspace: Workspace) -> None:
        self._game, self._workspace = find_game(name), workspace
        self._edition, self._options = load_edition(self._game), ("--game", name, "--seed", SEED)
        self._counts = self._game.player_counts[:1] if workspace.quick else self._game.player_counts
        self._files: Files = {}

    def write(self) -> None:
        size = ["--players", 2, "--games", 240] if self._workspace.quick else []
        folder = self._play("balance", "balance", *size)
        folders = Folders.open([folder])
        findings = folders.findings()
        measured = measured_sentences(self._game, folders.studies[0].record.assessments)
        trust = [Paragraph(" ".join(measured)), *self._people(folder)]
        blocks = [
            Part("How far to trust the players", trust),
            *self._answers(findings),
            Part("How to play", [*self._how_to_play(findings)]),
            Part("A house rule for the seats", [*self._house_rules()]),
            Part("One game, reviewed", [*self._review()]),
        ]
        page = page_on([self._edition], "what wins, and why", blocks, ["scripts/results"])
        self._workspace.write("README.md", page.file("README.md"))
        for name, content in self._files.items():
            if name.endswith((".png", ".csv")):
                self._workspace.write(name, content)

    def _play(self, name: str, command: str, *words: object) -> Path:
        return self._workspace.play(f"{self._game.name}-{name}", command, *self._options, *words)

    def _people(self, folder: Path) -> Iterator[Block]:
        rows = []
        for record in real_play(self._game).record:
            if record.players in self._counts:
                theirs = {"score": np.mean(record.winning_scores), **record.points, **record.counts}
                ours = analysis.load(folder / "runs" / f"{record.players}-players")
                rows += [
                    {"record": record.name, "players": record.players}
                    | {"the winner's": column.replace("score_", "points from ").replace("_", " ")}
                    | {"people": value, "ours": np.average(ours[column], weights=ours["win"])}
                    | {"what": record.what, "source": record.source}
                    for column, value in theirs.items()
                ]
        if rows:
            table = self._workspace.save("people", rows)
            yield Paragraph(
                "They have never met a person. This table compares their winners with those of "
                "the few games between people that are on record."
            )
            yield cells_of(named(table, table["record"]), PEOPLE)
            yield Illustration(stem="people")

    def _answers(self, findings: list[Finding]) -> Iterator[Block]:
        questions = questions_of(findings)
        values = values_text(self._edition)
        rows = [
            {"question": own[0].question, "answer": answer_to(own), "values": values}
            for own in questions
        ]
        self._workspace.save("answers", rows)
        self._workspace.save("players", analysis.practise(game=self._game.name))
        _, *blocks = front_blocks(questions, self._files)  # the index has the list of answers
        yield from blocks
        if unused := [*map(Paragraph, unused_areas(findings))]:
            yield Part("Areas that go unused", unused)

    def _how_to_play(self, findings: list[Finding]) -> Iterator[Block]:
        for each in findings:
            if each.name in playing.NAMES:
                name = slug(f"{each.provenance.scope} {each.name}")
                self._workspace.save(f"{CHARTS}/{name}", each.table)
        yield from playing.page_blocks(findings)

    def _house_rules(self) -> Iterator[Block]:
        table = self._workspace.save("house-rules", [*map(self._house_rule, self._counts)])
        yield Paragraph(
            "The gap is how far the best seat's win rate lies above the worst's, in percentage "
            "points. We searched for each rule, and then measured both gaps again in new games. A "
            f"rule is printed only if it left a gap under {defaults.FAIR_GAP:g} both times."
        )
        yield cells_of(named(table, table["players"]), HOUSE_RULES)
        yield Illustration(stem="house-rules")

    def _house_rule(self, players: int) -> dict[str, object]:
        size = ["--players", players, *(["--games", 96] if self._workspace.quick else [])]
        folder = self._play(f"fix-{players}", "rebalance", *size)
        fixes = pd.read_csv(folder / "fixes.csv").query(f"judge == '{TRAINED}'")
        fix, file = fixes.query("recommended").iloc[0], f"house-rule-{players}-players.toml"
        row = {"players": players, "text": "We found none that holds."}
        row["without"] = fixes.query("changes == 0")["gap"].iloc[0]
        if fix["fix_verdict"] != FAIR:
            return row
        if not fix["changes"]:
            return row | {"text": "None is needed."}
        size += ["--seed", CONFIRMING_SEED, "--variant", variant := folder / f"{fix['fix']}.toml"]
        words = "compare", "--game", self._game.name, "--focus", "seat", *size
        check = self._workspace.play(f"{self._game.name}-check-{players}", *words)
        arm = pd.read_csv(check / "effects.csv").iloc[0]
        if 100 * arm["effect"] >= defaults.FAIR_GAP:
            return row
        self._workspace.write(file, variant.read_bytes())
        row |= {"text": capital(fix["rule"].split(" players, ")[-1]), "file": file}
        return row | {"without": arm["baseline_gap"], "gap": arm["effect"], **arm[["low", "high"]]}

    def _review(self) -> Iterator[Block]:
        run = self._play("games", "simulate", "--players", 2, "--games", GAMES_TO_PICK_FROM)
        page = Path(f"{self._game.name}-review.html")
        seconds = self._workspace.size(round(defaults.REVIEW_SECONDS), 1)
        review = analysis.review(run, "typical", out=page, seconds=seconds, seed=1, overwrite=True)
        self._workspace.write("review.html", page.read_bytes())
        scores = review.game.states[-1].scores()
        yield Paragraph(
            f"Two computer players ended this game {scores[0]} to {scores[1]}. To step through "
            "it, download review.html from this folder."
        )
        for worst in sorted(review.mistakes, key=lambda each: -each.cost.value)[:1]:
            start = worst.played.start
            self._files["turning-point.png"] = position_picture(start, "png")
            row = {"turn": worst.number, "seat": start.seat, "played": worst.played_text}
            row |= {"better": worst.better_text, **worst.cost.columns("cost")}
            self._workspace.save("turning-point", [row])
            yield Paragraph(
                f"It played: {worst.played_text}. Better was: {worst.better_text}. That would have "
                f"raised its win chance by {POINTS.with_interval(*worst.cost)} percentage points.",
                f"The costliest mistake was seat {start.seat}'s, in turn {worst.number}.",
            )
            alt_text = f"The position before turn {worst.number}"
            yield Illustration(b"drawn as a PNG", alt_text, stem="turning-point")
