import os
import subprocess
import sys
import venv

import pytest


class Install:
    """A new environment with a home of its own, which cannot see the checkout."""

    def __init__(self, folder, requirement):
        self.folder, self.home = folder, folder / "home"
        self.home.mkdir()
        venv.create(folder / "venv", with_pip=True)
        self.programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
        self.pip(requirement)
        self.package = next((folder / "venv").rglob("site-packages/simulator"))

    def pip(self, *arguments):
        command = [self.programs / "python", "-m", "pip", "install", "--quiet", *arguments]
        subprocess.run(command, check=True, cwd=self.folder, env=self._environment())

    def start(self, words):
        homes = {"HOME": str(self.home), "XDG_CACHE_HOME": str(self.home / ".cache")}
        return subprocess.Popen(
            [self.programs / "villagesim", *words.split()],
            cwd=self.folder,
            env=self._environment() | homes | {"BROWSER": "true"},  # a program that does nothing
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def run(self, words):
        process = self.start(words)
        output = process.communicate()[0]
        assert process.returncode == 0, output
        return output

    def _environment(self):
        return {k: v for k, v in os.environ.items() if k not in ("PYTHONPATH", "NUMBA_CACHE_DIR")}


@pytest.fixture(scope="session")
def build_wheel(tmp_path_factory):
    def build(source):
        folder = tmp_path_factory.mktemp("wheel")
        pip = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps"]
        subprocess.run([*pip, "--wheel-dir", folder, source], check=True)
        return next(folder.glob("*.whl"))

    return build


@pytest.fixture(scope="session")
def install(tmp_path_factory):
    return lambda requirement: Install(tmp_path_factory.mktemp("install"), requirement)
