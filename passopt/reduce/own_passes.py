"""Trying a case with passopt's own passes, in a warm worker that a crash or a hang may end."""

from __future__ import annotations

import mmap
import re
import signal
from collections.abc import Sequence
from contextlib import ExitStack
from traceback import walk_tb
from types import SimpleNamespace
from typing import Any

from passopt.cli.arguments import Step
from passopt.cli.instruments import Instruments
from passopt.cli.pipelines import build_manager
from passopt.cli.processing import process
from passopt.cli.reporting import Reporter
from passopt.debug.semantics import SemanticError
from passopt.ir.builder import create
from passopt.ir.core import Operation
from passopt.ir.diagnostics import Diagnostic, DiagnosticError
from passopt.pm.failures import describe_exception
from passopt.pm.instrumentation import Instrumentation
from passopt.pm.manager import OpPassManager
from passopt.pm.passes import Pass
from passopt.pm.plugins import INSTRUMENTATIONS
from passopt.pm.state import CarriesState, StateWatch
from passopt.reduce import failure as kinds
from passopt.reduce.failure import Failure, describe_exit, gist
from passopt.reduce.trial import FILE, Case, Haste, Tester, Trial
from passopt.reduce.worker import Died, Worker
from passopt.support.source import Source

_NAME_SIZE = 256
# These are one kind of miscompile, since cutting ops out moves a value from one to another.
_WRONG_VALUES = {"result", "memory", "output", "call"}


class OwnPasses(Tester):
    """`flags` are the words that gave `settings`, but for the passes."""

    def __init__(
        self,
        settings: SimpleNamespace,
        flags: Sequence[str],
        root: str,
        message: str | None,
        timeout: float,
    ) -> None:
        super().__init__(message, timeout)
        self._settings = settings
        self._flags = flags
        self._root = root
        self._running = mmap.mmap(-1, _NAME_SIZE)  # the worker's pass, which outlives a crash
        self._worker = Worker(self._answer)

    def run(self, case: Case, wants_output: bool = False) -> Trial:
        trial: Trial
        if self.haste is None:
            self._worker.stop()
        try:
            trial, is_spoilt = self._worker.ask(case, wants_output, self.haste)
        except Died as death:
            trial, is_spoilt = Trial([self._cause_of(death)]), False
        if is_spoilt:
            self._worker.stop()
        if self.message is None:
            return trial
        found = [each for each in trial.failures if self.message in each.message]
        if not found and self.message in self._worker.printed():
            found = [Failure(kinds.MESSAGE, "", self.message)]
        # A run that succeeded must go on doing so, or else no fix would make its test pass.
        site = str(all(each.kind == kinds.MESSAGE for each in trial.failures))
        return trial._replace(failures=[each._replace(site=site) for each in found])

    def spelled_out(self, case: Case) -> Case:
        manager = build_manager(create(self._root), Source(""), self._settings_for(case), 1)
        return case._replace(steps=(Step(None, pipeline_text(manager)),))

    def command(self, case: Case) -> list[str]:
        return ["passopt", FILE, *self._flags, *case.pass_flags]

    def close(self) -> None:
        self._worker.close()

    def _cause_of(self, death: Died) -> Failure:
        culprit = self._running[:].rstrip(b"\0").decode(errors="replace")
        if death.status == -signal.SIGALRM:
            return Failure(kinds.HANG, culprit, f"no end within {self.timeout:g} s")
        frame = re.search(r'most recent call first\):\n *File "(.*)', self._worker.printed())
        how = describe_exit(death.status)
        return Failure(kinds.CRASH, culprit, how, f"{how} {frame and frame[1]}")

    def _settings_for(self, case: Case) -> SimpleNamespace:
        return SimpleNamespace(**vars(self._settings) | {"steps": list(case.steps), "j": 1})

    def _answer(self, case: Case, wants_output: bool, haste: Haste | None) -> tuple[Trial, bool]:
        """In the worker. Also says whether a pass has kept something that could sway the next."""
        settings = self._settings_for(case)
        if haste and self.message is None:
            settings.verify_semantics_bisect = False
        if wants_output:
            settings.verify_semantics, settings.run, settings.given = False, None, ()
        source = Source(case.text, "case.mlir")
        watch = _Watch(self._running, self.timeout, haste)
        collector = _Collector(source, settings, watch, self.message is not None)
        INSTRUMENTATIONS.append(lambda: watch)
        output = ""
        try:
            with ExitStack() as stack:
                instruments = Instruments(settings, stack, 1)
                chunks, _ = process(source, settings, collector, instruments, 1)
            output = "".join(chunks) if wants_output else ""
        except Exception as problem:
            collector.failures.append(_exception(problem, watch.culprit))
        finally:
            INSTRUMENTATIONS.pop()
            signal.setitimer(signal.ITIMER_REAL, 0)
        return Trial(collector.failures, output), watch.saw_state()


class _Watch(Instrumentation):
    """Knows which pass is running, and ends the process if an outermost one takes too long."""

    def __init__(self, shared: mmap.mmap, timeout: float, haste: Haste | None) -> None:
        self._shared = shared
        self._timeout = timeout
        self._haste = haste
        self._passes: list[str] = []
        self._state: StateWatch | None = None
        self._update()

    @property
    def culprit(self) -> str:
        return self._passes[-1] if self._passes else ""

    def before_run(self, schedule: Any, op: Operation) -> None:
        # Each trial has new passes, so only their classes and modules can carry anything over.
        classes: set[type[Pass[Any]]] = {type(each) for each in schedule.passes()}
        self._state = StateWatch(kind.__new__(kind) for kind in classes)

    def before_pass(self, current: Pass[Any], op: Operation) -> None:
        self._passes.append(current.name)
        if len(self._passes) == 1:
            self._update()

    def after_pass(self, current: Pass[Any], op: Operation) -> None:
        self._passes.pop()
        if not self._passes:
            self._update()

    def after_pass_failed(
        self, current: Pass[Any], op: Operation, failure: DiagnosticError
    ) -> None:
        self.after_pass(current, op)

    def saw_state(self) -> bool:
        try:
            if self._state:
                self._state.check()
        except CarriesState:
            return True
        return False

    def _update(self) -> None:
        """Time is kept for the outermost pass, since those inside it may never stop coming."""
        self._shared[:] = self.culprit.encode()[:_NAME_SIZE].ljust(_NAME_SIZE, b"\0")
        signal.setitimer(signal.ITIMER_REAL, self._limit())

    def _limit(self) -> float:
        if self._haste is None:
            return self._timeout
        sought, limit = self._haste
        return (
            self._timeout if sought.kind == kinds.HANG and sought.culprit != self.culprit else limit
        )


class _Collector(Reporter):
    def __init__(
        self, source: Source, settings: SimpleNamespace, watch: _Watch, keeps_all: bool
    ) -> None:
        super().__init__(source, settings)
        self.failures: list[Failure] = []
        self._watch = watch
        self._keeps_all = keeps_all

    def show(self, diagnostic: Diagnostic) -> None:
        parts = (diagnostic, *diagnostic.notes)
        text = "\n".join(f"{part.severity}: {part.message}" for part in parts)
        culprit, cause = self._watch.culprit, diagnostic.failure
        if diagnostic.severity != "error":
            if self._keeps_all:
                self.failures.append(Failure(kinds.MESSAGE, culprit, text))
        elif isinstance(cause, SemanticError):
            how = cause.mismatch.kind
            site = "" if how in _WRONG_VALUES else how
            self.failures.append(Failure(kinds.MISMATCH, culprit, text, site))
        elif cause is not None and not isinstance(cause, DiagnosticError):
            found = _exception(cause, culprit)
            self.failures.append(found._replace(message=f"{found.message}\n{text}"))
        else:
            site = gist(diagnostic.message)
            self.failures.append(Failure(_kind_of_error(cause), culprit, text, site))


def _kind_of_error(cause: BaseException | None) -> str:
    frames = walk_tb(cause.__traceback__ if cause else None)
    is_verifier = any(frame.f_code.co_filename.endswith("ir/verifier.py") for frame, _ in frames)
    return kinds.INVALID_IR if is_verifier else kinds.ERROR


def _exception(problem: BaseException, culprit: str) -> Failure:
    """Its site is the last two calls. Where the stack ran out, though, is a matter of chance."""
    calls = [(frame.f_code.co_filename, line) for frame, line in walk_tb(problem.__traceback__)]
    site = [] if isinstance(problem, RecursionError) else calls[-2:]
    return Failure(kinds.EXCEPTION, culprit, describe_exception(problem), f"{type(problem)}{site}")


def pipeline_text(manager: OpPassManager) -> str:
    """With only the options that differ from their defaults."""
    parts = []
    for entry in manager:
        if isinstance(entry, Pass):
            fresh = type(entry).__new__(type(entry))
            texts = [
                f"{each.name}={text}"
                for each in entry.options()
                if (text := each.text(getattr(entry, each.field)))
                != each.text(getattr(fresh, each.field))
            ]
            parts.append(entry.name + (f"{{{' '.join(texts)}}}" if texts else ""))
        else:
            parts.append(pipeline_text(entry))
    return f"{manager.anchor}({','.join(parts)})"
