"""Advice for people: tables, the picture of a position, and the pages of reviews and openings."""

from pathlib import Path

import pandas as pd

from analysis.charts.figure import FORMATS, is_ours
from analysis.charts.panels import WIN_CHANGE, WIN_RATE, Chart, Curve, Lines, Scale
from analysis.report.advice_text import OPENINGS_NOTES, openings_table
from analysis.report.board_picture import page_picture, position_picture
from analysis.report.footer import values_text
from analysis.report.pages import MARK, Block, Paragraph, Part, inline, page_on
from analysis.studies.advice.ranking import wilson
from analysis.studies.advice.review import Review
from analysis.words import listed
from simulator.files.saving import check_new_file, write_whole
from simulator.state.state import State

CHANCE = Scale("win chance", percent=True)


def check_page(out: Path, overwrite: bool) -> None:
    check_new_file(out, overwrite, ["html"], lambda file: MARK in file.read_bytes())


def save_picture(state: State, out: Path, overwrite: bool) -> None:
    check_new_file(out, overwrite, FORMATS, is_ours)
    write_whole(out, position_picture(state, out.suffix.lower()[1:]))


def luck_sentence(review: Review) -> str:
    own = review.seats.nlargest(1, "end").to_dict("records")[0]
    who = "winner" if review.game.states[-1].is_over else "leader"
    luck, play = (WIN_CHANGE.text(float(own[name]), 0) for name in ("luck", "play"))
    return (
        f"The {who}, seat {own['seat']}, began with a win chance of "
        f"{WIN_RATE.text(float(own['start']), 0)}. Dice and draws changed it by {luck} percentage "
        f"points, and everyone's play by {play}."
    )


def review_page(review: Review) -> bytes:
    game, last = review.game, review.game.states[-1]
    by_turn = review.turns.groupby("turn").last()
    curves = []
    for seat in range(1, last.players + 1):
        ends = map(wilson, by_turn[f"chance_{seat}"], by_turn["games"])
        curves.append(Curve(f"seat {seat}", by_turn.index.tolist(), *zip(*ends, strict=True)))
    scores = ", ".join(map(str, last.scores()))
    winners = listed([str(seat) for seat in last.winners()])
    result = f"Seat {winners} won: {scores}" if last.is_over else f"The score so far: {scores}"
    chart = Chart(
        result,
        "Win chances after each turn if the self-taught player took over; 95% intervals",
        [Lines(curves, CHANCE, "turn")],
        f"{last.edition.game.title}, {game.title}. {values_text(last.edition)}",
    )
    seats, chances = review.seats, review.turns.filter(like="chance_")
    accounts = {"seat": seats["seat"].astype(str), "player": seats["player"]}
    for name, column in {"start": "start", "dice": "luck", "play": "play", "end": "end"}.items():
        scale = WIN_RATE if name in ("start", "end") else WIN_CHANGE
        accounts[name] = pd.Series([scale.text(each, 0) for each in seats[column]])
    chances = chances.map(lambda chance: WIN_RATE.text(chance, 0))
    chances = chances.rename(columns=lambda name: name.replace("chance_", "seat "))
    turns = review.turns[["turn", "seat"]].join(chances).join(review.turns["moves"])
    blocks: list[Block] = [Part("", [inline(chart)])]
    blocks.append(
        Part("How much was dice?", [Paragraph(luck_sentence(review)), pd.DataFrame(accounts)])
    )
    for each in review.mistakes:
        cost = (
            f"That changes the win chance by {WIN_CHANGE.with_interval(*each.cost)} percentage "
            "points."
        )
        own = [
            Paragraph(f"{each.played.text}.", "Played:"),
            Paragraph(f"{each.better.text}. {cost}", "Better:"),
        ]
        heading = f"Turn {each.number}, seat {each.played.start.seat}"
        blocks.append(Part(heading, [*own, page_picture(each.played.start)]))
    if not review.mistakes:
        blocks.append(
            Paragraph("No turn was clearly worse than another. --for allows a longer look.")
        )
    blocks.append(Part("Every turn, with the win chances after it", [turns], "fold"))
    return page_on([last.edition], "a review", blocks).file("review.html")


def openings_page(table: pd.DataFrame, example: State, seed: int) -> bytes:
    blocks: list[Block] = [Paragraph(" ".join([*OPENINGS_NOTES, f"Seed {seed}."]))]
    for seat, own in table.groupby("seat"):
        blocks.append(Part(f"Seat {seat}", [openings_table(own).drop(columns="seat")]))
    blocks.append(Part("One of the deals", [page_picture(example)]))
    heading = f"openings for {example.players} players"
    return page_on([example.edition], heading, blocks).file("openings.html")
