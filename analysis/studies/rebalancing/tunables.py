"""The numbers that a fix may change, from --change or by default."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations

from analysis.studies.experiments.arms import parse_range
from analysis.studies.rebalancing.targets import SEAT, STRATEGY, FairnessTarget
from simulator.editions.edition import Edition
from simulator.editions.values import form_of
from simulator.errors import InputError
from simulator.text import keys
from simulator.text.phrases import Form

MAX_TUNABLES = 60
# How far a number may move by default, and the step that first measures its effect.
MAX_POINTS_STEP, POINTS_PROBE, MAX_OTHER_STEP, OTHER_PROBE = 20, 4, 5, 2
MAX_BONUS_STEP = 99  # points at the start; a seat can be worth far more than a card
Steps = tuple[int, ...]  # how far each tunable value is moved


@dataclass(frozen=True)
class TunableValue:
    """One number, or several that move together. Moving it is one change."""

    name: str  # its key, or the pattern of its keys
    keys: tuple[str, ...]
    least: int  # the lowest step, if it is moved at all
    most: int

    @property
    def probe(self) -> int:
        """The step by which its effect is first measured: the nearest to the usual one allowed."""
        usual = POINTS_PROBE if _is_points(self.name) else OTHER_PROBE
        steps = [min(max(step, self.least), self.most) for step in (usual, -usual)]
        return min(filter(None, steps), key=lambda step: abs(abs(step) - usual))

    def moved(self, edition: Edition, step: int) -> dict[str, int]:
        """The values after a step. Where several move together, none falls below 0."""
        found = {key: edition[key] + step for key in self.keys}
        return found if len(found) == 1 else {key: max(n, 0) for key, n in found.items()}


def with_steps(edition: Edition, tunables: Sequence[TunableValue], steps: Steps) -> Edition:
    moved = [
        tunable.moved(edition, step) for tunable, step in zip(tunables, steps, strict=True) if step
    ]
    return edition.changed([pair for each in moved for pair in each.items()]) if moved else edition


def tunables_of(
    edition: Edition, texts: Sequence[str], targets: Sequence[FairnessTarget]
) -> list[TunableValue]:
    counts = sorted({target.players for target in targets})
    reader = _TunableFinder(edition, counts)
    tunables = [tunable for text in texts for tunable in reader.given(text)]
    for target in () if texts else {each.name: each for each in targets}.values():
        if not (own := reader.usual(target)):
            raise InputError(
                f"The {target.plural} have no prices or points of their own. Name the values "
                "that may move, with --change."
            )
        tunables += [each for each in own if not any({*each.keys} & {*o.keys} for o in tunables)]
    tunables = list(dict.fromkeys(tunables))
    for first, second in combinations(tunables, 2):
        if shared := set(first.keys) & set(second.keys):
            raise InputError(f"--change names {min(shared)} twice, in different ways.")
    _check_count(tunables)
    return tunables


def seat_of(edition: Edition, key: str) -> int:
    """The seat of an entry in a list of starting bonuses, or 0 for any other key."""
    above, _, place = key.rpartition(".")
    is_start = any(keys.is_named(above, each) for each in edition.game.training.bonuses)
    return int(place) if is_start and place.isdigit() else 0


class _TunableFinder:
    def __init__(self, edition: Edition, counts: Sequence[int]) -> None:
        self._edition, self._counts = edition, counts
        self._numbers = dict(_numbers(edition))
        self._packed = self._pack(edition)

    def given(self, text: str) -> list[TunableValue]:
        typed, equals, ends = (part.strip() for part in text.partition("="))
        pattern, option = keys.clean(typed), f"--change {text}"
        bounds = parse_range(ends, option)
        if not pattern or (equals and bounds is None):
            raise InputError(f"--change takes KEY or KEY=LEAST..MOST, not '{text}'.")
        if not (groups := self._groups(pattern)):
            if not any(keys.overlap(key, pattern) for key in self._edition.flat):
                for key, _ in keys.split(self._edition.values, pattern, 0, ()):
                    # Raises an error that names the unknown key.
                    keys.look_up(self._edition.values, key)
            raise InputError(f"{option} names no amount. Banners, words and rulings cannot move.")
        _check_count(groups)
        if not (live := {name: own for name, own in groups.items() if self._matters(own)}):
            counts = " or ".join(map(str, self._counts))
            raise InputError(f"{option} cannot affect a game of {counts} players.")
        tunables = [self._tunable(name, own, bounds) for name, own in live.items()]
        if not any(tunables):
            raise InputError(f"{option} leaves no other value to try.")
        return list(filter(None, tunables))

    def usual(self, target: FairnessTarget) -> list[TunableValue]:
        game, groups = self._edition.game, dict[str, tuple[str, ...]]()
        if target.name == STRATEGY:
            own = [p for s in game.strategies if s.name in target.levels for p in s.rests_on]
            groups = {pattern: self._under(pattern) for pattern in own}
        else:
            patterns = {SEAT: ("players.*.extra_*",)} | {f.name: f.tunables for f in game.factors}
            for pattern in patterns[target.name]:
                for level in ["*"] if target.is_dealt else target.levels:
                    groups |= self._groups(pattern.replace("*", level, 1))
        live = {name: own for name, own in groups.items() if self._matters(own)}
        return list(filter(None, (self._tunable(name, own, None) for name, own in live.items())))

    def _under(self, pattern: str) -> tuple[str, ...]:
        return tuple(key for key in self._numbers if keys.matches(key, pattern))

    def _groups(self, pattern: str) -> dict[str, tuple[str, ...]]:
        """The keys under a pattern, in groups that move together.

        A * over nameless cards is one group, since nobody could follow a rule for just one of them.
        """
        groups: dict[str, tuple[str, ...]] = {}
        typed = pattern.split(".")
        for key in self._under(pattern):
            parts = key.split(".")
            for place, part in enumerate(parts[:-1]):
                is_open = place >= len(typed) or typed[place] == "*"
                is_card = part.isdigit() and parts[place - 1] == "cards"
                parts[place] = "*" if is_open and is_card else part
            name = ".".join(parts)
            groups[name] = (*groups.get(name, ()), key)
        return groups

    def _matters(self, own: Sequence[str]) -> bool:
        """Whether moving these keys can change a game at any of the player counts."""
        edition, first = self._edition, own[0].split(".")
        boxed = {card for _, card in edition.game.boxed(edition.values)}
        if seat_of(edition, own[0]) > max(self._counts) or boxed.intersection(first[1:2]):
            return False
        for step in (1, -1):
            with suppress(InputError):
                moved = edition.changed({key: self._numbers[key] + step for key in own})
                return self._pack(moved) != self._packed
        return True

    def _pack(self, edition: Edition) -> list[bytes]:
        return [edition.game.pack(edition.values, n, ()).raw.tobytes() for n in self._counts]

    def _tunable(
        self, name: str, own: tuple[str, ...], bounds: range | None
    ) -> TunableValue | None:
        values = [self._numbers[key] for key in own]
        if bounds:
            tunable = TunableValue(name, own, bounds[0] - min(values), bounds[-1] - max(values))
            for step in (tunable.least, tunable.most) if tunable.least <= tunable.most else ():
                # Raises if a bound is invalid.
                self._edition.changed(tunable.moved(self._edition, step))
        else:
            points = MAX_BONUS_STEP if ".extra_" in name else MAX_POINTS_STEP
            max_step = points if _is_points(name) else MAX_OTHER_STEP
            down = min(max_step, max(values)) if max(values) >= 0 else max_step
            ends = range(-down, 0), range(max_step, 0, -1)
            tunable = TunableValue(name, own, *(self._furthest(name, own, steps) for steps in ends))
        can_move = tunable.least <= tunable.most and (tunable.least or tunable.most)
        return tunable if can_move else None

    def _furthest(self, name: str, own: tuple[str, ...], steps: Iterable[int]) -> int:
        for step in steps:
            with suppress(InputError):  # the step is beyond a limit
                tunable = TunableValue(name, own, step, step)
                self._edition.changed(tunable.moved(self._edition, step))
                return step
        return 0


def _numbers(edition: Edition) -> Iterable[tuple[str, int]]:
    """Every amount, with the entries of a list or a price each under its own key."""
    for key, value in edition.flat.items():
        form = form_of(edition.game, key)
        if form == Form.NUMBER:
            yield key, value
        elif form in (Form.LIST, Form.BUNDLE):
            parts = value.items() if isinstance(value, dict) else enumerate(value, start=1)
            yield from ((f"{key}.{part}", n) for part, n in parts if type(n) is int)


def _is_points(key: str) -> bool:
    return bool(re.search(r"(prestige|points)(\.\d+)?$", key))


def _check_count(tunables: Sequence[TunableValue] | Mapping[str, object]) -> None:
    if len(tunables) > MAX_TUNABLES:
        raise InputError(f"That names {len(tunables)} values, and the limit is {MAX_TUNABLES}.")
