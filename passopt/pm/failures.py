"""Errors for passes that fail without one of their own."""

from __future__ import annotations

import sys
from types import FrameType
from typing import Any, NoReturn

from passopt.ir.core import Operation
from passopt.ir.diagnostics import DiagnosticError, error
from passopt.ir.symbols import symbol_name
from passopt.pm.passes import Pass
from passopt.support.source import Source


def op_title(op: Operation) -> str:
    """`'func.func' operation: @name`."""
    name = symbol_name(op)
    return f"'{op.name}' operation" + ("" if name is None else f": @{name}")


def blame(current: Pass[Any], op: Operation, problem: BaseException) -> NoReturn:
    """Raise, for whatever went wrong in a pass, an error that says something."""
    says_enough = isinstance(problem, DiagnosticError) and problem.diagnostics
    if says_enough or isinstance(problem, (MemoryError, BrokenPipeError)):
        raise problem
    raise _failure_of(current, op, problem) from problem


def _failure_of(current: Pass[Any], op: Operation, problem: BaseException) -> DiagnosticError:
    where = f"pass '{current.name}' failed on {op_title(op)}"
    if isinstance(problem, DiagnosticError):
        failure = error(where, op.origin, op.offset)
        failure.diagnostics[0].is_extra = True
        return failure
    failure = error(f"{where}: {describe_exception(problem)}", op.origin, op.offset)
    note_source_line(failure, problem, type(current).__module__)
    failure.hint("--traceback shows the Python stack")
    # An error that was on its way out when this went wrong may well explain it.
    in_flight = problem.__context__
    earlier = in_flight.diagnostics if isinstance(in_flight, DiagnosticError) else ()
    return DiagnosticError(*earlier, *failure.diagnostics)


def plugin_failure(problem: Exception) -> DiagnosticError:
    """For an exception outside any pass, as when a plugin's op is parsed, verified or printed."""
    failure = error(describe_exception(problem))
    note_source_line(failure, problem)
    return failure.hint("--traceback shows the Python stack")


def describe_exception(problem: BaseException) -> str:
    return f"{type(problem).__name__}: {problem}".removesuffix(": ")


def note_source_line(failure: DiagnosticError, problem: BaseException, home: str = "") -> None:
    """Point at the innermost line of the user's code; by preference, one of the module `home`."""
    import linecache
    from traceback import walk_tb

    def rank(entry: tuple[FrameType, int]) -> tuple[bool, bool]:
        module = entry[0].f_globals.get("__name__", "")
        return module.partition(".")[0] not in {"passopt", *sys.stdlib_module_names}, module == home

    failure.diagnostics[-1].failure = problem
    frame, number = max(reversed(list(walk_tb(problem.__traceback__))), key=rank)
    if home or any(rank((frame, number))):
        file = frame.f_code.co_filename
        line = linecache.getline(file, number)
        indent = len(line) - len(line.lstrip())
        failure.note(f"raised in {frame.f_code.co_qualname}", Source(line, file, number), indent)
