"""Follows each page of the manual from top to bottom in an empty folder, and checks its links.

Every `villagesim` or `scripts/run` line and every Python block is run, but shrunk by `shrunk`. A
page must make the folders that it reads. A block marked `text` or `toml` is only shown, not run.
"""

import inspect
import os
import random
import re
import subprocess
import sys
from collections import Counter
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote, urlsplit

import click
import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt

import analysis
from analysis.cli.main import villagesim
from analysis.cli.options import Count
from simulator.games import DEFAULT_GAME
from simulator.runs.local import Threads

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), ROOT / "results" / "README.md"]
PAGES += [ROOT / name for name in ("CHANGELOG.md", "CONTRIBUTING.md", "simulator/games/README.md")]
OURS = re.compile(r"(?<![\w/=-])(?:villagesim|(?:\./)?scripts/run) +(?=-h|--|[a-z])")
SHOWN_ONLY = ("text", "toml", "json", "csv")

MAX_SIZES = {"games": 24, "editions": 3, "sample": 20, "refit_games": 1000, "deals": 2}
MAX_GAMES = {"simulate": 400, "tournament": 600}  # enough to filter, and to fill every table
RANGE = re.compile(r"=(\d+)\.\.(\d+)$")  # of a sweep, which is cut down to its ends
SEARCH = re.compile(r"\b(mcts|uct):[\d_e]+")
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


@every_page
@pytest.mark.slow
def test_the_commands_and_the_code_run(page, reader):
    if page.name == "own-player.md" and sys.version_info >= (3, 15):
        pytest.skip("PettingZoo refuses this Python.")
    reader.follow(page)


@every_page
def test_the_links_lead_somewhere(page):
    assert broken_links(page) == []


@pytest.mark.parametrize(
    ("language", "mistake"),
    [
        ("sh", "villagesim simulate --out run --gamez 5"),
        ("sh", "villagesim simulate --out run --games many"),
        ("", "scripts/run stats nowhere --by seat"),
        ("sh", "villagesim cards export a.csv\nvillagesim cards \\\n  export a.csv"),
        ("sh", "time villagesim --help"),
        ("sh", "villagesim --help | head"),
        ("sh", "scripts/no-such-script"),
        ("python", "import analysis\nanalysis.simulate('run', games=1e6, player=2)"),
    ],
)
def test_a_mistake_in_a_page_is_noticed(reader, tmp_path, language, mistake):
    (page := tmp_path / "page.md").write_text(f"```{language}\n{mistake}\n```")
    with pytest.raises((AssertionError, TypeError, click.BadParameter)):
        reader.follow(page)


def test_a_broken_link_is_noticed(tmp_path):
    links = "[a](#its-title) [b](#title) ![c](gone.png) [d](page.md#its-title-1) [e](page.md#e)"
    (page := tmp_path / "page.md").write_text(f"# It's `title`\n# Its title\n\n{links}")
    assert broken_links(page) == ["#title", "gone.png", "page.md#e"]


def shrunk(command, options):
    """The options to change, given all that a command or function takes, with None if absent."""
    most = MAX_SIZES | {"games": MAX_GAMES.get(command, MAX_SIZES["games"])}
    limited = most.keys() & options.keys()
    changes = {name: min(Count()(options[name] or most[name]), most[name]) for name in limited}
    if command == "rebalance":  # its search takes seconds, however few its games
        changes |= {"games": 8, "most_changes": 1}
    if command in ("balance", "rebalance", "sensitivity", "train"):  # only the last player count
        changes["players"] = int(re.findall("[0-9]+", str(options["players"] or 4))[-1])
    if not options.get("refit"):
        changes.pop("refit_games", None)
    if "editions" in changes and options.get("thorough", True) and not options["against"]:
        changes["against"] = "mcts:2"
    if options.get("strategies", False) is None:
        changes["strategies"] = False
    if isinstance(options.get("seconds"), str) or (command == "review" and not options["seconds"]):
        changes["seconds"] = "1s"
    for name in options.keys() & {"bots", "against", "tested"}:
        if isinstance(options[name], str):
            changes[name] = SEARCH.sub(r"\1:2", options[name])
    return changes


class Reader:
    """Types what a page says."""

    def __init__(self):
        self.names = {}

    def follow(self, page):
        for block in tokens_of(page):
            if block.type == "fence" and block.info == "python":
                padding = "\n" * (block.map[0] + 1)  # so that a traceback gives the page's line
                exec(compile(padding + block.content, page, "exec"), self.names)
            elif block.type == "fence" and block.info not in SHOWN_ONLY:
                for line in block.content.replace("\\\n", " ").splitlines():
                    self.type(re.sub(r"(^|\s)# .*", "", line).strip())

    def type(self, line):
        if start := OURS.match(line):
            line, _, file = line[start.end() :].partition(" > ")
            array = re.search(r"--shard \"?\$(\w+)/(\d+)", line)  # a job array runs it for each
            tasks = [{array[1]: str(n + 1)} for n in range(int(array[2]))] if array else [{}]
            for variables in tasks:
                output = self.run(words_of(line, variables))
            if file:
                Path(file).write_text(output, encoding="utf-8")
            return
        assert not OURS.search(line), f"Start the line with the command, so that it is run: {line}"
        if script := re.match(r"(scripts|\.ci)/\S+", line):
            assert os.access(ROOT / script[0], os.X_OK), f"There is no {script[0]}."

    def run(self, words):
        command = subcommand(words)
        params = {param.name: param for param in command.params}
        options = {name: value_in(words, param) for name, param in params.items()}
        edition = Path(options.get("edition") or "")
        if edition.suffix and not edition.exists():  # the reader's own
            game = options["game"] or DEFAULT_GAME
            self.run(["cards", "export", options["edition"], "--game", game])
        if "sweep" in params:
            words = [RANGE.sub(lambda ends: f"={ends[1]},{ends[2]}", word) for word in words]
        for name, value in shrunk(words[0], options).items():
            flag, opposite = params[name].opts[0], params[name].secondary_opts
            if flag in words:  # an option may be given only once
                del words[words.index(flag) : words.index(flag) + 2]
            words = [*words, *(opposite if value is False else [flag, str(value)])]
        result = CliRunner().invoke(villagesim, words, catch_exceptions=False)
        assert result.exit_code == 0, f"villagesim {' '.join(words)}\n{result.output}"
        return result.stdout


class Nearby(Threads):
    """Takes the place of a cluster, whose address is never used."""

    def __init__(self, address):
        super().__init__(1)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


@pytest.fixture
def reader(tmp_path, monkeypatch, undrawn):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("secrets.randbelow", random.Random(1).randrange)  # draws the seeds
    monkeypatch.setattr("simulator.runs.cluster.Cluster", Nearby)
    for name in analysis.__all__:
        if inspect.isfunction(function := getattr(analysis, name)):
            monkeypatch.setattr(analysis, name, shrinking(function))
    return Reader()


def shrinking(function):
    def call(*args, **named):
        given = inspect.signature(function).bind(*args, **named)
        given.apply_defaults()
        options = dict(given.arguments)
        if "more" in options:  # the keywords of the functions that play
            more = options.pop("more")
            options |= {"games": None} | more
        if function.__name__ != "load":  # which plays nothing
            options |= shrunk(function.__name__, options)
        return function(**options)

    return call


def words_of(line, variables):
    """As the shell gives them to a program, with quotes, variables and patterns dealt with."""
    unquoted = re.sub(r"'[^']*'|\"[^\"]*\"", "", line)
    assert not re.search(r"[|;&<>`(]", unquoted), f"Only plain commands can be run: {line}"
    script = f'set -u; printf "%s\\0" {line}'
    words = subprocess.check_output(["sh", "-c", script], env=os.environ | variables, text=True)
    return words.split("\0")[:-1]


def subcommand(words):
    command = villagesim
    for word in words:
        if isinstance(command, click.Group) and not word.startswith("-"):
            command = command.get_command(None, word)
    return command


def value_in(words, param):
    for word, following in zip(words, [*words[1:], ""], strict=True):
        flag, equals, value = word.partition("=")
        if flag in param.opts + param.secondary_opts and isinstance(param, click.Option):
            return param.is_flag or (value if equals else following)
    return None


def tokens_of(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def broken_links(page):
    inlines = [child for token in tokens_of(page) for child in token.children or ()]
    links = filter(None, (each.attrGet("href") or each.attrGet("src") for each in inlines))
    return [link for link in links if not leads_somewhere(page, urlsplit(link))]


def leads_somewhere(page, link):
    if link.scheme:
        return True
    target = page.parent / unquote(link.path) if link.path else page
    return target.exists() and (not link.fragment or unquote(link.fragment) in anchors_of(target))


def anchors_of(page):
    """As GitHub makes them from the headings."""
    anchors = Counter()
    for opening, heading in pairwise(tokens_of(page)):
        if opening.type == "heading_open":
            text = "".join(child.content for child in heading.children).lower()
            anchors[re.sub(r"[^\w -]", "", text).replace(" ", "-")] += 1
    return {f"{name}-{n}" if n else name for name, count in anchors.items() for n in range(count)}
