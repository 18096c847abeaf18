"""Reproducers: IR with the pipeline to run on it, in an `mlir_reproducer` resource."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from passopt.asm.reader import parse
from passopt.asm.writer import dump_text
from passopt.instrument.ir_printing import ancestry
from passopt.ir.clone import clone
from passopt.ir.core import Operation
from passopt.ir.diagnostics import DiagnosticError, error
from passopt.pm.execution import PassManager
from passopt.pm.failures import op_title
from passopt.pm.instrumentation import Instrumentation
from passopt.pm.passes import Pass
from passopt.pm.schedule import Schedule
from passopt.support.files import replace_file
from passopt.support.source import Source
from passopt.support.streams import write_output
from passopt.support.strings import quote, to_bytes, unquote

RESOURCE = "mlir_reproducer"


class Recipe(NamedTuple):
    """What a reproducer stores beside the IR. A part that a file leaves out is None."""

    pipeline: str | None = None
    disable_threading: bool | None = None
    verify_each: bool | None = None


def take_recipe(op: Operation, source: Source) -> Recipe:
    """Remove the resource from an op that was parsed from `source`, and return what it says."""
    values: dict[str, Any] = {}
    for key, literal in (op.external_resources or {}).pop(RESOURCE, {}).items():
        entry = re.compile(rf'(?={re.escape(key)}"?\s*:\s*(.))|$')
        found: Any = entry.search(source.text, source.text.rfind(RESOURCE))
        if key not in Recipe._fields:
            raise error(f"unknown '{RESOURCE}' resource key '{key}'", source, found.start())
        if (key == "pipeline") != literal.startswith('"'):
            wanted = "string" if key == "pipeline" else "'true' or 'false'"
            raise error(f"expected {wanted} value for key '{key}'", source, max(found.start(1), 0))
        values[key] = unquote(literal) if key == "pipeline" else literal == "true"
    return Recipe(**values)


def run_reproducer(text: str, *, allow_unregistered: bool = False) -> Operation:
    """Parse a reproducer, and run the pipeline that it stores. Returns the resulting IR."""
    source = Source(text)
    op = parse(source, allow_unregistered=allow_unregistered)
    recipe = take_recipe(op, source)
    manager = PassManager(
        op.name, implicit_nesting=True, verify_each=recipe.verify_each is not False
    )
    manager.add_pipeline(recipe.pipeline or "").run(op)
    return op


def reproducer_text(op: Operation, recipe: Recipe) -> str:
    """It follows the printer's flags, but for those that would lose something."""
    entries = {
        key: quote(value) if isinstance(value, str) else str(value).lower()
        for key, value in recipe._asdict().items()
        if value is not None
    }
    return dump_text(
        op if op.parent is None else clone(op),
        external_resources={RESOURCE: entries},
        local_scope=False,
        assume_verified=False,
        elide_elements_over=-1,
        elide_resources_over=-1,
        pretty_locations=False,
        skip_regions=False,
    )


def _write(path: str, text: str) -> None:
    try:
        if path == "-":
            write_output(text)
        else:
            replace_file(path, [to_bytes(text)])
    except OSError as problem:
        raise error(f"cannot write the reproducer '{path}': {problem.strerror}") from None


def _pipeline_text(schedule: Schedule, op: Operation, separator: str) -> str:
    return f"{op.name}({separator.join(map(str, schedule.steps))})"


class Reproducer(Instrumentation):
    """After a successful run, writes the IR that went in, with the pipeline. `-` is stdout."""

    runs_in_parallel = True

    def __init__(self, path: str) -> None:
        self._path = path

    def before_run(self, schedule: Schedule, op: Operation) -> None:
        self._text = reproducer_text(op, Recipe(_pipeline_text(schedule, op, ","), False, False))

    def after_run(self, op: Operation, failure: DiagnosticError | None) -> None:
        if failure is None:
            _write(self._path, self._text)


class CrashReproducer(Instrumentation):
    """On the first failure, writes the IR that went in, with the pipeline. `-` is stdout.

    If `local`, it writes just the pass that failed, with the IR that the pass was given.
    """

    def __init__(
        self,
        path: str,
        *,
        local: bool = False,
        disable_threading: bool = False,
        verify_each: bool = True,
    ) -> None:
        self._path = path
        self._local = local
        self._recipe = Recipe(None, disable_threading, verify_each)
        self.runs_in_parallel = not local

    def before_run(self, schedule: Schedule, op: Operation) -> None:
        self._root = op
        self._input = clone(op)
        self._pipeline = _pipeline_text(schedule, op, ", ")
        self._is_written = False
        # Each running pass and its op; if local, with an op around that and a copy of the same.
        self._running: list[tuple[Pass[Any], Operation, tuple[Operation, Operation] | None]] = []

    def before_pass(self, current: Pass[Any], op: Operation) -> None:
        saved = None
        if self._local and not self._is_written:
            # Copying an op that has operands would add uses to them.
            scope = next(
                o for o in reversed(ancestry(op)) if not (o.operands or o.results) or not o.parent
            )
            saved = scope, clone(scope)
        self._running.append((current, op, saved))

    def after_pass(self, current: Pass[Any], op: Operation) -> None:
        self._running.pop()

    def after_pass_failed(
        self, current: Pass[Any], op: Operation, failure: DiagnosticError
    ) -> None:
        steps = [f"`{each.display_name}` on {op_title(on)}" for each, on, _ in self._running]
        saved = self._running.pop()[2]
        if self._is_written:
            return
        if saved is None:
            self._finish(op, self._input, self._pipeline, f"[{', '.join(steps)}]", failure)
            return
        chain = ancestry(op)
        anchors = [each.name for each in chain[chain.index(self._root) :]]
        pipeline = "(".join([*anchors, str(current)]) + ")" * len(anchors)
        with _replaced(*saved):
            root = saved[1] if saved[0] is self._root else self._root
            self._finish(op, root, pipeline, steps[-1], failure)

    def after_run(self, op: Operation, failure: DiagnosticError | None) -> None:
        if failure is not None and not self._is_written:
            self._finish(op, self._input, self._pipeline, "[]", failure)

    def enter_worker(self) -> None:
        self._is_written = True  # the main process does a failed op again

    def _finish(
        self, op: Operation, root: Operation, pipeline: str, steps: str, failure: DiagnosticError
    ) -> None:
        self._is_written = True
        try:
            _write(self._path, reproducer_text(root, self._recipe._replace(pipeline=pipeline)))
            message = "Failures have been detected while processing an MLIR pass pipeline"
            outcome = error(message, op.origin, op.offset).note(
                f"Pipeline failed while executing {steps}: reproducer generated at `{self._path}`"
            )
        except DiagnosticError as unwritten:
            outcome = unwritten
        failure.diagnostics += outcome.diagnostics


@contextmanager
def _replaced(op: Operation, stand_in: Operation) -> Iterator[None]:
    block = op.parent
    if block is not None:
        block.insert(stand_in, op)
        op.detach()
    try:
        yield
    finally:
        if block is not None:
            block.insert(op, stand_in)
            stand_in.detach()
