import io
import json
import re
import subprocess
import sys

import pandas as pd
import pytest

from analysis.cli.main import COMMANDS
from analysis.cli.output import print_table
from analysis.cli.progress import Meter
from simulator.text.durations import format_duration

NAMES = ["=1+1", "[red]a|b[/]", "\x1b[2J<b>", "-3", "snake_case"]
TABLE = pd.DataFrame({"bot": NAMES, "n": 12345, "effect": [-0.123456789, 0, 0, 0, None]})


def imported_by(words, checkout):
    command = [sys.executable, "-X", "importtime", "-m", "analysis.cli", *words.split()]
    result = subprocess.run(command, cwd=checkout, capture_output=True, text=True, check=True)
    return {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}


def test_help_imports_no_heavy_library(checkout):
    modules = imported_by("--help", checkout)
    assert "click" in modules and not modules & {"numba", "numpy", "pandas", "simulator"}
    assert not imported_by("simulate --help", checkout) & {"numba", "pandas", "matplotlib"}


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_is_listed_and_has_help(cli, name):
    assert f"\n  {name} " in cli("--help").stdout
    assert f"Usage: villagesim {name} " in cli(f"{name} --help").stdout


def test_a_mistyped_command_gets_a_suggestion(cli):
    assert "Did you mean 'balance'" in cli.refused("ballance")


def test_csv_and_json_are_unrounded_and_alone_on_stdout(capsys):
    print_table(TABLE, "csv", title="Title", notes=["A note."])
    out, err = capsys.readouterr()
    table = pd.read_csv(io.StringIO(out))
    assert table["bot"].tolist() == ["'=1+1", NAMES[1], r"\x1b[2J<b>", *NAMES[3:]]
    assert (table["effect"][0], err) == (-0.123456789, "A note.\n")
    print_table(TABLE, "json", title="Title", notes=["A note."])
    assert json.loads(capsys.readouterr().out)[4] == {"bot": NAMES[4], "n": 12345, "effect": None}


def test_names_stay_text_in_a_terminal_and_in_markdown(capsys):
    print_table(TABLE, formats={"effect": "+.1%"})
    out = capsys.readouterr().out
    assert all(text in out for text in ("[red]a|b[/]", r"\x1b[2J<b>", "12,345", "-12.3%"))
    print_table(TABLE, "markdown")
    out = capsys.readouterr().out
    assert r"| \[red\]a\|b\[/\] | 12,345 | 0.00 |" in out and r"\<b\>" in out
    assert "| snake_case | 12,345 |  |" in out


def test_a_log_gets_ever_rarer_plain_lines(capsys, monkeypatch):
    second = 0
    monkeypatch.setattr("analysis.cli.progress.time.monotonic", lambda: second)
    meter = Meter()
    for second in range(3600):
        meter.update(100 * second, 720_000, float("inf"))
    lines = capsys.readouterr().err.splitlines()
    assert lines[0] == "500 of 720,000 games, 100 games/s, 120 min left"
    assert 10 < len(lines) < 20


@pytest.mark.parametrize(
    ("seconds", "text"), [(0.44, "0.4 s"), (90, "90 s"), (9000, "2.5 h"), (259_200, "3.0 days")]
)
def test_durations(seconds, text):
    assert format_duration(seconds) == text


def test_stats_does_not_import_matplotlib(checkout):
    code = "import sys, analysis.report.folders; sys.exit('matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=checkout, check=False).returncode == 0


def test_compare_lists_first_the_options_that_its_help_calls_the_first(cli):
    listed = re.findall(r"^  --(\w+)", cli("compare --help").stdout.partition("Options:")[2], re.M)
    assert listed[:6] == ["reserve", "force", "ban", "grant", "variant", "sweep"]
