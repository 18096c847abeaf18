"""One run of the tool: read, parse, run the passes, print, write."""

from __future__ import annotations

import errno
import sys
from collections.abc import Callable
from contextlib import nullcontext, suppress
from types import SimpleNamespace
from typing import BinaryIO, TextIO

import click

from passopt.asm.reader import parse
from passopt.asm.writer import to_chunks
from passopt.cli.pieces import split
from passopt.ir.core import Operation
from passopt.ir.diagnostics import Diagnostic, DiagnosticError, handling
from passopt.pm import pipeline_text
from passopt.pm.execution import PassManager
from passopt.pm.manager import ANY
from passopt.pm.runner import mismatched_root
from passopt.support.files import read_text, replace_file
from passopt.support.source import Source
from passopt.support.strings import to_bytes


class Step:
    """A pass flag with its options, or with no `name`, the text of a pipeline."""

    def __init__(self, name: str | None, text: str) -> None:
        self.name = name
        self.text = text


def run(settings: SimpleNamespace, steps: list[Step]) -> int:
    """The exit status. Output goes to stdout even if some pieces fail, but never to a file."""
    source = _read(settings.file)

    def show(diagnostic: Diagnostic) -> None:
        write_error(diagnostic.format(source, settings.mlir_print_op_on_diagnostic) + "\n")

    marker = settings.split_input_file
    results = [
        _process_piece(piece, settings, steps, show)
        for piece in (split(source, marker, show) if marker else [source])
    ]
    succeeded = all(ok for _, ok in results)
    if succeeded or settings.o == "-":
        separator = settings.output_split_marker and settings.output_split_marker + "\n"
        _write(settings.o, [chunk for chunks, _ in results for chunk in (separator, *chunks)][1:])
    return 0 if succeeded else 1


def write_error(text: str) -> None:
    with suppress(OSError):  # there is nowhere left to complain
        _bytes_of(sys.stderr).write(to_bytes(text))
        sys.stderr.flush()


def _bytes_of(stream: TextIO | None) -> BinaryIO:
    if stream is None:
        raise OSError(errno.EBADF, "the stream is closed")
    return stream.buffer


def _read(path: str) -> Source:
    try:
        with nullcontext(_bytes_of(sys.stdin)) if path == "-" else open(path, "rb") as stream:
            text = read_text(stream)
    except OSError as problem:
        raise click.ClickException(f"cannot open input file '{path}': {problem.strerror}") from None
    return Source(text, "<stdin>" if path == "-" else path)


def _write(path: str, chunks: list[str]) -> None:
    try:
        if path == "-":
            _bytes_of(sys.stdout).writelines(map(to_bytes, chunks))
            sys.stdout.flush()
        else:
            replace_file(path, map(to_bytes, chunks))
    except BrokenPipeError:
        raise
    except OSError as problem:
        where = "the output" if path == "-" else f"output file '{path}'"
        raise click.ClickException(f"cannot write {where}: {problem.strerror}") from None


def _process_piece(
    source: Source, settings: SimpleNamespace, steps: list[Step], show: Callable[[Diagnostic], None]
) -> tuple[list[str], bool]:
    """The output, and whether the piece counts as a success."""
    expectations = None
    if settings.verify_diagnostics:
        from passopt.cli.expectations import Expectations

        expectations = Expectations(source, settings.verify_diagnostics != "all", show)

    def handle(report: Diagnostic | str) -> None:
        if isinstance(report, str):
            write_error(f"passopt: {report}\n")
        elif report.is_extra:
            show(report)
        else:
            (expectations.check if expectations else show)(report)

    chunks: list[str] = []
    succeeded = True
    try:
        with handling(handle):
            chunks = _transform(source, settings, steps)
    except DiagnosticError as failure:
        succeeded = False
        for diagnostic in failure.diagnostics:
            handle(diagnostic)
    return chunks, expectations.finish() if expectations else succeeded


def _transform(source: Source, settings: SimpleNamespace, steps: list[Step]) -> list[str]:
    op = parse(
        source,
        allow_unregistered=settings.allow_unregistered_dialect,
        implicit_module=not settings.no_implicit_module,
    )
    manager = _build_pipeline(op, settings, steps)
    manager.run(op)
    if settings.mlir_pass_statistics:
        from passopt.instrument.statistics import statistics_report

        write_error(statistics_report(manager, settings.mlir_pass_statistics_display == "list"))
    chunks = to_chunks(
        op,
        generic=settings.mlir_print_op_generic,
        debug_info=settings.mlir_print_debuginfo,
        local_scope=settings.mlir_print_local_scope,
        assume_verified=settings.verify_each or not manager.entries,
        elide_elements_over=settings.mlir_elide_elementsattrs_if_larger,
        hex_elements_over=settings.mlir_print_elementsattrs_with_hex_if_larger,
    )
    return [*chunks, "\n"]


def _build_pipeline(op: Operation, settings: SimpleNamespace, steps: list[Step]) -> PassManager:
    manager = PassManager(op.name, implicit_nesting=True, verify_each=settings.verify_each)
    for step in steps:
        if step.name is not None:
            pipeline_text.add_flag(manager, step.name, step.text)
        elif settings.explicit_nesting:
            anchored = pipeline_text.read_anchored(step.text)
            if anchored.anchor not in (ANY, op.name):
                raise mismatched_root(anchored.anchor, op)
            manager.entries += anchored.entries
        else:
            manager.add_pipeline(step.text)
    return manager
