"""Turns runs into answers. The names in `__all__` are the Python API, and the rest may change."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from analysis.api.cards import card_values, export_cards
    from analysis.api.jobs import (
        balance,
        compare,
        info,
        merge,
        sensitivity,
        simulate,
        tournament,
        train,
    )
    from analysis.api.runs import answer, draw_chart, load, win_rates, write_report
    from analysis.report.replay import replay
    from analysis.studies.replays.extract import extract
    from simulator.errors import InputError

__all__ = [
    "InputError",
    "answer",
    "balance",
    "card_values",
    "compare",
    "draw_chart",
    "export_cards",
    "extract",
    "info",
    "load",
    "merge",
    "replay",
    "sensitivity",
    "simulate",
    "tournament",
    "train",
    "win_rates",
    "write_report",
]
_HOMES = {
    "analysis.api.cards": ("card_values", "export_cards"),
    "analysis.api.runs": ("answer", "draw_chart", "load", "win_rates", "write_report"),
    "analysis.api.jobs": (
        "balance",
        "compare",
        "info",
        "merge",
        "sensitivity",
        "simulate",
        "tournament",
        "train",
    ),
    "analysis.studies.replays.extract": ("extract",),
    "analysis.report.replay": ("replay",),
    "simulator.errors": ("InputError",),
}


def __getattr__(name: str) -> Any:
    """Imports on first use, so that `villagesim --help` waits for neither pandas nor numba."""
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(home), name)
    raise AttributeError(f"module 'analysis' has no attribute '{name}'")


def __dir__() -> list[str]:
    return __all__
