"""Moving constant operands into the static lists and the types of ops."""

from collections.abc import Callable, Iterable
from typing import Any

from passopt.define.shaped_ops import DynamicallySized, ShapeCast, shaped_type, with_shape
from passopt.define.slices import Slice, SliceLike, dynamic_part, static_part
from passopt.dialects import arith
from passopt.ir.attribute import Type
from passopt.ir.attributes import DYNAMIC
from passopt.ir.constants import constant_int
from passopt.ir.core import Operation, Value
from passopt.ir.types import index
from passopt.rewrite.rewriter import Rewriter

ANY_NUMBER = DYNAMIC + 1


def with_constants(items: Iterable[int | Value], lowest: int = 0) -> list[int | Value]:
    """The list with a number for each constant. One below `lowest` could not be verified."""
    return [
        number if (number := constant_int(item)) is not None and number >= lowest else item
        for item in items
    ]


def as_index(rw: Rewriter, size: Value) -> Value:
    return size if size.type is index else rw.value(arith.IndexCast(size, index))


def has_constant_operand(op: Operation) -> bool:
    return any(value.type is index and constant_int(value) is not None for value in op.operands)


def more_static_slice(op: SliceLike, whole: Value) -> Slice | None:
    """The op's slice with the constants of one more list in place, if that stays inside `whole`."""
    lists = list(op.slice())
    for position, items in enumerate(lists):
        folded = with_constants(items, ANY_NUMBER if position == 2 else 0)
        if folded != items:
            lists[position] = folded
            slice_ = Slice(*lists)
            return None if slice_.overrun(shaped_type(whole).shape) else slice_
    return None


def replace_through_cast(
    rw: Rewriter, op: Operation, new: Operation, cast: type[ShapeCast]
) -> None:
    """Replace an op with one whose result has a more static type."""
    rw.replace(op, cast(rw.value(new), op.results[0].type))


def make_sizes_static(
    rw: Rewriter,
    op: DynamicallySized,
    cast: type[ShapeCast],
    remake: Callable[[Any, list[Value]], Operation],
) -> None:
    """Replace the op with `remake(type, sizes)`, if some of its sizes are constants."""
    sizes = with_constants(op.mixed_sizes())
    type_: Type = with_shape(shaped_type(op.results[0]), static_part(sizes))
    if type_ is not op.results[0].type:
        replace_through_cast(rw, op, remake(type_, dynamic_part(sizes)), cast)
