"""What the loops of scf and affine share."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from passopt.define.interfaces import CountedLoop
from passopt.interp.errors import UndefinedBehaviour
from passopt.interp.semantics import Registers, Step
from passopt.interp.translator import Translator
from passopt.ir.core import Operation, Region


def counted(lower: int, upper: int, step: int) -> range:
    if step <= 0:
        raise UndefinedBehaviour(f"its step is {step}, which is not positive")
    return range(lower, upper, step)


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
