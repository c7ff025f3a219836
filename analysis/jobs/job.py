"""A request, with the runner that plays it: afresh, or as a folder stored it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Generic, TypeVar

from analysis.jobs.file_names import check_folder_name
from analysis.jobs.players import StudyPlayers
from analysis.margin import Margin
from analysis.requests import PLAYER_OPTIONS, Request, StudyRequest
from analysis.studies.record import StudyRecord
from simulator.editions.edition import Edition
from simulator.errors import InputError
from simulator.files.commands import requoted
from simulator.files.reading import user_path
from simulator.files.short_names import (
    UNCUT,
    are_namesakes,
    short_files,
    short_name,
    short_specs,
)
from simulator.games import find_game
from simulator.play.plan import Plan, draw_seed
from simulator.players.bots import Bot, parse_bot
from simulator.runs.output import OutputFolder
from simulator.runs.run_folder import Run, check_same, is_run
from simulator.runs.runner import Progress, Runner
from simulator.runs.settings import WHOLE, Settings, Shard
from simulator.runs.study_folder import RUNS, is_study
from simulator.text.keys import parse_setting
from simulator.training.practice import Practice
from simulator.training.recipes import ROUGH

R = TypeVar("R", bound=Request)
S = TypeVar("S", bound=StudyRequest)
SETTINGS = {"workers", "overwrite", "resume", "scheduler", "dry_run", "seconds", "shard"}
MAY_CHANGE = {"games", "precision", "margin"}  # the options that may change when a study is resumed
EDITION_OPTIONS = {"game", "edition", "changes"}


class Job(Generic[R]):
    """A request being carried out, which must happen inside `with job.runner`.

    `options` are those that the user gave: the request's, `out`, `repeat` and the `SETTINGS`.
    """

    runner: Runner
    drawn_seed: int | None = None

    def __init__(self, kind: type[R], options: Mapping[str, Any]) -> None:
        given = {name: value for name, value in options.items() if value is not None}
        self._out, self._repeat = (
            user_path(path) if (path := given.pop(name, None)) else None
            for name in ("out", "repeat")
        )
        how = {name: given.pop(name) for name in SETTINGS & given.keys()}
        self._shard = Shard.parse(how.pop("shard")) if "shard" in how else None
        self._settings, self.request = Settings(**how), kind.of(given)
        self._given = self.request.given
        self._check_out()

    def _check_out(self) -> None:
        out, settings = self._out, self._settings
        if out:
            check_folder_name(out)
        elif settings.resume or not settings.dry_run:
            if self.request.needs_out:
                raise InputError("Missing option '--out'.")
            if settings.resume or settings.overwrite or self._shard:
                name = "resume" if settings.resume else "shard" if self._shard else "overwrite"
                raise InputError(f"--{name} needs --out, the folder.")
        has_request = self._repeat or self._given.keys() - {"margin"}
        if settings.resume and out and not (has_request or is_run(out) or is_study(out)):
            raise InputError(
                f"{out} holds nothing to resume. Check its name, or give the options that say "
                "what to play."
            )

    def _settings_with(self, stored: Shard | None, open_ended: bool, extend_only: bool) -> Settings:
        """The settings, given the shard of the folder that is resumed or repeated, if any."""
        if self._shard and "seed" not in self._given and stored is None:
            raise InputError("--shard needs --seed, and the same one for every shard.")
        shard = self._shard or stored or WHOLE
        return replace(self._settings, shard=shard, open_ended=open_ended, extend_only=extend_only)

    def _destination(self, shard: Shard) -> list[str]:
        """The --out and --shard words. They end the command, where `merge` can replace them."""
        out = ["--out", short_name(self._out.resolve())] if self._out else []
        return out + (["--shard", str(shard)] if shard != WHOLE else [])

    def _forget_edition_paths(self) -> None:
        """Give the edition files short names, since a shared folder must not name its user."""
        names = short_files(files := self.request.edition)
        self.request = self.request.model_copy(update={"edition": tuple(map(names.get, files))})


class StudyJob(Job[S]):
    """A study that is resumed is simply carried out again: its runs are found already played."""

    def __init__(
        self, kind: type[S], options: Mapping[str, Any], progress: Progress | None = None
    ) -> None:
        super().__init__(kind, options)
        Margin(self.request.margin)  # refused before anything is read
        self._stored_runs: dict[str, Path] = {}
        seconds, given = self._settings.seconds, self._given
        # An open-ended study is sized by the clock of --for, and not by --games.
        open_ended = seconds is not None and not given.get("precision")
        self.stored = stored = self._stored()
        if stored:
            self.edition = self._adopt_stored(stored)
            open_ended = stored.open_ended or (open_ended and stored.finished)
        else:
            self.edition = self.request.load_edition()
        self._forget_edition_paths()
        self._typed_specs = self._forget_player_paths()
        open_ended &= "games" not in given and kind.stretches
        extend_only = "games" in given and not getattr(self.request, "precision", None)
        settings = self._settings_with(stored.shard if stored else None, open_ended, extend_only)
        if (seed := self.request.seed) is None:
            seed = self.drawn_seed = draw_seed()
        self.seed, self.request = seed, self.request.model_copy(update={"seed": seed})

        origins = [each.to_json() for each in self.edition.origins]
        record = stored or StudyRecord(
            kind=kind.kind, at_leisure=True, has_practice=True, origins=origins
        )
        record = record.restarted(settings.shard, open_ended)
        record.edition = self.edition.to_json()
        record.given = sorted({*record.given, *given, "seed"})
        record.seconds = (record.seconds or seconds) if open_ended else None
        self.record, self.folder = record, OutputFolder(self._out, settings, record)
        self._read_variant_files()
        self._keep_lengths()
        self._note_request()
        self.runner = Runner(self.folder, record.command, progress)
        self._bots: dict[str, Bot] = {}
        self._homes = [each for each in (self._out, self._repeat) if each]  # of stored networks
        made_from = (Edition.from_json(self.edition.game, each) for each in record.origins)
        is_rough = getattr(self.request, "quick", False) and "practice" not in record.given
        level = ROUGH if is_rough else self.request.practice
        practice = Practice(level, (*made_from, self.edition))
        progress = progress or Progress()
        self.players = StudyPlayers(self.folder, record, practice, progress, self._homes)

    @property
    def margin(self) -> Margin:
        return Margin(self.request.margin)

    def _forget_player_paths(self) -> dict[str, str]:
        """Replace the players' paths by short names.

        Return each spec as typed, by its stored name.
        """
        typed = {name: self._given[name] for name in PLAYER_OPTIONS if name in self._given}
        if not self.stored:
            names = short_specs((spec for specs in typed.values() for spec in specs), UNCUT)
            short = {name: tuple(map(names.get, specs)) for name, specs in typed.items()}
            self.request = self.request.model_copy(update=short)
        pairs = (zip(getattr(self.request, name), typed[name], strict=True) for name in typed)
        return {stored: spec for each in pairs for stored, spec in each}

    def _read_variant_files(self) -> None:
        """Read the variants' files.

        The study stores their values under short names, and resumes only with those.
        """
        if not (typed := self._given.get("variant")):
            return
        from analysis.studies.experiments.arms import is_file_variant, parse_variant

        files = short_files(filter(is_file_variant, typed))
        if not self.stored:
            short = tuple(files.get(text, text) for text in typed)
            self.request = self.request.model_copy(update={"variant": short})
        for name, text in zip(dict(self.request)["variant"], typed, strict=True):
            if text in files:
                variant = parse_variant(self.edition, text)
                if not (self._is_resumed and name in self.record.variants):
                    self.record.variants[name] = variant.to_json()
                kept = self.record.variants[name]
                changes = _edition_changes(Edition.from_json(variant.game, kept), variant)
                check_same(f"The stored variant {name}", changes)

    def _keep_lengths(self) -> None:
        """Record the runs' lengths, so that a new --precision or cap drops no played games."""
        if not (self.stored and self.stored.request and getattr(self.request, "precision", None)):
            return
        old, new = dict(self.stored.request), dict(self.request)
        if any(old[name] != new[name] for name in ("games", "precision")):
            for name, path in self._stored_runs.items():
                with suppress(InputError):  # a damaged manifest is written again
                    self.record.min_games[name] = Run.inspect(path).reached

    def settle_games(self, games: int) -> None:
        """Record `games` as if --games gave it, so the study can be resumed and repeated."""
        self.request = self.request.model_copy(update={"games": games})
        self.record.given = sorted({*self.record.given, "games"})
        self._note_request()
        self.runner.command = self.record.command

    def _note_request(self) -> None:
        record = self.record
        timed = ["--for", f"{record.seconds:g}s"] if record.seconds else []
        last = timed + self._destination(record.shard)
        record.request, record.command = self.request, self.request.command_line(record.given, last)

    def with_strategies(self, method: str) -> list[str]:
        """The general player of this kind, and its named strategies."""
        return [method, *(f"{method}:{each.name}" for each in self.edition.game.strategies)]

    def bots(self, specs: Sequence[str]) -> list[Bot]:
        """The players as they were when the study began, whatever became of their files."""
        game, kept = self.edition.game, self.record.bots
        for spec in specs:
            if spec not in self._bots:
                typed = self._typed_specs.get(spec)  # read again, so that a change is refused
                is_read = bool(typed) or spec not in kept
                bot = parse_bot(game, typed or spec) if is_read else self.stored_bot(kept[spec])
                bot = bot.loaded() if typed else bot
                if getattr(self.request, "refit", False):
                    # Retuning all three networks would take three times as long.
                    bot = bot.with_only_network(0)
                bot = replace(bot, spec=spec)
                if spec not in kept or not self.folder.is_resumed:
                    kept[spec] = bot.to_json()
                for network in bot.networks:
                    self.folder.keep(network)
                self._bots[spec] = bot
        return [self._bots[spec] for spec in specs]

    def as_stored(self, plans: Mapping[str, Plan]) -> dict[str, Plan]:
        """The plans, with each stored run's own edition and at least its length.

        So a study goes on as it began, even if a later version draws or sizes its runs otherwise.
        """
        kept = dict(plans)
        for name in plans.keys() & self._stored_runs:
            with suppress(InputError):  # a damaged manifest is written again from the new plan
                old = Run.described(self._stored_runs[name]).plan
                games = plans[name].games
                games = games if self.record.open_ended else max(games, old.games)
                kept[name] = replace(plans[name], edition=old.edition, games=games)
        return kept

    def finish_stored_runs(self) -> None:
        """Play out the runs that an earlier version began, and this one no longer lays out."""
        played, plans = {run.path.name for run in self.runner.runs}, {}
        for name in self._stored_runs.keys() - played if self.folder.is_resumed else ():
            run = Run.inspect(self._stored_runs[name])
            if not (run.is_complete or run.plan.has_scripts):
                plans[name] = run.plan
        if plans and not self.runner.stopped:
            self.runner.play(plans)

    def stored_bot(self, content: Mapping[str, Any]) -> Bot:
        return Bot.from_json(self.edition.game, content, self._homes)

    @property
    def _is_resumed(self) -> bool:
        return bool(self._settings.resume and self._out and is_study(self._out))

    def _stored(self) -> StudyRecord | None:
        """The record of the study that is resumed or repeated, if any."""
        if not (folder := self._out if self._is_resumed else self._repeat):
            return None
        stored = StudyRecord.read(folder)
        if stored.kind != self.request.kind:
            raise InputError(
                f"{folder} holds the output of {stored.kind}, not {self.request.kind}."
            )
        self._stored_runs = {name: folder / RUNS / name for name in stored.runs}
        if not stored.request:
            raise InputError(
                f"{folder} was made from Python by villagesim {stored.package_version}, which "
                f"did not store its options. This plays it again: {requoted(stored.command)}"
            )
        return stored

    def _adopt_stored(self, stored: StudyRecord) -> Edition:
        """Complete the request from the stored one, and refuse what differs.

        Return the stored edition.
        """
        assert isinstance(stored.request, type(self.request))
        differences, changes = [], dict(self._given)
        for name, new in self._given.items():
            old = getattr(stored.request, name)
            if name in (*PLAYER_OPTIONS, "variant") and are_namesakes(old or (), new):
                del changes[name]  # the files' contents are compared later
            elif name == "changes" and stored.request.edition and "edition" not in self._given:
                changes[name] = tuple(dict.fromkeys([*old, *new]))
            elif name == "games" and new < (old or 0) and not stored.open_ended:
                differences.append(f"--games: {old:,}, not {new:,}. It can only grow")
        self.request = stored.request.model_copy(update=changes)
        differences += stored.request.differences(self.request, MAY_CHANGE | EDITION_OPTIONS)
        edition = Edition.from_json(find_game(stored.request.game), stored.edition)
        if find_game(self.request.game) is not edition.game:
            differences.append(f"--game: {edition.game.name}, not {self.request.game}")
        elif self._given.keys() & {"edition", "changes"}:
            differences += _edition_changes(edition, self._given_edition(edition))
        check_same(f"The stored {stored.kind}", differences)
        return edition

    def _given_edition(self, stored: Edition) -> Edition:
        """The edition that the user asks for now.

        The stored values stand in for files that are not named again.
        """
        if "edition" in self._given or not self.request.edition:
            return self.request.load_edition()
        return stored.changed(map(parse_setting, self._given["changes"]))


def _edition_changes(old: Edition, new: Edition) -> list[str]:
    keys = old.differences(new)
    return [f"edition: {key} = {old.flat.get(key)}, not {new.flat.get(key)}" for key in keys]
