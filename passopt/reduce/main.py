"""The `passopt-reduce` command."""

from __future__ import annotations

import gc
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import closing, suppress
from time import monotonic
from typing import NoReturn

import click

from passopt import __version__
from passopt.cli.driver import read_input
from passopt.cli.main import prepare_interpreter
from passopt.cli.reporting import show_message
from passopt.ir.diagnostics import DiagnosticError
from passopt.reduce.failure import Failure
from passopt.reduce.output import Output, counted, extent, output_path
from passopt.reduce.reduction import Best, Reduction, first_failure
from passopt.reduce.search import shrink
from passopt.reduce.subject import Request, Subject
from passopt.support.streams import write_error

_HELP = """Shrink FILE and its pipeline for as long as they fail in the same way, and write a lit
test that fails until the bug is fixed.

\b
  passopt-reduce in.mlir --load-pass-plugin=mine.py -p 'func(cse,mine)'
  passopt-reduce in.mlir -- mlir-opt --cse --canonicalize
  passopt-reduce in.mlir -- ./test.sh --input={}

FLAGS are passopt's: passes, pipelines, plugins and checks. The failure may be an exception, a
crash, a hang, invalid IR or any other error. If there is none, --verify-semantics is tried.

A COMMAND is run with no shell, on a file that {} stands for, or else that is its last argument. It
fails by an exit status other than 0, a signal or the time-out.

The test goes to the file that -o names, or else to a new FILE.reduced.mlir, each time that it gets
smaller. With -o - it goes to stdout at the end.
"""


@click.command(
    help=_HELP, context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]}
)
@click.argument("words", metavar="FILE [FLAGS] [-- COMMAND...]", nargs=-1, type=click.UNPROCESSED)
@click.option("--message", metavar="TEXT", help="Keep whatever says this, even as a warning.")
@click.option(
    "--timeout",
    type=click.FloatRange(0, 1e6, min_open=True),
    default=30,
    metavar="SECONDS",
    help="How long a pass, or the command, may take before it is a hang (default: 30).",
)
@click.version_option(__version__, message="passopt-reduce %(version)s")
@click.pass_obj
def _command(test: Sequence[str], words: Sequence[str], message: str | None, timeout: float) -> int:
    if message is not None and len(message.splitlines()) != 1:
        raise click.UsageError("--message takes one line of text, or part of one")
    if not hasattr(os, "fork"):
        raise click.ClickException("it needs a system that has fork")
    request = Request(words, test, message, timeout)
    settings = request.settings
    source = read_input(settings.file)
    output = Output(output_path(settings.o if "o" in settings.given else None, settings.file))
    started = monotonic()
    for subject in request.subjects(source):
        with closing(subject.tester):
            if failure := first_failure(subject.tester, subject.case):
                _reduce(subject, failure, output, started)
                return 0
    what = "fails" if message is None else f"says '{message}'"
    raise click.ClickException(f"there is nothing to reduce: no run on '{source.name}' {what}")


def _reduce(subject: Subject, failure: Failure, output: Output, started: float) -> None:
    _say(f"found {failure}")
    given = Best(subject.root, (), subject.case, failure)
    reduction = Reduction(subject.tester, subject.read, given, output)
    if not reduction.start():
        raise click.ClickException(
            "the failure goes away once the input is parsed and printed, so it depends on "
            "comments, names or chance"
        )
    before, verb = extent(reduction.best), "stopped at"
    try:
        shrink(reduction)
        verb = "reduced to"
    finally:
        output.finish(reduction)
        effort = f"{counted(reduction.trials, 'trial')} and {monotonic() - started:.1f} s"
        _say(f"{before} {verb} {extent(reduction.best)}, in {effort}")
        if reduction.best.op_count == 1:
            _say("warning: it fails with no IR at all, so the fault may be in the command line")
        if output.path != "-":
            _say(f"wrote {output.path}")


def _say(text: str) -> None:
    write_error(f"passopt-reduce: {text}\n")


def run_command(arguments: list[str]) -> int:
    """The exit status of a command line."""
    split = arguments.index("--") if "--" in arguments else len(arguments)
    words = ["--help" if word == "-h" else word for word in arguments[:split]]
    if not arguments:
        words = ["--help"]
    try:
        status: int = _command.main(
            words, "passopt-reduce", standalone_mode=False, obj=arguments[split + 1 :]
        )
        return status
    except click.ClickException as problem:
        write_error(f"passopt-reduce: error: {problem.format_message()}\n")
    except DiagnosticError as failure:
        show_message(str(failure))
    except click.Abort:
        return 130
    return 1


def main() -> NoReturn:
    prepare_interpreter()
    gc.enable()  # unlike passopt, this throws IR away all the time
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        status = run_command(sys.argv[1:])
    except BrokenPipeError:
        status = 1
    with suppress(OSError):
        sys.stdout.flush()
    os._exit(status)
