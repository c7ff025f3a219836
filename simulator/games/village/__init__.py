"""Village (Inka and Markus Brand, 2011)."""

from pathlib import Path

from simulator.declaration.board_game import BoardGame, Factor
from simulator.games.village import summary
from simulator.games.village.bots import features, ratings, terms
from simulator.games.village.bots.strategies import STRATEGIES, TRAINING
from simulator.games.village.bots.weights import Weights
from simulator.games.village.notation.events import event_columns
from simulator.games.village.notation.narration import VillageNarrator
from simulator.games.village.notation.notation import VillageNotation
from simulator.games.village.packing import derive, restrict
from simulator.games.village.questions import GUIDE, HABITS, QUESTIONS
from simulator.games.village.rules import decisions, names, setup
from simulator.games.village.rules.packed import Packed
from simulator.games.village.rules.position import Position
from simulator.games.village.words import MATTER_MOST, SECTIONS, WORDS

# Importing a module registers its rules.
__all__ = ["GAME", "decisions", "features", "ratings", "setup", "terms"]

GAME = BoardGame(
    name="village",
    title="Village",
    rules_version=1,
    folder=Path(__file__).parent / "data",
    player_counts=(2, 3, 4),
    rotations=1,
    move_cap=20_000,
    factors=(
        Factor(
            "main_source",
            "main source of points",
            "main sources of points",
            summary.SOURCES,
            dealt=False,
            label=lambda values, source: source,
            players_who="score most from {}",
        ),
    ),
    questions=QUESTIONS,
    score_categories={
        "score_travel": "travel",
        "score_council": "council",
        "score_church": "church",
        "score_chronicle": "chronicle",
        "score_customers": "customers",
        "score_coins": "coins",
        "score_extra": "house rules",
    },
    named_columns=summary.NAMED_COLUMNS,
    cards={},
    areas=names.AREAS,
    habits=HABITS,
    gifts={"coins": 99, "prestige": 99} | GUIDE.grants,
    guide=GUIDE,
    strategies=STRATEGIES,
    components=Packed,
    derive=derive,
    restrict=restrict,
    sections=SECTIONS,
    matter_most=MATTER_MOST,
    whole_tables=("goods", "price"),
    reported_by="one public transcription, which has not been checked against a copy",
    words=WORDS,
    narrator=VillageNarrator,
    notation=VillageNotation,
    event_columns=event_columns,
    position=Position,
    row=summary.Summary,
    weights=Weights,
    training=TRAINING,
)
