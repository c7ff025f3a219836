import json
import re
import shutil
import stat
from http.client import HTTPConnection
from zipfile import ZipFile

import pandas as pd
import pytest

SIMULATE = "simulate --bots random --games 200 --seed 1 --out "
COMPILING = "Compiling the engine"


def snapshot(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*")}


def rows_of(installed, name):
    return pd.read_parquet(installed.folder / name / "players")


def check_balance(installed):
    told = installed.run("balance --seed 1 --out out")
    for page in ("index.html", "report.md", "how-to-play.html"):
        assert "win" in (installed.folder / "out" / page).read_text("utf-8")
    return told


def check_browser(installed):
    process = installed.start("play --browser --seats human,learned --seed 1")
    try:
        address = next(filter(None, (re.search(r"127.0.0.1:\d+", line) for line in process.stdout)))
        server = HTTPConnection(address[0], timeout=120)
        server.request("GET", "/")
        assert b"<script" in server.getresponse().read()
        server.request("GET", "/view")
        assert "<svg" in str(json.load(server.getresponse()))
    finally:
        process.terminate()
        process.communicate()


@pytest.mark.slow
def test_the_wheel_holds_every_file_of_the_packages(checkout, build_wheel):
    ours = {
        path.relative_to(checkout).as_posix()
        for package in ("simulator", "analysis")
        for path in (checkout / package).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    with ZipFile(build_wheel(checkout)) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == ours
    assert "simulator/games/village/data/components.toml" in ours


@pytest.mark.long
def test_the_main_job_runs_from_a_read_only_wheel(checkout, build_wheel, install):
    installed = install(build_wheel(checkout))
    libraries = installed.package.parent
    ours = [*libraries.glob("simulator/**"), *libraries.glob("analysis/**")]
    for folder in ours:
        folder.chmod(stat.S_IRUSR | stat.S_IXUSR)
    before = snapshot(installed.package)  # root may write anyway, so also see that it did not

    assert COMPILING in check_balance(installed)
    check_browser(installed)
    bots = "heuristic:monastic,mcts:4,uct:4,random"
    installed.run(f"simulate --bots {bots} --games 2 --out run")
    assert COMPILING not in installed.run(f"simulate --bots {bots} --games 2 --out again")
    assert "cloister" in installed.run("cards show")
    assert snapshot(installed.package) == before
    for folder in ours:
        folder.chmod(stat.S_IRWXU)


@pytest.mark.long
def test_six_first_runs_from_git_agree_and_a_truncated_cache_is_compiled_again(checkout, install):
    installed = install(f"git+{checkout.as_uri()}")
    processes = [installed.start(f"{SIMULATE} run{number}") for number in range(6)]
    for number, process in enumerate(processes):
        output = process.communicate()[0]
        assert process.returncode == 0, output
        assert rows_of(installed, f"run{number}").equals(rows_of(installed, "run0"))
    assert COMPILING not in installed.run(f"{SIMULATE} cached")

    kernel = min(installed.home.rglob("*.kernel"))
    kernel.write_bytes(kernel.read_bytes()[:-1000])
    assert COMPILING in installed.run(f"{SIMULATE} mended")
    assert rows_of(installed, "mended").equals(rows_of(installed, "run0"))
    check_balance(installed)
    check_browser(installed)


@pytest.mark.long
def test_an_upgrade_never_runs_the_old_compiled_code(checkout, build_wheel, install, tmp_path):
    installed = install(build_wheel(checkout))
    installed.run(f"{SIMULATE} before")

    source = shutil.copytree(checkout, tmp_path / "next", ignore=shutil.ignore_patterns(".*"))
    loop = source / "simulator" / "play" / "loop.py"
    loop.write_text(loop.read_text("utf-8").replace("decisions += 1", "decisions += 2"), "utf-8")
    installed.pip("--force-reinstall", "--no-deps", build_wheel(source))
    installed.run(f"{SIMULATE} after")

    before, after = (rows_of(installed, name)["decisions"] for name in ("before", "after"))
    assert after.equals(2 * before)
