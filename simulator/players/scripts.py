"""Players that users write in Python: a function from a `State` to a move."""

import hashlib
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from importlib.util import module_from_spec, spec_from_file_location
from itertools import count
from pathlib import Path
from typing import Any

from simulator.errors import InputError
from simulator.files.reading import read_bytes, user_path

Chooser = Callable[[Any], str]
FILE_SPEC, OBJECT = re.compile(r"(.+\.py)(?::\s*(\w*))?", re.S | re.I), "python:"
_objects: dict[str, Chooser] = {}  # by their specs
_modules: dict[str, Any] = {}  # by the digests of their files


@dataclass(frozen=True)
class Script:
    digest: str = ""  # of its file, so that a run is not extended with an edited one
    function: Chooser | None = field(default=None, compare=False)  # never comes from a folder


def is_script(spec: str) -> bool:
    return spec.startswith(OBJECT) or bool(FILE_SPEC.fullmatch(spec))


def spec_of(player: Any) -> Any:
    """A callable gets a spec of its own, for as long as the process lasts."""
    if not callable(player):
        return player
    name = re.sub(r"\W", "", getattr(player, "__name__", type(player).__name__))
    specs = (OBJECT + name + f"-{n}" * (n > 1) for n in count(1))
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
    source = read_bytes(path, "player")
    digest = hashlib.sha256(source).hexdigest()[:16]
    if (key := f"{path.resolve()} {digest}") not in _modules:
        _modules[key] = _imported(path, source, f"villagesim_player_{digest}")
    if not callable(function := getattr(_modules[key], name, None)):
        raise InputError(f"{path} has no function named {name}.")
    return Script(digest, function)


def _imported(path: Path, source: bytes, name: str) -> Any:
    """As Python runs a script: the files beside it can be imported."""
    if not (spec := spec_from_file_location(name, path)):
        raise InputError(f"The name of the player {path} must end in .py, in lower case.")
    module = sys.modules[name] = module_from_spec(spec)
    sys.path.append(str(path.resolve().parent))
    try:
        exec(compile(source, str(path), "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise InputError(f"The player {path} could not be loaded: {error!r}") from error
    return module
