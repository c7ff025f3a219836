"""Refuses an option that is given twice, of which click would keep only the last."""

from copy import copy

import click


def refuse_repeats(command: click.Command, parent: click.Context, args: list[str]) -> None:
    single = [p for p in command.params if isinstance(p, click.Option) and not p.multiple]
    twin = copy(command)
    twin.params = [copy(param) for param in command.params]
    for param in twin.params:
        param.multiple = isinstance(param, click.Option)
    ctx = click.Context(twin, parent, resilient_parsing=True)
    given, rest, _ = twin.make_parser(ctx).parse_args(list(args))
    for option in single:
        values = given.get(option.name or "")
        if isinstance(values, list) and len(set(values)) > 1:
            names = " and ".join([max(option.opts, key=len), *option.secondary_opts])
            if option.is_flag:
                raise click.UsageError(f"{names} contradict each other. Give one.")
            listed = " and ".join(f"'{value}'" for value in dict.fromkeys(values))
            raise click.UsageError(f"{names} is given more than once, as {listed}. Give it once.")
    if isinstance(command, click.Group) and rest and rest[0] in command.commands:
        refuse_repeats(command.commands[rest[0]], ctx, rest[1:])
