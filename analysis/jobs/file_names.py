"""Refuses an output's name that promises another format than would be written."""

import os
from pathlib import Path

from simulator.errors import InputError
from simulator.files.saving import check_new_file

FILE_SUFFIXES = {
    *(".csv", ".tsv", ".xlsx", ".parquet", ".json", ".toml"),
    *(".html", ".md", ".txt", ".pdf", ".png", ".svg", ".zip"),
}


def check_folder_name(out: Path) -> None:
    """Refuse to make a folder that is named like a file. One that exists stays usable."""
    if out.suffix.lower() in FILE_SUFFIXES and not os.path.isdir(out):  # noqa: PTH112
        raise InputError(
            f"{out} is named like a {out.suffix} file, but this command writes a folder. "
            f"Leave out the {out.suffix}."
        )


def check_toml_name(file: Path) -> None:
    """Refuse a new player or game whose suffix is not .toml. It may have none."""
    if file.suffix and not os.path.exists(file):  # noqa: PTH110 - Path raises for a long name
        check_new_file(file, overwrite=False, endings=["toml"])
