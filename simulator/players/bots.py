"""Players as users name them: random, uct:N, heuristic, learned, mcts:N, or FILE.py:FUNCTION."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from simulator.declaration.board_game import BoardGame
from simulator.errors import InputError, unknown
from simulator.files.short_names import are_namesakes
from simulator.players.packed import Method
from simulator.players.parameters import GENERAL, Parameters, is_built_in, load_parameters
from simulator.players.scripts import Chooser, Script, is_script, load_script, spec_of
from simulator.players.stored_network import SHIPPED, StoredNetwork, general_networks

MAX_ITERATIONS = 50_000
METHODS = {method.name.lower(): method for method in Method}


@dataclass(frozen=True)
class Bot:
    """All that decides a player's moves, so that a run need never look at a file again."""

    spec: str  # as typed
    method: Method
    iterations: int = 0
    parameters: Parameters | None = None  # a heuristic's weights
    network: StoredNetwork | None = None  # the network of `learned` and `mcts`
    style: str = ""  # the strategy that the network is asked for
    # Further networks, which take turns with `network` block by block.
    others: tuple[StoredNetwork, ...] = ()
    script: Script | None = None

    @property
    def networks(self) -> list[StoredNetwork]:
        return [self.network, *self.others] if self.network else []

    def with_networks(self, networks: Sequence[StoredNetwork]) -> Self:
        return replace(self, network=networks[0], others=tuple(networks[1:])) if networks else self

    def with_only_network(self, index: int) -> Self:
        """The bot with only one of its networks. The index wraps round."""
        networks = self.networks
        return self.with_networks([networks[index % len(networks)]]) if networks else self

    def to_json(self, with_weights: bool = False) -> dict[str, Any]:
        content = {"spec": self.spec, "method": self.method.name.lower()}
        parameters = self.parameters.to_json() if self.parameters else None
        own: dict[str, Any] = {"iterations": self.iterations, "profile": parameters}
        if self.network:
            own |= {"network": self.network.to_json(with_weights), "style": self.style}
        if self.script:
            own["digest"] = self.script.digest
        if self.others:
            own["others"] = [each.to_json(with_weights) for each in self.others]
        return {**content, **own}

    @classmethod
    def from_json(
        cls, game: BoardGame, content: Mapping[str, Any], homes: Sequence[Path] = ()
    ) -> Self:
        """Read a stored bot. `homes` are the folders that may keep its network."""
        spec, stored, described = content["spec"], content["profile"], content.get("network")
        parameters = Parameters.from_json(game, stored, f"The player {spec}") if stored else None
        network = StoredNetwork.from_json(game, described, homes) if described else None
        method, style = METHODS[content["method"]], content.get("style", "")
        others = tuple(StoredNetwork.from_json(game, n, homes) for n in content.get("others", ()))
        script = Script(str(content["digest"])) if method == Method.SCRIPT else None
        bot = cls(spec, method, content["iterations"], parameters, network, style)
        return replace(bot, others=others, script=script)

    def loaded(self) -> Self:
        """The bot with its Python code, if it is a script.

        Call it only on a spec that the user has just given.
        """
        return replace(self, script=load_script(self.spec)) if self.script else self

    def check_named(self) -> None:
        if self.script and not self.script.function:
            raise InputError(
                f"The player {self.spec} is Python code, which is never run just because a folder "
                "or a file names it. Name the players again, as with --bots."
            )

    def check_playable(self, game: BoardGame) -> None:
        for network in self.networks:
            network.unpacked(game)
        if self.method == Method.MCTS and not self.network:
            raise InputError(
                f"The stored player {self.spec} is the search of villagesim 0.1.0, which today's "
                "has replaced. Its games can be read, but only that version can replay or add "
                "to them."
            )


def parse_bots(game: BoardGame, specs: str | Sequence[str | Chooser]) -> list[Bot]:
    """Read a list of players, or one string with commas between them. Python files are run."""
    listed = specs.split(",") if isinstance(specs, str) else specs
    return [parse_bot(game, spec_of(spec)).loaded() for spec in listed]


def parse_bot(game: BoardGame, spec: str) -> Bot:
    """Parse one spec. This runs no code, so it is safe on a stored spec."""
    spec = spec.strip()
    name, colon, rest = (part.strip() for part in spec.partition(":"))
    if name.lower() not in METHODS.keys() - {"script"}:
        if is_script(spec):
            return Bot(spec, Method.SCRIPT, script=Script())
        named = [f"learned:{each.name}" for each in game.styles]
        known = ["learned", *named, "mcts:1000", "heuristic", "random", "uct:1000"]
        raise unknown("player", spec, known)
    method = METHODS[name.lower()]
    if method == Method.RANDOM:
        if colon:
            raise InputError(f"The player random takes no argument, but got '{spec}'.")
        return Bot(spec, method)
    if method == Method.HEURISTIC:
        parameters = load_parameters(game, rest).without_networks()
        return Bot(spec, method, parameters=parameters)
    if method == Method.UCT:
        return Bot(spec, method, _iterations(spec, rest))
    count, source = "", rest
    if method == Method.MCTS:
        count, _, source = (part.strip() for part in rest.partition(":"))
    iterations = _iterations(spec, count) if method == Method.MCTS else 0
    networks, style = _networks_and_style(game, source)
    return Bot(spec, method, iterations, style=style).with_networks(networks)


def is_default_player(game: BoardGame, bot: Bot) -> bool:
    """Whether its spec asks for the edition's own networks, and not for a file's."""
    source = bot.spec.partition(":")[2]
    if bot.iterations:  # as in mcts:1000:SOURCE
        source = source.partition(":")[2]
    return bool(bot.network) and source.strip().lower() in ("", *_default_names(game))


def with_general_networks(game: BoardGame, bot: Bot) -> Bot:
    """A default player as it is before any practice."""
    return bot.with_networks(parse_bot(game, bot.spec).networks[: len(bot.networks)])


def suited_to(bots: Sequence[Bot], players: int) -> list[int]:
    """The indices of the bots that can play at this table size. A network knows only some sizes."""
    known = (bot.network.trained.players if bot.network else (players,) for bot in bots)
    return [place for place, counts in enumerate(known) if players in counts]


def as_stored(game: BoardGame, bot: Bot, stored: Sequence[Bot]) -> Bot:
    """A player that is named again for a stored run gets the networks that practised for it."""
    for other in stored:
        if bot.network and other.network and are_namesakes([other.spec], [bot.spec]):
            was_trained_from_it = other.network.trained.start == bot.network.digest
            if was_trained_from_it or is_default_player(game, bot):
                return bot.with_networks(other.networks)
    return bot


def _networks_and_style(game: BoardGame, source: str) -> tuple[Sequence[StoredNetwork], str]:
    """A spec's networks and style.

    The general networks stand in for the default players until `training.practice` gives those.
    """
    networks: Sequence[StoredNetwork]
    if not source or is_built_in(source, _default_names(game)):
        name, networks, styles = source.lower(), general_networks(game), game.styles
        networks = [networks[SHIPPED.index(name)]] if name in SHIPPED else networks
    elif learned := (parameters := load_parameters(game, source)).learned:
        name, networks, styles = parameters.name, [learned], game.strategies
        learned.unpacked(game)
    else:
        raise InputError(
            f"The player file {source} has no network that learned and mcts can use. It still "
            f"plays as heuristic:{source}. To make one, run: villagesim train --from {source} "
            "--out NEW.toml, with the --game and --edition that it is for."
        )
    return networks, name if name in [each.name for each in styles] else ""


def _default_names(game: BoardGame) -> list[str]:
    """What may follow `learned:` to ask for the edition's own networks."""
    return [GENERAL, *(each.name for each in game.styles), *SHIPPED]


def _iterations(spec: str, text: str) -> int:
    try:
        count = float(text)
    except ValueError:
        count = 0.0
    if not (1 <= count <= MAX_ITERATIONS and count.is_integer()):
        raise InputError(
            f"The player '{spec}' needs a whole number of iterations from 1 to "
            f"{MAX_ITERATIONS:,}, as in {spec.partition(':')[0]}:1000."
        )
    return int(count)
