"""Reads the product's text for a move as the reference rules' tuple."""

import re
from functools import cache


def phrasebook(phrases):
    """`phrases` maps a pattern to a tuple, or to a function of its groups. The first match counts.

    A group of digits arrives as a number.
    """

    @cache
    def in_words(text):
        for pattern, words in phrases.items():
            if found := re.fullmatch(pattern, text):
                groups = (int(each) if each and each.isdigit() else each for each in found.groups())
                return words(*groups) if callable(words) else words
        raise AssertionError(f"The reference rules have no words for '{text}'.")

    return in_words


def from_zero(label):
    """The product counts seats and cards from 1."""
    if isinstance(label, list):
        return [each - 1 for each in label]
    return None if label == "none" else label - 1


def pile(counts):
    """One entry for each piece."""
    return [thing for thing, count in counts.items() for _ in range(count)]
