"""Running an op through its kernel: on scalars, or on each element of vectors and tensors."""

from __future__ import annotations

from collections.abc import Callable
from itertools import repeat
from typing import TYPE_CHECKING, Any

from passopt.interp.errors import Unsupported
from passopt.interp.semantics import Registers, Step
from passopt.interp.values import (
    Array,
    PoisonValue,
    check_same_shape,
    defined,
    is_array,
    poison_among,
)
from passopt.ir.attributes import normalize
from passopt.ir.core import Operation
from passopt.ir.shaped import element_type_of
from passopt.ir.types import ScalarType
from passopt.rewrite.folding import kernel_of
from passopt.support.arithmetic import Poison

if TYPE_CHECKING:
    from passopt.interp.translator import Translator

Function = Callable[..., Any]


def through_kernel(op: Operation, t: Translator) -> Step:
    """For any op with a kernel. As in folding, what that returns is wrapped to fit the result."""
    kernel = kernel_of(op)
    if kernel is None:
        raise Unsupported("it has no kernel and no semantics")
    types: list[Any] = [element_type_of(value.type) for value in (*op.results, *op.operands)]
    if not op.results or not all(isinstance(type_, ScalarType) for type_ in types):
        raise Unsupported("a kernel works on numbers only")

    def wrapped(*operands: int) -> Any:
        outcome = kernel(*operands)
        if len(op.results) == 1:
            return normalize(outcome, types[0])
        return tuple(map(normalize, outcome, types))

    return elementwise(op, t, wrapped)


def passing_poison(op: Operation, kernel: Function, on_poison: Function | None = None) -> Function:
    """The kernel, made to take and give poison as values. `on_poison(*operands)` may object."""
    count = len(op.results)

    def total(*operands: Any) -> Any:
        poison = poison_among(operands)
        if poison is None:
            try:
                return kernel(*operands)
            except Poison:
                poison = PoisonValue(op)
        elif on_poison is not None:
            on_poison(*operands)
        return poison if count <= 1 else (poison,) * count

    return total


def elementwise(
    op: Operation, t: Translator, kernel: Function, on_poison: Function | None = None
) -> Step:
    """The step of an op whose results are poison wherever an operand is."""
    total = passing_poison(op, kernel, on_poison)
    if len(op.operands) != 2 or len(op.results) != 1 or is_array(op.results[0].type):
        return lanewise(op, t, total)
    left, right, result = t.slot(op.operands[0]), t.slot(op.operands[1]), t.slot(op.results[0])

    def binary(r: Registers) -> None:  # most of the ops that are run
        a = r[left]
        b = r[right]
        if type(a) is int and type(b) is int:
            try:
                r[result] = kernel(a, b)
                return
            except Poison:
                pass
        r[result] = total(a, b)

    return binary


def lanewise(op: Operation, t: Translator, function: Function) -> Step:
    """The step that calls a function on each lane, poison or not. Scalars stand in every lane."""
    get, count = t.fetch(op.operands), len(op.results)
    target: Any = t.slot(op.results[0]) if count == 1 else t.span(op.results)
    are_arrays = [is_array(operand.type) for operand in op.operands]
    spend = t.machine.spend

    def on_scalars(r: Registers) -> None:
        r[target] = function(*get(r))

    def on_arrays(r: Registers) -> None:
        pairs = list(zip(get(r), are_arrays, strict=True))
        first, *others = [defined(value) for value, is_one in pairs if is_one]
        for other in others:
            check_same_shape(first.shape, other.shape)
        spend(len(first.cells))
        lanes = list(map(function, *[v.cells if is_one else repeat(v) for v, is_one in pairs]))
        if count == 1:
            r[target] = Array(first.shape, lanes)
        else:
            r[target] = [Array(first.shape, [lane[i] for lane in lanes]) for i in range(count)]

    if not any(are_arrays) and is_array(op.results[0].type):
        raise Unsupported("a kernel cannot make a vector or a tensor from scalars")
    return on_arrays if any(are_arrays) else on_scalars
