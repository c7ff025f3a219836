"""Advice for people: tables, the picture of a position, and the page of openings."""

from pathlib import Path

import pandas as pd

from analysis.charts.figure import FORMATS, is_ours
from analysis.report.advice_text import OPENINGS_NOTES, openings_table
from analysis.report.board_picture import page_picture, position_picture
from analysis.report.pages import MARK, Block, Paragraph, Part, page_on
from simulator.files.saving import check_new_file, write_whole
from simulator.state.state import State


def check_page(out: Path, overwrite: bool) -> None:
    check_new_file(out, overwrite, ["html"], lambda file: MARK in file.read_bytes())


def save_picture(state: State, out: Path, overwrite: bool) -> None:
    check_new_file(out, overwrite, FORMATS, is_ours)
    write_whole(out, position_picture(state, out.suffix.lower()[1:]))


def openings_page(table: pd.DataFrame, example: State, seed: int) -> bytes:
    blocks: list[Block] = [Paragraph(" ".join([*OPENINGS_NOTES, f"Seed {seed}."]))]
    for seat, own in table.groupby("seat"):
        blocks.append(Part(f"Seat {seat}", [openings_table(own).drop(columns="seat")]))
    blocks.append(Part("One of the deals", [page_picture(example)]))
    heading = f"openings for {example.players} players"
    return page_on([example.edition], heading, blocks).file("openings.html")
