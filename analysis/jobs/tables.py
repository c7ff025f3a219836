"""What `compare`, `sensitivity` and `tournament` found, and its files."""

from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from analysis.report.finding import Finding
from analysis.tables import csv_file, to_csv
from simulator.runs.runner import Runner


class Found(NamedTuple):
    findings: Sequence[Finding]
    table: pd.DataFrame  # the main one
    tables: dict[str, pd.DataFrame]  # by the names of their files


def table_content(table: pd.DataFrame) -> bytes:
    """A table as CSV.

    Programs read it too, so it gets a byte-order mark only if Excel would garble it.
    """
    return text.encode() if (text := to_csv(table)).isascii() else csv_file(table)


def saved(runner: Runner, found: Found) -> Found:
    if found.tables and not (runner.folder.is_temporary or runner.interrupted):
        runner.folder.publish({f"{n}.csv": table_content(t) for n, t in found.tables.items()})
    return found
