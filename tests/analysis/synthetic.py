"""Made-up games whose truth is known, for testing the statistics."""

import json
import shutil
from dataclasses import fields
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pyarrow as pa

from analysis.margin import USUAL_MARGIN
from analysis.report.plain.questions import catalogue, study_of
from analysis.studies.provenance import Provenance
from simulator.declaration.board_game import Factor, Variant
from simulator.runs.chunks import encode, write_chunk
from simulator.runs.run_folder import Run
from simulator.runs.writer import RunWriter

CHURCHES = np.array(["sanatory", "cloister", "trading", "travel"])
COUNCILS = np.array(["monetary", "guild", "area", "population"])
BOARDS = np.array(list("abcd"))
TILES = (
    *("mill", "bakery", "tannery", "harbour", "library", "forge", "orchard", "quarry", "inn"),
    *("dyeworks", "granary", "chapel", "ropewalk", "mint", "apiary", "kiln", "customs_house"),
    *("ferry", "vineyard", "observatory"),
)


def dealt(rng, names, games):
    """Each game's four players get one each."""
    return np.asarray(names)[rng.random((games, 4)).argsort(axis=1)]


def winners(rng, strength):
    """A player wins with a chance in proportion to exp(strength)."""
    luck = strength + rng.gumbel(size=strength.shape)
    return (luck == luck.max(axis=1, keepdims=True)).astype(float)


def frame(win, block_size=1, **columns):
    """A batch of rows, from arrays of games by seats."""
    games = np.arange(len(win)).repeat(4)
    given = {"seat": np.arange(1, 5), "bot": "random", "win": win, **columns}
    rows = {name: np.broadcast_to(value, win.shape).ravel() for name, value in given.items()}
    rows = {name: pd.Categorical(v) if v.dtype.kind == "U" else v for name, v in rows.items()}
    return pd.DataFrame({"unit": games // block_size, **rows})


def with_tiles(game):
    """The game with twenty tiles, of which a player can own several, and a variant of one."""
    tile = Factor(
        "tile", "tile", "tiles", TILES, False, lambda values, name: name.title(), flags="has_{}"
    )
    variant = Variant("weak-mill", "the weak mill", ("life_track=9",), "tile", "mill")

    class Tiled(type(game)):
        def pack(self, values, players, restrictions):
            return SimpleNamespace(raw=np.array(repr((values, restrictions))))

    changes = {"factors": (tile,), "cards": {"tile": TILES}, "variants": (variant,)}
    return Tiled(**{field.name: getattr(game, field.name) for field in fields(game)} | changes)


def tiles_taken(rng, lead):
    """Games by seats by tiles. Leaders take more, and so mostly they reach the later stacks.

    Each of five stacks offers every player a tile, so what one gets says nothing of the others.
    """
    games, stacks = len(lead), np.arange(5)
    wanted = np.round(2 + lead + rng.normal(0, 0.5, lead.shape))
    turns = (stacks - rng.gumbel(size=(games, 4, 5))).argsort().argsort()
    offers = np.stack([dealt(rng, range(4), games) for _ in stacks], axis=-1)
    owns = (turns < wanted[..., None])[..., None] & (offers[..., None] == np.arange(4))
    return owns.reshape(games, 4, len(TILES))


def flags(owns):
    return {f"has_{tile}": owns[..., place] for place, tile in enumerate(TILES)}


def joined(owns):
    """The tiles as a batch of rows holds them."""
    return np.concatenate([owns, ~owns.any(axis=-1, keepdims=True)], -1) @ (1 << np.arange(21))


def write_table(run, table):
    ids = table["game_id"].to_pylist()
    write_chunk(run, range(ids[0], ids[-1] + 1), encode(table, Run.described(run).stamp))


def made_up(path, plan, **columns):
    """A run folder, from arrays of games by seats. The highest `score` wins."""
    ids, score = np.arange(len(columns["score"]))[:, None], columns["score"]
    best = score == score.max(axis=1, keepdims=True)
    columns = {
        **{"game_id": ids, "block": ids // plan.block_size, "seat": np.arange(1, 5)},
        **{"tested": np.arange(4) == ids % 4, "status": "finished", "bot": "random"},
        **{"rounds": 20, "tiebreak": 0, "win": best / best.sum(axis=1, keepdims=True)},
        **columns,
    }
    RunWriter(Run.new(path, plan, ""))
    rows = {name: np.broadcast_to(each, score.shape).ravel() for name, each in columns.items()}
    write_table(path, pa.table(rows))
    return Run.open(path)


def ask(sample, name, rows, margin=USUAL_MARGIN):
    question = next(each for each in catalogue(sample.game) if each.name == name)
    measure, word = study_of(question)
    (measured := measure(question, sample, margin)).add(rows)
    return word(measured, Provenance(sample.plan, len(rows) // 4))


def by(table, column):
    return {row[column]: SimpleNamespace(**row) for row in table.to_dict("records")}


def rewritten(run, folder, change=lambda rows: rows, chunk_games=10**9, **manifest):
    """A copy of a run, with other rows, chunks or facts in its manifest."""
    rows = change(pd.read_parquet(run.path / "players"))
    shutil.copytree(run.path, folder, ignore=shutil.ignore_patterns("*.parquet", "progress.json"))
    content = json.loads((folder / "manifest.json").read_text()) | manifest
    (folder / "manifest.json").write_text(json.dumps(content))
    for _, chunk in rows.groupby(rows["game_id"] // chunk_games):
        write_table(folder, pa.Table.from_pandas(chunk, preserve_index=False))
    return Run.open(folder)


def with_bot_named(run, folder, name):
    first, *others = (bot.to_json() for bot in run.plan.bots)

    def rename(rows):
        return rows.assign(bot=rows["bot"].replace(first["spec"], name))

    return rewritten(run, folder, rename, bots=[first | {"spec": name}, *others], command=name)
