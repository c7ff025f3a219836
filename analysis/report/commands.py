"""The commands that a report shows, with short names in place of paths."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from pathlib import Path

from analysis.studies.naming import folder_paths, renamed
from analysis.studies.record import names_a_file
from simulator.files.commands import command_text, command_words
from simulator.files.short_names import UNCUT, short_files, short_name, short_specs
from simulator.runs.study_folder import enclosing_study

PLAYERS = ("--bots", "--tested", "--against")


def published_commands(
    made: Mapping[Path, str], out: Path | None = None, options: Sequence[str] = ()
) -> list[str]:
    """The commands to show, from each folder's in `made`.

    With `out`, that of their report comes last.
    """
    homes = [enclosing_study(folder) or folder for folder in made]
    names = folder_paths([*homes, *made, *filter(None, [out])])
    lines = [command_words(command) for command in made.values()]
    given = [pair for line in lines for pair in pairwise(line)]
    files = short_files(value for flag, value in given if _takes_path(flag, value))
    specs = [spec for flag, value in given if flag in PLAYERS for spec in _specs(value)]
    players = short_specs(specs, UNCUT)

    def shown(flag: str, value: str, folder: str) -> str:
        if flag in PLAYERS:
            return ",".join(players[spec] for spec in _specs(value))
        if flag == "--repeat":
            return short_name(value)
        return folder if flag == "--out" else files[value] if _takes_path(flag, value) else value

    lines = [
        [shown(flag, value, folder) for flag, value in pairwise(["", *line])]
        for line, folder in zip(lines, names, strict=False)
    ]
    if out:
        filters = [renamed(word, players) for word in options]
        lines.append(["villagesim", "report", *names[len(made) : -1], "--out", names[-1], *filters])
    return list(dict.fromkeys(map(command_text, filter(None, lines))))


def _takes_path(flag: str, value: str) -> bool:
    return flag == "--edition" or (flag == "--variant" and names_a_file(value))


def _specs(text: str) -> list[str]:
    return [spec.strip() for spec in text.split(",")]
