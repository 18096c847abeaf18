"""Allocations, and the memrefs that view them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import prod
from typing import Any

from passopt.interp.bits import reinterpret, width_of
from passopt.interp.errors import UndefinedBehaviour, Unsupported
from passopt.interp.values import Array, Shape, Strided, check_sizes, dense_strides, positions
from passopt.ir.attribute import Type
from passopt.ir.core import Operation
from passopt.ir.shaped import VectorType
from passopt.ir.types import i8

HEAP, STACK, GLOBAL, CONSTANT = "heap", "stack", "global", "constant"


class Buffer:
    """One allocation, of scalars. Freeing empties it, so that no fast path has to ask."""

    __slots__ = ("address", "cells", "freed_by", "kind")

    def __init__(self, cells: list[Any], kind: str, address: int) -> None:
        self.cells = cells
        self.kind = kind
        self.address = address
        self.freed_by: Operation | None = None

    def check_alive(self, misuse: str = "use after free") -> None:
        if self.freed_by is not None:
            ending = "the scope of the memory ended here" if self.kind == STACK else "freed here"
            raise UndefinedBehaviour(misuse, (self.freed_by, ending))


class _Groups:
    """Cells that each stand for several of another sequence, from `start` on."""

    def __init__(self, inner: Any, start: int, size: int) -> None:
        self.inner = inner
        self.start = start
        self.size = size

    def __len__(self) -> int:
        return max(len(self.inner) - self.start, 0) // self.size

    def __getitem__(self, position: int) -> Any:
        first = self.start + position * self.size
        return self.join([self.inner[place] for place in range(first, first + self.size)])

    def __setitem__(self, position: int, value: Any) -> None:
        for place, part in enumerate(self.split(value), self.start + position * self.size):
            self.inner[place] = part

    def join(self, parts: list[Any]) -> Any:
        raise NotImplementedError

    def split(self, value: Any) -> list[Any]:
        raise NotImplementedError


class VectorCells(_Groups):
    """Scalars, seen as vectors."""

    def __init__(self, scalars: Any, start: int, shape: Shape) -> None:
        super().__init__(scalars, start, prod(shape))
        self.shape = shape

    def join(self, parts: list[Any]) -> Array:
        return Array(self.shape, parts)

    def split(self, value: Array) -> list[Any]:
        return value.elements()


class ByteCells(_Groups):
    """Bytes, seen as wider numbers."""

    def __init__(self, data: Any, start: int, type_: Type, hides_nan: bool) -> None:
        if width_of(type_) % 8 or not width_of(type_):
            raise Unsupported(f"'{type_}' is not a whole number of bytes")
        super().__init__(data, start, width_of(type_) // 8)
        self.type = type_
        self.hides_nan = hides_nan

    def join(self, parts: list[Any]) -> Any:
        return reinterpret(parts, i8, self.type, self.hides_nan)[0]

    def split(self, value: Any) -> list[Any]:
        return reinterpret([value], self.type, i8, self.hides_nan)


def cells_of(element: Type, scalars: Any, start: int = 0) -> Any:
    """The cells of a memref with this type of element. Only vectors can start past zero."""
    if isinstance(element, VectorType):
        return VectorCells(scalars, start, element.shape)
    return scalars


class MemRef(Strided):
    """A view of a buffer. Its offset and strides count its own elements.

    Indices below `readable` or `writable` need no other check. Those are the shape, or zeros if
    the view overhangs its buffer or may not be written.
    """

    __slots__ = ("buffer", "readable", "writable")

    def __init__(
        self,
        buffer: Buffer,
        cells: Any,
        offset: int,
        shape: Iterable[int],
        strides: Iterable[int] | None = None,
    ) -> None:
        self.buffer = buffer
        self.cells = cells
        self.offset = offset
        self.shape = tuple(shape)
        self.strides = dense_strides(self.shape) if strides is None else tuple(strides)
        check_sizes(self.shape)
        low, high = extent(offset, self.shape, self.strides)
        is_contained = 0 in self.shape or (low >= 0 and high < len(cells))
        nothing = (0,) * len(self.shape)
        self.readable = self.shape if is_contained else nothing
        self.writable = nothing if buffer.kind == CONSTANT else self.readable

    def view(
        self, offset: int, shape: Iterable[int], strides: Iterable[int] | None = None
    ) -> MemRef:
        return MemRef(self.buffer, self.cells, offset, shape, strides)

    def check_position(self, position: int, writing: bool = False) -> int:
        self.buffer.check_alive()
        if writing and self.buffer.kind == CONSTANT:
            raise UndefinedBehaviour("it writes to a constant")
        return super().check_position(position)

    def check_access(self, writing: bool = False) -> None:
        if 0 not in self.shape:
            for position in extent(self.offset, self.shape, self.strides):
                self.check_position(position, writing)

    def get(self, indices: Sequence[int]) -> Any:
        return self.cells[self.check_position(self.position(indices))]

    def set(self, indices: Sequence[int], value: Any) -> None:
        self.cells[self.check_position(self.position(indices), writing=True)] = value

    def assign(self, values: Iterable[Any]) -> None:
        """Write all the elements, in row-major order."""
        self.check_access(writing=True)
        places = positions(self.offset, self.shape, self.strides)
        for place, value in zip(places, values, strict=True):
            self.cells[place] = value


def extent(offset: int, shape: Sequence[int], strides: Sequence[int]) -> tuple[int, int]:
    """The lowest and the highest position of a layout that is not empty."""
    low = high = offset
    for size, stride in zip(shape, strides, strict=True):
        low += min((size - 1) * stride, 0)
        high += max((size - 1) * stride, 0)
    return low, high
