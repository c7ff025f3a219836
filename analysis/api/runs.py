"""Reading runs."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from analysis import defaults
from analysis.api.arguments import Folder, OneOrMoreWords, Runs, each, names, paths
from analysis.charts.figure import draw
from analysis.jobs.file_names import check_folder_name
from analysis.margin import Margin
from analysis.report.exhibit import numbers
from analysis.report.folders import Folders
from analysis.report.pictures import find_exhibit
from analysis.report.plain.questions import tabulate
from analysis.report.write import report_on
from analysis.stats.where import matching
from analysis.studies.batches import flag_columns
from analysis.studies.plain.sample import Sample
from simulator.errors import InputError
from simulator.files.reading import user_path
from simulator.play.worker import MOVES

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def load(
    runs: Runs,
    columns: OneOrMoreWords | None = None,
    *,
    where: OneOrMoreWords = (),
    sample: int | None = None,
    seed: int = 0,
) -> pd.DataFrame:
    """A row per player per game. Only what is asked for is ever held in memory.

    `sample` is a number of whole games, drawn by `seed` before `where` applies.
    """
    if sample is not None and sample < 1:
        raise InputError(f"The sample must be at least 1 game, not {sample}.")
    first, *others = _samples(runs, where)
    if others:
        apart = ", ".join(str(one.runs[0].path) for one in (first, *others))
        raise InputError(f"These runs cannot be pooled, so load one at a time: {apart}")
    return _rows(first, columns, sample, seed)


def win_rates(
    runs: Runs,
    by: OneOrMoreWords = "seat",
    *,
    metric: str = "win",
    where: OneOrMoreWords = (),
    margin: float = defaults.MARGIN,
) -> pd.DataFrame:
    """The table of `villagesim stats --by`."""
    return numbers(tabulate(_samples(runs, where), names(by), metric, Margin(margin)))


def answer(
    runs: Runs, question: str, *, where: OneOrMoreWords = (), margin: float = defaults.MARGIN
) -> pd.DataFrame:
    """The table of `villagesim stats --question`. Its `attrs` hold `findings` and `notes`."""
    findings = find_exhibit(paths(runs), question, Margin(margin), each(where)).findings
    table = numbers(findings)
    table.attrs["findings"] = [f"{f.title} ({f.provenance.scope}). {f.detail}" for f in findings]
    table.attrs["notes"] = list(dict.fromkeys(note for f in findings for note in f.notes))
    return table


def draw_chart(
    runs: Runs,
    name: str,
    *,
    where: OneOrMoreWords = (),
    title: str | None = None,
    margin: float = defaults.MARGIN,
) -> Figure:
    """The figure of `villagesim chart`."""
    chart = find_exhibit(paths(runs), name, Margin(margin), each(where)).chart
    return draw(chart if title is None else replace(chart, title=title))


def write_report(
    runs: Runs,
    out: Folder,
    *,
    where: OneOrMoreWords = (),
    margin: float = defaults.MARGIN,
    overwrite: bool = False,
) -> Path:
    """Do as `villagesim report`, and return the path of index.html."""
    check_folder_name(folder := user_path(out))
    report_on(paths(runs), folder, Margin(margin), each(where), overwrite)
    return folder / "index.html"


def _rows(
    pooled: Sample, columns: OneOrMoreWords | None, sample: int | None, seed: int
) -> pd.DataFrame:
    texts = [MOVES] if pooled.plan.has_scripts else []  # stored, but of no use to statistics
    asked = [*pooled.types, *texts] if columns is None else names(columns)
    asked = [MOVES if name.strip().lower() in texts else pooled.column(name) for name in asked]
    wanted = list(dict.fromkeys(column for name in asked for column in _stored(pooled, name)))
    total, players = pooled.games, pooled.plan.players
    drawn = None
    if sample is not None and sample < total:
        drawn = np.random.default_rng(seed).choice(total, sample, replace=False)
    parts, start = [], 0
    for rows in pooled.batches(wanted):
        keep = matching(pooled.conditions, rows)
        if drawn is not None:
            is_drawn = np.isin(np.arange(start, start + len(rows) // players), drawn)
            keep &= is_drawn.repeat(players)
        start += len(rows) // players
        parts.append(rows.loc[keep, wanted].copy())
    table = pd.concat(parts, ignore_index=True)
    if "bot" in table:  # give the players' names as the run stores them
        specs = {name: spec for spec, name in pooled.plan.names.items()}
        table["bot"] = table["bot"].cat.rename_categories(specs)
    return table


def _stored(pooled: Sample, name: str) -> list[str]:
    factor = pooled.factor(name)
    return flag_columns(factor) if factor and factor.flags else [name]


def _samples(runs: Runs, where: OneOrMoreWords) -> list[Sample]:
    return Folders.open(paths(runs)).samples(each(where))
