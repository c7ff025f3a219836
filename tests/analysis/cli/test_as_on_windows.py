"""What Windows does to a program, imitated here. `scripts/long-checks` also runs Wine."""

import base64
import codecs
import errno
import os
import re
import sys
from pathlib import Path

import pandas as pd
import pytest

from analysis.cli.output import echo, note, print_table
from simulator import Run
from simulator.engine.compiler import cache
from simulator.engine.compiler.machine_code import Unit

SIMULATE = "simulate --players 2 --bots random --seed 1"
UNIT = Unit(b"code", "entry", "", ())


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("simulator.files.saving.time.sleep", lambda seconds: None)


def refuse(monkeypatch, methods, pattern):
    def refusing(method):
        def call(*args, **named):
            if any(isinstance(each, Path) and each.match(pattern) for each in args):
                raise PermissionError(errno.EACCES, "Access is denied")
            return method(*args, **named)

        return call

    for name in methods.split():
        monkeypatch.setattr(Path, name, refusing(getattr(Path, name)))


@pytest.mark.parametrize("methods", ["replace unlink", "replace unlink open"])
def test_a_held_progress_file_ends_no_run(cli, monkeypatch, methods):
    cli(f"{SIMULATE} --games 20 --out run")
    with monkeypatch.context() as patch:
        refuse(patch, methods, "progress.json")
        cli("simulate --resume --games 40 --out run")
        assert Run.open("run").games_played == 40
        cli(f"{SIMULATE} --games 10 --out run --overwrite")
    assert Run.open("run").games_played == 10 and not list(Path("run").glob(".*.draft"))


@pytest.mark.parametrize(
    ("methods", "pattern", "builds"),
    [("unlink", "*.lock", 1), ("touch open mkdir exists", "*", 2), ("open", "*.draft", 2)],
)
def test_the_compiler_works_whatever_the_cache_refuses(
    monkeypatch, tmp_path, methods, pattern, builds
):
    built = []
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    cache.file_of("unit", "key")  # which reads the compiler's source
    with monkeypatch.context() as patch:
        refuse(patch, methods, pattern)
        units = [cache.cached_unit("unit", "key", lambda: built.append(1) or UNIT) for _ in "ab"]
    assert units == [UNIT] * 2 and len(built) == builds


@pytest.mark.parametrize("show", [echo, note, lambda text: print_table(pd.DataFrame({text: [1]}))])
def test_a_closed_pipe_is_an_invalid_argument(monkeypatch, show):
    with Path("pipe").open("w") as pipe, monkeypatch.context() as patch:

        def write(text):
            if isinstance(text, bytes):
                raise TypeError  # as any text stream does
            if text:
                raise OSError(errno.EINVAL, "Invalid argument")

        patch.setattr(pipe, "write", write)
        for name in ("stdout", "stderr"):
            patch.setattr(sys, name, pipe)
        show("text")
        assert os.path.samestat(os.fstat(pipe.fileno()), Path(os.devnull).stat())


def test_a_report_on_another_drive_with_downloads_for_excel(cli, undrawn, monkeypatch):
    def across_drives(path, start):
        raise ValueError("path is on mount 'D:', start on mount 'C:'")

    cli(f"{SIMULATE} --games 200 --out run")
    with monkeypatch.context() as patch:
        patch.setattr("os.path.relpath", across_drives)
        cli("report run --out report")
    assert "does not say where its games are" in cli.refused("stats report")
    links = re.findall(r'text/csv;[^,]*,([^"]+)', Path("report/index.html").read_text("utf-8"))
    downloads = list(map(base64.b64decode, links))
    assert all(each.startswith(codecs.BOM_UTF8) for each in downloads)
    assert any(b"win_rate" in each for each in downloads)


def test_a_report_that_stored_backslashes_finds_its_games(cli, undrawn):
    cli("compare --ban council=area --players 2 --bots random --games 8 --out games/study")
    cli("report games/study --out report")
    file = Path("report/study.json")
    text = file.read_text()
    assert '"../games/study"' in text
    file.write_text(text.replace("../games/study", r"..\\games\\study"))
    assert cli("stats report").stdout == cli("stats games/study").stdout


def test_patterns_of_folders_need_no_shell(cli):
    for n in (1, 2):
        cli(f"{SIMULATE} --games 20 --shard {n}/2 --out part-{n}")
    assert "20 of 20 games" in cli("merge part-* --out [whole]").stdout
    assert cli.table("stats part-?")["n"].equals(cli.table("stats [whole]")["n"])
