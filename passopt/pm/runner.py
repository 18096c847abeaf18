"""One run of a pass manager: passes, nested pipelines, the verifier and the hooks around them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from passopt import registry
from passopt.ir.actions import PASS_EXECUTION, Action, actions_are_handled, perform
from passopt.ir.core import Operation
from passopt.ir.definition import ISOLATED, UNREGISTERED, OpDefinition
from passopt.ir.diagnostics import DiagnosticError, error
from passopt.ir.dialect import find_dialect
from passopt.ir.symbols import children
from passopt.ir.verifier import verify
from passopt.pm.analysis import Analyses, Preserved
from passopt.pm.failures import blame
from passopt.pm.manager import ANY, OpPassManager
from passopt.pm.passes import Pass
from passopt.pm.schedule import Adaptor, Schedule
from passopt.support.pace import run_until_workers_pay

if TYPE_CHECKING:
    from passopt.pm.instrumentation import Instrumentation

# About how many seconds it takes to bring one op back from a worker.
TRANSFER_COST = 12e-6

Task = tuple[Schedule, Operation]


def mismatched_root(anchor: str, op: Operation) -> DiagnosticError:
    return error(f"can't run '{anchor}' pass manager on '{op.name}' op", op.origin, op.offset)


class Runner:
    def __init__(
        self,
        instrumentations: Sequence[Instrumentation],
        verify_each: bool,
        jobs: int,
        report_errors: bool,
    ) -> None:
        self.instrumentations = instrumentations
        self.verify_each = verify_each
        self.jobs = jobs
        self.report_errors = report_errors
        self.anchors: set[str] = set()  # of the nested pipelines that were reached
        self.seen_names: set[str] = set()  # of the ops that those could have matched
        self._loaded_dialects: frozenset[str] = frozenset()

    def run(self, manager: OpPassManager, op: Operation) -> None:
        for each in manager.passes():
            for name in each.dependent_dialects:
                if find_dialect(name) is None:
                    raise error(f"pass '{each.name}' depends on the unknown dialect '{name}'")
        schedule = _schedule(manager, op)
        self._loaded_dialects = registry.DIALECTS.loaded()
        self._initialize(schedule, op)
        for watcher in self.instrumentations:
            watcher.before_run(schedule, op)
        failure = self._attempt(self._steps, schedule, op, Analyses(op, self))
        for watcher in reversed(self.instrumentations):
            watcher.after_run(op, failure)
        if failure:
            raise failure

    def run_dynamic(self, manager: OpPassManager, op: Operation, analyses: Analyses) -> None:
        if not analyses.op.is_ancestor_of(op):
            raise op.error(
                "Trying to schedule a dynamic pipeline on an operation that isn't nested under "
                "the current operation the pass is processing"
            )
        schedule = _schedule(manager, op)
        self._initialize(schedule, op)
        self.pipeline(schedule, op, analyses.nest(op))

    def pipeline(self, schedule: Schedule, op: Operation, analyses: Analyses) -> None:
        for watcher in self.instrumentations:
            watcher.before_pipeline(schedule, op)
        try:
            self._steps(schedule, op, analyses)
        finally:
            analyses.clear()
            for watcher in reversed(self.instrumentations):
                watcher.after_pipeline(schedule, op)

    def _initialize(self, schedule: Schedule, op: Operation) -> None:
        for each in schedule.passes():
            try:
                each.ensure_initialized(self._loaded_dialects)
            except (Exception, SystemExit) as problem:
                blame(each, op, problem)

    def _attempt(self, step: Callable[..., None], *arguments: Any) -> DiagnosticError | None:
        """The step's failure, if any. If errors are reported as they happen, it has been."""
        try:
            step(*arguments)
        except DiagnosticError as failure:
            if self.report_errors:
                failure.report()
            return failure
        return None

    def _steps(self, schedule: Schedule, op: Operation, analyses: Analyses) -> None:
        for step in schedule.steps:
            _require_schedulable(step, op)
            if isinstance(step, Pass):
                self._watched_pass(step, op, analyses)
            else:
                self._watched_adaptor(step, op, analyses)

    def _watched_pass(self, current: Pass[Any], op: Operation, analyses: Analyses) -> None:
        for watcher in self.instrumentations:
            watcher.before_pass(current, op)
        failure = self._attempt(self._pass, current, op, analyses)
        for watcher in reversed(self.instrumentations):
            if failure:
                watcher.after_pass_failed(current, op, failure)
            else:
                watcher.after_pass(current, op)
        if failure:
            raise failure

    def _watched_adaptor(self, adaptor: Adaptor, op: Operation, analyses: Analyses) -> None:
        for watcher in self.instrumentations:
            watcher.before_adaptor(adaptor, op)
        failure = self._attempt(self._adaptor, adaptor, op, analyses)
        for watcher in reversed(self.instrumentations):
            watcher.after_adaptor(adaptor, op, failure)
        if failure:
            raise failure

    def _pass(self, current: Pass[Any], op: Operation, analyses: Analyses) -> None:
        preserved = Preserved.NONE  # as mlir-opt assumes of a pass that a handler skips

        def step() -> None:
            nonlocal preserved
            untrusted: Any = current  # or compiled code would check the result, less helpfully
            result = untrusted.run(op, analyses)
            if not isinstance(result, Preserved):
                message = f"{type(current).__name__}.run must return a Preserved, not {result!r}"
                raise error(message, op.origin, op.offset)
            preserved = result

        try:
            if actions_are_handled():
                perform(Action(PASS_EXECUTION, current.display_name, op), step)
            else:
                step()
            analyses.invalidate(preserved)
            if self.verify_each and preserved is not Preserved.ALL:
                verify(op)
        except (Exception, SystemExit) as problem:
            blame(current, op, problem)
        for watcher in reversed(self.instrumentations):
            watcher.check_pass(current, op, preserved)

    def _adaptor(self, adaptor: Adaptor, op: Operation, analyses: Analyses) -> None:
        tasks = self._tasks(adaptor, op)
        action = Action(PASS_EXECUTION, adaptor.display_name, op)
        perform(action, lambda: self._siblings(adaptor, tasks, analyses))
        analyses.invalidate(Preserved.NONE)
        for watcher in reversed(self.instrumentations):
            watcher.check_adaptor(adaptor, op)
        if self.verify_each:
            verify(op, recursive=False)  # the children were verified as they ran

    def _tasks(self, adaptor: Adaptor, parent: Operation) -> list[Task]:
        ops = children(parent)
        chosen: dict[OpDefinition, Schedule | None] = dict.fromkeys([op.definition for op in ops])
        for definition in chosen:
            chosen[definition] = adaptor.schedule_for(definition)
            self.seen_names.add(definition.name)
        self.anchors.update([schedule.anchor for schedule in adaptor.schedules])
        return [(schedule, op) for op in ops if (schedule := chosen[op.definition])]

    def _siblings(self, adaptor: Adaptor, tasks: Sequence[Task], analyses: Analyses) -> None:
        """One that fails does not stop the others."""
        failures: list[DiagnosticError] = []

        def run_here(task: Task) -> None:
            if failure := self._attempt(self.pipeline, *task, analyses.nest(task[1])):
                failures.append(failure)

        jobs = self.jobs if self.jobs > 1 and self._may_use_workers(adaptor) else 1
        tasks = run_until_workers_pay(run_here, tasks, jobs, _size, TRANSFER_COST)
        if tasks and not failures:
            from passopt.pm.parallel import run_in_workers

            tasks = run_in_workers(self, adaptor, tasks, analyses)
        for task in tasks:
            run_here(task)
        if failures:
            problems = [each for failure in failures for each in failure.diagnostics]
            raise DiagnosticError(*problems) from failures[0].__cause__

    def _may_use_workers(self, adaptor: Adaptor) -> bool:
        parts: list[Any] = [*self.instrumentations, *adaptor.all_passes()]
        return all(part.runs_in_parallel for part in parts) and not actions_are_handled()


def _size(task: Task) -> int:
    return len(task[1].walk())


def _schedule(manager: OpPassManager, op: Operation) -> Schedule:
    """A manager for any op learns only now which of its passes need nesting."""
    if manager.anchor not in (ANY, op.name):
        raise mismatched_root(manager.anchor, op)
    passes = [entry for entry in manager if isinstance(entry, Pass)]
    if manager.implicit_nesting and any(each.anchor() not in (None, op.name) for each in passes):
        bound = OpPassManager(op.name, implicit_nesting=True)
        for entry in manager:
            if isinstance(entry, Pass):
                bound.add(entry)
            else:
                bound.entries.append(entry)
        manager = bound
    return Schedule([manager])


def _require_schedulable(step: Pass[Any] | Adaptor, op: Operation) -> None:
    if op.definition.flags & UNREGISTERED:
        raise op.error("trying to schedule a pass on an unregistered operation")
    if not op.definition.flags & ISOLATED:
        raise op.error(
            "trying to schedule a pass on an operation not marked as 'IsolatedFromAbove'"
        )
    if isinstance(step, Pass) and not step.can_run_on(op.definition.op_class):
        message = f"trying to schedule pass '{step.display_name}' on an unsupported operation"
        raise op.error(message).hint("did you intend to nest?")
