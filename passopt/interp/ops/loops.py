"""What the loops of scf and affine share."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import takewhile
from math import prod
from typing import Any

from passopt.define.interfaces import CountedLoop
from passopt.interp.errors import UndefinedBehaviour
from passopt.interp.semantics import Registers, Step
from passopt.interp.translator import Translator
from passopt.ir.core import Operation, Region


def counted(t: Translator, lower: int, upper: int, step: int, bits: int = 63) -> range:
    """`bits` is the room for the counter. A lowered loop steps past the bound before it tests."""
    if step <= 0:
        raise UndefinedBehaviour(f"its step is {step}, which is not positive")
    counters = range(lower, upper, step)
    if t.machine.is_cautious and counters and (counters[-1] + step) >> bits > 0:
        raise UndefinedBehaviour("its counter overflows")
    return counters


def iterations(t: Translator, bounds: Iterable[Sequence[int]]) -> Iterator[tuple[int, ...]]:
    """The counters of a parallel loop, from each axis's lower bound, upper bound and step."""
    ranges = [counted(t, *each) for each in bounds]
    if not all(ranges):
        charge_for_empty_nest(t, [max(-((r.start - r.stop) // r.step), 0) for r in ranges])
    return grid(ranges)


def charge_for_empty_nest(t: Translator, trips: Sequence[int]) -> None:
    """Once it is lowered, the loops outside the empty one will run."""
    if t.machine.is_cautious:
        t.machine.spend(prod(takewhile(bool, trips)))


def grid(ranges: Sequence[range]) -> Iterator[tuple[int, ...]]:
    """The product of the ranges. Unlike itertools', it does not list them first."""
    if not ranges:
        yield ()
    elif all(ranges):
        for outer in grid(ranges[:-1]):
            for inner in ranges[-1]:
                yield (*outer, inner)


def counted_loop(
    op: CountedLoop, t: Translator, counters: Callable[[Registers], Iterable[int]]
) -> Step:
    body, initial = t.region(op.regions[0]), t.fetch(op.initial_values())
    results = t.span(op.results)

    def step(r: Registers) -> None:
        carried = initial(r)
        for counter in counters(r):
            carried = body(r, (counter, *carried))
        r[results] = carried

    return step


def one_of(
    op: Operation, t: Translator, regions: Sequence[Region], choose: Callable[[Registers], Any]
) -> Step:
    """The step that runs the region at the index that `choose` gives, for the op's results."""
    bodies, results = [t.region(region) for region in regions], t.span(op.results)

    def step(r: Registers) -> None:
        r[results] = bodies[choose(r)](r, ())

    return step
