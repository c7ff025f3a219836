"""How an experiment's arms are laid out as runs, with their names and seeds."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from analysis.studies.experiments.arms import Treatment, setting_text
from analysis.studies.record import Arm, Focus, Layout
from simulator.play.plan import Plan
from simulator.runs.study_folder import folder_name

BASELINE = "baseline"


def derived_seed(seed: int, *purpose: object) -> int:
    """A seed that shares no games with the given one."""
    digest = hashlib.blake2b(repr((seed, *purpose)).encode(), digest_size=6).digest()
    return int.from_bytes(digest)  # small enough for any reader of JSON


def short_digest(*about: object, tail: bytes = b"") -> str:
    """A key for something that a study stores, from all that decides it."""
    return hashlib.sha256(json.dumps(about).encode() + tail).hexdigest()[:16]


def run_name(*words: object) -> str:
    return folder_name("-".join(" ".join(map(str, words)).replace(", ", "+").split()))


def confirming(run: str) -> str:
    """The name under which a run is played again on a fresh seed."""
    return run_name(run, "confirm")


def lay_out(
    table: Plan,
    arms: Sequence[Treatment],
    focus: Focus,
    yardsticks: Sequence[Treatment] = (),
    prefix: str = "",
    unswept: Sequence[Treatment] = (),
) -> tuple[Layout, dict[str, Plan]]:
    """The plans of the arms and their baselines, by folder. Each is `table` with a change."""
    plans: dict[str, Plan] = {}
    folders: dict[str, str] = {}

    def add(name: str, **changes: Any) -> str:
        """The folder of a run. Folders that differ only in case would clash on Windows."""
        if name not in folders:
            folder = run_name(prefix, name)
            is_taken = folder.lower() in map(str.lower, plans)
            folders[name] = run_name(folder, len(plans)) if is_taken else folder
            plans[folders[name]] = replace(table, **changes)
        return folders[name]

    def arm(each: Treatment) -> Arm:
        if each.restriction:
            both = {"edition": each.edition, "rotated": True}
            baseline = add(f"{BASELINE} {setting_text(each.setting)}".strip(), **both)
            run = add(each.name, restrictions=(each.restriction,), **both)
        else:
            baseline = add(f"{BASELINE} table" if any(a.restriction for a in arms) else BASELINE)
            run = add(each.name if each.setting else f"variant {each.name}", edition=each.edition)
        about = {"restriction": each.restriction, "setting": each.setting}
        return Arm.model_validate({"name": each.name, "run": run, "baseline": baseline, **about})

    main, gifts, standing = (list(map(arm, each)) for each in (arms, yardsticks, unswept))
    return Layout(arms=main, focus=focus, yardsticks=gifts, unswept=standing), plans
