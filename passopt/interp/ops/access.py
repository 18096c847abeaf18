"""Loads and stores of one element, which try first what nearly always holds."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from passopt.interp.semantics import Registers, Step
from passopt.interp.translator import Translator
from passopt.ir.core import Value

Indices = Sequence[Value | int]

# What a fast path meets in poison, or in freed memory. The slow path then says which it was.
_SURPRISES = (TypeError, AttributeError, IndexError)


def _locator(t: Translator, memref: Value, indices: Indices, writing: bool) -> Callable[..., int]:
    """A function from the registers to an element's position. It raises `IndexError` in doubt."""
    base, slots = t.slot(memref), [t.slot(index) for index in indices]

    def locate(r: Registers) -> int:
        view = r[base]
        bounds, strides = view.writable if writing else view.readable, view.strides
        position: int = view.offset
        axis = 0
        for slot in slots:
            index = r[slot]
            if not 0 <= index < bounds[axis]:
                raise IndexError
            position += index * strides[axis]
            axis += 1  # noqa: SIM113 (enumerate is slower)
        return position

    return locate if slots else lambda r: r[base].check_position(r[base].offset, writing)


def load(t: Translator, result: Value, memref: Value, indices: Indices) -> Step:
    base, target, locate = t.slot(memref), t.slot(result), _locator(t, memref, indices, False)
    read_memref, read_indices = t.read(memref), t.read(indices)

    def step(r: Registers) -> None:
        try:
            r[target] = r[base].cells[locate(r)]
            return
        except _SURPRISES:
            pass
        r[target] = read_memref(r).get(read_indices(r))

    return step


def store(t: Translator, value: Value, memref: Value, indices: Indices) -> Step:
    base, source, locate = t.slot(memref), t.slot(value), _locator(t, memref, indices, True)
    read_memref, read_indices = t.read(memref), t.read(indices)

    def step(r: Registers) -> None:
        try:
            r[base].cells[locate(r)] = r[source]
            return
        except _SURPRISES:
            pass
        read_memref(r).set(read_indices(r), r[source])

    return step
