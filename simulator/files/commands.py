"""Commands for people to paste into cmd, PowerShell or a POSIX shell."""

import os
import re
import shlex
from collections.abc import Iterable, Mapping

_BARE = re.compile(r"[\w./=:+-]+(,[\w./=:+-]+)*", re.ASCII)
# Characters that some shell interprets even between double quotes.
_SPECIAL = re.compile(r'["$`“”„]|!(?![ =]|$)|\\(\\|$)')


def command_text(words: Iterable[str]) -> str:
    return " ".join(map(quoted, words))


def quoted(word: str, for_windows: bool = os.name == "nt") -> str:
    """Quote a word.

    Double quotes work in every shell, and a word that they cannot hold is quoted for one system
    only.
    """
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
    """Split a stored command into words. Earlier versions quoted it for a POSIX shell alone."""
    try:
        return shlex.split(command)
    except ValueError:  # a program may have stored any text, which could hide a path
        return []


def with_options(command: str, values: Mapping[str, str | None]) -> str:
    """A stored command with other values for those of these options that it has.

    None removes an option.
    """
    old, new = iter(command_words(command)), list[str]()
    for word in old:
        if word not in values:
            new.append(word)
        elif next(old, None) is not None and (value := values[word]) is not None:
            new += [word, value]
    return command_text(new) or command


def requoted(command: str) -> str:
    return command_text(command_words(command))
