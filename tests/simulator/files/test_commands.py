"""A printed command gives a program the words that were meant."""

import json
import os
import subprocess
import sys

import pytest

from simulator.files.commands import command_text, command_words, quoted, requoted, with_options

USUAL = ["church=*", "2,3", "my cards.xlsx", "Anna's & Bo's (1)", "seat != 1", "a;b", "~", "é", ""]
USUAL += ["C:\\My Games\\out", "x=[1,2]", "@a", "#a", "a|b>c", "50%", "{a,b}", "a^b"]
AWKWARD = ["cost$x", 'bot == "a"', "a`b", "wow!x", "\\\\server\\share", "folder\\"]


def test_the_shell_passes_every_word_on():
    program = [sys.executable, "-c", "import json, sys; print(json.dumps(sys.argv[1:]))"]
    command = command_text([*program, *USUAL, *AWKWARD])
    printed = subprocess.run(command, shell=True, capture_output=True, check=True).stdout
    assert json.loads(printed) == USUAL + AWKWARD


@pytest.mark.parametrize("word", USUAL)
def test_usual_words_are_quoted_alike_for_every_system(word):
    assert quoted(word, for_windows=True) == quoted(word, for_windows=False) in (word, f'"{word}"')


def test_windows_never_gets_single_quotes():
    assert [quoted(word, for_windows=True) for word in AWKWARD[:2]] == [
        'c"ost$"x""',
        '"bot == \\"a\\""',
    ]
    assert quoted("folder\\", for_windows=True) == '"folder\\\\"'


@pytest.mark.skipif(os.name == "nt", reason="No stored command has a server's path.")
def test_a_stored_command_can_be_read_back():
    assert command_words(command_text(USUAL + AWKWARD)) == USUAL + AWKWARD


def test_the_commands_of_earlier_versions_lose_their_single_quotes():
    assert requoted("villagesim compare --ban 'area=*'") == 'villagesim compare --ban "area=*"'


def test_an_option_is_replaced_or_removed_and_no_other_word_changes():
    command = 'villagesim simulate --edition "a --games 5.csv" --games 10 --out a --shard 1/2'
    changed = with_options(command, {"--games": "90", "--shard": None, "--seed": "1"})
    assert changed == 'villagesim simulate --edition "a --games 5.csv" --games 90 --out a'
    assert with_options("Anna's own text", {"--games": "90"}) == "Anna's own text"
