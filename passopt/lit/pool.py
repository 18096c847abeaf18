"""Worker processes, forked warm. One that crashes, hangs or is spoilt costs only its own test.

multiprocessing's pools can neither stop one task nor outlive the death of a worker.
"""

import gc
import mmap
import os
import pickle
import selectors
import signal
import sys
import tempfile
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import IO, NamedTuple, NoReturn, Self

from lit.Test import Test

from passopt.cli.main import prepare_interpreter
from passopt.lit.outcome import Outcome
from passopt.lit.runner import Runner
from passopt.lit.suites import Suites
from passopt.lit.tools import Passopt, silence_standard_streams, warm_up

DEFAULT_TIMEOUT = 300

_NOTE_SIZE = 4096
_STOP_SIGNALS = signal.SIGHUP, signal.SIGINT, signal.SIGTERM
_OBJECTS_BETWEEN_COLLECTIONS = 500_000


class Settings(NamedTuple):
    jobs: int = 1
    timeout: float | None = None  # None leaves it to the suite, and 0 is no limit
    aliases: Sequence[str] = ()

    def time_limit(self, test: Test) -> float:
        if self.timeout is None:
            return float(test.config.maxIndividualTestTime or DEFAULT_TIMEOUT)
        return self.timeout or float("inf")


Action = Callable[[Runner, Test], Outcome]


class _Worker:
    def __init__(self, pid: int, requests: IO[bytes], replies: IO[bytes], note: mmap.mmap) -> None:
        self.pid = pid
        self.requests = requests
        self.replies = replies
        self.note = note  # shared memory with the running line, which outlasts a crash
        self.index = -1
        self.started = self.deadline = 0.0

    def stop(self) -> int:
        """Kill the worker and all that it has started, and give its exit status."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.pid, signal.SIGKILL)
        with suppress(BrokenPipeError):
            self.requests.close()
        self.replies.close()
        return os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])

    def running_line(self) -> str:
        return self.note[:].partition(b"\0")[0].decode(errors="replace")


class Pool:
    """Applies `action` to tests. A worker knows the tests as they were when it was forked."""

    def __init__(
        self, suites: Suites, tests: list[Test], settings: Settings, action: Action = Runner.run
    ) -> None:
        self._suites = suites
        self._tests = tests
        self._settings = settings
        self._action = action
        self._scratch = tempfile.TemporaryDirectory(
            prefix="passopt-lit-", ignore_cleanup_errors=True
        )
        self._workers: list[_Worker] = []
        self._busy = selectors.DefaultSelector()
        self._has_installed_plugins = False

    def __enter__(self) -> Self:
        warm_up()
        return self

    def __exit__(self, *_: object) -> None:
        for worker in self._workers:
            worker.stop()
        self._busy.close()
        self._scratch.cleanup()

    def run(self, indices: Iterable[int]) -> Iterator[tuple[int, Outcome]]:
        """The outcome of each of these tests, as it ends."""
        waiting = deque(indices)
        self._hand_out(waiting)
        while busy := [worker for worker in self._workers if worker.index >= 0]:
            patience = min(min(worker.deadline for worker in busy) - time.monotonic(), 3600)
            ready = [key.data for key, _ in self._busy.select(patience)]
            late = [each for each in busy if each not in ready and each.deadline < time.monotonic()]
            ended = [self._finish(worker, worker in late) for worker in ready + late]
            self._hand_out(waiting)
            yield from ended

    def _hand_out(self, waiting: deque[int]) -> None:
        while waiting:
            worker = next((each for each in self._workers if each.index < 0), None)
            if worker is None and len(self._workers) == self._settings.jobs:
                return
            worker = worker or self._fork()
            worker.index = waiting.popleft()
            worker.started = time.monotonic()
            worker.deadline = worker.started + self._settings.time_limit(self._tests[worker.index])
            worker.note[0] = 0
            self._busy.register(worker.replies, selectors.EVENT_READ, worker)
            with suppress(BrokenPipeError):  # its death shows when the reply is read
                _send(worker.requests, worker.index)

    def _finish(self, worker: _Worker, is_late: bool) -> tuple[int, Outcome]:
        self._busy.unregister(worker.replies)
        index, worker.index = worker.index, -1
        seconds = time.monotonic() - worker.started
        if is_late:
            self._retire(worker)
            limit = worker.deadline - worker.started
            code, detail = "TIMEOUT", f"{worker.running_line()}stopped after {limit:g}s"
            return index, Outcome(code, detail, seconds)
        try:
            code, detail, is_spoilt, met_plugin = pickle.load(worker.replies)
        except (EOFError, pickle.UnpicklingError):
            status = self._retire(worker)
            reason = signal.strsignal(-status) if status < 0 else f"exit status {status}"
            code, detail = "CRASH", f"{worker.running_line()}the worker process died: {reason}"
        else:
            self._has_installed_plugins |= met_plugin
            if is_spoilt:
                self._retire(worker)
        return index, Outcome(code, detail, seconds)

    def _retire(self, worker: _Worker) -> int:
        self._workers.remove(worker)
        return worker.stop()

    def _fork(self) -> _Worker:
        (their_input, our_output), (our_input, their_output) = _pipe(), _pipe()
        note = mmap.mmap(-1, _NOTE_SIZE)
        pid = os.fork()
        worker = _Worker(pid, our_output, our_input, note)
        self._workers.append(worker)
        if pid == 0:
            self._serve(their_input, their_output, note)
        with suppress(OSError):  # both sides do this, as either may run first
            os.setpgid(pid, pid)
        their_input.close()
        their_output.close()
        return worker

    def _serve(self, requests: IO[bytes], replies: IO[bytes], note: mmap.mmap) -> NoReturn:
        def tell(line: str) -> None:
            data = line.encode(errors="replace")[: _NOTE_SIZE - 1] + b"\0"
            note[: len(data)] = data

        try:
            self._become_worker()
            scratch = os.path.join(os.path.realpath(self._scratch.name), str(os.getpid()))
            passopt = Passopt(always_forks=self._has_installed_plugins)
            runner = Runner(self._suites.lit_config, passopt, self._settings.aliases, scratch, tell)
            while True:
                test = self._tests[pickle.load(requests)]
                try:
                    code, detail, _ = self._action(runner, test)
                except Exception:
                    code, detail = "CRASH", traceback.format_exc()
                # A test that was cut short may have left programs running.
                is_spoilt = passopt.is_spoilt or code in ("CRASH", "UNRESOLVED")
                _send(replies, (code, detail, is_spoilt, passopt.met_plugin))
                if gc.get_count()[0] > _OBJECTS_BETWEEN_COLLECTIONS:
                    gc.collect()
        finally:
            os._exit(0)

    def _become_worker(self) -> None:
        os.setpgid(0, 0)
        for number in _STOP_SIGNALS:
            signal.signal(number, signal.SIG_DFL)
        for worker in self._workers:
            worker.requests.close()
            worker.replies.close()
        silence_standard_streams()
        prepare_interpreter()
        gc.freeze()


def exit_on_signals() -> None:
    """Leave by an exception, so that a pool stops its workers and removes their files."""
    for number in _STOP_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda number, _: sys.exit(128 + number))


def _pipe() -> tuple[IO[bytes], IO[bytes]]:
    reading, writing = os.pipe()
    return open(reading, "rb"), open(writing, "wb")


def _send(stream: IO[bytes], message: object) -> None:
    pickle.dump(message, stream)
    stream.flush()
