"""Structured control flow. Parallel loops run in order."""

from __future__ import annotations

from collections.abc import Iterable

from passopt.dialects import scf
from passopt.interp.errors import Unsupported
from passopt.interp.ops.control import choice
from passopt.interp.ops.loops import counted, counted_loop, iterations, one_of
from passopt.interp.semantics import Registers, Step, semantics
from passopt.interp.translator import Translator
from passopt.interp.values import Array
from passopt.ir.core import BlockArgument, Operation, Value
from passopt.ir.types import ScalarType
from passopt.support.integers import to_signed, to_unsigned


@semantics(scf.Condition, scf.Reduce, scf.ReduceReturn)
def read_by_parent(op: Operation, t: Translator) -> None:
    return None


@semantics(scf.For)
def for_loop(op: scf.For, t: Translator) -> Step:
    bounds, type_ = t.read([op.lower, op.upper, op.step]), op.lower.type
    assert isinstance(type_, ScalarType)
    width, is_unsigned = type_.width, op.unsigned

    def counters(r: Registers) -> Iterable[int]:
        numbers = [to_unsigned(n, width) for n in bounds(r)] if is_unsigned else bounds(r)
        lower, upper, step = numbers
        found = counted(t, lower, upper, step, width - 1 + is_unsigned)
        return (to_signed(counter, width) for counter in found) if is_unsigned else found

    return counted_loop(op, t, counters)


@semantics(scf.If)
def conditional(op: scf.If, t: Translator) -> Step:
    return one_of(op, t, [op.else_region, op.then_region], choice(t, op.condition, abs))


@semantics(scf.IndexSwitch)
def switch(op: scf.IndexSwitch, t: Translator) -> Step:
    cases = {case: number for number, case in enumerate(op.cases)}
    choose = choice(t, op.index, lambda value: cases.get(value, -1))
    return one_of(op, t, [*op.case_regions, op.default_region], choose)


@semantics(scf.ExecuteRegion)
def execute_region(op: scf.ExecuteRegion, t: Translator) -> Step:
    return one_of(op, t, [op.body], lambda r: 0)


@semantics(scf.While)
def while_loop(op: scf.While, t: Translator) -> Step:
    before, after = t.region(op.before), t.region(op.after)
    initial, results = t.fetch(op.inits), t.span(op.results)
    goes_on = choice(t, op.test.condition, bool)

    def step(r: Registers) -> None:
        passed = before(r, initial(r))[1:]
        while goes_on(r):
            passed = before(r, after(r, passed))[1:]
        r[results] = passed

    return step


@semantics(scf.Parallel)
def parallel(op: scf.Parallel, t: Translator) -> Step:
    bounds = [t.read(each) for each in zip(op.lower, op.upper, op.steps, strict=True)]
    body, initial, results = t.region(op.body), t.fetch(op.inits), t.span(op.results)
    reductions = [t.region(region) for region in op.body.entry.terminator.regions]

    def step(r: Registers) -> None:
        totals = initial(r)
        for counters in iterations(t, [read(r) for read in bounds]):
            rows = zip(reductions, totals, body(r, counters), strict=True)
            totals = [combine(r, (total, value))[0] for combine, total, value in rows]
        r[results] = totals

    return step


@semantics(scf.Forall)
def forall(op: scf.Forall, t: Translator) -> Step:
    """Each iteration sees the shared tensors as they were at first, and writes into copies."""
    bounds = [t.read(each) for each in op.ranges()]
    body, shared, results = t.region(op.body), t.read(op.shared), t.span(op.results)

    def step(r: Registers) -> None:
        tensors = shared(r)
        r[results] = [Array(tensor.shape, tensor.cells.copy()) for tensor in tensors]
        for counters in iterations(t, [read(r) for read in bounds]):
            body(r, (*counters, *tensors))

    return step


@semantics(scf.InParallel)
def in_parallel(op: scf.InParallel, t: Translator) -> Step:
    body = t.region(op.body)
    return lambda r: body(r, ())


def shared_result(destination: Value) -> Value:
    """The result of the `scf.forall` that an op in its `in_parallel` writes to."""
    loop = destination.block.parent_op if destination.block else None
    if not isinstance(loop, scf.Forall) or not isinstance(destination, BlockArgument):
        raise Unsupported("its destination is not shared by an 'scf.forall'")
    return loop.results[destination.index - len(loop.static_lower)]
