"""What study.json keeps: the request, and what each of the study's runs is for."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self

from pydantic import BaseModel, Field, model_validator

from analysis.requests import STUDIES, StudyRequest
from simulator.declaration.board_game import Restriction
from simulator.errors import InputError
from simulator.files.short_names import short_names
from simulator.games import find_game
from simulator.players.bots import Bot
from simulator.players.stored_network import StoredNetwork
from simulator.runs.run_folder import Run, listed, resume_command
from simulator.runs.settings import Shard
from simulator.runs.study_folder import StudyFile, inspect_runs
from simulator.runs.version import package_version
from simulator.training.assessment import Assessment

Json = dict[str, Any]  # an edition or a player, which only its game can read


class Focus(NamedTuple):
    """What a change to the whole table is judged by.

    That is one level's win rate or, without a level, the gap between the best and the worst.
    """

    factor: str = "seat"
    level: str | None = "1"


class Arm(BaseModel):
    """An arm's run and the one that it is compared with, by their folders."""

    name: str
    run: str
    baseline: str
    restriction: Restriction | None = None
    setting: dict[str, str] = {}


class Layout(BaseModel):
    """What a study keeps, so that its runs can be read as an experiment."""

    arms: list[Arm] = []
    focus: Focus = Focus()
    yardsticks: list[Arm] = []  # gifts of money that granted cards are measured against
    strategies: dict[str, str] = {}  # arm: the run in which its best strategy plays it
    unswept: list[Arm] = []  # the tested player's arms of a sweep, with the values as they stand

    @property
    def runs(self) -> list[str]:
        pairs = [*self.arms, *self.yardsticks, *self.unswept]
        return list(dict.fromkeys(name for pair in pairs for name in (pair.baseline, pair.run)))

    def with_short_names(self) -> "Layout":
        """Up to version 0.2.0, a variant's arm was stored under its file's path."""
        variants = [arm.name for arm in self.arms if not (arm.restriction or arm.setting)]
        names = short_names(filter(names_a_file, variants))
        arms = [arm.model_copy(update={"name": names.get(arm.name, arm.name)}) for arm in self.arms]
        return self.model_copy(update={"arms": arms})


def names_a_file(variant: str) -> bool:
    """Whether a variant names a file.

    Only the text is read, since the file may be gone; no key has a slash.
    """
    key, equals, value = variant.partition("=")
    return not equals or bool(re.search(r"[/\\]", key) or re.search(r"\.[A-Za-z]{3,4}$", value))


class SensitivityLayout(BaseModel):
    """Which runs test one player count's findings.

    Each edition, player and ruling has the name of its plain run.
    """

    reference: str
    editions: list[str] = []
    players: dict[str, str] = {}
    rulings: dict[str, str] = {}
    unknowns: dict[str, str] = {}  # each one's name, and a key that holds its value


class PlayingLayout(BaseModel):
    """The runs that say how to play at one player count, and what replays showed."""

    gifts: list[str] = []
    rules: dict[str, float] = {}  # each with the share of free games that keep to its rule
    openings: list[str] = []  # the best, the second and the worst on another seed
    # By plan and milestone: the median total at the end of each round.
    usual_games: dict[str, dict[str, list[int]]] = {}
    # For a plan whose games go several ways: the score column that is largest in those that its
    # usual game describes, and their share of all its games.
    main_sources: dict[str, tuple[str, float]] = {}


class Fix(BaseModel):
    """A finalist of `rebalance`."""

    steps: dict[str, int]  # how far each value is moved, by its key or its keys' pattern
    # The runs' folders, by judge and by the targets' names for them.
    runs: dict[str, dict[str, str]]
    # The plausible editions in which it helps, and those tried.
    helps: tuple[int, int] | None = None


class StudyRecord(StudyFile):
    request: StudyRequest | None = None  # None in a report, or if the Python API of 0.1.0 made it
    given: list[str] = Field(default_factory=list)  # the options that its command spells out
    seconds: float | None = None  # the time limit of --for, if that set the study's size
    at_leisure: bool = False  # whether a reserved card waits, which it did not in version 0.1.0
    # What the request's files held, so that the study needs none of them again.
    edition: Json = Field(default_factory=dict)
    bots: dict[str, Json] = Field(default_factory=dict)
    variants: dict[str, Json] = Field(default_factory=dict)
    refitted: dict[str, Json] = Field(default_factory=dict)  # by a digest of what they were fit for
    origins: list[Json] = Field(default_factory=list)  # the editions that its own was made from
    has_practice: bool = False  # whether each edition has its own players; not up to version 0.2.0
    adapted: dict[str, Json] = Field(default_factory=dict)  # networks, by a digest of their purpose
    assessments: dict[int, Assessment] = Field(default_factory=dict)  # by player count
    tables: list[str] = Field(default_factory=list)  # the plain runs of `balance`
    layouts: dict[str, Layout] = Field(default_factory=dict)
    surveys: list[SensitivityLayout] = Field(default_factory=list)
    # For each plain run of `balance`: the runs in which one player follows a strategy, by its name.
    strategies: dict[str, dict[str, str]] = Field(default_factory=dict)
    playing: dict[str, PlayingLayout] = Field(default_factory=dict)  # by the plain run
    tournament: str = ""  # the run in which the strategies met, in a `balance` of version 0.2.0
    fixes: list[Fix] = Field(default_factory=list)
    # The win rates and errors of games that were played in memory, by a digest of their plans.
    tries: dict[str, list[list[float]]] = Field(default_factory=dict)
    # The folders that a report was made from, relative to its own.
    sources: list[str] = Field(default_factory=list)

    def restarted(self, shard: Shard, open_ended: bool) -> Self:
        """A copy for a folder that is about to be opened, and so lists nothing yet."""
        state = {"shard": shard, "open_ended": open_ended, "finished": False}
        empty: Json = {"runs": [], "starting": [], "outputs": [], "digests": {}}
        return self.model_copy(update={"package_version": package_version(), **state, **empty})

    @model_validator(mode="before")
    @classmethod
    def _with_its_own_request(cls, content: Json) -> Json:
        try:
            content = _from_format_1(content) if "notes" in content else content
            if content.get("request") and content["kind"] in STUDIES:
                return content | {"request": STUDIES[content["kind"]].of(content["request"])}
        except (LookupError, TypeError, AttributeError) as error:
            raise ValueError from error
        return content | {"request": None}


def _from_format_1(content: Json) -> Json:
    """Migrate format 1, which had the command line's `options`, and the rest in `notes`."""
    notes, new = dict(content["notes"]), dict(content)
    if words := notes.pop("words", None):
        new["request"] = {k: v for k, v in content["options"].items() if k != "output_format"}
        new["given"] = [name for name in words if name in new["request"]]
        if "seconds" in words:
            new["seconds"] = words["seconds"][1].removesuffix("s")
    renamed = {"games by the clock": "timed", "sensitivity": "surveys"}
    tables = {"bot": "bots", "variant": "variants", "refit": "refitted"}
    for key, note in notes.items():
        prefix, _, name = key.partition(" ")
        if key in ("edition", "tables", "sources", *renamed):
            new[renamed.get(key, key)] = note
        elif prefix in tables:
            new.setdefault(tables[prefix], {})[name] = note
        else:
            new.setdefault("layouts", {})[key] = note
    if words and "bots" not in words and new.get("bots"):  # the default players have changed since
        bots = new["request"]["bots"] = new["request"].get("bots") or list(new["bots"])
        start = f"villagesim {new['kind']}"
        named = f"{start} --bots {bots if isinstance(bots, str) else ','.join(bots)}"
        new["given"], new["command"] = [*new["given"], "bots"], new["command"].replace(start, named)
    return new


@dataclass(frozen=True)
class SavedStudy:
    path: Path
    record: StudyRecord
    runs: dict[str, Run]

    @classmethod
    def open(cls, path: Path | str) -> Self:
        """Open a finished, stopped or still running study, if nothing is damaged or missing."""
        record = StudyRecord.read(path := Path(path))
        runs, faults = inspect_runs(path, record)
        if faults:
            again = resume_command(path, record.kind)
            raise InputError(f"{listed(faults)}\nPlay them again with: {again}")
        return cls(path, record, runs)

    @property
    def kind(self) -> str:
        return self.record.kind

    @property
    def command(self) -> str:
        return self.record.command

    @property
    def networks(self) -> list[StoredNetwork]:
        """The networks of the players that the request named, which later stages may still need."""
        if not self.record.request:
            return []
        game, stored = find_game(self.record.request.game), self.record.bots.values()
        bots = (Bot.from_json(game, each, [self.path]) for each in stored)
        return [network for bot in bots for network in bot.networks]

    @property
    def is_complete(self) -> bool:
        return self.record.finished and all(run.is_complete for run in self.runs.values())
