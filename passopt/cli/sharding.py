"""A big module in parts, each parsed, transformed and printed by a worker of its own.

The serial run is the reference. This one gives its output or nothing: on any diagnostic, and any
doubt, the caller starts again.
"""

from __future__ import annotations

from contextlib import closing, suppress
from itertools import islice
from types import SimpleNamespace
from typing import NamedTuple

from passopt import registry
from passopt.asm.aliases import AliasingRenderer, Unjoinable
from passopt.asm.names import Names
from passopt.asm.parser import Parser
from passopt.asm.printer import Printer
from passopt.asm.reader import ir_grammar, parse_attribute, read_file
from passopt.asm.shards import Layout
from passopt.cli.pipelines import build_manager
from passopt.ir.builder import create
from passopt.ir.core import Operation
from passopt.ir.diagnostics import Diagnostic, DiagnosticError, handling
from passopt.ir.symbols import children, symbol_name
from passopt.pm import plugins
from passopt.pm.execution import PassManager
from passopt.pm.state import StateWatch
from passopt.support.source import Source
from passopt.support.workers import WorkerDied, has_deferred, map_in_workers


class _Part(NamedTuple):
    """Text with markers for aliases, and what they stand for."""

    opening: str
    chunks: list[str]
    marked: list[str]
    visited: list[int]
    symbols: list[str]


def run_in_shards(source: Source, settings: SimpleNamespace, jobs: int) -> list[str] | None:
    layout = Layout(source.text)
    spans = layout.cut(jobs)
    if len(spans) < 2 or not _is_local(source, settings):
        return None

    parsers: list[Parser] = []  # each worker's own

    def work(span: tuple[int, int]) -> _Part:
        with handling(_give_up):
            return _transform(layout, span, source, settings, parsers)

    ir_grammar()  # once, and not in each process
    with suppress(WorkerDied), closing(map_in_workers(work, spans, jobs)) as results:
        parts = list(islice(results, len(spans)))  # the workers exit while the parts are joined
        symbols = [name for part in parts for name in part.symbols]
        if len(parts) == len(spans) and len(set(symbols)) == len(symbols):
            return _join(parts)
    return None


def _give_up(report: Diagnostic | str) -> None:
    raise Unjoinable


def _is_local(source: Source, settings: SimpleNamespace) -> bool:
    try:
        manager = build_manager(create("builtin.module"), source, settings, 1)
    except DiagnosticError:
        return False
    passes = manager.passes()
    return plugins.add_only_passes() and all(p.is_local and p.runs_in_parallel for p in passes)


def _transform(
    layout: Layout,
    span: tuple[int, int],
    source: Source,
    settings: SimpleNamespace,
    parsers: list[Parser],
) -> _Part:
    allow_unregistered, out = settings.allow_unregistered_dialect, AliasingRenderer()
    declarations = layout.declarations(*span)
    text = "\n".join([layout.head, layout.text[span[0] : span[1]], *declarations.values()])
    parser = Parser(ir_grammar(), Source(text + layout.tail), allow_unregistered)
    if parsers:
        parser.learn_from(parsers.pop())
    parsers.append(parser)
    module = read_file(parser, implicit_module=False, verify=True)
    ops = children(module)
    own, borrowed = ops[: len(ops) - len(declarations)], ops[len(ops) - len(declarations) :]
    symbols = [name for op in own if (name := symbol_name(op)) is not None]
    is_as_guessed = symbols == layout.names_in(*span)
    is_as_guessed = is_as_guessed and list(map(symbol_name, borrowed)) == list(declarations)
    has_more = module.external_resources or any(op.results for op in ops)
    if has_more or not is_as_guessed or not plugins.add_only_passes():
        raise Unjoinable
    _run_purely(build_manager(module, source, settings, 1), module)
    for op in borrowed:
        op.detach()
    printer = Printer(Names(module, False, True), out, False, False)
    printer.operation(module)
    if printer.has_foreign_ops is False and allow_unregistered:
        raise Unjoinable  # another part may have some
    opening, _, body = "".join(printer.chunks()).partition("\n")
    return _Part(opening, ["\n", body.removesuffix("\n}")], *out.export(), symbols)


def _run_purely(manager: PassManager, module: Operation) -> None:
    """A pass that keeps state or prints would not do so as in the serial run."""
    passes = list(manager.passes())
    for each in passes:
        each.ensure_initialized(registry.DIALECTS.loaded())
    state = StateWatch(passes)
    manager.run(module)
    state.check()
    if has_deferred():
        raise Unjoinable


def _join(parts: list[_Part]) -> list[str]:
    out = AliasingRenderer()
    chunks: list[str] = []
    for part in parts:
        marked = [parse_attribute(text, allow_unregistered=True) for text in part.marked]
        pieces = part.chunks if chunks else [part.opening, *part.chunks]
        chunks += out.adopt(pieces, marked, part.visited)
    chunks.append("\n}\n")
    out.finish(chunks)
    return [*chunks, "\n"]
