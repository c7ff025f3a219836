import tomllib

import pytest

from simulator import InputError, State
from simulator.files.reading import MAX_DEPTH, parse_toml
from simulator.text.inline import inline
from simulator.text.keys import parse_value

LONG_KEY = "a" + ".a" * 50_000


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"x = 1\n{LONG_KEY} = 1", "more than 16 parts, in line 2"),
        (f"[{LONG_KEY}]", "more than 16 parts"),
        (f"x = {{ {LONG_KEY} = 1 }}", "more than 16 parts"),
        ("a" + ' . "=,#"' * 50_000 + " = 1", "more than 16 parts"),
        (f"x = '''\n\"'''\n{LONG_KEY} = 1", "more than 16 parts, in line 3"),
        ("x = " + "[" * 50_000, "more than 16 deep"),
        ("x = " + "{a.a.a=" * MAX_DEPTH + "1" + "}" * MAX_DEPTH, "more than 16 deep"),
        ("x = 0x" + "f" * 50_000, "over 200 characters"),
        ('x = "' + '\\"' * 50_000, "not valid TOML"),
        ("x = 1\n```\n", "The line is: ```"),
    ],
    ids=range(10),
)
def test_what_is_past_a_limit_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_toml(text, "It")


def test_the_limits_spare_comments_strings_and_fractions():
    dots = "." * 99 + "a" * 300 + "\xa0"
    text = f'# {dots}\na = \'{dots}\'\nb = "\\"{dots}"\nc = """\n"{dots}"""\nd = {[0.5] * 99}'
    assert parse_toml(text, "It") == tomllib.loads(text)
    assert parse_value(f"{{{LONG_KEY}=1}}") == f"{{{LONG_KEY}=1}}"


@pytest.mark.parametrize("space", "\xa0\u202f\u2009\u200b\ufeff")
def test_a_position_may_have_the_spaces_of_a_web_page(space):
    text = State.new("village", 2, 1).to_text()
    typed = text.replace(" = ", f"{space}= ").replace(f"players{space}= 2", 'Players = "2"', 1)
    assert State.from_text(typed).to_text() == text


@pytest.mark.parametrize("evidence", ['"user"', "{ user = 1 }", "{ user = [[]] }"])
def test_a_position_with_malformed_evidence_is_refused(evidence):
    text = State.new("my-village", 2, 1).to_text().rpartition("evidence")[0]
    with pytest.raises(InputError, match="evidence"):
        State.from_text(f"{text}evidence = {evidence}")


def test_every_character_is_written_so_that_it_reads_back():
    text = "".join(map(chr, range(0x3100))) + "🎲"
    assert tomllib.loads(f"x = {inline(text)}") == {"x": text}
    assert parse_toml('x = "a\x7fb"', "It") == {"x": "a\x7fb"}  # as 0.2.0 wrote it
