"""Players that users write in Python: a function from a `State` to a move."""

import re
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple

from simulator.errors import InputError
from simulator.files.reading import user_path
from simulator.players.script_calls import Chooser
from simulator.players.script_process import ScriptProcess, process_for

__all__ = ["Chooser", "FileFunction", "Script", "is_script", "load_script", "spec_of"]

FILE_SPEC, OBJECT = re.compile(r"(.+\.py)(?::\s*(\w*))?", re.S | re.I), "python:"
_objects: dict[str, Chooser] = {}  # by their specs


class FileFunction(NamedTuple):
    process: ScriptProcess
    name: str


@dataclass(frozen=True)
class Script:
    """A Python player. Its `function` is never loaded from a stored run."""

    digest: str = ""  # a digest of its files, so that a run is not extended with edited ones
    function: Chooser | FileFunction | None = field(default=None, compare=False)


def is_script(spec: str) -> bool:
    return spec.startswith(OBJECT) or bool(FILE_SPEC.fullmatch(spec))


def spec_of(player: Any) -> Any:
    """A callable gets a spec of its own, for as long as the process lasts."""
    if not callable(player):
        return player
    name = re.sub(r"\W", "", getattr(player, "__name__", type(player).__name__))
    specs = (OBJECT + name + (f"-{n}" if n > 1 else "") for n in count(1))
    return next(spec for spec in specs if _objects.setdefault(spec, player) == player)


def load_script(spec: str) -> Script:
    """This runs the file, so call it only on a spec that the user has just given."""
    if not (found := FILE_SPEC.fullmatch(spec)):
        if spec not in _objects:
            raise InputError(f"The player {spec} is a Python object. Pass that object from Python.")
        return Script(function=_objects[spec])
    path, name = user_path(found[1].strip()), found[2]
    if not name:
        raise InputError(f"Name the function that plays, as in {found[1]}:choose.")
    process = process_for(path)
    if not process.has_function(name):
        raise InputError(f"{path} has no function named {name}.")
    return Script(process.digest, FileFunction(process, name))
