"""Reading a command line as LLVM's tools do."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence

from passopt import registry
from passopt.cli.deferred import click
from passopt.cli.flags import FLAGS, PASS_PIPELINE, PLUGIN_FLAGS, SHORT_FLAGS, UNSUPPORTED
from passopt.pm.plugins import find_pass
from passopt.support.files import read_text
from passopt.support.suggest import did_you_mean


class Step:
    """A pass flag with its options, or with no `name`, the text of a pipeline."""

    def __init__(self, name: str | None, text: str) -> None:
        self.name = name
        self.text = text


class Arguments:
    """The words, sorted by kind. Passes and pipelines are kept apart, as their order matters."""

    def __init__(self, words: Sequence[str]) -> None:
        self.flags: list[str] = []  # each as two words, the way that click takes it
        self.files: list[str] = []
        self.steps: list[Step] = []
        self.plugins = os.environ.get("PASSOPT_PLUGINS", "").split(os.pathsep)
        rest = _expanded(words, ())
        for word in rest:
            if word == "--" or word == "-" or not word.startswith("-"):
                self.files += rest if word == "--" else [word]
            else:
                self._add_flag(word, rest)

    def load_plugins(self) -> None:
        for plugin in filter(None, self.plugins):
            registry.load("passopt.pm.loading:load_plugin")(plugin)

    def check_passes(self) -> None:
        for step in self.steps:
            if step.name is not None and find_pass(step.name) is None:
                raise _unknown_flag(step.name)

    def _add_flag(self, word: str, rest: Iterator[str]) -> None:
        name, equals, value = word.removeprefix("-").removeprefix("-").partition("=")
        if name[:1] == "j" and name[1:].isdecimal():
            name, equals, value = "j", "=", name[1:]
        flag = FLAGS.get(SHORT_FLAGS.get(name, name))
        if flag is None:
            self.steps.append(Step(name, value))
            return
        given = value or flag.implied or ("" if equals else next(rest, None))
        if given is None:
            raise click.UsageError(f"{word} needs a value")
        if flag.name == PASS_PIPELINE:
            self.steps.append(Step(None, given))
        elif flag.name in PLUGIN_FLAGS:
            self.plugins.append(given)
        else:
            for item in given.split(",") if flag.is_list else [given]:
                self.flags += [flag.spelling, item]


def _expanded(words: Sequence[str], open_files: tuple[str, ...]) -> Iterator[str]:
    """`@file` stands for the words in that file, if there is one."""
    for word in words:
        if not word.startswith("@") or not os.path.exists(word[1:]):
            yield word
            continue
        import shlex

        path = os.path.realpath(word[1:])
        try:
            if path in open_files:
                raise ValueError("it includes itself")
            with open(word[1:], "rb") as stream:
                inner = shlex.split(read_text(stream))
        except (OSError, ValueError) as problem:
            reason = getattr(problem, "strerror", problem)
            raise click.UsageError(f"cannot read arguments from '{word[1:]}': {reason}") from None
        yield from _expanded(inner, (*open_files, path))


def _unknown_flag(name: str) -> click.UsageError:
    for feature, flags in UNSUPPORTED.items():
        if name in flags.split():
            return click.UsageError(f"--{name} is not supported: passopt has no {feature}")
    known = [*FLAGS, *registry.PASSES.names(), *registry.PIPELINES.names()]
    hint = did_you_mean(f"--{name}", [f"--{each}" for each in known])
    return click.UsageError(f"unknown command line argument '--{name}'; {hint or 'see --help'}")
