"""The page of a review: one offline file that steps through the game."""

import gzip
import json
import re
from base64 import b64encode
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from analysis.charts.panels import WIN_CHANGE, WIN_RATE
from analysis.report.advice_text import why
from analysis.report.board import describe
from analysis.report.board_html import layouts, marks_of, turn_text
from analysis.report.pages import MARK, page_on, render
from analysis.studies.advice.ranking import wilson
from analysis.studies.advice.review import START_GAMES, Mistake, Review
from analysis.words import listed
from simulator.advice.turns import turns_of
from simulator.state.game import HUMAN
from simulator.state.state import State

PIECE_START = re.compile("(?=<rect|<g data-id)")  # cuts a board into pieces that seldom change


def verdicts(review: Review) -> list[str]:
    """A line for each mistake, for the terminal."""
    lines = []
    for heading, mistakes in _by_player(review).items():
        lines.append(f"{heading}:" if mistakes else f"{heading}: none was clearly a mistake.")
        for each in mistakes:
            cost = f"{100 * each.cost.value:.0f} percentage points"
            who = f"Seat {each.played.start.seat}"
            lines.append(f"  {who} lost {cost} in turn {each.number}: {each.played_text}.")
    return lines


def review_page(review: Review) -> bytes:
    last = review.game.states[-1]
    scores = ", ".join(map(str, last.scores()))
    winners = listed([str(seat) for seat in last.winners()])
    page = render(
        "review.html.jinja",
        page=page_on([last.edition], "a review", []),
        game=review.game,
        result=f"Seat {winners} won: {scores}" if last.is_over else f"The score so far: {scores}",
        curves=list(_curves(review)),
        turns=review.turns.to_dict("records"),
        mistakes=_by_player(review),
        percent=lambda chance: WIN_RATE.text(chance, 0),
        steps=_packed(list(_steps(review))),
    )
    return page + MARK + b"\n"


def _by_player(review: Review) -> dict[str, list[Mistake]]:
    """The mistakes under their headings. Each person has one, even with nothing under it."""
    headings = [
        f"Seat {seat}'s costliest turns" if name == HUMAN else "The computer's costliest turns"
        for seat, name in enumerate(review.game.names, start=1)
    ]
    return {
        heading: [m for m in review.mistakes if headings[m.played.start.seat - 1] == heading]
        for heading in sorted(headings)
    }


def _curves(review: Review) -> Iterator[dict[str, str]]:
    """Each seat's line and its 95% band, as SVG points: the turn, and 100 less the percentage."""
    games = [START_GAMES, *review.turns["games"]]
    for seat, start in enumerate(review.seats["start"], start=1):
        chances = map(wilson, [start, *review.turns[f"chance_{seat}"]], games)
        line, low, high = (
            [f"{turn},{100 - 100 * chance:.1f}" for turn, chance in enumerate(each)]
            for each in zip(*chances, strict=True)
        )
        yield {"line": " ".join(line), "band": " ".join(low + high[::-1])}


def _steps(review: Review) -> Iterator[dict[str, Any]]:
    """What to show for each turn, and then for the end."""
    game = review.game

    def step(state: State, heading: str, lines: list[tuple[str, str]]) -> dict[str, Any]:
        board = describe(state, game.names)
        return {"heading": heading, "lines": lines, "layouts": layouts(board), "marks": {}}

    spans = pairwise([*game.turn_starts, len(game.moves)])
    for row, (first, end) in zip(review.turns.to_dict("records"), spans, strict=True):
        states, moves = game.states[first : end + 1], game.moves[first:end]
        heading = f"Turn {row['turn']}, round {row['round']}: seat {row['seat']}"
        mistakes = [each for each in review.mistakes if each.number == row["turn"]]
        is_whole = states[-1].is_over or states[-1].told_turn() != states[0].told_turn()
        played = row["moves"] if mistakes or not is_whole else turn_text(states, moves)
        lines = [("Played", played)]
        for each in mistakes:
            gain = f"{WIN_CHANGE.with_interval(*each.cost)} percentage points"
            lines.append(
                ("Better", f"{each.better_text}. Seat {each.played.start.seat} gains {gain}.")
            )
            if reason := why(each.advantage, "what was played"):
                lines.append(("Why", reason))
        chances = [WIN_RATE.text(row[f"chance_{n + 1}"], 0) for n in range(len(game.names))]
        lines.append(("Win chances after it", ", ".join(chances)))
        part = mistakes[0].played if mistakes else next(turns_of(states, moves))[0]
        marks = {
            "played": marks_of(part),
            "better": marks_of(mistakes[0].better) if mistakes else [],
        }
        yield step(part.start, heading, lines) | {"marks": marks}
    yield step(game.states[-1], "The last position", [])


def _packed(steps: list[dict[str, Any]]) -> str:
    """Gzipped JSON, in which boards share their pieces. Each has some 200 kB of SVG."""
    pieces: dict[str, int] = {}
    for step in steps:
        step["layouts"] = {
            name: [pieces.setdefault(piece, len(pieces)) for piece in PIECE_START.split(html)]
            for name, html in step["layouts"].items()
        }
    content = json.dumps({"pieces": list(pieces), "steps": steps}, separators=(",", ":"))
    return b64encode(gzip.compress(content.encode(), mtime=0)).decode()
