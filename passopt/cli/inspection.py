"""The instrumentation behind `--check-pass-contracts`, `--print-ir-diff` and `--report`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

from passopt.cli.deferred import click
from passopt.cli.reporting import show_message, wants_colour
from passopt.instrument.contracts import ContractChecks
from passopt.instrument.ir_diff import IRDiff
from passopt.instrument.report.page import report_html
from passopt.instrument.report.record import Report
from passopt.pm.instrumentation import Instrumentation
from passopt.support.files import replace_file


def inspectors(settings: SimpleNamespace, stack: ExitStack) -> Iterator[Instrumentation]:
    if settings.check_pass_contracts:
        yield ContractChecks(thorough=settings.check_pass_contracts == "thorough")
    if settings.print_ir_diff:
        yield stack.enter_context(_diffing(settings.print_ir_diff))
    if settings.report:
        yield stack.enter_context(_reporting(settings.report, settings.file))


@contextmanager
def _diffing(functions: tuple[str, ...]) -> Iterator[IRDiff]:
    diff = IRDiff(() if "*" in functions else functions, colour=wants_colour())
    yield diff
    for name in sorted(diff.unmatched):
        show_message(f"passopt: warning: --print-ir-diff: no pass ran on a function named '{name}'")


@contextmanager
def _reporting(path: str, input_path: str) -> Iterator[Report]:
    if not path.lower().endswith((".html", ".htm")):  # or `--report in.mlir` would destroy it
        raise click.UsageError(f"--report takes the name of an .html file, but got '{path}'")
    report = Report()
    yield report
    page = report_html(report, f"passopt: {'<stdin>' if input_path == '-' else input_path}")
    try:
        replace_file(path, [page.encode(errors="replace")])
    except OSError as problem:
        raise click.ClickException(
            f"cannot write the report '{path}': {problem.strerror}"
        ) from None
