"""One chart of some folders, as a figure or as files."""

import re
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from analysis.charts.figure import DEFAULT_PIXELS, FORMATS, draw, is_ours, render
from analysis.charts.panels import Chart
from analysis.margin import Margin
from analysis.report.exhibit import Exhibit
from analysis.report.folders import Folders
from analysis.tables import csv_file
from simulator.errors import InputError
from simulator.files.saving import check_new_file, write_together

MIN_PIXELS, MAX_PIXELS = 300, 6_000
MAX_HEIGHT = 30_000  # pixels, of a chart that takes the height it needs
Size = tuple[int, int | None]


def parse_size(text: str) -> Size:
    found = re.fullmatch(r"(\d{1,9})(?:[x×,](\d{1,9}))?(?:px)?", "".join(text.lower().split()))
    if not found or not all(MIN_PIXELS <= int(n) <= MAX_PIXELS for n in found.groups() if n):
        raise InputError(
            f"The size '{text}' should be a width, or a width and a height as in 1200x675, "
            f"from {MIN_PIXELS} to {MAX_PIXELS:,} pixels."
        )
    return int(found[1]), int(found[2]) if found[2] else None


def find_exhibit(
    paths: Sequence[Path], names: str, margin: Margin, where: Sequence[str]
) -> Exhibit:
    """The exhibit of the named findings, in order."""
    wanted = names.lower().replace(",", " ").split() or [names]
    findings = Folders.open(paths).findings(margin, where, wanted)
    order = {name: index for index, name in enumerate(wanted)}
    return Exhibit(sorted(findings, key=lambda finding: order[finding.name]))


def chart_names(paths: Sequence[Path]) -> dict[str, str]:
    """The questions that these folders can answer with a chart."""
    folders = Folders.open(paths)
    questions = folders.questions()
    drawn = {
        finding.name
        for finding in folders.findings(names=questions)
        if Exhibit([finding]).has_chart
    }
    return {name: question for name, question in questions.items() if name in drawn}


def save_chart(
    chart: Chart,
    numbers: pd.DataFrame,
    out: Path,
    overwrite: bool,
    size: Size = (DEFAULT_PIXELS, None),
) -> list[Path]:
    check_chart(out, overwrite)
    files, (width, height) = chart_files(out), size
    figure = draw(chart, height / width if height else None)
    if width * figure.get_figheight() / figure.get_figwidth() > MAX_HEIGHT:
        raise InputError(f"That chart would be over {MAX_HEIGHT:,} pixels tall. Make it narrower.")
    contents = [render(figure, out.suffix.lower()[1:], width), csv_file(numbers)]
    contents.append(chart.alt_text.encode(errors="replace"))
    for file, content in zip(files[1:], contents[1:], strict=True):
        if file.exists() and not overwrite and file.read_bytes() != content:
            raise InputError(f"{file} belongs to another chart. Replace it with --overwrite.")
    write_together(dict(zip(files, contents, strict=True)))
    return files


def chart_files(path: Path) -> list[Path]:
    """The picture, its numbers and its alt text."""
    return [path, path.with_suffix(".csv"), path.with_suffix(".alt.txt")]


def check_chart(picture: Path, overwrite: bool) -> None:
    """Numbers and alt text are ours if a picture of ours has their name, in any format."""
    check_new_file(picture, overwrite, FORMATS, is_ours)
    has_ours = any(is_ours(picture.with_suffix(f".{kind}")) for kind in FORMATS) or is_ours(picture)
    for file in chart_files(picture)[1:]:
        check_new_file(file, overwrite=True, is_ours=lambda _: has_ours)
