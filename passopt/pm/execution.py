"""The outermost pass manager, and the ways to run one."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self

from passopt import registry
from passopt.ir.core import Operation
from passopt.ir.diagnostics import advise
from passopt.pm.manager import ANY, Anchor, OpPassManager
from passopt.pm.runner import Runner
from passopt.support.suggest import did_you_mean

if TYPE_CHECKING:
    from passopt.pm.instrumentation import Instrumentation


class PassManager(OpPassManager):
    """A manager that can be run.

    Up to `jobs` worker processes share slow work on sibling ops. With `report_errors`, errors go
    to the diagnostic handler as they happen, in order with other output, and are raised too.
    """

    def __init__(
        self,
        anchor: Anchor = "builtin.module",
        *,
        implicit_nesting: bool = False,
        verify_each: bool = True,
        jobs: int = 1,
        report_errors: bool = False,
    ) -> None:
        super().__init__(anchor, implicit_nesting=implicit_nesting)
        self.verify_each = verify_each
        self.jobs = jobs
        self.report_errors = report_errors
        self.instrumentations: tuple[Instrumentation, ...] = ()

    def instrument(self, *instrumentations: Instrumentation) -> Self:
        self.instrumentations += instrumentations
        return self

    def run(self, op: Operation) -> None:
        """Transform the op in place. Raises `DiagnosticError` if a pass or a verification fails."""
        runner = Runner(self.instrumentations, self.verify_each, self.jobs, self.report_errors)
        runner.run(self, op)
        for anchor in sorted(runner.anchors - runner.seen_names - {ANY}):
            dialect = anchor.partition(".")[0]
            if dialect not in registry.DIALECTS and dialect not in registry.UPSTREAM_DIALECTS:
                hint = did_you_mean(anchor, [*registry.SHORT_OP_NAMES, *runner.seen_names])
                advise(f"no op matched the pipeline's anchor '{anchor}'{hint and '; '}{hint}")


def run_pipeline(op: Operation, text: str) -> PassManager:
    """Run pipeline text as the command line would. The manager holds the statistics."""
    manager = PassManager(op.name, implicit_nesting=True).add_pipeline(text)
    manager.run(op)
    return manager
