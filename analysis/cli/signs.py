"""Signs that a console's encoding may lack. A minus that became an escape would garble a number."""

import codecs
import io
import sys

PLAIN = {
    **dict(zip("−–—×†✓✗", "---x*yn", strict=True)),  # as wide as the sign, for tables
    **{"±": "+/-", "…": "...", "≤": "<=", "≥": ">=", "≠": "!="},
}


def spell_missing_signs() -> None:
    codecs.register_error("spell", _spell)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="spell")


def _spell(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    letter = error.object[error.start]
    return PLAIN.get(letter, ascii(letter)[1:-1]), error.start + 1
