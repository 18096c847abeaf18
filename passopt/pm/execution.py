"""Running a pass manager."""

from __future__ import annotations

from typing import Any

from passopt import registry
from passopt.ir.core import Operation
from passopt.ir.definition import ISOLATED, UNREGISTERED
from passopt.ir.diagnostics import Diagnostic, DiagnosticError, advise, error
from passopt.ir.symbols import children
from passopt.ir.verifier import verify
from passopt.pm.analysis import Analyses, Preserved
from passopt.pm.manager import ANY, Anchor, OpPassManager
from passopt.pm.passes import Pass
from passopt.pm.pipeline_text import add_pipeline
from passopt.support.suggest import did_you_mean


class PassManager(OpPassManager):
    """The outermost manager, which can be run."""

    def __init__(
        self,
        anchor: Anchor = "builtin.module",
        *,
        implicit_nesting: bool = False,
        verify_each: bool = True,
    ) -> None:
        super().__init__(anchor, implicit_nesting=implicit_nesting)
        self.verify_each = verify_each

    def add_pipeline(self, text: str) -> PassManager:
        add_pipeline(self, text)
        return self

    def run(self, op: Operation) -> None:
        """Transform the op in place. Raises `DiagnosticError` if a pass or a verification fails."""
        if self.anchor not in (ANY, op.name):
            raise mismatched_root(self.anchor, op)
        run = _Run(self.verify_each)
        run.manager(self, op)
        for anchor in run.unmatched - run.matched:
            if anchor != ANY and anchor.partition(".")[0] not in registry.DIALECTS:
                hint = did_you_mean(anchor, [*registry.SHORT_OP_NAMES, *run.seen_names])
                advise(f"no op matched the pipeline's anchor '{anchor}'{hint and '; '}{hint}")


def mismatched_root(anchor: str, op: Operation) -> DiagnosticError:
    return error(f"can't run '{anchor}' pass manager on '{op.name}' op", op.origin, op.offset)


def run_pipeline(op: Operation, text: str) -> PassManager:
    """Run pipeline text as the command line would. The manager holds the statistics."""
    manager = PassManager(op.name, implicit_nesting=True).add_pipeline(text)
    manager.run(op)
    return manager


class _Run:
    def __init__(self, verify_each: bool) -> None:
        self.verify_each = verify_each
        self.matched: set[str] = set()
        self.unmatched: set[str] = set()
        self.seen_names: set[str] = set()

    def manager(self, manager: OpPassManager, op: Operation) -> None:
        analyses = Analyses(op)
        for entry in manager.entries:
            if op.definition.flags & UNREGISTERED:
                raise op.error("trying to schedule a pass on an unregistered operation")
            if not op.definition.flags & ISOLATED:
                raise op.error(
                    "trying to schedule a pass on an operation not marked as 'IsolatedFromAbove'"
                )
            is_nested = isinstance(entry, OpPassManager)
            if isinstance(entry, OpPassManager):
                self.nested(entry, op)
                preserved = Preserved.NONE
            else:
                preserved = _run_pass(entry, op, analyses)
            if preserved is not Preserved.ALL:
                analyses.invalidate(preserved)
                if self.verify_each:
                    # The children of a nested pipeline were verified as it ran.
                    verify(op, recursive=not is_nested)

    def nested(self, manager: OpPassManager, parent: Operation) -> None:
        """Run on each child that matches. One that fails does not stop its siblings."""
        ops = children(parent)
        if manager.anchor == ANY:
            chosen = [op for op in ops if _suits(manager, op)]
        else:
            chosen = [op for op in ops if op.definition.name == manager.anchor]
        (self.matched if chosen else self.unmatched).add(manager.anchor)
        if not chosen:
            self.seen_names.update(op.name for op in ops)
        problems: list[Diagnostic] = []
        for op in chosen:
            try:
                self.manager(manager, op)
            except DiagnosticError as failure:
                problems += failure.diagnostics
        if problems:
            raise DiagnosticError(*problems)


def _suits(manager: OpPassManager, op: Operation) -> bool:
    passes = [entry for entry in manager.entries if isinstance(entry, Pass)]
    return bool(op.definition.flags & ISOLATED) and all(isinstance(op, p.op_class) for p in passes)


def _run_pass(current: Pass[Any], op: Operation, analyses: Analyses) -> Preserved:
    if not isinstance(op, current.op_class):
        raise op.error("trying to schedule a pass on an unsupported operation")
    preserved = current.run(op, analyses)
    if not isinstance(preserved, Preserved):
        raise TypeError(f"{type(current).__name__}.run must return a Preserved, not {preserved!r}")
    return preserved
