"""Draws a page's charts. It is apart from the pages, since matplotlib is slow to import."""

import pandas as pd

from analysis import tables
from analysis.charts.figure import draw, render
from analysis.charts.panels import Chart
from analysis.report.pages import Files, Illustration


def illustrate(files: Files, stem: str, numbers: pd.DataFrame, chart: Chart | None) -> Illustration:
    """Add a chart's pictures, numbers and alt text to the files."""
    csv = files[f"{stem}.csv"] = tables.csv_file(numbers)
    if not chart:
        return Illustration(stem=stem, csv=csv)
    figure = draw(chart)
    files |= {f"{stem}.{kind}": render(figure, kind) for kind in ("png", "svg")}
    files[f"{stem}.alt.txt"] = chart.alt_text.encode(errors="replace")
    shape = figure.get_figheight() / figure.get_figwidth()
    figure.clear()  # frees its pixels now, and not at some later collection
    return Illustration(files[f"{stem}.svg"], chart.alt_text, shape, stem, csv)


def inline(chart: Chart) -> Illustration:
    """A chart that has no files of its own."""
    figure = draw(chart)
    shape = figure.get_figheight() / figure.get_figwidth()
    return Illustration(render(figure, "svg"), chart.alt_text, shape)
