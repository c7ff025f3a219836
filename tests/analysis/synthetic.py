"""Made-up games whose truth is known, for testing the statistics."""

import json
import shutil
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pyarrow as pa

from analysis.studies.findings.basis import Basis
from analysis.studies.plain.questions import catalogue
from simulator.batch.chunks import write_table
from simulator.batch.run_folder import Run

CHURCHES = np.array(["sanatory", "cloister", "trading", "travel"])
COUNCILS = np.array(["monetary", "guild", "area", "population"])
BOARDS = np.array(list("abcd"))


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


def ask(sample, name, rows, margin=1.0):
    question, study = next(each for each in catalogue(sample.game) if each[0].name == name)
    answer = study(question, sample, margin)
    answer.add(rows)
    return answer.finding(Basis(sample.plan, len(rows) // 4))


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
