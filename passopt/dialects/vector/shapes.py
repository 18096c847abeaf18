"""Vector types, and arithmetic on shapes and positions."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import TypeVar

from passopt.ir.attribute import Type
from passopt.ir.core import Value
from passopt.ir.shaped import VectorType
from passopt.ir.types import ComplexType, ScalarType, i1

T = TypeVar("T")

# A position or a shuffle index that gives poison.
POISON_INDEX = -1

# One dimension of a vector: its size, and whether that is multiplied by `vscale`.
Dim = tuple[int, bool]
UNIT_DIM: Dim = (1, False)


def vector_type(value: Value) -> VectorType:
    """The type of a value whose constraint makes it a vector."""
    assert isinstance(value.type, VectorType)
    return value.type


def dims_of(type_: Type) -> list[Dim]:
    """A scalar has none."""
    if isinstance(type_, VectorType):
        return list(zip(type_.shape, type_.scalable, strict=True))
    return []


def shape_of(type_: Type) -> tuple[int, ...]:
    return type_.shape if isinstance(type_, VectorType) else ()


def vector_of(dims: Sequence[Dim], element: Type) -> VectorType:
    return VectorType([size for size, _ in dims], element, tuple(scales for _, scales in dims))


def vector_or_scalar(dims: Sequence[Dim], element: Type) -> Type:
    return vector_of(dims, element) if dims else element


def inner_type(type_: VectorType, dropped: int = 1) -> Type:
    """What is left when the leading dimensions are indexed."""
    return vector_or_scalar(dims_of(type_)[dropped:], type_.element_type)


def mask_type_of(type_: VectorType) -> VectorType:
    return VectorType(type_.shape, i1, type_.scalable)


def is_scalable(type_: Type) -> bool:
    return isinstance(type_, VectorType) and True in type_.scalable


def bit_width(element: Type) -> int:
    """Under the default data layout, where an index or a pointer has 64 bits."""
    if isinstance(element, ComplexType):
        return 2 * bit_width(element.element_type)
    return element.width if isinstance(element, ScalarType) else 64


def broadcast_problem(source: Type, target: VectorType) -> str:
    """Why `source` cannot be broadcast to `target`, or nothing if it can."""
    if not isinstance(source, VectorType):
        return "" if source is target.element_type else "source type is not a vector"
    if source.rank > target.rank:
        return "source rank higher than destination rank"
    for given, wanted in zip(dims_of(source), dims_of(target)[-source.rank :], strict=False):
        if given not in (wanted, UNIT_DIM):
            return f"dimension mismatch ({_dim_text(given)} vs. {_dim_text(wanted)})"
    return ""


def _dim_text(dim: Dim) -> str:
    return f"[{dim[0]}]" if dim[1] else str(dim[0])


def permuted(items: Sequence[T], permutation: Iterable[int]) -> list[T]:
    return [items[position] for position in permutation]


def inverse(permutation: Sequence[int]) -> list[int]:
    return sorted(range(len(permutation)), key=permutation.__getitem__)


def positions(shape: Iterable[int]) -> Iterator[tuple[int, ...]]:
    """Every position, in row-major order."""
    return product(*map(range, shape))


def linearize(position: Sequence[int], shape: Sequence[int]) -> int:
    """The row-major number of the first element at a position, which may be partial."""
    number = 0
    for axis, size in enumerate(shape):
        number = number * size + (position[axis] if axis < len(position) else 0)
    return number


def delinearize(number: int, shape: Sequence[int]) -> tuple[int, ...]:
    position = []
    for size in reversed(shape):
        number, place = divmod(number, size)
        position.append(place)
    return tuple(reversed(position))


def interleaving(count: int) -> list[int]:
    """The shuffle that takes from two vectors of this length in turn."""
    return [place + side * count for place in range(count) for side in (0, 1)]
