"""My Village (Inka and Markus Brand, 2015)."""

from functools import partial
from pathlib import Path

from simulator.declaration.board_game import BoardGame, Factor, Values
from simulator.games.my_village import questions, summary
from simulator.games.my_village.bots import features, ratings, terms
from simulator.games.my_village.bots.strategies import STRATEGIES, TRAINING
from simulator.games.my_village.bots.weights import Weights
from simulator.games.my_village.notation.events import event_columns
from simulator.games.my_village.notation.narration import MyVillageNarrator
from simulator.games.my_village.notation.notation import MyVillageNotation
from simulator.games.my_village.packing import CARDS, derive, restrict
from simulator.games.my_village.rules import decisions, names, setup
from simulator.games.my_village.rules.packed import Packed
from simulator.games.my_village.rules.position import Position
from simulator.games.my_village.words import MATTER_MOST, SECTIONS, WORDS

# Importing a module registers its rules.
__all__ = ["GAME", "decisions", "features", "ratings", "setup", "terms"]


def _board_label(values: Values, board: str) -> str:
    """A board's label.

    Boards have no names at the table, only the numbers on their play banners.
    """
    banner = values["board"][board]["banner"]
    label = banner if banner == "any" else "/".join(map(str, banner))
    twins = [name for name, other in values["board"].items() if other["banner"] == banner]
    return f"{label} ({board})" if len(twins) > 1 else label


def _card_factor(name: str, title: str, plural: str) -> Factor:
    return Factor(
        name,
        title,
        plural,
        CARDS[name],
        dealt=False,
        label=lambda values, card: card,
        rests_on=(name,),
        tunables=(f"{name}.*.prestige", f"{name}.*.time"),
        prestige_key=name + ".{}.prestige",
        caveat=partial(questions.card_caveat, name),
        ability=partial(questions.ability, name),
    )


GAME = BoardGame(
    name="my-village",
    title="My Village",
    rules_version=1,
    folder=Path(__file__).parent / "data",
    player_counts=(2, 3, 4),
    rotations=names.BOARD_COUNT,
    move_cap=20_000,
    factors=(
        _card_factor("church", "church", "churches"),
        _card_factor("council", "council chamber", "council chambers"),
        Factor(
            "board",
            "play-banner board",
            "play-banner boards",
            names.BOARDS,
            dealt=True,
            label=_board_label,
            rests_on=("board.*.banner",),
            tunables=("board.*.extra_*",),
            caveat=questions.board_caveat,
        ),
    ),
    questions=questions.QUESTIONS,
    score_categories={
        "score_church": "church and monks",
        "score_council": "council",
        "score_fields": "fields",
        "score_travel": "travel",
        "score_customers": "customers",
        "score_story": "story points",
        "score_laborers": "day laborers",
        "score_hand": "starting player hand",
    },
    named_columns=summary.NAMED_COLUMNS,
    cards=CARDS,
    gifts={"coins": 99, "story": 99, "prestige": 99} | questions.GUIDE.grants,
    guide=questions.GUIDE,
    strategies=STRATEGIES,
    components=Packed,
    derive=derive,
    restrict=restrict,
    sections=SECTIONS,
    matter_most=MATTER_MOST,
    whole_tables=("goods", "onward", "gain"),
    words=WORDS,
    narrator=MyVillageNarrator,
    notation=MyVillageNotation,
    event_columns=event_columns,
    position=Position,
    row=summary.Summary,
    weights=Weights,
    training=TRAINING,
    areas=names.ALL_AREAS,
    habits=questions.HABITS,
)
