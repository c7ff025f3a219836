"""Turns runs into answers. The names in `__all__` are the Python API, and the rest may change."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from analysis.api.advice import analyse, openings, picture, review
    from analysis.api.cards import card_values, check_play, export_cards
    from analysis.api.jobs import (
        balance,
        compare,
        info,
        merge,
        practise,
        rebalance,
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
    "analyse",
    "answer",
    "balance",
    "card_values",
    "check_play",
    "compare",
    "draw_chart",
    "export_cards",
    "extract",
    "info",
    "load",
    "merge",
    "openings",
    "picture",
    "practise",
    "rebalance",
    "replay",
    "review",
    "sensitivity",
    "simulate",
    "tournament",
    "train",
    "win_rates",
    "write_report",
]
_HOMES = (  # modules are searched in this order, the quickest to import first
    "simulator.errors",
    *(f"analysis.api.{name}" for name in ("cards", "jobs", "runs", "advice")),
    "analysis.studies.replays.extract",
    "analysis.report.replay",
)


def __getattr__(name: str) -> Any:
    """Imports on first use, so that `villagesim --help` waits for neither pandas nor numba."""
    for home in _HOMES if name in __all__ else ():
        if found := getattr(import_module(home), name, None):
            return found
    raise AttributeError(f"module 'analysis' has no attribute '{name}'")


def __dir__() -> list[str]:
    return __all__
