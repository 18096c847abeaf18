"""Lowering elementwise ops. A vector of several dimensions becomes arrays, done row by row."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from itertools import product
from typing import Any

from passopt.conversions.llvm.emitter import Emitter, lowering
from passopt.conversions.unrolling_limit import require_unrollable
from passopt.dialects import llvm
from passopt.ir.attribute import Attribute, Type
from passopt.ir.attributes import NO_ATTRIBUTES
from passopt.ir.constants import splat
from passopt.ir.core import Operation, Value
from passopt.ir.dialect import definition_of
from passopt.ir.shaped import VectorType, element_type_of
from passopt.ir.state import OpState
from passopt.ir.types import ComplexType, FloatType
from passopt.rewrite.patterns import Pattern
from passopt.rewrite.type_converter import Unconvertible


def require_llvm_floats(op: Operation) -> None:
    for value in (*op.operands, *op.results):
        element = element_type_of(value.type)
        element = element.element_type if isinstance(element, ComplexType) else element
        if isinstance(element, FloatType) and not llvm.is_float(element):
            raise Unconvertible(f"llvm has no arithmetic on '{element}'")


def by_rows(op: Operation, b: Emitter, build: Callable[[Type, list[Value]], Value]) -> Value:
    """`build(result type, operands)` lowers the op for scalars or vectors of one dimension."""
    require_llvm_floats(op)
    source = op.results[0].type
    operands, result = [b[each] for each in op.operands], b.types.convert(source)
    if not isinstance(source, VectorType) or source.rank < 2:
        return build(result, operands)
    require_unrollable(op)
    row, whole = llvm.type_at(result, (0,) * (source.rank - 1)), b.poison(result)
    for position in product(*map(range, source.shape[:-1])):
        rows = [b.extract(each, *position) for each in operands]
        whole = b.insert(whole, build(row, rows), *position)
    return whole


def constant_like(b: Emitter, number: int | float, type_: Type) -> Value:
    value = splat(number, type_)
    assert value is not None
    return b.value(llvm.Constant(value, type_))


def like(
    op: Operation, name: str, operands: Sequence[Value], result: Type, flags: bool = True
) -> Operation:
    """A new `llvm.<name>`, with the op's flags and attributes."""
    state = OpState(definition_of(f"llvm.{name}"))
    state.operands, state.result_types = list(operands), [result]
    for index, value in _flags(op.definition, op.properties, state.definition) if flags else ():
        state.set_property_at(index, value)
    if op.attributes is not NO_ATTRIBUTES:
        state.add_attributes(op.attributes)
    if name in ("fpext", "fptrunc"):  # they have no flags, and mlir-opt leaves arith's on them
        state.attributes = state.attributes.with_entry("fastmath", op.get_attribute("fastmath"))
    return state.create()


@cache
def _flags(source: Any, properties: tuple[Any, ...], target: Any) -> list[tuple[int, Attribute]]:
    """Flags and predicates carry over by their fields' names, and by the names of their members."""
    given = {
        field.field: field.kind.decode(value)
        for field, value in zip(source.properties, properties, strict=True)
        if value is not None
    }
    return [
        (index, field.kind.encode(_in_llvm(given[field.field])))
        for index, field in enumerate(target.properties)
        if field.field in given
    ]


def _in_llvm(value: Any) -> Any:
    if isinstance(value, bool):
        return value
    kind = getattr(llvm, type(value).__name__)
    if kind is not llvm.FastMath:
        return kind(value.value)
    return kind(sum(kind[member.name].value for member in value))


def one_to_one(table: dict[type, str]) -> Pattern:
    """A pattern for ops that each become the llvm op that the table names."""

    def lower_one_to_one(op: Operation, b: Emitter) -> Value:
        name = table[type(op)]
        return by_rows(op, b, lambda result, operands: b.value(like(op, name, operands, result)))

    return lowering(*table)(lower_one_to_one)
