"""What a chart or table rests on, in a line or two."""

from collections import Counter
from collections.abc import Iterable, Sequence

from analysis.studies.basis import Basis
from analysis.words import counted, listed
from simulator.editions.edition import ASSUMED, REPORTED, SINGLE_SOURCE, USER, Edition

MAX_NAMED = 2  # of the user's values: a chart of one house rule should say which


def footer(bases: Sequence[Basis]) -> str:
    games: dict[str, list[str]] = {}
    players = _once(basis.players_text for basis in bases)
    for basis in bases:
        who = f", played by {basis.players_text}" if len(players) > 1 else ""
        games.setdefault(basis.scope + who, []).append(games_text(basis))
    sentences = [
        f"{listed(_once(basis.plan.game.title for basis in bases))}.",
        *(f"{scope}: {', and '.join(_once(texts))}." for scope, texts in games.items()),
        *_once(f"Only rows where {basis.where}." for basis in bases if basis.where),
        f"Computer players: {players[0]}." if len(players) == 1 else "All are computer players.",
        *values_texts(bases),
    ]
    return " ".join(sentences)


def games_text(basis: Basis) -> str:
    text = counted(basis.games, "game") + (f" in {basis.runs:,} runs" if basis.runs else "")
    if basis.planned > basis.games:
        text += f" (partial: {basis.planned:,} planned)"
    return text + (f", {basis.capped:,} of them capped" if basis.capped else ", none capped")


def values_texts(bases: Iterable[Basis]) -> list[str]:
    """What the card values rest on, and then the cautions of every edition that was played."""
    bases = list(bases)
    editions = {id(basis.plan.edition): basis.plan.edition for basis in bases}.values()
    played = [*editions, *(other for basis in bases for other in basis.others)]
    cautions = [caution for edition in played for caution in edition.cautions]
    return _once([*map(_evidence_text, editions), *cautions])


def values_text(edition: Edition) -> str:
    return " ".join([_evidence_text(edition), *edition.cautions])


def _evidence_text(edition: Edition) -> str:
    sources = Counter(map(edition.evidence, edition.flat))
    assumed, own, total = sources[ASSUMED], sources[USER], len(edition.flat)
    yours = f"; {own} {'is' if own == 1 else 'are'} the user's own" if own else ""
    if 0 < own <= MAX_NAMED:
        named = [key for key in edition.flat if edition.evidence(key) == USER]
        yours += f" ({'; '.join(f'{key} = {edition.say(key)}' for key in named)})"
    single, reported = sources[SINGLE_SOURCE], sources[REPORTED] + sources[SINGLE_SOURCE]
    if edition.game.reported_by and reported:
        source = f"{reported} of the {total} values rest on {edition.game.reported_by}"
        source += f", and {single} of those on a single source" if single else ""
        source = f"The {edition.printing} printing. {source}" if edition.printing else source
        return f"{source}; {assumed} {'is' if assumed == 1 else 'are'} assumed{yours}."
    if not assumed:
        return f"No card value is assumed{yours}."
    extent = "mostly" if 2 * assumed > total else "partly"
    return f"Card values are {extent} assumed ({assumed} of {total}){yours}."


def _once(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(texts))
