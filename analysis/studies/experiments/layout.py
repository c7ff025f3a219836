"""How an experiment's arms are laid out as runs."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pydantic import BaseModel

from analysis.studies.experiments.arms import Arm, Focus, setting_text
from simulator.declaration.board_game import Restriction
from simulator.files.short_names import short_names
from simulator.play.plan import Plan
from simulator.runs.study import folder_name


class Pair(BaseModel):
    """An arm's run and the one that it is compared with, by their folders."""

    name: str
    run: str
    baseline: str
    restriction: Restriction | None = None
    setting: dict[str, str] = {}


class Layout(BaseModel):
    """What a study keeps, so that its runs can be read as an experiment."""

    arms: list[Pair] = []
    focus: Focus = Focus()
    yardsticks: list[Pair] = []  # gifts of money that granted cards are measured against
    strategies: dict[str, str] = {}  # arm: the run in which its best strategy plays it
    unswept: list[Pair] = []  # the tested player's arms of a sweep, with the values as they stand

    @property
    def runs(self) -> list[str]:
        pairs = [*self.arms, *self.yardsticks, *self.unswept]
        return list(dict.fromkeys(name for pair in pairs for name in (pair.baseline, pair.run)))

    def with_short_names(self) -> "Layout":
        """A variant's arm is stored under its file's path, which is not for publishing."""
        variants = [arm.name for arm in self.arms if not (arm.restriction or arm.setting)]
        names = short_names(filter(names_a_file, variants))
        arms = [arm.model_copy(update={"name": names.get(arm.name, arm.name)}) for arm in self.arms]
        return self.model_copy(update={"arms": arms})


def names_a_file(variant: str) -> bool:
    """Judged by the text alone, since the file may be gone. No key has a slash in it."""
    key, equals, value = variant.partition("=")
    return not equals or bool(re.search(r"[/\\]", key) or re.search(r"\.[A-Za-z]{3,4}$", value))


def derived_seed(seed: int, *purpose: object) -> int:
    """A seed that shares no games with the given one."""
    digest = hashlib.blake2b(repr((seed, *purpose)).encode(), digest_size=6).digest()
    return int.from_bytes(digest)  # small enough for any reader of JSON


def run_name(*words: object) -> str:
    return folder_name("-".join(" ".join(map(str, words)).replace(", ", "+").split()))


def confirming(run: str) -> str:
    """The name under which a run is played again on a fresh seed."""
    return run_name(run, "confirm")


def lay_out(
    table: Plan,
    arms: Sequence[Arm],
    focus: Focus,
    yardsticks: Sequence[Arm] = (),
    prefix: str = "",
    unswept: Sequence[Arm] = (),
) -> tuple[Layout, dict[str, Plan]]:
    """The plans of the arms and their baselines. `table` is that of the plain games."""
    plans: dict[str, Plan] = {}
    folders: dict[str, str] = {}

    def add(name: str, **changes: Any) -> str:
        if name not in folders:
            folder = run_name(prefix, name)
            is_taken = folder.lower() in map(str.lower, plans)
            folders[name] = run_name(folder, len(plans)) if is_taken else folder
            plans[folders[name]] = replace(table, **changes)
        return folders[name]

    def pair(arm: Arm) -> Pair:
        if arm.restriction:
            both = {"edition": arm.edition, "rotated": True}
            baseline = add(f"baseline {setting_text(arm.setting)}".strip(), **both)
            run = add(arm.name, restrictions=(arm.restriction,), **both)
        else:
            baseline = add("baseline table" if any(a.restriction for a in arms) else "baseline")
            run = add(arm.name if arm.setting else f"variant {arm.name}", edition=arm.edition)
        about = {"restriction": arm.restriction, "setting": arm.setting}
        return Pair.model_validate({"name": arm.name, "run": run, "baseline": baseline, **about})

    pairs, sticks, standing = (list(map(pair, each)) for each in (arms, yardsticks, unswept))
    return Layout(arms=pairs, focus=focus, yardsticks=sticks, unswept=standing), plans
