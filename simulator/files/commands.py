"""Commands for people to paste into cmd, PowerShell or a POSIX shell."""

import os
import re
import shlex
from collections.abc import Iterable

_BARE = re.compile(r"[\w./=:+-]+(,[\w./=:+-]+)*", re.ASCII)
# What one of the shells reads even between double quotes.
_SPECIAL = re.compile(r'["$`“”„]|!(?![ =]|$)|\\(\\|$)')


def command_text(words: Iterable[str]) -> str:
    return " ".join(map(quoted, words))


def quoted(word: str, for_windows: bool = os.name == "nt") -> str:
    """Double quotes are all that the shells share. What they cannot hold suits only one system."""
    if _BARE.fullmatch(word):
        return word
    if not _SPECIAL.search(word):
        return f'"{word}"'
    if not for_windows:
        return shlex.quote(word)
    text = re.sub(r'(\\*)("|$)', lambda end: 2 * end[1] + ('\\"' if end[2] else ""), word)
    if "$" in text and text[0].isalnum():
        # PowerShell sees no variable in a"$"b, and joins the parts if the first is bare.
        return text[0] + '"' + re.sub(r"\$(\w)", r'$"\1"', text[1:]) + '"'
    return f'"{text}"'


def command_words(command: str) -> list[str]:
    """Of a stored command, which earlier versions quoted for a POSIX shell alone."""
    try:
        return shlex.split(command)
    except ValueError:  # a program may have stored any text, which could hide a path
        return []


def requoted(command: str) -> str:
    return command_text(command_words(command))
