"""Two versions of one card, each reserved against a baseline in which the table plays it."""

from analysis.stats.paired import Effect, judge
from analysis.studies.experiments.arms import Treatment, cards_in_play
from analysis.studies.experiments.results import Results
from simulator.declaration.board_game import Restriction, Variant
from simulator.editions.edition import Edition
from simulator.text.keys import parse_setting


def version_arms(edition: Edition, variant: Variant) -> list[Treatment]:
    """The usual version's arm and then the variant's; none if there is nothing to compare."""
    changed = edition.changed(map(parse_setting, variant.changes))
    if changed.plays_like(edition) or variant.card not in cards_in_play(edition)[variant.kind]:
        return []
    rule = Restriction("reserve", variant.kind, variant.card)
    setting = {key: value for key, _, value in (each.partition("=") for each in variant.changes)}
    return [
        Treatment(str(rule), edition, rule),
        Treatment(f"{rule} {variant.name}", changed, rule, setting),
    ]


def version_difference(results: Results) -> Effect:
    """The variant's effect, less the usual version's."""
    pairs = results.layout.arms
    before, after = (results[pair.run].mean() - results[pair.baseline].mean() for pair in pairs)
    return judge(after - before, results.games, results.margin)
