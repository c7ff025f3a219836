"""The project's own environment, which the scripts beside this file run in.

PYTHON picks its interpreter, and VILLAGESIM_VENV its folder (by default .venv). This file needs
only the standard library, and also runs on a Python that is too old for the rest.
"""

from __future__ import annotations

import hashlib
import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parents[1]
VENV = Path(os.environ.get("VILLAGESIM_VENV") or ROOT / ".venv").absolute()
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
CANDIDATES = ("python3.11", "python3.12", "python3.13", sys.executable, "python3.14", "python3.15")


def prepare(extras: str = "") -> Path:
    """Make the environment if it is missing or out of date, and return its Python."""
    stamp = VENV / f"ready-{extras}"
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()

    def is_ready() -> bool:
        return PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted.encode()

    try:
        if not is_ready():
            with _taking_turns():
                if not is_ready():
                    _install(extras)
                    stamp.write_bytes(wanted.encode())
    except OSError as error:
        sys.exit(f"Error: Cannot write {VENV}: {error}. Name another folder in VILLAGESIM_VENV.")
    except subprocess.CalledProcessError:
        sys.exit("Error: The installation failed, for the reason above.")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    return PYTHON


def become(python: Path, arguments: list[str]) -> NoReturn:
    if os.name != "nt":
        os.execv(python, [str(python), *arguments])
    signal.signal(signal.SIGINT, lambda *_: None)  # the child hears Ctrl-C too, and must end first
    sys.exit(subprocess.call([str(python), *arguments]))


@contextmanager
def _taking_turns() -> Iterator[None]:
    """For several first runs at once. The system frees the lock of a process that dies."""
    VENV.mkdir(parents=True, exist_ok=True)
    with (VENV / "setup.lock").open("ab") as file:
        while not _lock(file.fileno()):
            time.sleep(1)
        yield


def _lock(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


def _install(extras: str) -> None:
    print(f"Installing villagesim and its libraries into {VENV}.", end=" ", file=sys.stderr)
    print("This only happens once.", file=sys.stderr, flush=True)
    if not _succeeds(str(PYTHON), "-m", "pip", "--version"):
        python = _recent_python()
        for stamp in VENV.glob("ready-*"):
            stamp.unlink()
        subprocess.run([python, "-m", "venv", str(VENV)], check=True, stdout=sys.stderr)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    project = f".[{extras}]" if extras else "."
    subprocess.run([*pip, "--editable", project], check=True, stdout=sys.stderr, cwd=ROOT)


def _recent_python() -> str:
    chosen = os.environ.get("PYTHON")
    for name in [chosen] if chosen else CANDIDATES:
        if _succeeds(name, "-c", "import sys; sys.exit(sys.version_info < (3, 11))"):
            return name
    sys.exit("Error: villagesim needs Python 3.11 or later. Install it, or name it in PYTHON.")


def _succeeds(*command: str) -> bool:
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False
