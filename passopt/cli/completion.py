"""Shell completion. click supplies the scripts and the protocol, and this the words."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import Any

import click
from click.shell_completion import CompletionItem, ShellComplete, get_completion_class

from passopt import registry
from passopt.cli.arguments import Arguments
from passopt.cli.flags import FLAGS, PASS_PIPELINE, SHORT_FLAGS
from passopt.ir.diagnostics import DiagnosticError
from passopt.pm.loading import load_installed
from passopt.pm.plugins import find_pass

VARIABLE = "_PASSOPT_COMPLETE"


def completer(shell: str) -> ShellComplete:
    base: Any = get_completion_class(shell)
    if base is None:
        raise click.UsageError(f"there is no completion for the shell '{shell}'")
    chosen = type("Completer", (base,), {"get_completions": staticmethod(_completions)})
    made: ShellComplete = chosen(click.Command("passopt"), {}, "passopt", VARIABLE)
    return made


def _completions(words: list[str], current: str) -> list[CompletionItem]:
    """bash cuts words at `=` and replaces only the last part; the other shells do not."""
    *words, whole = re.sub("\0?=\0?", "=", "\0".join([*words, current])).split("\0")
    kept = len(whole) if current == "=" else len(whole) - len(current)
    with suppress(click.ClickException, DiagnosticError):
        Arguments([*words, ""]).load_plugins()
        load_installed()
    flag, equals, value = whole.partition("=")
    previous = _flag_name(words[-1]) if words else ""
    if previous in FLAGS and FLAGS[previous].implied is None and "=" not in words[-1]:
        found = _values(previous, whole)
    elif not whole.startswith("-"):
        found = None
    elif equals:
        values = _values(_flag_name(flag), value)
        found = values and [f"{flag}={each}" for each in values]
    else:
        spellings = [each.spelling for each in FLAGS.values()] + [f"--{n}" for n in _pass_names()]
        found = [each for each in spellings if each.startswith(whole)]
    if found is None:
        return [CompletionItem(current, type="file")]
    return [CompletionItem(each[kept:]) for each in found]


def _flag_name(word: str) -> str:
    name = word.lstrip("-") if word.startswith("-") else ""
    return SHORT_FLAGS.get(name, name)


def _pass_names() -> list[str]:
    return sorted([*registry.PASSES.names(), *registry.PIPELINES.names()])


def _values(name: str, text: str) -> list[str] | None:
    """The ways to finish the last word of a flag's value, or None if it names a file."""
    flag = FLAGS.get(name)
    if flag is None:
        entry = find_pass(name)
        words = [f"{option.name}=" for option in entry.options()] if entry else []
    elif name == PASS_PIPELINE or flag.metavar.startswith("PASS"):
        words = _pass_names()
    elif flag.metavar in ("FILE", "FILE.html", "DIR", "PLUGIN"):
        return None
    else:
        words = ["true", "false"] if flag.kind is bool else flag.kind
        words = words if isinstance(words, list) else []
    last = re.split(r"[\s,(]", text)[-1]
    return [text.removesuffix(last) + word for word in words if word.startswith(last)]
