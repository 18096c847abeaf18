"""Values at run time.

Numbers are as kernels take them: integers signed, and floats as their bits. A complex number is a
pair of those. Vectors and tensors are `Array`s, and memrefs are in `memory`.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import Any

from passopt.interp.errors import UndefinedBehaviour
from passopt.ir.attribute import Type
from passopt.ir.attributes import DYNAMIC
from passopt.ir.core import Operation, Value
from passopt.ir.shaped import BaseMemRefType, ShapedType

Shape = tuple[int, ...]


class PoisonValue:
    """Poison, with the op that made it. Memory that was never written holds it too."""

    __slots__ = ("explanation", "origin")

    def __init__(
        self, origin: Operation | None = None, explanation: str = "the poison comes from here"
    ) -> None:
        self.origin = origin
        self.explanation = explanation

    def misuse(self, reason: str = "it depends on poison") -> UndefinedBehaviour:
        cause = None if self.origin is None else (self.origin, self.explanation)
        return UndefinedBehaviour(reason, cause)

    def __repr__(self) -> str:
        return "poison"


class Unspecified(PoisonValue):
    """A value that the IR leaves open, such as an address. Only a cautious machine makes one."""

    __slots__ = ()


def defined(value: Any) -> Any:
    """The value, where poison would be undefined behaviour."""
    if isinstance(value, PoisonValue):
        raise value.misuse()
    return value


def poison_among(values: Iterable[Any]) -> PoisonValue | None:
    for value in values:
        if isinstance(value, PoisonValue):
            return value
    return None


def shape_text(shape: Iterable[int]) -> str:
    return "[" + ", ".join(["?" if size == DYNAMIC else str(size) for size in shape]) + "]"


@lru_cache(maxsize=1024)
def dense_strides(shape: Shape) -> Shape:
    strides = [1] * len(shape)
    for axis in range(len(shape) - 1, 0, -1):
        strides[axis - 1] = strides[axis] * shape[axis]
    return tuple(strides)


def points(shape: Sequence[int]) -> Iterator[Shape]:
    """All the indices of a shape, in row-major order."""
    return iter(()) if 0 in shape else product(*map(range, shape))


def positions(offset: int, shape: Sequence[int], strides: Sequence[int]) -> list[int]:
    """Where the elements of a strided layout are, in row-major order."""
    found = [] if 0 in shape else [offset]
    for size, stride in zip(shape, strides, strict=True):
        if size != 1:
            found = [start + step * stride for start in found for step in range(size)]
    return found


class Strided:
    """Elements that lie in `cells`, from an offset and with a stride for each axis."""

    __slots__ = ("cells", "offset", "shape", "strides")

    cells: Any
    offset: int
    shape: Shape
    strides: Shape

    def position(self, indices: Sequence[int]) -> int:
        position = self.offset
        for index, size, stride in zip(indices, self.shape, self.strides, strict=True):
            if not 0 <= index < size:
                raise self.out_of_bounds(indices)
            position += index * stride
        return position

    def out_of_bounds(self, indices: Sequence[int]) -> UndefinedBehaviour:
        return UndefinedBehaviour(
            f"index {list(indices)} is out of bounds for the shape {shape_text(self.shape)}"
        )

    def get(self, indices: Sequence[int]) -> Any:
        return self.cells[self.position(indices)]

    def window(
        self, offsets: Sequence[int], sizes: Sequence[int], steps: Sequence[int]
    ) -> tuple[int, Shape, Shape]:
        """The offset, shape and strides of a slice."""
        check_sizes(sizes)
        if 0 not in sizes:
            self.position(offsets)
            self.position([o + (n - 1) * s for o, n, s in zip(offsets, sizes, steps, strict=True)])
        start = sum([o * stride for o, stride in zip(offsets, self.strides, strict=True)])
        strides = [step * stride for step, stride in zip(steps, self.strides, strict=True)]
        return self.offset + start, tuple(sizes), tuple(strides)

    def check_position(self, position: int, writing: bool = False) -> int:
        if not 0 <= position < len(self.cells):
            raise UndefinedBehaviour(
                f"element {position} is out of bounds for storage of {len(self.cells)} elements"
            )
        return position

    def check_access(self, writing: bool = False) -> None:
        """Raise unless all the elements may be accessed."""

    def elements(self) -> list[Any]:
        self.check_access()
        return [self.cells[place] for place in positions(self.offset, self.shape, self.strides)]


class Array(Strided):
    """A vector or a tensor, with its elements in row-major order. It never changes."""

    __slots__ = ("__weakref__", "is_counted")

    def __init__(self, shape: Iterable[int], cells: list[Any]) -> None:
        self.shape = tuple(shape)
        self.cells = cells
        self.offset = 0
        self.strides = dense_strides(self.shape)
        self.is_counted = False  # against the memory limit

    def elements(self) -> list[Any]:
        cells: list[Any] = self.cells
        return cells

    def picked(self, offset: int, shape: Sequence[int], strides: Sequence[int]) -> Array:
        """The elements at a strided layout: a slice, a transposition or a broadcast."""
        return Array(shape, [self.cells[place] for place in positions(offset, shape, strides)])

    def updated(self, places: Iterable[int], values: Iterable[Any]) -> Array:
        cells = self.cells.copy()
        for place, value in zip(places, values, strict=True):
            cells[place] = value
        return Array(self.shape, cells)


def lanes_of(value: Any) -> list[Any]:
    """The elements of an array, or a scalar alone."""
    return value.elements() if isinstance(value, Array) else [value]


def shape_of(value: Value) -> Shape:
    """The shape in a value's type. That of a scalar is empty."""
    return value.type.shape if isinstance(value.type, ShapedType) else ()


def from_lanes(type_: Type, lanes: list[Any]) -> Any:
    """The inverse of `lanes_of`, for a type whose shape is static."""
    return Array(type_.shape, lanes) if isinstance(type_, ShapedType) else lanes[0]


def is_array(type_: Type) -> bool:
    return isinstance(type_, ShapedType) and not isinstance(type_, BaseMemRefType)


def filled(type_: Type, value: Any) -> Any:
    """The value in each element of a static vector or tensor. For other types, the value itself."""
    if isinstance(type_, ShapedType) and is_array(type_) and type_.has_static_shape:
        return Array(type_.shape, [filled(type_.element_type, value)] * type_.element_count)
    return value


def check_sizes(sizes: Sequence[int]) -> None:
    if min(sizes, default=0) < 0:
        raise UndefinedBehaviour(f"the sizes {list(sizes)} include a negative one")


def fits(actual: Sequence[int], promised: Sequence[int]) -> bool:
    """Whether numbers are those that a type gives, where it gives any."""
    pairs = zip(actual, promised, strict=False)
    return len(actual) == len(promised) and all(want in (have, DYNAMIC) for have, want in pairs)


def check_shape(shape: Sequence[int], type_: Type) -> None:
    if isinstance(type_, ShapedType) and type_.has_rank and not fits(shape, type_.shape):
        raise UndefinedBehaviour(f"the shape {shape_text(shape)} does not fit '{type_}'")


def check_same_shape(first: Shape, second: Shape) -> None:
    if first != second:
        raise UndefinedBehaviour(f"the shapes {shape_text(first)} and {shape_text(second)} differ")
