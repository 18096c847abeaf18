"""From flags to what watches a run. Each part is imported only if a flag asks for it."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import (
    AbstractContextManager,
    ExitStack,
    closing,
    contextmanager,
    nullcontext,
    suppress,
)
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from passopt import registry
from passopt.cli.deferred import click
from passopt.ir.actions import handling_actions
from passopt.pm.execution import PassManager
from passopt.pm.plugins import INSTRUMENTATIONS, find_pass
from passopt.support.streams import is_terminal, write_error, write_output
from passopt.support.suggest import did_you_mean

if TYPE_CHECKING:
    from passopt.cli.progress import Progress
    from passopt.instrument.actions import DebugCounter
    from passopt.instrument.timing import Timing
    from passopt.pm.instrumentation import Instrumentation
    from passopt.pm.passes import Pass
    from passopt.pm.state import StateWatch

# Pieces take their turns at these, so they cannot run side by side.
_SHARED_FILES = (
    "log_actions_to",
    "profile_actions_to",
    "mlir_print_ir_tree_dir",
    "mlir_generate_reproducer",
    "mlir_pass_pipeline_crash_reproducer",
)


class Instruments:
    """Those of one command. What must be closed at its end goes on `stack`."""

    def __init__(self, settings: SimpleNamespace, stack: ExitStack, pieces: int) -> None:
        self._settings = settings
        self._timing: Timing | None = None
        self._progress: Progress | None = None
        self._manager: PassManager | None = None  # of the latest piece
        self._state: StateWatch | None = None
        self._shared = [*_ir_printing(settings)]  # by all pieces
        if settings.print_ir_diff or settings.report or settings.check_pass_contracts:
            from passopt.cli.inspection import inspectors

            self._shared += inspectors(settings, stack)
        if settings.verify_semantics:
            from passopt.cli.semantics import checking_semantics

            self._shared.append(stack.enter_context(checking_semantics(settings)))
        for flag in (name.replace("_", "-") for name in settings.given):
            for needed in ("verify-semantics", "run"):
                if flag.startswith(f"{needed}-") and flag != "run-reproducer":
                    _require(settings, flag, needed)
        if settings.mlir_pass_pipeline_local_reproducer:
            _require(
                settings,
                "mlir-pass-pipeline-local-reproducer",
                "mlir-pass-pipeline-crash-reproducer",
            )
        if settings.log_mlir_actions_filter:
            _require(settings, "log-mlir-actions-filter", "log-actions-to")
        if settings.log_actions_to or settings.profile_actions_to:
            _record_actions(settings, stack)
        if is_terminal(sys.stderr):
            from passopt.cli.progress import showing_progress

            self._progress = stack.enter_context(showing_progress(pieces))
            self._shared.append(self._progress)

    @contextmanager
    def piece(self) -> Iterator[None]:
        """Around all the work on one piece of the input."""
        settings = self._settings
        if settings.mlir_timing:
            from passopt.instrument.timing import Timing

            self._timing = Timing()
        counter = _debug_counter(settings)
        with handling_actions(counter) if counter else nullcontext():
            yield
        if counter and settings.mlir_print_debug_counter:
            write_error(counter.summary())
        if self._timing:
            from passopt.instrument.timing_report import timing_report

            merged = settings.mlir_timing_display == "list"
            write_error(timing_report(self._timing, merged, settings.mlir_output_format == "json"))

    def piece_done(self) -> None:
        if self._progress:
            self._progress.piece_done()

    def timed(self, name: str) -> AbstractContextManager[None]:
        if self._progress:
            self._progress.label = name
        return self._timing.scope(name) if self._timing else nullcontext()

    @contextmanager
    def watching(self, manager: PassManager) -> Iterator[None]:
        """Around the run of a manager."""
        settings, self._manager = self._settings, manager
        manager.instrument(*self._shared, *(make() for make in INSTRUMENTATIONS))
        manager.instrument(*_reproducers(settings, manager))
        if self._timing:
            manager.instrument(self._timing)  # last, so that it times nothing of the others
        if settings.explain_pipeline:
            registry.load("passopt.cli.explain:explain")(manager)
        try:
            yield
        finally:
            if settings.mlir_pass_statistics:
                from passopt.instrument.statistics import statistics_report

                merged = settings.mlir_pass_statistics_display == "list"
                write_error(statistics_report(manager, merged))

    def prepare_for_workers(self) -> bool:
        """Whether the pieces to come can run side by side, judging by the latest."""
        from passopt.pm.state import StateWatch

        self._state = StateWatch(self._passes())
        parts: list[Any] = [*self._passes(), *self._shared, *INSTRUMENTATIONS]
        shares_a_file = any(getattr(self._settings, name) for name in _SHARED_FILES)
        return all(part.runs_in_parallel for part in parts) and not shares_a_file

    def require_no_state(self) -> None:
        """In a worker: raise if a plugin may have kept something from a piece."""
        if self._state:
            self._state.check(self._passes())

    def _passes(self) -> list[Pass[Any]]:
        return list(self._manager.passes()) if self._manager else []


def _require(settings: SimpleNamespace, flag: str, needed: str) -> None:
    if not getattr(settings, needed.replace("-", "_")):
        raise click.UsageError(f"--{flag} needs --{needed}")


def _ir_printing(settings: SimpleNamespace) -> Iterator[Instrumentation]:
    before = settings.mlir_print_ir_before_all or settings.mlir_print_ir_before
    after = settings.mlir_print_ir_after_all or settings.mlir_print_ir_after
    on_change, on_failure = (
        settings.mlir_print_ir_after_change,
        settings.mlir_print_ir_after_failure,
    )
    for name in (*settings.mlir_print_ir_before, *settings.mlir_print_ir_after):
        if find_pass(name) is None:
            hint = did_you_mean(name, registry.PASSES.names()) or "see --list-passes"
            raise click.UsageError(f"cannot dump the IR around the unknown pass '{name}'; {hint}")
    if before or after or on_change or on_failure:
        from passopt.instrument.ir_printing import FileTree, IRPrinting

        folder = settings.mlir_print_ir_tree_dir
        yield IRPrinting(
            before=before,
            after=on_failure or after or not before,
            only_on_change=on_change,
            only_on_failure=on_failure,
            module_scope=settings.mlir_print_ir_module_scope,
            dump=FileTree(folder) if folder else None,
        )


def _reproducers(settings: SimpleNamespace, manager: PassManager) -> Iterator[Instrumentation]:
    if settings.mlir_generate_reproducer or settings.mlir_pass_pipeline_crash_reproducer:
        from passopt.instrument.reproducer import CrashReproducer, Reproducer

        if settings.mlir_generate_reproducer:
            yield Reproducer(settings.mlir_generate_reproducer)
        if settings.mlir_pass_pipeline_crash_reproducer:
            yield CrashReproducer(
                settings.mlir_pass_pipeline_crash_reproducer,
                local=settings.mlir_pass_pipeline_local_reproducer,
                disable_threading=settings.j == 1,
                verify_each=manager.verify_each,
            )


def _debug_counter(settings: SimpleNamespace) -> DebugCounter | None:
    if not settings.mlir_debug_counter and not settings.mlir_print_debug_counter:
        return None
    from passopt.instrument.actions import DebugCounter

    try:
        return DebugCounter.parse(settings.mlir_debug_counter)
    except ValueError as problem:
        raise click.UsageError(f"--mlir-debug-counter: {problem}") from None


def _record_actions(settings: SimpleNamespace, stack: ExitStack) -> None:
    from passopt.instrument.actions import ActionLog, ActionProfile, Place

    try:
        places = [Place.parse(text) for text in settings.log_mlir_actions_filter]
    except ValueError:
        raise click.UsageError("--log-mlir-actions-filter takes FILE[:LINE[:COL]],...") from None
    for path in (settings.log_actions_to, settings.profile_actions_to):
        with suppress(OSError):  # one of the two does not exist
            if path and os.path.samefile(path, settings.file):
                raise click.UsageError(f"writing actions to '{path}' would destroy the input")
    if settings.log_actions_to:
        write = stack.enter_context(_writing_to(settings.log_actions_to))
        stack.enter_context(handling_actions(ActionLog(write, places)))
    if settings.profile_actions_to:
        write = stack.enter_context(_writing_to(settings.profile_actions_to))
        stack.enter_context(handling_actions(stack.enter_context(closing(ActionProfile(write)))))


@contextmanager
def _writing_to(path: str) -> Iterator[Callable[[str], object]]:
    """Each line is written at once, so that the file shows where a run hung or died."""
    if path == "-":
        yield write_output
        return
    try:
        with open(path, "w", 1, "utf-8", "surrogateescape") as stream:
            yield stream.write
    except BrokenPipeError:
        raise
    except OSError as problem:
        raise click.ClickException(f"cannot write '{path}': {problem.strerror}") from None
