"""The study's first page, from the tables beside each game's article."""

from pathlib import Path

import pandas as pd

from analysis.report.assessment import MEASURES
from analysis.report.finding import NAME, POINTS, Column, cells_of, named
from analysis.report.pages import Block, Bullets, Page, Paragraph, Part
from simulator.games import PACKAGES, find_game

INTRODUCTION = (
    "Computer players taught themselves these three games, and we then tested their choices one at "
    "a time. Each game's article has the win rates and their reasons, the plans that win, rules of "
    "thumb, a house rule and a reviewed game. Every figure comes from a CSV table beside it. "
    "Where we do not know a printed value, we assumed one, which we call a stand-in."
)
TRUST = (
    "For each game, three computer players were trained separately, and they take turns. The table "
    "shows the most that they disagree on the win rate of a seat, and of a card or an area. It "
    "also shows how much more than an equal player a challenger won, after training only to beat "
    "them. All are in percentage points: from 25% to 28% is 3. Their play has settled unless one "
    "of these is clearly over our limit. The articles' ranges allow for their disagreement, but "
    "not for a weakness that all three share, which is what a challenger finds. Each article also "
    "compares them with the few games between people that are on record."
)
PLAYERS = (
    Column("game", NAME),
    Column("players", "players"),
    *(Column(heading, name, POINTS) for name, heading in MEASURES.items()),
    Column("settled", "settled"),
)


def text(folder: Path) -> str:
    parts: list[Block] = []
    players, links = [], {}
    for game in map(find_game, PACKAGES):
        answers = pd.read_csv(folder / game.name / "answers.csv")
        lines = [Paragraph(row["answer"], row["question"]) for row in answers.to_dict("records")]
        parts.append(Part(game.title, [Paragraph(answers["values"][0]), Bullets(lines)]))
        own = pd.read_csv(folder / game.name / "players.csv")
        own["settled"] = own["settled"].map({True: "yes", False: "no"})
        players += named(own, [game.title] * len(own))
        links[f"{game.name}/README.md"] = f"The article on {game.title}"
    trust = Part("How far to trust the players", [Paragraph(TRUST), cells_of(players, PLAYERS)])
    blocks = [Paragraph(INTRODUCTION), trust, *parts]
    page = Page("What wins in My Village, Village and Orléans", blocks, ["scripts/results"], links)
    return page.file("README.md").decode()


def write(folder: Path) -> None:
    (folder / "README.md").write_text(text(folder), encoding="utf-8", newline="\n")
