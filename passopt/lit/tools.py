"""`passopt` and `count`, run without starting a process.

The built-in passes and dialects keep nothing between runs but caches, so they share the worker.
A plugin can patch anything, so a command that may load one runs in a fork of the worker.
"""

import os
import re
import signal
import subprocess
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module

from passopt.cli.flags import PLUGIN_FLAGS
from passopt.cli.main import run_command
from passopt.lit.process import Call, unnamed_file, write

CRASHED = -signal.SIGABRT

# Besides Python's own, the packages that a run with no plugin may import.
_OWN_PACKAGES = re.compile(
    r"passopt|click|rich|pygments|markdown_it|mdurl|lark|interegular|librt|(mypy|typing)_extensions"
)
_SAMPLE = b"func.func @f(%x: i32) -> i32 {\n %y = arith.addi %x, %x : i32\n return %y : i32\n}"


class Passopt:
    """The `passopt` command of one worker."""

    def __init__(self, always_forks: bool) -> None:
        self.has_crashed = False
        self.met_plugin = False  # an installed one, which no argument named
        self._always_forks = always_forks
        self._environment = dict(os.environ)
        self._python_path = _python_path(self._environment)

    @property
    def is_spoilt(self) -> bool:
        """Whether a later run in this process might be affected by an earlier one."""
        return self.has_crashed or self.met_plugin

    def __call__(self, call: Call) -> int:
        if self.is_spoilt or any("/dev/std" in word or "/dev/fd/" in word for word in call.words):
            return _run_in_new_process(call)
        if self._always_forks or self._may_load_plugins(call):
            return self._run_in_fork(call)
        module_count = len(sys.modules)
        status = self._run(call)
        self.has_crashed = status == CRASHED
        self.met_plugin = not all(map(_is_trusted, _modules_after(module_count)))
        return status

    def _may_load_plugins(self, call: Call) -> bool:
        flags = [word.lstrip("-").partition("=")[0] for word in call.words if word.startswith("-")]
        return (
            any(flag in PLUGIN_FLAGS for flag in flags)
            or bool(call.environment.get("PASSOPT_PLUGINS"))
            or not set(_python_path(call.environment)) <= set(self._python_path)
        )

    def _run_in_fork(self, call: Call) -> int:
        _warm_rewriter()
        with unnamed_file() as report:
            child = os.fork()
            if child == 0:
                try:
                    installed = [entry for entry in sys.path if entry not in self._python_path]
                    sys.path[:] = _python_path(call.environment, call.folder) + installed
                    module_count = len(sys.modules)
                    status = self._run(call)
                    report.write(" ".join([str(status), *_modules_after(module_count)]).encode())
                finally:
                    os._exit(1)
            exit_status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
            report.seek(0)
            reported, *modules = report.read().decode().split() or [str(exit_status)]
        _import_for_later_forks(modules)
        return int(reported)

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
    import_module("passopt.cli.command")


@cache
def _warm_rewriter() -> None:
    """What a fork compiles is lost with it, so compile the commonest rules before the first."""
    from passopt import parse, run_pipeline

    run_pipeline(parse(_SAMPLE.decode()), "canonicalize")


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
    """Its output goes through pipes, since `-o /dev/stdout` would try to replace a file."""
    done = subprocess.run(
        [sys.executable, "-P", "-m", "passopt", *call.words[1:]],
        cwd=call.folder,
        env=call.environment,
        stdin=call.stdin,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT if call.stderr == call.stdout else subprocess.PIPE,
    )
    write(call.stdout, done.stdout)
    write(call.stderr, done.stderr or b"")
    return done.returncode


def _python_path(environment: dict[str, str], folder: str = "") -> list[str]:
    entries = filter(None, environment.get("PYTHONPATH", "").split(os.pathsep))
    return [os.path.abspath(os.path.join(folder, entry)) for entry in entries]


def _modules_after(count: int) -> list[str]:
    return list(sys.modules)[count:] if len(sys.modules) > count else []


def _is_trusted(module: str) -> bool:
    package = module.partition(".")[0]
    return package in sys.stdlib_module_names or bool(_OWN_PACKAGES.fullmatch(package))


def _import_for_later_forks(modules: list[str]) -> None:
    """Import those of our own modules that a fork had to, so that the next fork has them."""
    for name in modules:
        if name.startswith("passopt.") or name == "importlib.metadata":
            with suppress(ImportError):
                import_module(name)
