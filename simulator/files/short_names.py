"""Short names for paths, in what is stored or published: distinct, and with no user's name."""

import os
import re
from collections.abc import Iterable, Sequence
from itertools import count, pairwise

from simulator.files.reading import user_path

MAX_LENGTH = 32  # the longest name that a chart shows in full
UNCUT = 255  # the length limit for a name that is to be typed
HOMES = ("home", "users")  # the folders that are named after people lie in these
_SCRIPT = re.compile(r"()(.+\.py)(\s*:\s*\w+)", re.I | re.S)
_SPEC = re.compile(
    r"(\s*(?:heuristic|learned)\s*:|\s*mcts\s*:[^:]*:)(.+?)( \((?:refitted|as \w+)\))?", re.I | re.S
)


def short_names(paths: Iterable[str], longest: int = MAX_LENGTH) -> dict[str, str]:
    """Each file's own name. Namesakes also get what tells them apart, or else a number."""
    groups: dict[str, dict[str, list[str]]] = {}
    for path in sorted(set(paths), key=lambda path: (len(_parts(path)), path)):
        *folders, name = _parts(path) or [""]
        name = name or "folder"
        groups.setdefault(_cut(name, longest), {})[path] = [*folders, name]
    names: dict[str, str] = {}
    for name, group in groups.items():
        stem, suffix = os.path.splitext(name)  # noqa: PTH122 - it is only text
        numbered = (f"{stem} ({number}){suffix}" for number in count(2))
        for path, parts in group.items():
            others = [each for other, each in group.items() if other != path]
            own = _told_apart(name, parts, others) if others else name
            while own in names.values():
                own = next(each for each in numbered if each not in groups)
            names[path] = own
    return names


def short_files(paths: Iterable[str], longest: int = UNCUT) -> dict[str, str]:
    """Short names for an option that also takes built-in names.

    A file that could pass for one gets a ./ in front.
    """
    return {
        path: f"./{name}" if name.isalpha() and name != path.strip() else name
        for path, name in short_names(paths, longest).items()
    }


def short_name(path: str | os.PathLike[str]) -> str:
    return short_names([text := os.fspath(path)], UNCUT)[text]


def short_specs(specs: Iterable[str], longest: int = MAX_LENGTH) -> dict[str, str]:
    """Players as typed, with short names for their files."""
    found = {spec: _split(spec) for spec in specs}
    files = short_files((each[2] for each in found.values() if each), longest)
    return {
        spec: each[1] + files[each[2]] + (each[3] or "") if each else spec
        for spec, each in found.items()
    }


def are_namesakes(ours: Sequence[str], theirs: Sequence[str]) -> bool:
    """Whether two lists of players, or of files, differ at most in where the files lie."""
    return list(map(_placeless, ours)) == list(map(_placeless, theirs))


def names_a_user(path: str) -> bool:
    return "" in _parts(f"folder/{path}")


def _placeless(text: str) -> tuple[str, str, str]:
    before, path, after = found.groups("") if (found := _split(text)) else ("", text, "")
    name = short_files([path])[path] if found else short_name(path)
    return before, re.sub(r" \(\d+\)(?=(\.[^.]*)?$)", "", name), after


def _split(spec: str) -> re.Match[str] | None:
    """Split a spec into what precedes its file or strategy, that itself, and what follows."""
    return _SPEC.fullmatch(spec) or _SCRIPT.fullmatch(spec)


def _parts(path: str) -> list[str]:
    """A path's parts, with "" in place of a folder that names a user."""
    own = {os.environ.get(name, "") for name in ("USER", "USERNAME")}
    own = own | {user_path("~").name}
    parts = [part for part in re.split(r"[/\\]", path) if part not in ("", ".", "..")]
    shown = []
    for place, (before, part) in enumerate(pairwise(["", *parts]), start=1):
        is_private = place > 1 and part in own
        if place < len(parts):
            is_private |= part[0] == "~" or bool(own & {part, *_words(part)})
            is_private |= before.lower() in HOMES or part.lower() in HOMES
        shown.append("" if is_private else part.encode(errors="replace").decode())
    return shown


def _told_apart(name: str, parts: Sequence[str], others: Sequence[Sequence[str]]) -> str:
    """Make a name distinct by a word that was cut from it, or by a folder that no other has."""
    *folders, whole = parts
    for word in _words(whole):
        if not any(word in _words(each[-1]) for each in others):
            return f"{whole[:8]}…{_cut(word, MAX_LENGTH // 2)}…{whole[-8:]}"
    for folder in reversed(folders):
        if folder and not any(folder in each for each in others):
            return f"{_cut(folder, MAX_LENGTH // 2)}/{name}"
    return name


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name)


def _cut(name: str, most: int) -> str:
    return name if len(name) <= most else f"{name[: most // 2]}…{name[1 - most // 2 :]}"
