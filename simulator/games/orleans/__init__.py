"""Orléans (Reiner Stockhausen, 2014)."""

from pathlib import Path

from simulator.declaration.board_game import BoardGame, Factor, Values, Variant
from simulator.games.orleans import summary
from simulator.games.orleans.bots import features, ratings, terms
from simulator.games.orleans.bots.strategies import STRATEGIES, TRAINING
from simulator.games.orleans.bots.weights import Weights
from simulator.games.orleans.notation.events import event_columns
from simulator.games.orleans.notation.narration import OrleansNarrator
from simulator.games.orleans.notation.notation import OrleansNotation
from simulator.games.orleans.packing import derive, restrict
from simulator.games.orleans.questions import GUIDE, HABITS, QUESTIONS, tile_ability
from simulator.games.orleans.rules import decisions, names, setup
from simulator.games.orleans.rules.packed import Packed
from simulator.games.orleans.rules.position import Position
from simulator.games.orleans.words import MATTER_MOST, SECTIONS, WORDS, title_of

# Importing a module registers its rules.
__all__ = ["GAME", "decisions", "features", "ratings", "setup", "terms"]


def _tile_caveat(values: Values) -> str:
    text = "A single source gives most tiles' followers and categories."
    if values["rulings"]["passive_bathhouse"]:
        return text
    return f"{text} None gives this Bathhouse's."


GAME = BoardGame(
    name="orleans",
    title="Orléans",
    rules_version=1,
    folder=Path(__file__).parent / "data",
    player_counts=(2, 3, 4),
    rotations=1,
    move_cap=20_000,
    factors=(
        Factor(
            "tile",
            "place tile",
            "place tiles",
            names.TILES,
            dealt=False,
            label=lambda values, tile: title_of(tile),
            rests_on=("place.*.followers", "place.*.category"),
            tunables=("place.*.coins*", "place.*.development", "place.*.drawn", "place.*.placed"),
            caveat=_tile_caveat,
            flags="tile_{}",
            ability=tile_ability,
        ),
        Factor(
            "first_technology",
            "place for the first technology",
            "places for the first technology",
            names.TECHNOLOGY_SITES,
            dealt=False,
            label=lambda values, place: title_of(place),
            rests_on=("action",),
            players_who="put their first technology on the {}",
        ),
    ),
    questions=QUESTIONS,
    score_categories={
        "score_coins": "coins",
        "score_goods": "goods",
        "score_stations": "stations × status",
        "score_citizens": "citizens × status",
        "score_extra": "house rules",
    },
    named_columns=summary.NAMED_COLUMNS,
    cards={"tile": names.TILES, "first_technology": names.TECHNOLOGY_SITES},
    points="victory points",
    areas=names.AREAS,
    habits=HABITS,
    variants=(
        Variant(
            "weaker-bathhouse",
            "the weaker Bathhouse (a house rule)",
            ("rulings.weaker_bathhouse=true",),
            "tile",
            "bathhouse",
        ),
    ),
    boxed=lambda values: {("tile", tile) for tile in values["rulings"]["excluded_places"]},
    gifts={"coins": 99, "points": 99} | GUIDE.grants,
    guide=GUIDE,
    strategies=STRATEGIES,
    components=Packed,
    derive=derive,
    restrict=restrict,
    sections=SECTIONS,
    matter_most=MATTER_MOST,
    whole_tables=("followers",),
    reported_by="public programs and photographs, which have not been checked against a copy",
    words=WORDS,
    narrator=OrleansNarrator,
    notation=OrleansNotation,
    event_columns=event_columns,
    position=Position,
    row=summary.Summary,
    weights=Weights,
    training=TRAINING,
)
