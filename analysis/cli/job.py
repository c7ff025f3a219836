"""Gives a command that plays several runs its `Study`, new or taken up again."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import wraps
from typing import Any

import click
from click.core import ParameterSource

from analysis.cli.attendance import attended, note_what_was_played
from analysis.cli.long_runs import Request, command_line, long_run_options, spell_options
from analysis.cli.options import Command, Decorator, warn_if_far
from analysis.cli.output import note
from analysis.cli.progress import Meter
from simulator.editions.edition import Edition
from simulator.editions.loading import load_edition
from simulator.errors import InputError
from simulator.games import find_game
from simulator.play.plan import draw_seed
from simulator.players.bots import Bot, parse_bot
from simulator.runs.run_folder import listed
from simulator.runs.study import ShardPlayed, Study
from simulator.runs.study_folder import StudyFile, is_study, read_study

MAY_CHANGE = {"games", "precision", "output_format", "margin"}  # when a study is resumed
EDITION_OPTIONS = {"game", "edition", "changes"}


@dataclass(frozen=True)
class Job:
    edition: Edition
    seed: int
    study: Study
    typed_text: str  # the options given this time
    is_seed_drawn: bool
    _bots: dict[str, Bot] = field(default_factory=dict)

    def bots(self, specs: str | Sequence[str]) -> list[Bot]:
        """The players as they were when the study began, whatever became of their files."""
        listed = specs.split(",") if isinstance(specs, str) else specs
        return [self._bot(spec.strip()) for spec in listed]

    def _bot(self, spec: str) -> Bot:
        if spec not in self._bots:
            game = self.edition.game
            stored = self.study.remember(f"bot {spec}", lambda: parse_bot(game, spec).to_json())
            # One that is named again is read again, so that a changed file is refused.
            bot = parse_bot(game, spec) if spec in self.typed_text else Bot.from_json(game, stored)
            warn_if_far([bot], self.edition)
            self._bots[spec] = bot
        return self._bots[spec]


def long_run(out_required: bool = False) -> Decorator:
    """Add the options of an edition, a seed and a long run. The command gets a `Job` for them."""

    def decorate(command: Command) -> Command:
        @long_run_options
        @wraps(command)
        def with_job(**values: Any) -> None:
            job = _make_job(Request.take(values, out_required), values)
            own = {k: v for k, v in values.items() if k not in {*EDITION_OPTIONS, "seed"}}
            with attended(job.study):
                if job.is_seed_drawn and not job.study.settings.dry_run:
                    note(f"Seed: {job.seed}")
                try:
                    command(job, **own)
                except ShardPlayed:
                    if not job.study.stopped:
                        note(f"Shard {job.study.settings.shard} is ready for `villagesim merge`.")
                note_what_was_played(job.study)

        return with_job

    return decorate


def _make_job(request: Request, values: dict[str, Any]) -> Job:
    """Also completes `values`, from the study that is resumed or repeated."""
    kind = str(click.get_current_context().command.name)
    words = spell_options({name: values[name] for name in request.typed & values.keys()})
    typed_text = " ".join(word for option in words.values() for word in option)
    open_ended = request.settings.seconds is not None and not values.get("precision")
    if stored := _stored_study(request, kind):
        edition = _take_up(stored, request, values)
        words = stored.notes.get("words", {}) | words
        open_ended = stored.open_ended or (open_ended and stored.finished)
    else:
        edition = _edition_of(values)
    open_ended &= "games" not in request.typed
    settings = request.settled(stored.shard if stored else None, open_ended)
    if "games" in request.typed and not values.get("precision"):
        settings = replace(settings, extend_only=True)
    if is_seed_drawn := values["seed"] is None:
        values["seed"] = draw_seed()
    words |= spell_options({"seed": values["seed"]})
    timed = {"seconds": ["--for", f"{settings.seconds:g}s"]} if settings.seconds else {}
    words = timed | words if open_ended else {k: v for k, v in words.items() if k != "seconds"}
    notes = (stored.notes if stored else {}) | {"edition": edition.to_json(), "words": words}
    study = Study(
        request.out,
        kind,
        command=command_line(words, request.out, settings.shard),
        options=_plain(values | {"edition": _one_or_all(values["edition"])}),
        notes=notes,
        settings=settings,
        progress=Meter(),
    )
    return Job(edition, values["seed"], study, typed_text, is_seed_drawn)


def _stored_study(request: Request, kind: str) -> StudyFile | None:
    is_resumed = request.settings.resume and request.out and is_study(request.out)
    if not (folder := request.out if is_resumed else request.repeat):
        return None
    stored = read_study(folder)
    if stored.kind != kind:
        raise InputError(f"{folder} holds the output of {stored.kind}, not {kind}.")
    if "edition" not in stored.notes or "words" not in stored.notes:
        raise InputError(f"{folder} was not made from the command line, so it has no options.")
    return stored


def _take_up(stored: StudyFile, request: Request, values: dict[str, Any]) -> Edition:
    """Fill in the options that were not given, refuse those that differ, and give the edition."""
    ctx, differences = click.get_current_context(), []
    for param in ctx.command.params:
        name = param.name or ""
        if name not in values or name not in stored.options or name == "output_format":
            continue
        old, new = stored.options[name], _plain(values[name])
        if name == "edition" and not isinstance(old, list):
            old = [old] if old else []
        if name not in request.typed:
            if old != new:
                values[name] = ctx.params[name] = param.type_cast_value(ctx, old)
            if name in stored.notes["words"]:
                ctx.set_parameter_source(name, ParameterSource.COMMANDLINE)
        elif name == "games" and new < (old or 0) and not stored.open_ended:
            differences.append(f"--games: {old:,}, not {new:,}. It can only grow")
        elif old != new and name not in MAY_CHANGE | EDITION_OPTIONS:
            differences.append(f"{max(param.opts, key=len)}: {old}, not {new}")
    edition = Edition.from_json(find_game(stored.options["game"]), stored.notes["edition"])
    if find_game(values["game"]) is not edition.game:
        differences.append(f"--game: {edition.game.name}, not {values['game']}")
    elif request.typed & {"edition", "changes"}:
        given = _edition_of(values)
        for key in edition.differences(given):
            differences.append(
                f"edition: {key} = {edition.flat.get(key)}, not {given.flat.get(key)}"
            )
    if differences:
        raise InputError(f"The stored {stored.kind} has other settings:\n{listed(differences)}")
    return edition


def _edition_of(values: dict[str, Any]) -> Edition:
    return load_edition(find_game(values["game"]), values["edition"], values["changes"])


def _one_or_all(files: Sequence[Any]) -> Any:
    """A study stores a list only for several files."""
    return files if len(files) > 1 else next(iter(files), None)


def _plain(value: Any) -> Any:
    return json.loads(json.dumps(value, default=str))
