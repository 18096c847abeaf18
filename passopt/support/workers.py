"""Forked worker processes, whose results and output come back in order."""

from __future__ import annotations

import io
import os
import pickle
import selectors
import signal
import sys
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from typing import Any, BinaryIO, NoReturn, TypeVar

from passopt.support.streams import write_error, write_output

Item = TypeVar("Item")
Result = TypeVar("Result")
Call = tuple[Callable[[Any], None], Any]
Outcome = tuple[Any, list[Call]] | None  # None if the function raised

# Enough to even out the load. Each is one byte in a pipe, which workers take in turn.
_MAX_BATCHES = 128

_deferred: list[Call] = []


class WorkerDied(Exception):
    pass


def defer(function: Callable[[Any], None], argument: object) -> None:
    """In a worker: have the main process make this call, in order with the worker's output."""
    _deferred.append((function, argument))


def has_deferred() -> bool:
    """In a worker: whether the current item has given any output or other calls."""
    return bool(_deferred)


def map_in_workers(
    function: Callable[[Item], Result], items: Sequence[Item], jobs: int
) -> Generator[Result, None, None]:
    """Each item's result, once what it wrote to stdout and stderr has been written here.

    Only results are pickled. They stop short, without its output, at the first item for which the
    function raises or no worker can be had: the caller does the rest itself, as if there had never
    been workers. Raises `WorkerDied` if one is killed or exits.
    """
    size = -(-len(items) // _MAX_BATCHES) or 1
    batches = [items[start : start + size] for start in range(0, len(items), size)]
    workers: dict[BinaryIO, int] = {}
    arrived: dict[int, list[Outcome]] = {}
    try:
        _start(function, batches, jobs, workers)
        for number in range(len(batches) if workers else 0):
            while number not in arrived:
                _receive(workers, arrived)
            for outcome in arrived.pop(number):
                if outcome is None:
                    return
                for call, argument in outcome[1]:
                    call(argument)
                yield outcome[0]
    finally:
        for connection, pid in workers.items():
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
            _reap(connection, pid)


def _start(
    function: Callable[[Any], Any],
    batches: list[Sequence[Any]],
    jobs: int,
    workers: dict[BinaryIO, int],
) -> None:
    tickets, writer = os.pipe()
    os.write(writer, bytes(range(len(batches))))
    os.close(writer)
    with suppress(OSError):  # out of processes or descriptors: make do with those that started
        for _ in range(min(jobs, len(batches))):
            reading, writing = os.pipe()
            ours, theirs = open(reading, "rb", 0), open(writing, "wb")  # noqa: SIM115
            with theirs:
                pid = os.fork()
                if pid == 0:
                    _work(function, batches, tickets, theirs, [ours, *workers])
            workers[ours] = pid
    os.close(tickets)


def _receive(workers: dict[BinaryIO, int], arrived: dict[int, list[Outcome]]) -> None:
    with selectors.DefaultSelector() as selector:
        for connection in workers:
            selector.register(connection, selectors.EVENT_READ, connection)
        ready: list[BinaryIO] = [key.data for key, _ in selector.select()]
    for connection in ready:
        try:
            message = pickle.loads(_read(connection, int.from_bytes(_read(connection, 8))))
        except (EOFError, OSError):
            status = _reap(connection, workers.pop(connection))
            how = signal.strsignal(-status) if status < 0 else f"exit status {status}"
            raise WorkerDied(f"a worker process died ({how})") from None
        if message is None:
            _reap(connection, workers.pop(connection))
        else:
            arrived[message[0]] = message[1]


def _read(connection: BinaryIO, size: int) -> bytearray:
    data = bytearray()
    while len(data) < size:
        part = connection.read(min(size - len(data), 1 << 16))
        if not part:
            raise EOFError
        data += part
    return data


def _send(connection: BinaryIO, message: object) -> None:
    """`multiprocessing.connection` does the same, but takes longer to import than to fork."""
    data = pickle.dumps(message)
    connection.writelines([len(data).to_bytes(8), data])
    connection.flush()


def _reap(connection: BinaryIO, pid: int) -> int:
    connection.close()
    try:
        return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    except ChildProcessError:  # the host ignores SIGCHLD
        return 0


def _work(
    function: Callable[[Any], Any],
    batches: list[Sequence[Any]],
    tickets: int,
    results: BinaryIO,
    inherited: list[BinaryIO],
) -> NoReturn:
    status = 1
    try:
        for connection in inherited:  # so that sending fails once the main process is gone
            connection.close()
        sys.stdout, sys.stderr = _recorder(write_output), _recorder(write_error)
        while ticket := os.read(tickets, 1):
            _send(results, (ticket[0], _outcomes(function, batches[ticket[0]])))
        _send(results, None)
        status = 0
    finally:
        os._exit(status)


def _outcomes(function: Callable[[Any], Any], batch: Sequence[Any]) -> list[Outcome]:
    outcomes: list[Outcome] = []
    for item in batch:
        _deferred.clear()
        try:
            outcomes.append((function(item), _deferred.copy()))
        except Exception:
            return [*outcomes, None]
    return outcomes


class _Recorder(io.BufferedIOBase):
    def __init__(self, replay: Callable[[str], None]) -> None:
        self._replay = replay

    def writable(self) -> bool:
        return True

    def write(self, data: Any, /) -> int:
        defer(self._replay, bytes(data).decode("utf-8", "surrogateescape"))
        return len(data)


def _recorder(replay: Callable[[str], None]) -> io.TextIOWrapper:
    buffer: Any = _Recorder(replay)
    return io.TextIOWrapper(buffer, "utf-8", "surrogateescape", write_through=True)
