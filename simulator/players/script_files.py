"""Finds the files that make up a Python player, so that an edit to any of them is noticed."""

import ast
import hashlib
import os
import sys
import sysconfig
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from simulator.files.cache import cache_folder

LIBRARY_FOLDERS = {"site-packages", "dist-packages", "__pycache__"}
IMPORTING_FUNCTIONS = ("import_module", "__import__")
_CHECKOUT = Path(__file__).resolve().parents[2]
_LIBRARIES = [
    Path(sysconfig.get_path("stdlib")).resolve(),
    Path(sys.base_prefix, "DLLs").resolve(),  # the rest of the standard library, on Windows
    _CHECKOUT / "simulator",
    _CHECKOUT / "analysis",
    cache_folder().resolve(),  # a file that makes a `State` as it loads reads compiled rules there
]


def digest_of(file: Path, others: Iterable[Path]) -> str:
    """A digest of the files that ignores where they lie.

    Without others, it is the file's own SHA-256.
    """
    digest = hashlib.sha256(file.read_bytes())
    for name, content in sorted((each.name, _content_digest(each)) for each in others):
        digest.update(os.fsencode(name) + content)
    return digest.hexdigest()[:16]


def files_used(file: Path, load: Callable[[], None]) -> set[Path]:
    """The user's other modules, and the data that `load` reads. Call it in the file's process."""
    modules, search_path, opened = set(sys.modules), set(sys.path[1:]), list[Any]()
    is_loading = True

    def note(event: str, details: tuple[Any, ...]) -> None:
        if is_loading and event == "open" and not isinstance(details[0], int):
            opened.append((os.fsdecode(details[0]), details[2] & (os.O_WRONLY | os.O_RDWR)))

    sys.addaudithook(note)
    try:
        load()
    finally:
        is_loading = False  # an audit hook cannot be removed, only switched off
    new = [module for name, module in list(sys.modules.items()) if name not in modules]
    code = _own(getattr(module, "__dict__", {}).get("__file__") for module in new) | {file}
    folders = [Path(each) for each in sys.path if each not in search_path] + [file.parent]
    unread = list(code)
    while unread:
        found = _own(_imported_by(unread.pop(), folders)) - code
        code, unread = code | found, [*unread, *found]
    homes = {each.parent for each in code}
    read = _own(name for name, _ in opened if _is_data(Path(name), homes))
    written = _own(name for name, is_written in opened if is_written)  # such as a log
    return (code | (read - written)) - {file}


def _own(names: Iterable[object]) -> set[Path]:
    """The files among these that belong to no library."""
    files = {Path(name).resolve() for name in names if isinstance(name, str | Path)}
    return {
        file
        for file in files
        if not LIBRARY_FOLDERS.intersection(file.parts)
        and not any(map(file.is_relative_to, _LIBRARIES))
        and os.path.isfile(file)  # noqa: PTH113 - Path.is_file raises for some names
    }


def _is_data(path: Path, homes: Iterable[Path]) -> bool:
    """Whether a file lies with the user's code.

    Hidden folders do not count, since they hold the caches of libraries.
    """
    below = [path.relative_to(home).parts for home in homes if path.is_relative_to(home)]
    return not path.is_absolute() or any(
        not any(part.startswith(".") and part != ".." for part in parts) for parts in below
    )


def _imported_by(file: Path, folders: list[Path]) -> Iterator[Path]:
    """The paths where a file's imports may lie.

    An import inside a function has not run by the end of loading.
    """
    for level, name in _imports(file):
        for place in file.parents[level - 1 : level] if level else folders:
            for part in filter(str.isidentifier, name.split(".")):
                yield from (place / f"{part}.py", place / part / "__init__.py")
                place /= part


def _imports(file: Path) -> Iterator[tuple[int, str]]:
    """Each dotted name, with the number of dots before it."""
    with suppress(SyntaxError, ValueError):  # a compiled module, or one that fails when it is run
        for node in ast.walk(ast.parse(file.read_bytes())):
            match node:
                case ast.Import(names):
                    yield from ((0, each.name) for each in names)
                case ast.ImportFrom(module, names, level):
                    yield from ((level, f"{module or ''}.{each.name}") for each in names)
                case ast.Call(
                    ast.Name(called) | ast.Attribute(_, called), [ast.Constant(name), *_]
                ):
                    if called in IMPORTING_FUNCTIONS:
                        yield 0, str(name)


def _content_digest(file: Path) -> bytes:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").digest()
