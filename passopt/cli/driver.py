"""One run of the tool: read the input, process each piece, and write the output."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from contextlib import ExitStack, closing, nullcontext
from types import SimpleNamespace

from passopt.cli.deferred import click
from passopt.cli.instruments import Instruments
from passopt.cli.pieces import split
from passopt.cli.processing import Outcome, process
from passopt.cli.reporting import Reporter
from passopt.support.files import read_text, replace_file
from passopt.support.pace import run_until_workers_pay, usable_cores
from passopt.support.source import Source
from passopt.support.streams import require_open, write_all
from passopt.support.strings import to_bytes

# The fewest characters that pay for a worker, and the flags that parts can be run under.
_SHARD_SIZE = 150_000
_SHARDABLE_FLAGS = {"file", "o", "j", "allow_unregistered_dialect", "explicit_nesting"}


def run(settings: SimpleNamespace) -> int:
    """The exit status. Output goes to stdout even if some pieces fail, but never to a file."""
    # In a worker, the stack would not be that of the code that gave a diagnostic.
    is_serial = settings.mlir_disable_threading or settings.mlir_print_stacktrace_on_diagnostic
    settings.j = 1 if is_serial else settings.j
    source = read_input(settings.file)
    if chunks := _try_shards(source, settings):
        write_chunks(settings.o, chunks)
        return 0
    reporter = Reporter(source, settings)
    marker = settings.split_input_file
    pieces = split(source, marker, reporter.show) if marker else [source]
    with ExitStack() as stack:
        instruments = Instruments(settings, stack, len(pieces))
        outcomes = _process_all(pieces, settings, reporter, instruments)
    succeeded = all(outcome.succeeded for outcome in outcomes)
    if succeeded or settings.o == "-":
        separator = settings.output_split_marker and settings.output_split_marker + "\n"
        write_chunks(
            settings.o, [chunk for each in outcomes for chunk in (separator, *each.chunks)][1:]
        )
    return 0 if succeeded else 1


def _try_shards(source: Source, settings: SimpleNamespace) -> list[str] | None:
    jobs = min(settings.j or usable_cores(), len(source.text) // _SHARD_SIZE)
    if jobs < 2 or not settings.given <= _SHARDABLE_FLAGS or not hasattr(os, "fork"):
        return None
    from passopt.cli.sharding import run_in_shards

    return run_in_shards(source, settings, jobs)


def _process_all(
    pieces: Sequence[Source],
    settings: SimpleNamespace,
    reporter: Reporter,
    instruments: Instruments,
) -> list[Outcome]:
    outcomes: list[Outcome] = []
    jobs = settings.j or usable_cores()

    def keep(outcome: Outcome) -> None:
        outcomes.append(outcome)
        instruments.piece_done()

    def run_here(piece: Source) -> None:
        keep(process(piece, settings, reporter, instruments, jobs))

    def run_there(piece: Source) -> Outcome:
        outcome = process(piece, settings, reporter, instruments, 1)
        instruments.require_no_state()
        return outcome

    rest = run_until_workers_pay(run_here, pieces, jobs, lambda piece: len(piece.text), 0)
    if rest and instruments.prepare_for_workers():
        from passopt.support.workers import WorkerDied, map_in_workers

        try:
            with closing(map_in_workers(run_there, rest, jobs)) as results:
                for outcome in results:
                    keep(outcome)
        except WorkerDied as problem:
            hint = "--mlir-disable-threading runs everything in one process"
            raise click.ClickException(f"{problem}; {hint}") from None
    for piece in pieces[len(outcomes) :]:
        run_here(piece)
    return outcomes


def read_input(path: str) -> Source:
    try:
        opened = nullcontext(require_open(sys.stdin).buffer) if path == "-" else open(path, "rb")  # noqa: SIM115
        with opened as stream:
            text = read_text(stream)
    except OSError as problem:
        raise click.ClickException(f"cannot open input file '{path}': {problem.strerror}") from None
    return Source(text, "<stdin>" if path == "-" else path)


def write_chunks(path: str, chunks: list[str]) -> None:
    try:
        if path == "-":
            write_all(sys.stdout, chunks)
        else:
            replace_file(path, map(to_bytes, chunks))
    except BrokenPipeError:
        raise
    except OSError as problem:
        where = "the output" if path == "-" else f"output file '{path}'"
        raise click.ClickException(f"cannot write {where}: {problem.strerror}") from None
