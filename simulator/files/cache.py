"""Where to keep what can be made again: the user's cache, since an install may be read-only."""

import os
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    return Path(chosen) / "villagesim" if chosen else platformdirs.user_cache_path("villagesim")
