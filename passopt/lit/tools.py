"""`passopt` and `count`, run without starting a process.

The built-in passes and dialects keep nothing between runs but caches, so they share the worker.
A plugin can patch anything, so a command that may load one runs in a fork of the worker.
"""

import os
import signal
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from passopt.cli.main import run_command
from passopt.lit.process import Call, spawn, unnamed_file

CRASHED = -signal.SIGABRT

# Besides Python's own, the packages that a run with no plugin may import.
_OWN_PACKAGES = frozenset(
    [
        "passopt",
        "click",
        "rich",
        "pygments",
        "markdown_it",
        "mdurl",
        "lark",
        "interegular",
        "mypy_extensions",
        "typing_extensions",
        "librt",
        "filecheck",
        "lit",
    ]
)
_SAMPLE = b"func.func @f(%x: i32) -> i32 {\n %y = arith.addi %x, %x : i32\n return %y : i32\n}"


class Passopt:
    """The `passopt` command of one worker."""

    def __init__(self) -> None:
        self.is_spoilt = False  # whether a later test could tell that an earlier one has run
        self._python_path = os.environ.get("PYTHONPATH")
        self._environment = dict(os.environ)

    def __call__(self, call: Call) -> int:
        arguments = call.words[1:]
        if any("/dev/std" in word or "/dev/fd/" in word for word in arguments):
            return _run_in_new_process(call)
        if self.is_spoilt:
            return _run_in_new_process(call)
        if self._may_load_plugins(call):
            return self._run_in_fork(call)
        module_count = len(sys.modules)
        status = self._run(call)
        self.is_spoilt = status == CRASHED or _has_foreign_modules(module_count)
        return status

    def _may_load_plugins(self, call: Call) -> bool:
        return (
            bool(call.environment.get("PASSOPT_PLUGINS"))
            or call.environment.get("PYTHONPATH") not in (None, self._python_path)
            or any(
                word.startswith("@") or (word.startswith("-") and "plugin" in word)
                for word in call.words
            )
        )

    def _run_in_fork(self, call: Call) -> int:
        with unnamed_file() as imported:
            child = os.fork()
            if child == 0:
                status = CRASHED
                try:
                    sys.path[:0] = filter(None, call.environment.get("PYTHONPATH", "").split(":"))
                    before = set(sys.modules)
                    status = self._run(call)
                    imported.write(" ".join(sys.modules.keys() - before).encode())
                finally:
                    if status == CRASHED:
                        os.kill(os.getpid(), signal.SIGKILL)
                    os._exit(status)
            status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
            imported.seek(0)
            _import_own_modules(imported.read().decode().split())
        return status

    def _run(self, call: Call) -> int:
        if call.environment != self._environment:
            os.environ.clear()
            os.environ.update(call.environment)
            self._environment = dict(call.environment)
        os.chdir(call.folder)
        with _standard_streams(call):
            return _exit_status(call.words[1:])


def warm_up() -> None:
    """Do once, before workers are forked, the imports that nearly every test needs."""
    from passopt import parse, to_text

    to_text(parse(_SAMPLE.decode()))
    _import_own_modules(["passopt.cli.command"])


def count(call: Call) -> int:
    """LLVM's `count N`: succeed if the input has exactly N lines."""
    if len(call.words) != 2 or not (call.words[1].isascii() and call.words[1].isdigit()):
        call.complain("usage: count <expected line count>")
        return 2
    expected, found = int(call.words[1]), call.read().count(b"\n")
    if found != expected:
        call.complain(f"Expected {expected} lines, got {found}.")
    return int(found != expected)


def _exit_status(arguments: list[str]) -> int:
    try:
        return run_command(arguments)
    except SystemExit as stop:
        if isinstance(stop.code, int | None):
            return (stop.code or 0) & 0xFF
        print(stop.code, file=sys.stderr)
        return 1
    except BaseException:
        traceback.print_exc()
        return CRASHED


@contextmanager
def _standard_streams(call: Call) -> Iterator[None]:
    """Redirect the descriptors too, since a pass may start a program that inherits them."""
    saved = sys.stdin, sys.stdout, sys.stderr
    for number, descriptor in enumerate(call.streams):
        os.dup2(descriptor, number)
    streams = [
        open(number, mode, buffering, "utf-8", "backslashreplace", closefd=False)  # noqa: SIM115
        for number, mode, buffering in ((0, "r", -1), (1, "w", -1), (2, "w", 1))
    ]
    sys.stdin, sys.stdout, sys.stderr = streams
    try:
        yield
    finally:
        sys.stdin, sys.stdout, sys.stderr = saved
        for stream in streams:
            with suppress(OSError):
                stream.close()
        silence_standard_streams()


def silence_standard_streams() -> None:
    nothing = os.open(os.devnull, os.O_RDWR)
    for number in range(3):
        os.dup2(nothing, number)
    if nothing > 2:
        os.close(nothing)


def _run_in_new_process(call: Call) -> int:
    words = [sys.executable, "-P", "-m", "passopt", *call.words[1:]]
    return spawn(call._replace(words=words)).wait()


def _has_foreign_modules(known_count: int) -> bool:
    """Whether a plugin that no argument named, such as an installed one, has been imported."""
    if len(sys.modules) == known_count:
        return False
    packages = {name.partition(".")[0] for name in list(sys.modules)[known_count:]}
    return bool(packages - _OWN_PACKAGES - sys.stdlib_module_names)


def _import_own_modules(names: list[str]) -> None:
    """Import what a fork had to, so that the next fork starts with it."""
    for name in sorted(names):
        if name.startswith("passopt."):
            with suppress(ImportError):
                __import__(name)
