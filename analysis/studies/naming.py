"""Folders, filters and commands as they are published: with short names in place of paths."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from analysis.studies.record import StudyRecord
from simulator.files.short_names import UNCUT, short_names
from simulator.runs.study_folder import RUNS, enclosing_study

# A run that is named after a variant's or a player's path.
_AFTER_A_PATH = re.compile(r"(variant|.*?-with)-.*(-[0-9a-f]{8})")


def folder_names(folders: Sequence[Path]) -> list[str]:
    places = [str(_public(folder)) for folder in folders]
    names = short_names(places)
    return [names[place] for place in places]


def folder_paths(folders: Sequence[Path]) -> list[str]:
    """Each folder's path for a command. A study's run is reached through the study."""
    studies = [enclosing_study(folder) for folder in folders]
    places = [str(study or path.resolve()) for study, path in zip(studies, folders, strict=True)]
    names = short_names(places, UNCUT)
    return [
        names[place] + (f"/{RUNS}/{_public(folder).name}" if study else "")
        for folder, study, place in zip(folders, studies, places, strict=True)
    ]


def _public(folder: Path) -> Path:
    folder = folder.resolve()
    if not ((found := _AFTER_A_PATH.fullmatch(folder.name)) and (study := enclosing_study(folder))):
        return folder
    for layout in StudyRecord.read(study).layouts.values():
        for arm in layout.arms:
            if arm.run == folder.name:
                return folder.with_name(f"variant-{Path(arm.name).name}")
    return folder.with_name(found[1] + found[2])


def renamed(text: str, names: Mapping[str, str]) -> str:
    """A filter with some names replaced. Filters ignore case, so the replacement does too."""
    lower = {old.lower(): new for old, new in names.items() if old != new}
    pattern = "|".join(map(re.escape, sorted(lower, key=len, reverse=True)))
    return re.sub(pattern, lambda old: lower[old[0].lower()], text, flags=re.I) if lower else text
