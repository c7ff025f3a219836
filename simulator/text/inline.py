"""Writes values as people type them in TOML."""

import json
import re
from typing import Any


def inline(value: Any) -> str:
    """A TOML value on one line, where tomli_w would spread lists and tables over many."""
    if isinstance(value, dict) and value:
        return (
            "{ " + ", ".join(f"{bare(key)} = {inline(item)}" for key, item in value.items()) + " }"
        )
    if isinstance(value, list):
        return f"[{', '.join(map(inline, value))}]"
    # JSON allows a bare DEL, and TOML does not.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")


def bare(key: object) -> str:
    """A key, in quotes only if it needs them."""
    return str(key) if re.fullmatch(r"[\w-]+", str(key), re.ASCII) else inline(key)
