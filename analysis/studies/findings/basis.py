"""What a finding rests on: the games, who played them, and the card values."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from analysis.studies.findings.words import counted, listed
from simulator.editions.edition import ASSUMED, REPORTED, SINGLE_SOURCE, USER, Edition
from simulator.play.plan import Plan
from simulator.text import keys

MOST_NAMED = 2  # of the user's values: a chart of one house rule should say which


@dataclass(frozen=True, eq=False)
class Basis:
    plan: Plan  # of the run, or of an experiment's baseline
    games: int
    capped: int = 0
    planned: int = 0  # more than `games` if the run is partial
    commands: Sequence[str] = ()  # that play these games again
    variant: str = ""  # what tells it from other runs with as many players
    where: str = ""  # the filter on its rows

    @property
    def scope(self) -> str:
        """Findings of one scope share a tab of the report."""
        return ", ".join(filter(None, [f"{self.plan.players} players", self.variant]))

    @property
    def games_text(self) -> str:
        text = counted(self.games, "game")
        if self.planned > self.games:
            text += f" (partial: {self.planned:,} planned)"
        return text + (f", {self.capped:,} of them capped" if self.capped else ", none capped")

    @property
    def players_text(self) -> str:
        plan = self.plan
        if len(plan.lineups) > 1 or len(plan.bots) == 1:
            return listed([plan.names[bot.spec] for bot in plan.bots])
        seats = Counter(plan.names[plan.bots[index].spec] for index in plan.lineups[0])
        return listed([f"{count} × {spec}" for spec, count in seats.items()])

    @cached_property
    def values_text(self) -> str:
        edition = self.plan.edition
        sources = Counter(map(edition.evidence, edition.flat))
        assumed, own, total = sources[ASSUMED], sources[USER], len(edition.flat)
        yours = f"; {own} {'is' if own == 1 else 'are'} the user's own" if own else ""
        if 0 < own <= MOST_NAMED:
            named = [key for key in edition.flat if edition.evidence(key) == USER]
            yours += f" ({'; '.join(f'{key} = {edition.say(key)}' for key in named)})"
        single, reported = sources[SINGLE_SOURCE], sources[REPORTED] + sources[SINGLE_SOURCE]
        if edition.game.reported_by and reported:
            source = f"{reported} of the {total} values rest on {edition.game.reported_by}"
            source += f", and {single} of those on a single source" if single else ""
            return f"{source}; {assumed} {'is' if assumed == 1 else 'are'} assumed{yours}."
        if not assumed:
            return f"No card value is assumed{yours}."
        extent = "mostly" if 2 * assumed > total else "partly"
        return f"Card values are {extent} assumed ({assumed} of {total}){yours}."

    @property
    def footer(self) -> str:
        return footer([self])


def footer(bases: Sequence[Basis]) -> str:
    """What one chart or table rests on, in a line or two."""
    games: dict[str, list[str]] = {}
    players = _once(basis.players_text for basis in bases)
    for basis in bases:
        who = f", played by {basis.players_text}" if len(players) > 1 else ""
        games.setdefault(basis.scope + who, []).append(basis.games_text)
    sentences = [
        f"{listed(_once(basis.plan.game.title for basis in bases))}.",
        *(f"{scope}: {', and '.join(_once(texts))}." for scope, texts in games.items()),
        *_once(f"Only rows where {basis.where}." for basis in bases if basis.where),
        f"Computer players: {players[0]}." if len(players) == 1 else "All are computer players.",
        *_once(basis.values_text for basis in bases),
    ]
    return " ".join(sentences)


def assumed_keys(edition: Edition, patterns: Sequence[str]) -> list[str]:
    """The values under these patterns that are still stand-ins."""
    under = [key for key in edition.flat if any(keys.matches(key, each) for each in patterns)]
    return [key for key in under if edition.evidence(key) == ASSUMED]


def _once(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(texts))
