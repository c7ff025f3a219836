"""Imports matplotlib, which would fail if MPLBACKEND named a backend that is not installed.

Whatever a notebook starts inherits such a name. Our charts need no backend.
"""

import os
import sys
from contextlib import suppress

if "matplotlib" not in sys.modules and (_asked := os.environ.pop("MPLBACKEND", None)):
    try:
        import matplotlib
    finally:
        os.environ["MPLBACKEND"] = _asked
    with suppress(ValueError):
        matplotlib.rcParams["backend"] = _asked  # for the caller's own plots
