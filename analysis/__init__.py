"""Turns runs into answers. The names in `__all__` are the Python API, and the rest may change."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from analysis.api.runs import answer, draw_chart, load, simulate, win_rates, write_report
    from analysis.api.studies import balance, compare, sensitivity, tournament
    from analysis.studies.cards import card_values, export_cards
    from analysis.studies.replays.extract import extract
    from analysis.studies.replays.replay import replay
    from simulator.core.errors import InputError

__all__ = [
    "InputError",
    "answer",
    "balance",
    "card_values",
    "compare",
    "draw_chart",
    "export_cards",
    "extract",
    "load",
    "replay",
    "sensitivity",
    "simulate",
    "tournament",
    "win_rates",
    "write_report",
]
_HOMES = {  # of the names that are not in analysis.api.runs
    "InputError": "simulator.core.errors",
    "card_values": "analysis.studies.cards",
    "export_cards": "analysis.studies.cards",
    "balance": "analysis.api.studies",
    "compare": "analysis.api.studies",
    "sensitivity": "analysis.api.studies",
    "tournament": "analysis.api.studies",
    "extract": "analysis.studies.replays.extract",
    "replay": "analysis.studies.replays.replay",
}


def __getattr__(name: str) -> Any:
    """Imports on first use, so that `villagesim --help` waits for neither pandas nor numba."""
    if name not in __all__:
        raise AttributeError(f"module 'analysis' has no attribute '{name}'")
    return getattr(import_module(_HOMES.get(name, "analysis.api.runs")), name)


def __dir__() -> list[str]:
    return __all__
