"""The folder that a command writes: who may take it, and what in it may be replaced."""

import hashlib
import logging
import os
import tempfile
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path
from typing import Self

from simulator.errors import InputError
from simulator.files.saving import delete, write_together, write_whole
from simulator.players.stored_network import NETWORKS, StoredNetwork
from simulator.runs import disk
from simulator.runs.run_folder import Run, is_run, read_manifest
from simulator.runs.settings import Settings
from simulator.runs.study_folder import RUNS, StudyFile, enclosing_study, is_study
from simulator.runs.writer import check_erasable, erase_networks, erase_run

EDITABLE = ".toml"  # the outputs that are made to be edited
log = logging.getLogger("simulator")


class OutputFolder:
    """Holds a `study`, or else is itself a run's folder. Without `out`, it is temporary.

    Use it in a `with` block. It is touched only once there is something to write.
    """

    def __init__(
        self,
        out: Path | str | None,
        settings: Settings,
        study: StudyFile | None = None,
        offers_resume: bool = True,
    ) -> None:
        self.path, self.is_temporary = Path(out or ""), out is None
        self.settings, self.study, self._offers_resume = settings, study, offers_resume
        self.has_begun = self.was_ours = self._is_saved = False
        self._earlier, self._cleanup = StudyFile(kind=""), ExitStack()
        self._networks: dict[str, StoredNetwork] = {}
        self._written: set[str] = set()  # the networks that are already on disk

    def __enter__(self) -> Self:
        with ExitStack() as self._cleanup:
            if self.is_temporary:
                folder = tempfile.TemporaryDirectory(
                    prefix="villagesim-", ignore_cleanup_errors=True
                )
                self.path = Path(self._cleanup.enter_context(folder))
            try:
                self.was_ours = self._recognise()
                if self.was_ours:
                    self._admit()
                else:
                    disk.check_vacant(self.path)
            except OSError as error:
                raise InputError(f"Cannot use the folder {self.path}: {error.strerror}.") from None
            self._cleanup = self._cleanup.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    @property
    def is_resumed(self) -> bool:
        return self.was_ours and self.settings.resume

    @property
    def can_be_resumed(self) -> bool:
        """Whether the folder says by now what was to be played."""
        return self._is_saved if self.study else self.has_begun and is_run(self.path)

    def run_path(self, name: str) -> Path:
        return self.path / RUNS / name if self.study else self.path

    def check_room(self, runs: Collection[str] = (), files: Iterable[str] = ()) -> None:
        """Refuse a study's new runs and files if something else, or a link, is in their way."""
        if not (study := self.study):
            return
        StudyFile(kind=study.kind, runs=list(runs))  # validates the runs' names
        for name in sorted({*runs} - {*study.own_runs, *self._earlier.own_runs}):
            disk.check_inside(self.path, Path(RUNS, name))
            disk.check_vacant(self.run_path(name))
        ours = {*study.outputs, *self._earlier.outputs}
        for name in files:
            path = self.path / name
            disk.check_inside(self.path, Path(name).parent)
            if path.parent.is_file():
                path = path.parent
            elif not os.path.lexists(path) or (name in ours and not path.is_dir()):
                continue
            raise InputError(f"{path} is in the way, and is not ours. Move it.")

    def keep(self, network: StoredNetwork) -> None:
        """Have a network's weights stored, once for all the runs."""
        if network.digest not in self._networks:
            disk.check_inside(self.path, Path(NETWORKS))
            if (self.path / NETWORKS).is_file():
                raise InputError(f"{self.path / NETWORKS} is in the way, and is not ours. Move it.")
            self._networks[network.digest] = network

    def begin(self) -> None:
        """Take the folder over. Nothing may be refused after this."""
        if self.has_begun or self.settings.dry_run:
            return
        if not self.was_ours:
            self._lock()
            disk.check_vacant(self.path)  # another writer may have come and gone
        elif self.settings.overwrite:
            self._erase()
        self.has_begun = True
        self.save()

    def save(self) -> None:
        if self.study and self.has_begun:
            self.study.write(self.path)
            self._is_saved = True
        if self.can_be_resumed:  # so that a folder never holds networks alone
            for digest in self._networks.keys() - self._written:
                if weights := self._networks[digest].weights:
                    write_whole(self._networks[digest].file_in(self.path), weights)
                self._written.add(digest)

    def finish(self) -> None:
        if self.study:
            self.study.finished = True
            self.save()

    @contextmanager
    def adding(self, runs: Collection[str]) -> Iterator[None]:
        """List runs as starting while their folders are made.

        So none is ever unlisted, or listed as ready too early.
        """
        if study := self.study:
            wanted = dict.fromkeys([*study.starting, *runs])
            study.starting = [name for name in wanted if name not in study.runs]
            self.save()
        yield
        if study:
            study.runs = list(dict.fromkeys([*study.runs, *runs]))
            study.starting = [name for name in study.starting if name not in study.runs]
        self.save()

    def publish(self, files: Mapping[str, bytes]) -> None:
        """Put these files in the place of the study's earlier outputs."""
        assert self.study
        self.check_room(files=files)
        self._check_unedited(self.study)
        if not self.has_begun:  # the earlier outputs are kept until the new ones are safe
            self.study.outputs, self._earlier.outputs = self._earlier.outputs, []
        self.begin()
        stale = [name for name in self.study.outputs if name not in files]
        if self.is_resumed:
            self._set_aside_unknown(self.study, files)
        self.study.outputs, self.study.digests = [*files, *stale], {}
        self.save()  # first, so that no file of ours is ever unlisted
        write_together({self.path / name: content for name, content in files.items()})
        self._delete(stale)
        self.study.outputs = list(files)
        self.study.digests = {name: _digest(content) for name, content in files.items()}
        self.save()

    def _check_unedited(self, study: StudyFile) -> None:
        """Refuse to replace a file that the user has edited.

        --overwrite gives up only pages and tables.
        """
        for name, digest in study.digests.items():
            path = self.path / name
            is_kept = path.is_file() and (self.settings.resume or path.suffix == EDITABLE)
            if is_kept and _digest(path.read_bytes()) != digest:
                raise InputError(
                    f"{path} has been edited, and would be replaced. Rename it, or delete it."
                )

    def _set_aside_unknown(self, study: StudyFile, files: Mapping[str, bytes]) -> None:
        """Keep a copy of each editable file that has no digest.

        Up to version 0.2.0 none was stored, so it may hold edits.
        """
        for name in sorted({*study.outputs} - study.digests.keys()):
            path = self.path / name
            if path.suffix == EDITABLE and path.is_file() and path.read_bytes() != files.get(name):
                copies = (path.with_stem(f"{path.stem}-earlier-{n}") for n in count(1))
                copy = next(each for each in copies if not os.path.lexists(each))
                write_whole(copy, path.read_bytes())
                log.warning("%s may have been edited. It is kept as %s.", path, copy.name)

    def _recognise(self) -> bool:
        """Whether the folder holds this kind of output."""
        if self.study and is_run(self.path):
            raise InputError(f"{self.path} holds a run or a manifest.json. Choose another folder.")
        if is_study(self.path):
            kind = StudyFile.read(self.path).kind
            if not self.study or kind != self.study.kind:
                raise InputError(f"{self.path} holds the output of {kind}. Choose another folder.")
            return True
        if not is_run(self.path):
            return False
        read_manifest(self.path)
        if self.settings.resume:
            # Refuse a damaged manifest: without a study, nothing can stand in for it.
            Run.described(self.path)
        if self.settings.overwrite and (study := enclosing_study(self.path)):
            raise InputError(f"{self.path} is part of {study}. Choose another folder.")
        return True

    def _admit(self) -> None:
        if not self.settings.dry_run:
            self._lock()
        earlier = self._earlier = StudyFile.read(self.path) if self.study else self._earlier
        if not (self.settings.resume or self.settings.overwrite):
            may_resume = self._offers_resume and (earlier.own_runs or not self.study)
            remedy = "Replace it with --overwrite" + (
                ", or go on with --resume" if may_resume else ""
            )
            raise InputError(f"{self.path} holds earlier output. {remedy}.")
        self.check_room(files=earlier.outputs)
        self._check_unedited(earlier)
        if self.settings.overwrite:
            disk.check_inside(self.path, Path(NETWORKS))
            for path in self._earlier_runs:
                disk.check_inside(self.path, path.relative_to(self.path))
                check_erasable(path)
        elif self.study:
            self.study.runs, self.study.starting = list(earlier.runs), list(earlier.starting)
            self.study.outputs, self.study.digests = list(earlier.outputs), dict(earlier.digests)

    @property
    def _earlier_runs(self) -> list[Path]:
        return list(map(self.run_path, self._earlier.own_runs)) if self.study else [self.path]

    def _lock(self) -> None:
        whole = None if self.study else enclosing_study(self.path)
        self._cleanup.callback(disk.lock(whole or self.path).release)

    def _erase(self) -> None:
        self._delete(self._earlier.outputs)
        for path in self._earlier_runs:
            erase_run(path)
        if self.study:
            erase_networks(self.path)
            for path in [*self._earlier_runs, self.path / RUNS]:
                disk.remove_if_empty(path)

    def _delete(self, outputs: list[str]) -> None:
        for name in outputs:
            delete(self.path / name)
            for folder in Path(name).parents[:-1]:
                disk.remove_if_empty(self.path / folder)


def _digest(content: bytes) -> str:
    """A digest that ignores line endings, since Git changes them on Windows, which is no edit."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]
