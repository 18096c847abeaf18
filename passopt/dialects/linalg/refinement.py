"""Patterns that spread what is known of shapes across an op, through `tensor.cast`."""

from collections.abc import Sequence
from functools import cache
from typing import TypeVar

from passopt.define.destinations import DestinationStyle
from passopt.define.shaped_ops import refines, with_shape
from passopt.dialects import linalg, tensor
from passopt.dialects.linalg.indexing import Maps, loops_in, shape_of
from passopt.ir.attribute import Type
from passopt.ir.attributes import DYNAMIC
from passopt.ir.clone import clone
from passopt.ir.core import Operation, Value
from passopt.ir.shaped import RankedTensorType
from passopt.rewrite.patterns import pattern
from passopt.rewrite.rewriter import Rewriter

OpT = TypeVar("OpT", bound=DestinationStyle)

# The benefit of a pattern that mlir-opt tries only once the casts of an op's operands are folded.
AFTER_TENSOR_PATTERNS = 0


def cast_to(rw: Rewriter, value: Value, type_: Type) -> Value:
    return value if value.type is type_ else rw.value(tensor.Cast(value, type_))


def with_operands(op: OpT, operands: Sequence[Value]) -> OpT:
    """A copy with other operands, and results of the types of its new destinations."""
    copy = clone(op)
    copy.set_operands(operands)
    for result in copy.results:
        result.type = copy.tied_destination(result).type
    return copy


def replace_refined(rw: Rewriter, op: Operation, new: Operation) -> None:
    """Replace an op with one whose results may have more static types."""
    pairs = zip(rw.insert(new).results, op.results, strict=True)
    rw.replace(op, [cast_to(rw, result, old.type) for result, old in pairs])


@pattern(tensor.Cast)
def fold_tensor_cast_consumer_op(cast: tensor.Cast, rw: Rewriter) -> None:
    """A cast of a result to a more static type moves to the destination."""
    op, type_ = cast.source.defined_by(linalg.Structured), cast.result.type
    # In another block the cast may not always run, so its claim may not always hold.
    if op is None or op.parent is not cast.parent or not refines(type_, cast.source.type):
        return
    number = op.results.index(cast.source)
    operands, position = list(op.operands), op.first_destination() + number
    operands[position] = rw.before(op).value(tensor.Cast(operands[position], type_))
    new = with_operands(op, operands)
    replace_refined(rw, op, new)
    rw.replace(cast, new.results[number])


@pattern(linalg.Structured, benefit=AFTER_TENSOR_PATTERNS)
def infer_static_shape_of_operands(op: linalg.Structured, rw: Rewriter) -> None:
    """A loop whose size one operand knows gives that size to the others."""
    types = tuple([operand.type for operand in op.operands])
    if op.results and (refined := _refined_types(op.operand_maps(), types)) != types:
        operands = [cast_to(rw, *pair) for pair in zip(op.operands, refined, strict=True)]
        replace_refined(rw, op, with_operands(op, operands))


@cache
def _refined_types(maps: Maps, types: tuple[Type, ...]) -> tuple[Type, ...]:
    indexed = [loops for loops in map(loops_in, maps) if loops is not None]
    if len(indexed) != len(types):
        return types
    sizes: dict[int, int] = {}
    for loops, type_ in zip(indexed, types, strict=True):
        for loop, size in zip(loops, shape_of(type_), strict=True):
            if size != DYNAMIC:
                sizes.setdefault(loop, size)
    return tuple(
        filled_in(type_, [sizes.get(loop, DYNAMIC) for loop in loops])
        for loops, type_ in zip(indexed, types, strict=True)
    )


def filled_in(type_: Type, sizes: Sequence[int]) -> Type:
    """A tensor type with these sizes in place of its dynamic ones."""
    if not isinstance(type_, RankedTensorType):
        return type_
    pairs = zip(type_.shape, sizes, strict=True)
    return with_shape(type_, [other if own == DYNAMIC else own for own, other in pairs])
