"""Which villagesim this is."""

import hashlib
from functools import cache
from importlib.metadata import version
from pathlib import Path


@cache
def package_version() -> str:
    return version("villagesim")


@cache
def code_version() -> str:
    """The version, and a digest that tells apart two checkouts which claim the same one."""
    files = Path(__file__).parents[1].rglob("*.py")
    sources = sorted(file.read_text(encoding="utf-8") for file in files)
    return f"{package_version()} (code {hashlib.sha256(repr(sources).encode()).hexdigest()[:8]})"
