"""The `passopt` command. It takes flags as LLVM's tools do, and hands them to click."""

from __future__ import annotations

import os
from types import SimpleNamespace
from typing import Any

import click

from passopt import registry
from passopt.cli.driver import Step, run
from passopt.cli.flags import FLAGS, PASS_PIPELINE, PLUGIN_FLAGS, SHORT_FLAGS
from passopt.pm.plugins import find_pass
from passopt.support.suggest import did_you_mean


class OptCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Spell each flag `--name=value`. Take out passes and pipelines, whose order matters."""
        steps: list[Step] = ctx.meta.setdefault("steps", [])
        flags: list[str] = []
        files: list[str] = []
        plugins = os.environ.get("PASSOPT_PLUGINS", "").split(os.pathsep)
        pass_flags: dict[str, str] = {}
        words = iter(args)
        for word in words:
            if word == "--" or word == "-" or not word.startswith("-"):
                files += words if word == "--" else [word]
                continue
            name, equals, value = word.removeprefix("-").removeprefix("-").partition("=")
            name = SHORT_FLAGS.get(name, name)
            if name not in FLAGS:
                pass_flags[name] = word
                steps.append(Step(name, value))
                continue
            given = value if equals else FLAGS[name].implied or next(words, None)
            if given is None:
                raise click.UsageError(f"{word} needs a value")
            if name == PASS_PIPELINE:
                steps.append(Step(None, given))
            elif name in PLUGIN_FLAGS:
                plugins.append(given)
            else:
                flags += [FLAGS[name].spelling, given]
        for plugin in filter(None, plugins):
            registry.load("passopt.pm.loading:load_plugin")(plugin)
        for name, word in pass_flags.items():
            _require_pass(name, word)
        return super().parse_args(ctx, [*flags, "--", *files])


def _require_pass(name: str, word: str) -> None:
    if find_pass(name) is None:
        known = [*FLAGS, *registry.PASSES.names(), *registry.PIPELINES.names()]
        hint = did_you_mean(f"--{name}", [f"--{each}" for each in known])
        raise click.UsageError(f"unknown command line argument '{word}'; {hint or 'see --help'}")


def _invoke(**values: Any) -> int:
    settings = SimpleNamespace(**values)
    if settings.help or settings.version or settings.list_passes or settings.show_dialects:
        from passopt.cli.listings import show_information

        show_information(settings)
        return 0
    return run(settings, click.get_current_context().meta["steps"])


COMMAND = OptCommand(
    "passopt",
    callback=_invoke,
    params=[
        click.Argument(["file"], default="-"),
        *(
            click.Option([flag.spelling], type=flag.kind, default=flag.default)
            for flag in FLAGS.values()
            if flag.name != PASS_PIPELINE
        ),
    ],
    add_help_option=False,
)
