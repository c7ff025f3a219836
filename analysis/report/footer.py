"""What a chart or table rests on, in a line or two."""

from collections import Counter
from collections.abc import Iterable, Sequence

from analysis.studies.provenance import Provenance, assumed_keys
from analysis.words import counted, listed, uncapital
from simulator.editions.edition import REPORTED, SINGLE_SOURCE, USER, Edition

# The most of the user's values that a footer names. A chart of one house rule should say which.
MAX_NAMED = 2


def footer(provenances: Sequence[Provenance]) -> str:
    games: dict[str, list[str]] = {}
    players = _once(provenance.players_text for provenance in provenances)
    for provenance in provenances:
        who = f", played by {provenance.players_text}" if len(players) > 1 else ""
        games.setdefault(provenance.scope + who, []).append(games_text(provenance))
    sentences = [
        f"{listed(_once(provenance.plan.game.title for provenance in provenances))}.",
        *(f"{scope}: {', and '.join(_once(texts))}." for scope, texts in games.items()),
        *_once(f"Only rows where {each.where}." for each in provenances if each.where),
        f"Computer players: {players[0]}." if len(players) == 1 else "All are computer players.",
        *values_texts(provenances),
    ]
    return " ".join(sentences)


def games_text(provenance: Provenance) -> str:
    text = counted(provenance.games, "game")
    text += f" in {provenance.runs:,} runs" if provenance.runs else ""
    if provenance.planned > provenance.games:
        text += f" (partial: {provenance.planned:,} planned)"
    if provenance.capped:
        return f"{text}, {provenance.capped:,} of them capped at the limit on moves"
    return f"{text}, all played to the end"


def values_texts(provenances: Iterable[Provenance]) -> list[str]:
    """What the card values rest on, and then the cautions of every edition that was played."""
    provenances = list(provenances)
    editions = {id(each.plan.edition): each.plan.edition for each in provenances}.values()
    played = [*editions, *(other for provenance in provenances for other in provenance.others)]
    cautions = [caution for edition in played for caution in edition.cautions]
    return _once([*map(_evidence_text, editions), *cautions])


def values_text(edition: Edition) -> str:
    return " ".join([_evidence_text(edition), *edition.cautions])


def stand_ins(edition: Edition) -> str:
    """What to call an edition's values while some are assumed, and otherwise nothing."""
    if not (assumed := len(assumed_keys(edition))):
        return ""
    return "stand-in cards" if 2 * assumed > len(edition.flat) else "some stand-in values"


def qualified(claim: str, edition: Edition) -> str:
    """A claim that cannot be taken for one about the published game, unless it is."""
    values = stand_ins(edition)
    return f"With {values}: {uncapital(claim)}" if values else claim


def _evidence_text(edition: Edition) -> str:
    sources = Counter(map(edition.evidence, edition.flat))
    assumed, own, total = len(assumed_keys(edition)), sources[USER], len(edition.flat)
    yours = f"; {own} {'is' if own == 1 else 'are'} the user's own" if own else ""
    if 0 < own <= MAX_NAMED:
        named = [key for key in edition.flat if edition.evidence(key) == USER]
        yours += f" ({'; '.join(f'{key} = {edition.format(key)}' for key in named)})"
    single, reported = sources[SINGLE_SOURCE], sources[REPORTED] + sources[SINGLE_SOURCE]
    if edition.game.reported_by and reported:
        source = f"{reported} of the {total} values rest on {edition.game.reported_by}"
        source += f", and {single} of those on a single source" if single else ""
        source = f"The {edition.printing} printing. {source}" if edition.printing else source
        source += f"; {assumed} {'is' if assumed == 1 else 'are'} assumed" if assumed else ""
        return f"{source}{yours}."
    if not assumed:
        return f"No card value is assumed{yours}."
    extent = "mostly" if 2 * assumed > total else "partly"
    return f"Card values are {extent} assumed ({assumed} of {total}){yours}."


def _once(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(texts))
