"""Gets an edition's default players ahead of time, and measures them."""

from collections.abc import Sequence

from simulator.editions.edition import Edition
from simulator.players.stored_network import general_networks
from simulator.runs.runner import Progress
from simulator.runs.settings import Settings
from simulator.training.assessment import Assessment, assessed
from simulator.training.practice import Practice


def practise(
    edition: Edition,
    counts: Sequence[int] | None,
    level: int,
    settings: Settings,
    progress: Progress,
) -> dict[int, Assessment]:
    """Train the default players, and return their assessments by player count.

    A dry run returns none.
    """
    game, practice = edition.game, Practice(level)
    counts = sorted(set(counts or game.player_counts))
    for players in counts:
        game.check_players(players)
    wanted = [(start, edition, players) for players in counts for start in general_networks(game)]
    practice.train(practice.recipes(wanted), settings, progress, is_assessed=True)
    if settings.dry_run:
        return {}
    return {n: assessed(practice, edition, n, settings, progress) for n in counts}
