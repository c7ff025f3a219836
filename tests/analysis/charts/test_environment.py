"""Charts and numbers come out the same, whatever the user's settings."""

import io
import os
import subprocess
import sys

import matplotlib
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

from analysis.charts.figure import draw, render
from analysis.charts.panels import WIN_RATE, Chart, Dot, Dots

pytestmark = pytest.mark.slow

CHART = Chart("Title", "Subtitle", [Dots([Dot("a", 0.3, 0.2, 0.4)], WIN_RATE)], "Footer")
THEIRS = {
    "savefig.facecolor": "black",
    "savefig.bbox": "tight",
    "savefig.transparent": True,
    "savefig.dpi": 30,
    "figure.facecolor": "black",
    "figure.autolayout": True,
    "text.color": "white",
    "font.style": "italic",
    "axes.grid": True,
    "xtick.labeltop": True,
    "text.hinting": "force_autohint",
}


def pictures():
    figure, saved = draw(CHART), io.BytesIO()
    figure.savefig(saved)
    shown, _ = FigureCanvasAgg(figure).print_to_buffer()
    return render(figure, "png"), render(figure, "svg"), saved.getvalue(), shown


def test_the_users_settings_neither_change_a_chart_nor_are_changed():
    plain = pictures()
    with matplotlib.rc_context(THEIRS):
        before = dict.copy(matplotlib.rcParams)
        assert pictures() == plain
        assert dict.copy(matplotlib.rcParams) == before


@pytest.mark.parametrize(("backend", "is_kept"), [("not-installed", False), ("pdf", True)])
def test_a_backend_is_not_needed_and_not_disturbed(checkout, backend, is_kept):
    code = (
        "import os, analysis.charts.figure, matplotlib;"
        "print(os.environ['MPLBACKEND'], dict.get(matplotlib.rcParams, 'backend') == 'pdf')"
    )
    environment = os.environ | {"MPLBACKEND": backend}
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment, cwd=checkout)
    assert printed.decode().split() == [backend, str(is_kept)]


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_numbers_are_readable_in_any_console_encoding(cli, spawn, make_run, encoding):
    run, environment = make_run().path, os.environ | {"PYTHONIOENCODING": encoding}
    printed, _ = spawn("stats", run, env=environment, encoding=encoding).communicate()
    negative = [word for word in cli("stats", run).stdout.split() if word.startswith("−")]
    assert negative and {word.replace("−", "-") for word in negative} <= set(
        printed.replace("|", " ").split()
    )
    assert "\\u" not in printed
