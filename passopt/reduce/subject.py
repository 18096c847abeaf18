"""From a command line to what is to be reduced: the input, its passes, and how to try them."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from types import SimpleNamespace
from typing import NamedTuple

import click

from passopt.asm.reader import parse
from passopt.cli.arguments import Arguments, Step
from passopt.cli.command import read_settings
from passopt.cli.flags import FLAGS, GROUPS
from passopt.cli.pieces import split
from passopt.cli.pipelines import build_manager
from passopt.ir.core import Operation
from passopt.ir.diagnostics import DiagnosticError, handling
from passopt.reduce.any_command import AnyCommand
from passopt.reduce.own_passes import OwnPasses, pipeline_text
from passopt.reduce.trial import FILE, Case, Tester
from passopt.support.source import Source

# The flags that say how to read the input, which is all that they can do for another command.
_READING = {"o", "split-input-file", "no-implicit-module", "allow-unregistered-dialect"}
# The flags that may bear on a failure. Any other would report on each of hundreds of trials.
_RUNNING = {
    *(
        "explicit-nesting",
        "verify-each",
        "verify-roundtrip",
    ),
    *("mlir-disable-threading", "mlir-debug-counter", "check-pass-contracts"),
    *(flag.name for flag in GROUPS["Printing"]),
    *(name for name in FLAGS if name.startswith(("run", "verify-semantics"))),
}
# These have done their work before the first trial.
_SPENT = {"o", "split-input-file", "run-reproducer"}


class Subject(NamedTuple):
    root: Operation
    case: Case
    tester: Tester
    read: Callable[[str], Operation]


class Request:
    """`words` are for passopt, and `command` is the test instead, if there is one."""

    def __init__(
        self, words: Sequence[str], command: Sequence[str], message: str | None, timeout: float
    ) -> None:
        self._arguments = Arguments(words)
        self._command = command
        self._message = message
        self._timeout = timeout
        self.settings = read_settings(self._arguments)
        if command and self.settings.steps:
            raise click.UsageError("with a command, passes go in the command, after the --")
        for name in (given.replace("_", "-") for given in self.settings.given - {"file"}):
            if name not in _READING and (command or name not in _RUNNING):
                what = "a command" if name in _RUNNING else "passopt-reduce"
                raise click.UsageError(f"{FLAGS[name].spelling} does not go with {what}")

    def subjects(self, source: Source) -> Iterator[Subject]:
        """Those to try in turn, until one fails."""
        marker = self.settings.split_input_file
        pieces = split(source, marker, lambda _: None) if marker else [source]
        for piece in pieces:
            yield self._for_command(piece) if self._command else self._for_passopt(piece)
        if not (self._command or self._message or self.settings.verify_semantics):
            for piece in pieces:
                yield self._for_passopt(piece, verify_semantics=True)

    def _read(self, text: str | Source) -> Operation:
        with handling(lambda _: None):
            return parse(
                text,
                allow_unregistered=bool(self._command) or self.settings.allow_unregistered_dialect,
                implicit_module=not self.settings.no_implicit_module,
            )

    def _for_passopt(self, source: Source, **changes: bool) -> Subject:
        root = self._read(source)
        manager = build_manager(root, source, self.settings, 1)
        steps = self.settings.steps
        if self.settings.run_reproducer:
            steps = [Step(None, pipeline_text(manager))]
        if manager.verify_each != self.settings.verify_each:
            changes["verify_each"] = manager.verify_each
        settings = SimpleNamespace(**vars(self.settings) | changes | {"run_reproducer": False})
        flags = [f"--load-pass-plugin={each}" for each in self._arguments.plugins if each]
        tester = OwnPasses(
            settings, flags + self._flags(changes), root.name, self._message, self._timeout
        )
        return Subject(root, Case(source.text, tuple(steps)), tester, self._read)

    def _flags(self, changes: dict[str, bool]) -> list[str]:
        words = self._arguments.flags
        given = [(words[at].lstrip("-"), words[at + 1]) for at in range(0, len(words), 2)]
        given += [(key.replace("_", "-"), str(value).lower()) for key, value in changes.items()]
        return [
            f"--{name}" if value == FLAGS[name].implied else f"--{name}={value}"
            for name, value in given
            if name not in _SPENT
        ]

    def _for_command(self, source: Source) -> Subject:
        name = "stdin.mlir" if self.settings.file == "-" else os.path.basename(source.name)
        program, *words = self._command
        words = [FILE if word == source.name else word for word in words]
        tester = AnyCommand([program, *words], name, self._message, self._timeout)
        try:
            root = self._read_for(tester, source)
        except BaseException:
            tester.close()
            raise
        return Subject(root, Case(source.text, tester.steps), tester, self._read)

    def _read_for(self, tester: AnyCommand, source: Source) -> Operation:
        """An opt tool can turn syntax that only it knows into the generic form."""
        try:
            return self._read(source)
        except DiagnosticError:
            text = tester.is_opt_tool and tester.run(Case(source.text, ()), True).output
            if not text:
                raise
        return self._read(text)
