import tomllib

import numpy as np
import pytest

from simulator.errors import InputError
from simulator.games import PACKAGES, find_game
from simulator.players.bots import Bot, is_default_player, parse_bot
from simulator.players.packing import pack_bots
from simulator.players.parameters import Parameters, shipped_names, shipped_parameters, weight_names
from simulator.players.stored_network import general_networks

GAME = find_game()


@pytest.fixture
def bot_from(tmp_path):
    def read(text, spec="heuristic", encoding="utf-8"):
        (tmp_path / "mine.toml").write_text(text, encoding=encoding)
        return parse_bot(GAME, f"{spec}:{tmp_path / 'mine.toml'}")

    return read


@pytest.mark.parametrize("name", shipped_names(GAME))
def test_a_shipped_player_is_whole_and_fitted_to_the_built_in_edition(name):
    parameters = shipped_parameters(GAME, name)
    assert list(parameters.weights) == weight_names(GAME)
    assert (parameters.name, parameters.fitted.edition) == (name, {})
    assert parameters.fitted.rules_version == GAME.rules_version
    assert Parameters.from_json(GAME, tomllib.loads(parameters.to_toml(GAME)), "") == parameters


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_may_change_a_few_weights(bot_from, encoding):
    bot = bot_from("[Weights]\r\nCoin = 3\r\nstory = [0, 1.5]\r\n", "heuristic", encoding)
    general = shipped_parameters(GAME)
    assert bot.parameters.weights == general.weights | {"coin": (3, 3), "story": (0, 1.5)}
    stories = pack_bots(GAME, [bot])[0].heuristic.stages.raw["story"]
    assert stories == pytest.approx(np.linspace(0, 1.5, len(stories)))
    assert Bot.from_json(GAME, bot.to_json()) == bot


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "has no [weights]"),
        ("[weights", "not valid TOML"),
        ("[weights]\ncion = 1", "Did you mean 'coin'"),
        ("[weights]\ncoin = nan", "weights.coin"),
        ("[weights]\ncoin = 1e9", "weights.coin"),
        ("[weights]\ncoin = [1, 2, 3]", "weights.coin"),
        ("weights = 3", "weights"),
        ('game = "chess"\n[weights]\ncoin = 1', "is for chess"),
        ("format = 3\n[weights]\ncoin = 1", "Upgrade"),
        ("life_track = 3", "life_track"),
    ],
)
def test_a_broken_file_is_refused_with_the_cause(bot_from, text, cause):
    with pytest.raises(InputError) as error:
        bot_from(text)
    assert cause in str(error.value)


def with_network(**changes):
    network = general_networks(GAME)[0].model_copy(update=changes)
    return shipped_parameters(GAME, "rusher").model_copy(update={"learned": network}).to_toml(GAME)


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_one_file_serves_every_kind_of_player_in_its_style(bot_from, ending):
    text = with_network().replace("\n", ending)
    for spec in ("learned", "mcts:5"):
        bot = bot_from(text, spec)
        assert (bot.network, bot.style, bot.parameters) == (
            general_networks(GAME)[0],
            "rusher",
            None,
        )
        assert Bot.from_json(GAME, bot.to_json(with_weights=True)) == bot
    assert bot_from(text).parameters == shipped_parameters(GAME, "rusher")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"weights": general_networks(GAME)[0].weights[:-900]}, "are damaged"),
        ({"weights": b"not compressed"}, "are damaged"),
        ({"digest": "0" * 16}, "are damaged"),
        ({"digest": "../../etc/passwd"}, "learned.digest"),
        ({"version": 99}, "Train the player again"),
    ],
)
def test_a_damaged_network_is_refused(bot_from, changes, cause):
    with pytest.raises(InputError, match=cause):
        bot_from(with_network(**changes), "learned")


@pytest.mark.parametrize("spec", ["learned", "mcts:5"])
def test_a_file_without_a_network_gives_the_upgrade_step(bot_from, spec):
    with pytest.raises(InputError, match=r"villagesim train --from .*mine\.toml"):
        bot_from("[weights]\ncoin = 3\n[network]\nlayers = 'of format 1'", spec)


@pytest.mark.parametrize("game", [*map(find_game, PACKAGES)], ids=list(PACKAGES))
@pytest.mark.parametrize("method", ["learned", "mcts:8"])
def test_every_plan_that_a_report_names_can_be_played(game, method):
    for plan in game.styles:
        bot = parse_bot(game, f"{method}:{plan.name}")
        assert bot.style == plan.name and is_default_player(game, bot)


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("heuristik", "Did you mean 'heuristic'"),
        ("heuristic:merchnt", "Did you mean 'merchant'"),
        ("learned:merchnt", "Did you mean 'merchant'"),
        ("learnt", "Did you mean 'learned'"),
        ("heuristic:no/such.toml", "Cannot read"),
        ("random:3", "takes no argument"),
        *((spec, "from 1 to 50,000") for spec in ("mcts", "mcts:0", "mcts:50001", "uct:2.5")),
    ],
)
def test_a_bad_spec_is_refused_with_the_cause(spec, cause):
    with pytest.raises(InputError, match=cause):
        parse_bot(GAME, spec)
