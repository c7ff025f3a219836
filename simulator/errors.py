"""The error for anything that the user can put right."""

from collections.abc import Iterable
from difflib import get_close_matches

MAX_CHOICES_LISTED = 16


class InputError(ValueError):
    """Bad input. The message names the cause, and is all that the command line shows."""


def unknown(kind: str, name: str, known: Iterable[str]) -> InputError:
    """The error for a mistyped name, with the nearest known one."""
    choices = list(known)
    message = f"Unknown {kind} '{name}'."
    if nearest := get_close_matches(name.lower(), choices, n=1, cutoff=0.5):
        message += f" Did you mean '{nearest[0]}'?"
    if 0 < len(choices) <= MAX_CHOICES_LISTED:
        message += f" Choose from: {', '.join(choices)}."
    return InputError(message)
