"""The `passopt` command. click checks the values of the flags that `Arguments` has sorted out."""

from __future__ import annotations

import os
from types import SimpleNamespace
from typing import Any

from passopt.cli.arguments import Arguments
from passopt.cli.deferred import click
from passopt.cli.driver import run
from passopt.cli.flags import FLAGS, Flag

_INFORMATION = ("help", "version", "list_passes", "show_dialects", "completion")
_DEFAULTS = {flag.name.replace("-", "_"): flag.default for flag in FLAGS.values()}


def invoke(words: list[str]) -> int:
    """The exit status of a command line."""
    if request := os.environ.get("_PASSOPT_COMPLETE"):
        from passopt.cli.completion import completer

        click.echo(completer(request.partition("_")[0]).complete())
        return 0
    settings = read_settings(Arguments(words))
    if any(getattr(settings, name) for name in _INFORMATION):
        from passopt.cli.listings import show_information

        show_information(settings)
        return 0
    return run(settings)


def read_settings(arguments: Arguments) -> SimpleNamespace:
    """Each flag's value, with the `steps` to run and the flags `given`. It loads the plugins."""
    arguments.load_plugins()
    arguments.check_passes()
    values = _values(arguments)
    return SimpleNamespace(**(_DEFAULTS | values), steps=arguments.steps, given=values.keys())


def _values(arguments: Arguments) -> dict[str, Any]:
    """click is told of only the flags that were given, and only if there is something to check."""
    flags = [FLAGS[spelling.lstrip("-")] for spelling in arguments.flags[::2]]
    given = dict(zip(flags, arguments.flags[1::2], strict=True))
    rows = zip(flags, arguments.flags[1::2], strict=True)
    if len(arguments.files) < 2 and all(_needs_no_check(*row) for row in rows):
        values = {f.name.replace("-", "_"): f.kind is bool or text for f, text in given.items()}
        return values | {"file": arguments.files[0] if arguments.files else "-"}
    params: list[click.Parameter] = [click.Argument(["file"], default="-")]
    params += [flag.option() for flag in given]
    command = click.Command("passopt", params=params, add_help_option=False)
    with command.make_context("passopt", [*arguments.flags, "--", *arguments.files]) as context:
        return context.params


def _needs_no_check(flag: Flag, text: str) -> bool:
    return not flag.is_list and (flag.kind is str or text == flag.implied)
