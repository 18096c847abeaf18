"""Running a function by its name, from Python or for `--run`."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile
from math import prod
from typing import Any

from passopt.define.functions import FunctionLike
from passopt.interp.errors import RunError
from passopt.interp.machine import Limits, Machine
from passopt.interp.memory import MemRef
from passopt.interp.python_values import from_python, to_python, value_text
from passopt.interp.values import Strided
from passopt.interp.world import World
from passopt.ir.attribute import Type
from passopt.ir.core import Operation
from passopt.ir.definition import SYMBOL_TABLE
from passopt.ir.diagnostics import error
from passopt.ir.symbols import children, symbol_name
from passopt.support.suggest import did_you_mean

Write = Callable[[str], object]


def run_function(
    module: Operation,
    name: str,
    *arguments: Any,
    write: Write | None = None,
    limits: Limits | None = None,
) -> list[Any]:
    """Run a function, and return its results. What it prints goes to `write`, or to stdout.

    Values are numbers, and nested lists of them. A list given for a memref is updated in place.
    Raises a `RunError`, such as `UndefinedBehaviour`, if the function does not return.
    """
    function = find_function(module, name)
    machine = Machine(World(write or sys.stdout.write), limits or Limits())
    with _blaming(function):
        values = _arguments(machine, function, arguments)
        results = machine.start(function, values)
        for given, value, type_ in zip(arguments, values, parameters_of(function), strict=True):
            if isinstance(value, MemRef) and isinstance(given, list) and not value.buffer.freed_by:
                given[:] = to_python(value, type_)
        return list(map(to_python, _readable(machine, results), results_of(function)))


def run_and_print(
    module: Operation, name: str, arguments: Sequence[Any], write: Write, limits: Limits
) -> None:
    """Run a function, and write each result on a line."""
    function, machine = find_function(module, name), Machine(World(write), limits)
    with _blaming(function):
        results = machine.start(function, _arguments(machine, function, arguments))
        for value, type_ in zip(_readable(machine, results), results_of(function), strict=True):
            write(f"{value_text(value, type_)} : {type_}\n")


def _readable(machine: Machine, results: Sequence[Any]) -> Sequence[Any]:
    """A view can repeat an element, and a shape an empty row, more often than memory could hold."""
    for value in results:
        if isinstance(value, Strided):
            machine.admit(prod(takewhile(bool, value.shape)))
    return results


@contextmanager
def _blaming(function: FunctionLike) -> Iterator[None]:
    try:
        yield
    except RunError as failure:
        failure.locate(function)
        raise


def parameters_of(function: FunctionLike) -> Sequence[Type]:
    return function.body.entry.argument_types


def results_of(function: FunctionLike) -> Sequence[Type]:
    return function.function_type.results


def find_function(module: Operation, name: str) -> FunctionLike:
    """By a name such as `main`, or `inner::main` for one in a nested module."""
    functions = {n: op for n, op in symbols_in(module).items() if isinstance(op, FunctionLike)}
    function = functions.get(name.replace("@", ""))
    if function is None:
        failure = error(f"there is no function '@{name}' to run", module.origin, module.offset)
        raise failure.hint(did_you_mean(name, list(functions)))
    if function.is_declaration:
        raise function.error("has no body to run")
    return function


def symbols_in(root: Operation) -> dict[str, Operation]:
    """Each symbol that is not a table, by its path, joined with `::`."""
    if isinstance(root, FunctionLike):
        return {root.sym_name: root}
    found: dict[str, Operation] = {}
    pending = [("", root)]
    for prefix, table in pending:
        for op in children(table):
            name = symbol_name(op)
            if op.definition.flags & SYMBOL_TABLE:
                pending.append((f"{prefix}{name or len(pending)}::", op))
            elif name is not None:
                found.setdefault(prefix + name, op)
    return found


def _arguments(machine: Machine, function: FunctionLike, given: Sequence[Any]) -> list[Any]:
    types = parameters_of(function)
    if len(given) != len(types):
        wanted = ", ".join(map(str, types))
        raise function.error(f"takes ({wanted}), but was given {len(given)} arguments")
    values = []
    for number, (argument, type_) in enumerate(zip(given, types, strict=True)):
        try:
            values.append(from_python(argument, type_, machine, function))
        except ValueError as problem:
            raise function.error(f"cannot take argument #{number}: {problem}") from None
    return values
