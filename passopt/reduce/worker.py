"""A forked process that answers requests, and is replaced if it dies."""

from __future__ import annotations

import faulthandler
import os
import signal
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe
from typing import IO, Any, NoReturn

# The most that is read of what a trial prints, in bytes.
_MAX_OUTPUT = 1 << 24


class Died(Exception):
    def __init__(self, status: int) -> None:
        self.status = status


class Worker:
    """What it writes to stderr is kept, and `printed` gives that of the last request."""

    def __init__(self, answer: Callable[..., Any]) -> None:
        self._answer = answer
        self._output = tempfile.TemporaryFile("a+b", 0)  # noqa: SIM115
        self._running: tuple[int, Connection] | None = None

    def ask(self, *request: object) -> Any:
        self._output.truncate(0)
        _, connection = self._running = self._running or self._start()
        try:
            connection.send(request)
            return connection.recv()
        except (EOFError, ConnectionError):
            raise Died(self.stop()) from None

    def printed(self) -> str:
        return read_output(self._output)

    def stop(self) -> int:
        """End the process and any that it started, and return its exit status."""
        if self._running is None:
            return 0
        (pid, connection), self._running = self._running, None
        connection.close()
        kill_group(pid)
        return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])

    def close(self) -> None:
        self.stop()
        self._output.close()

    def _start(self) -> tuple[int, Connection]:
        ours, theirs = Pipe()
        with theirs:
            pid = os.fork()
            if pid == 0:
                ours.close()
                self._serve(theirs)
        with suppress(OSError):  # it may have died already
            os.setpgid(pid, pid)
        return pid, ours

    def _serve(self, connection: Connection) -> NoReturn:
        try:
            os.setpgid(0, 0)
            for number in (signal.SIGALRM, signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
                signal.signal(number, signal.SIG_DFL)
            os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
            os.dup2(self._output.fileno(), 2)
            sys.stdout = open(os.devnull, "w")  # noqa: SIM115
            sys.stderr = open(2, "w", 1, "utf-8", "backslashreplace")  # noqa: SIM115
            faulthandler.enable(all_threads=False)
            while True:
                answer = self._answer(*connection.recv())
                sys.stderr.flush()
                connection.send(answer)
        finally:
            os._exit(1)


def kill_group(pid: int) -> None:
    """`pid` is a child that leads a process group of its own."""
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(pid, signal.SIGKILL)


def read_output(file: IO[bytes]) -> str:
    file.seek(0)
    return file.read(_MAX_OUTPUT).decode("utf-8", "surrogateescape")
