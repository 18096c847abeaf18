"""Running nested pipelines on sibling ops in worker processes.

The serial run is the reference. At the first op for which a worker cannot promise the same result
(a failure, a pass with state, IR that will not travel), the rest is done in the main process.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Any, NamedTuple

from passopt.ir.diagnostics import Diagnostic, error, handling, report
from passopt.pm.analysis import Analyses
from passopt.pm.schedule import Adaptor
from passopt.pm.state import StateWatch
from passopt.pm.transfer import Packed, Transfer, Untransferable
from passopt.support.source import Source
from passopt.support.workers import WorkerDied, defer, map_in_workers

if TYPE_CHECKING:
    from passopt.pm.runner import Runner, Task


class _Report(NamedTuple):
    op: Packed
    counts: list[Counter[tuple[str, str]]]  # for each pass
    findings: list[Any]  # for each instrumentation
    anchors: set[str]
    seen_names: set[str]


def run_in_workers(
    runner: Runner, adaptor: Adaptor, tasks: Sequence[Task], analyses: Analyses
) -> Sequence[Task]:
    """Run tasks, in order, and return those that are left for the caller."""
    passes = adaptor.all_passes()
    origin = tasks[0][1].origin
    transfer = Transfer(origin if isinstance(origin, Source) else None)
    state = StateWatch(passes)

    def work(task: Task) -> _Report:
        schedule, op = task
        if op.operands or op.results or op.successors:
            raise Untransferable(op.name)
        runner.jobs = 1
        before = [each.counts() for each in passes]
        for watcher in runner.instrumentations:
            watcher.enter_worker()
        with handling(_send_diagnostic):
            runner.pipeline(schedule, op, analyses.nest(op))
        state.check()
        counts = [each.counts() for each in passes]
        for total, earlier in zip(counts, before, strict=True):
            total.subtract(earlier)
        findings = [watcher.leave_worker() for watcher in runner.instrumentations]
        return _Report(transfer.pack(op), counts, findings, runner.anchors, runner.seen_names)

    done = 0
    try:
        with closing(map_in_workers(work, tasks, runner.jobs)) as reports:
            for result in reports:
                op = tasks[done][1]
                transfer.unpack(result.op, op)
                analyses.nest(op).clear()
                for each, counts in zip(passes, result.counts, strict=True):
                    each.add_counts(counts)
                for watcher, found in zip(runner.instrumentations, result.findings, strict=True):
                    watcher.merge(found)
                runner.anchors |= result.anchors
                runner.seen_names |= result.seen_names
                done += 1
    except WorkerDied as problem:
        op = analyses.op
        raise error(f"{problem} while running '{adaptor}'", op.origin, op.offset).hint(
            "--mlir-disable-threading runs everything in one process"
        ) from None
    return tasks[done:]


def _send_diagnostic(diagnostic: Diagnostic | str) -> None:
    defer(report, diagnostic if isinstance(diagnostic, str) else diagnostic.detached())
