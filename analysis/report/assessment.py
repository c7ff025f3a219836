"""Says how good the default players are."""

from collections.abc import Mapping, Sequence

import pandas as pd

from analysis.studies.record import SavedStudy
from analysis.words import counted, listed
from simulator.declaration.board_game import BoardGame
from simulator.games import find_game
from simulator.training.assessment import Assessment, WinRateDifference

Assessments = Mapping[int, Assessment]  # by player count
MEASURES = {
    "seat_spread": "disagreement on a seat",
    "arm_spread": "on a card or area",
    "challenger_gain": "a challenger's gain",
}
ROUGH = (
    "These players are rough: they have had only a little practice on these values. For players "
    "that can be trusted, give the same command with --practice 1 and a new --out."
)


def assessment_table(game: BoardGame, found: Assessments) -> pd.DataFrame:
    """A row for each player count.

    Differences in win rate are fractions, as in every other table.
    """
    rows = []
    for players, each in sorted(found.items()):
        row: dict[str, object] = {"players": players, "practice": each.level}
        for name in MEASURES:
            points = getattr(each.measures, name, WinRateDifference(float("nan"), float("nan")))
            row |= {name: points.value / 100, f"{name}_half_width": points.half_width / 100}
        row["challenger_games"] = each.measures.challenger_games if each.measures else 0
        rows.append(row | {"settled": each.is_settled(game)})
    return pd.DataFrame(rows)


def shown_table(game: BoardGame, found: Assessments) -> pd.DataFrame:
    rows = []
    for players, each in sorted(found.items()):
        row = {"players": str(players)}
        for name, heading in MEASURES.items():
            points = getattr(each.measures, name, None)
            row[heading] = f"{points.value:.1f} ± {points.half_width:.1f}" if points else "–"
        rows.append(row | {"settled": "yes" if each.is_settled(game) else "no"})
    return pd.DataFrame(rows)


def players_text(studies: Sequence[SavedStudy]) -> str:
    """The sentences on how good the players are, for a report of these folders."""
    found = (
        " ".join(assessment_sentences(find_game(record.request.game), record.assessments))
        for record in (study.record for study in studies)
        if record.request and record.assessments
    )
    return " ".join(dict.fromkeys(found))


def assessment_sentences(game: BoardGame, found: Assessments) -> list[str]:
    """How good the players are, and what to do if they are not good enough."""
    if not (sentences := measured_sentences(game, found)):
        return [ROUGH] if found else []
    if not all(each.is_settled(game) for each in found.values()):
        level = max(1, *(each.level for each in found.values()))
        sentences.append(
            f"To train them further, repeat the command with --practice {level + 1}. A study needs "
            "a new --out."
        )
    return sentences


def measured_sentences(game: BoardGame, found: Assessments) -> list[str]:
    """The worst figures of any player count, and where they are too much."""
    measures = [each.measures for each in found.values() if each.measures]
    if not measures:
        return []
    seats, arms, gain = (max(getattr(each, name).value for each in measures) for name in MEASURES)
    things = "a card's or an area's" if game.cards else "an area's"
    when = "Before this small change to the values, three"
    when = when if any(each.is_inherited for each in found.values()) else "Three"
    sentences = [
        f"{when} computer players who practised separately differed by up to {_points(seats)} on a "
        f"seat's win rate, and by up to {arms:.0f} on {things}.",
        f"A challenger that was trained only to beat them won up to {_points(gain)} more than an "
        "equal player would.",
    ]
    if unsettled := [str(n) for n, each in sorted(found.items()) if not each.is_settled(game)]:
        sentences.append(
            f"With {listed(unsettled)} players, at least one of these figures is over our limit, "
            "so their play has not settled."
        )
    return sentences


def _points(difference: float) -> str:
    return counted(max(round(difference), 0), "percentage point")
