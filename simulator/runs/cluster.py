"""Plays on a Dask cluster. Plans and rows travel over its network, so no disk is shared."""

import json
import logging
import pickle
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from dataclasses import replace
from functools import lru_cache
from typing import Any, Self

from simulator.errors import InputError
from simulator.play.plan import Plan
from simulator.play.worker import WorkerCache
from simulator.runs import local
from simulator.runs.schedule import WorkPiece
from simulator.runs.version import code_version

try:
    import distributed
except ImportError:
    raise InputError(
        '--scheduler needs Dask. In the folder of villagesim, run: pip install ".[cluster]"'
    ) from None

CONNECT_SECONDS = 5
RECOUNT_SECONDS = 1.0
log = logging.getLogger("simulator")
_cache = WorkerCache()


class Cluster:
    """A `Pool` on a Dask cluster. Dask itself replays what a lost worker was playing."""

    def __init__(self, address: str) -> None:
        for name in ("distributed.batched", "distributed.client"):
            # We report a lost connection ourselves.
            logging.getLogger(name).setLevel(logging.CRITICAL)
        self._address = address
        self._packed: dict[int, tuple[Plan, bytes]] = {}
        self._weights: dict[str, Any] = {}  # by digest: each is sent only once
        self._threads, self._counted = -1, -RECOUNT_SECONDS
        try:
            if address.startswith("tls:"):
                _check_certificates()
            self._client = distributed.Client(
                address, timeout=CONNECT_SECONDS, set_as_default=False
            )
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise InputError(f"Cannot reach a Dask scheduler at {address}: {error}") from None

    def __enter__(self) -> Self:
        try:
            for worker, version in self._client.run(code_version, on_error="return").items():
                if not isinstance(version, OSError):  # a worker that has just died does no harm
                    _check_version(worker, version, code_version())
        except BaseException:
            self._client.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    @property
    def threads(self) -> int:
        if time.monotonic() - self._counted >= RECOUNT_SECONDS:
            self._check_connection()
            before, self._threads = self._threads, sum(self._client.nthreads().values())
            self._counted = time.monotonic()
            if before and not self._threads:
                log.info("Waiting for a worker. Start one with: dask worker %s", self._address)
        return max(1, self._threads)

    def submit(self, plan: Plan, ids: range) -> "Remote":
        return Remote(lambda: self._submit_piece(plan, ids))

    def _submit_piece(self, plan: Plan, ids: range) -> Any:
        self._check_connection()
        if id(plan) not in self._packed:  # the plan is kept too, so that its id stays its own
            self._packed[id(plan)] = plan, json.dumps(plan.to_json()).encode()
        for each in plan.networks:
            sent = self._weights.get(each.digest)
            # Weights are sent as a task, which outlives the loss of a worker.
            if not sent or sent.status == "error":
                self._weights[each.digest] = self._client.submit(bytes, each.weights, pure=False)
        parts = [self._packed[id(plan)][1], *(self._weights[each.digest] for each in plan.networks)]
        task = code_version(), parts, ids.start, ids.stop
        return self._client.submit(play_piece, *task, pure=False)

    def call(self, function: Callable[..., object], *args: object) -> "Remote":
        """Promise the result of other work, on one worker."""
        self._check_connection()
        work = pickle.dumps((function, args))
        return Remote(lambda: self._client.submit(_call, code_version(), work, pure=False))

    def stop(self) -> None:
        """Nothing to do: closing the client drops its tasks."""

    def _check_connection(self) -> None:
        if self._client.status != "running":
            raise ConnectionError(f"The Dask scheduler at {self._address} was lost.")


class Remote:
    """A `Promise` of a Dask task.

    Dask gives a task up once a few workers have died with it, and this submits it anew.
    """

    def __init__(self, submit: Callable[[], Any]) -> None:
        self._submit, self._future = submit, submit()

    def result(self, timeout: float | None) -> Any:
        while True:
            try:
                # Wait first, so that the timeout cuts no transfer short.
                self._future.exception(timeout)
                return self._future.result()
            except distributed.KilledWorker:
                log.warning("Several workers have died on the same games. Trying those again.")
                self._future = self._submit()
            except (CancelledError, ImportError) as error:
                raise ConnectionError(f"The Dask cluster failed: {error}") from None


def play_piece(version: str, plan: list[bytes], start: int, stop: int) -> WorkPiece[bytes]:
    """Runs on a worker. Every version must keep this signature, so as to refuse the others."""
    _check_version(distributed.get_worker().address, code_version(), version)
    return local.play_piece(_cache, _unpacked(*plan), range(start, stop))


def _call(version: str, work: bytes) -> object:
    _check_version(distributed.get_worker().address, code_version(), version)
    function, args = pickle.loads(work)
    return function(*args)


@lru_cache(maxsize=64)
def _unpacked(described: bytes, *weights: bytes) -> Plan:
    plan, waiting = Plan.from_json(json.loads(described)), iter(weights)
    bots = (
        bot.with_networks([n.model_copy(update={"weights": next(waiting)}) for n in bot.networks])
        for bot in plan.bots
    )
    return replace(plan, bots=tuple(bots))


def _check_certificates() -> None:
    if distributed.Security().get_connection_args("client")["ssl_context"] is None:
        raise ValueError("Dask's settings name no TLS certificates. See docs/long-runs.md.")


def _check_version(worker: str, version: object, wanted: str) -> None:
    if version != wanted:
        has = f"has villagesim {version}" if isinstance(version, str) else f"fails with {version!r}"
        raise InputError(
            f"The Dask worker {worker} {has}, and this is villagesim {wanted}. "
            "Install the same version on every machine."
        )
