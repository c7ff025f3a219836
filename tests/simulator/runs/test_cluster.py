"""A real scheduler and real workers, each a process of its own on the loopback interface."""

import json
import os
import shlex
import shutil
import socket
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest

from simulator import Plan, find_game, load_edition, parse_bots, play_run
from simulator.errors import InputError
from simulator.players.stored_network import general_networks
from simulator.runs.cluster import Cluster
from simulator.runs.run_folder import Run
from simulator.runs.runner import Progress
from simulator.runs.settings import Settings
from simulator.training.config import Scenario, TrainConfig
from simulator.training.parallel import train_together

pytestmark = pytest.mark.long

QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
LOOPBACK = "--host 127.0.0.1 --no-dashboard --dashboard-address 127.0.0.1:0"


class Dask:
    def __init__(self, spawn, wait_until, checkout, folder):
        self._spawn, self._checkout, self._folder = spawn, checkout, folder
        file = folder / "scheduler.json"
        self.scheduler = self._start(f"scheduler {LOOPBACK} --port 0 --scheduler-file", file)
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def worker(self, code=None):
        return self._start(f"worker {LOOPBACK} --nthreads 1 --no-nanny", self.address, code=code)

    def _start(self, words, last, code=None):
        environment = os.environ | {"PYTHONPATH": str(code or self._checkout)}
        return self._spawn(words, last, module="dask", cwd=self._folder, env=environment, **QUIET)


@pytest.fixture
def dask(spawn, wait_until, checkout, tmp_path):
    return Dask(spawn, wait_until, checkout, tmp_path)


def test_rows_equal_a_local_run_when_workers_die_and_join(
    dask, make_run, rows, wait_until, monkeypatch, tmp_path
):
    monkeypatch.setattr("simulator.runs.schedule.MAX_PIECE_GAMES", 50)
    monkeypatch.setattr("simulator.runs.chunks.ENOUGH_GAMES", 50)
    local, out = make_run(bots="random,heuristic,random,random", games=1500), tmp_path / "run"
    first, background = dask.worker(), ThreadPoolExecutor()
    playing = background.submit(play_run, local.plan, out, scheduler=dask.address)
    wait_until(lambda: any(out.glob("players/[0-9]*")) or playing.done())
    first.kill()
    assert not Run.open(out).is_complete
    dask.worker()
    assert playing.result(timeout=600).is_complete
    assert rows(out).equals(rows(local.path))


def test_a_task_outlives_more_workers_than_dask_allows(dask, tmp_path):
    program = f"import os; os.path.exists({str(tmp_path / 'calm')!r}) or os._exit(1)"
    with Cluster(dask.address) as cluster, ThreadPoolExecutor() as background:
        result = background.submit(cluster.call(exec, program, {}).result, 120)
        for _ in range(5):
            assert dask.worker().wait(120) == 1
        (tmp_path / "calm").touch()
        dask.worker()
        assert result.result() is None


@pytest.mark.parametrize("game", ["village", "orleans"])
def test_a_cluster_plays_the_other_games_too(dask, rows, tmp_path, game):
    edition = load_edition(find_game(game))
    plan = Plan.for_table(edition, 3, parse_bots(edition.game, "heuristic"), 200, seed=1)
    local = play_run(plan, tmp_path / "local")
    dask.worker()
    assert rows(play_run(plan, tmp_path / "run", scheduler=dask.address).path).equals(
        rows(local.path)
    )


def test_a_cluster_trains_the_same_networks_and_plays_them(dask, rows, tmp_path):
    dask.worker()
    edition = load_edition(game := find_game())
    starts = general_networks(game)[:2]
    duel = (Scenario(edition, 2),)
    configs = [TrainConfig.of(duel, games=100, seed=1, start=start) for start in starts]
    near, far = (
        train_together(configs, settings, Progress())
        for settings in (Settings(2), Settings(scheduler=dask.address))
    )
    assert far == near != starts
    plan = Plan.for_table(edition, 2, [parse_bots(game, "learned")[0].with_networks(far)], 20, 1)
    play_run(plan, tmp_path / "far", scheduler=dask.address)
    assert rows(tmp_path / "far").equals(rows(play_run(plan, tmp_path / "near").path))


def test_a_cluster_fits_the_same_weights(cli, dask, tmp_path):
    dask.worker()
    options = "train --no-network --from general --players 2 --games 6000 --seed 1 --out"
    cli(options, tmp_path / "near.toml")
    cli(options, tmp_path / "far.toml", "--scheduler", dask.address)
    assert (tmp_path / "far.toml").read_text() == (tmp_path / "near.toml").read_text()


def test_a_worker_with_other_code_is_refused(dask, make_plan, checkout, tmp_path):
    other = shutil.copytree(checkout / "simulator", tmp_path / "other" / "simulator")
    (other / "news.py").write_text("")
    dask.worker(other.parent)
    with pytest.raises(InputError, match=r"worker tcp://127\.0\.0\.1:\d+ has villagesim"):
        play_run(make_plan(), tmp_path / "joined late", scheduler=dask.address)
    with pytest.raises(InputError, match="Install the same version"):
        play_run(make_plan(), tmp_path / "already there", scheduler=dask.address)
    assert not (tmp_path / "already there").exists()


def test_a_lost_scheduler_ends_the_run_and_says_how_to_go_on(dask, spawn, wait_until, tmp_path):
    process = spawn("simulate --scheduler", dask.address, "--out", tmp_path / "run")
    assert any("Waiting for a worker" in line for line in process.stderr)
    dask.scheduler.kill()
    remarks = process.communicate(timeout=120)[1]
    assert process.returncode == 1 and "Traceback" not in remarks
    assert f"--resume --out {tmp_path / 'run'} --scheduler {dask.address}" in remarks


def test_an_unreachable_scheduler_is_refused(cli, monkeypatch, tmp_path):
    monkeypatch.setattr("simulator.runs.cluster.CONNECT_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        message = cli.refused("simulate --scheduler", address, "--out", tmp_path / "run")
        secure = address.replace("tcp", "tls")
        assert "no TLS certificates" in cli.refused("simulate --dry-run --scheduler", secure)
        assert "leave it out" in cli.refused("simulate --workers 2 --scheduler", address)
    assert f"Cannot reach a Dask scheduler at {address}" in message
    assert not any(tmp_path.iterdir())


@pytest.mark.skipif(not shutil.which("openssl"), reason="The recipe needs openssl.")
def test_the_manuals_tls_recipe_plays_and_leaves_nothing_open(
    spawn, wait_until, checkout, rows, make_run, tmp_path
):
    manual = (checkout / "docs" / "long-runs.md").read_text("utf-8").replace("\\\n", " ")
    recipe = manual[manual.index("openssl req") :].partition("```")[0]
    lines = filter(None, (shlex.split(line, comments=True) for line in recipe.splitlines()))
    certify, scheduler, worker, *exports, _ = lines
    for words in (scheduler, worker):  # first, so that a wrong recipe opens nothing here
        assert words[words.index("--dashboard-address") + 1].startswith("127.0.0.1:")
    subprocess.run(certify, cwd=tmp_path, check=True, **QUIET)
    here = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(checkout)}}
    file, local = tmp_path / "scheduler.json", ["--host", "127.0.0.1"]
    more = [*local, "--port", 0, "--scheduler-file", file]
    servers = [spawn("", *scheduler[1:], *more, module="dask", **here, **QUIET)]
    wait_until(lambda: file.exists() and file.read_text().endswith("}"))
    address = json.loads(file.read_text())["address"]
    assert address.startswith("tls://")
    worker = [word.replace("tls://HOST:8786", address) for word in worker]
    servers.append(spawn("", *worker[1:], *local, "--no-nanny", module="dask", **here, **QUIET))
    here["env"] |= dict(words[1].split("=") for words in exports)
    client = spawn(
        "simulate --bots random --games 200 --seed 1 --out run --scheduler", address, **here
    )
    assert client.wait(600) == 0
    assert rows(tmp_path / "run").equals(rows(make_run().path))
    sockets = [each for server in servers for each in psutil.Process(server.pid).net_connections()]
    assert [s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN] == ["127.0.0.1"] * 4
    stranger = ssl.create_default_context(cafile=tmp_path / "cert.pem")
    stranger.check_hostname = False
    plain = socket.create_connection(("127.0.0.1", int(address.rpartition(":")[2])), timeout=30)
    with plain, suppress(ssl.SSLError, ConnectionError), stranger.wrap_socket(plain) as secured:
        assert secured.recv(1) == b""  # a holder of the certificate is greeted
