"""Instrumentation: code that watches a pass manager run."""

from __future__ import annotations

from typing import Any

from passopt.ir.core import Operation
from passopt.ir.diagnostics import DiagnosticError
from passopt.pm.analysis import Analysis, Preserved
from passopt.pm.passes import Pass
from passopt.pm.schedule import Adaptor, Schedule


class Instrumentation:
    """Override the hooks that you need. Those named `after` run in reverse order of adding.

    Each `before` is matched by one `after`, on failure too. A hook fails the run by raising
    `DiagnosticError`.
    """

    # Whether sibling ops may run in worker processes. Hooks then run in those, so all that they
    # find must go to stderr or stdout, or through `leave_worker`.
    runs_in_parallel = False

    def before_run(self, schedule: Schedule, op: Operation) -> None:
        """Once the passes are initialized."""

    def after_run(self, op: Operation, failure: DiagnosticError | None) -> None:
        pass

    def before_pipeline(self, schedule: Schedule, op: Operation) -> None:
        """For a nested or a dynamic pipeline, on each op."""

    def after_pipeline(self, schedule: Schedule, op: Operation) -> None:
        pass

    def before_adaptor(self, adaptor: Adaptor, op: Operation) -> None:
        """Before nested pipelines run on the children of `op`."""

    def check_adaptor(self, adaptor: Adaptor, op: Operation) -> None:
        """After they all succeeded. An error here is their failure."""

    def after_adaptor(
        self, adaptor: Adaptor, op: Operation, failure: DiagnosticError | None
    ) -> None:
        pass

    def before_pass(self, current: Pass[Any], op: Operation) -> None:
        pass

    def check_pass(self, current: Pass[Any], op: Operation, preserved: Preserved) -> None:
        """After a pass and the verifier succeeded. An error here is the pass's failure."""

    def after_pass(self, current: Pass[Any], op: Operation) -> None:
        pass

    def after_pass_failed(
        self, current: Pass[Any], op: Operation, failure: DiagnosticError
    ) -> None:
        """Instead of `after_pass`, if the pass or the verifier after it failed."""

    def before_analysis(self, analysis: Analysis[Any], op: Operation) -> None:
        """When one is computed, and not when it comes from the cache."""

    def after_analysis(self, analysis: Analysis[Any], op: Operation) -> None:
        pass

    def enter_worker(self) -> None:
        """In a worker process, before the pipeline of each op."""

    def leave_worker(self) -> Any:
        """After it. What this returns is pickled, and given to `merge` in the main process."""

    def merge(self, found: Any) -> None:
        pass
