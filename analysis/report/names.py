"""Every file that a study may write, so that room can be checked before anything is erased."""

import re
from collections.abc import Iterable

from analysis.report.plain.questions import catalogue
from analysis.studies.experiments.arms import VERBS
from simulator.declaration.board_game import AREA, BoardGame

FRONT, PLAY, DETAILS = (
    ("index.html", "report.md"),
    ("how-to-play.html", "how-to-play.md"),
    ("details.html", "details.md"),
)
CHARTS, FIXES_TABLE, EFFECTS = "charts", "fixes.csv", "effects"
ALL_COUNTS = "all"  # begins the names of the first page's charts
CHART_ENDINGS = (".png", ".svg", ".csv", ".alt.txt")
BEST_PLANS, USUAL_GAMES, WORTH = "best-plans", "usual-games", "worth"
RULES, BEST_OPENING = "rules-of-thumb", "best-opening"
OTHER_FINDINGS = (
    *(BEST_PLANS, USUAL_GAMES, WORTH, RULES, BEST_OPENING),
    *("variant", "sweep", "plans", "strength", "head-to-head", "styles"),
    *("sensitivity", "unknown-values", "other-players-and-rulings"),
)


def finding_names(game: BoardGame) -> list[str]:
    factors = ["seat", *(factor.name for factor in game.factors)]
    subjects = [*game.cards, AREA, *game.gifts, *(habit.name for habit in game.habits)]
    arms = [f"{verb}-{subject}" for verb in VERBS for subject in subjects]
    return [
        *OTHER_FINDINGS,
        *(question.name for question in catalogue(game)),
        *(variant.name for variant in game.variants),
        *(name + ending for name in arms for ending in ("", "-pairs", "-strategies")),
        *(f"shifts-{name}" for name in factors),
        *(f"copy-{name}" for name in [*arms, *factors]),
    ]


def table_files(game: BoardGame) -> list[str]:
    return [f"{name}.csv" for name in [EFFECTS, *finding_names(game)]]


def report_files(game: BoardGame, scopes: Iterable[str]) -> list[str]:
    stems = [slug(f"{s} {name}") for s in [*scopes, ALL_COUNTS] for name in finding_names(game)]
    charts = (f"{CHARTS}/{stem}{ending}" for stem in stems for ending in CHART_ENDINGS)
    return [*FRONT, *PLAY, *DETAILS, *charts]


def fix_files(max_changes: int) -> list[str]:
    endings = ".toml", *CHART_ENDINGS
    fixes = [f"fix-{n}{ending}" for n in range(1, max_changes + 1) for ending in endings]
    return [FRONT[0], FIXES_TABLE, *fixes]


def slug(text: str) -> str:
    """A name for a file and a link."""
    return "-".join(re.findall("[a-z0-9]+", text.lower()))[:100]
