"""Which of an op's operands, results, regions and successors each declared field covers."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from passopt.ir.attributes import DenseArrayAttr
from passopt.ir.core import Operation, OpResult, Value
from passopt.ir.definition import GROUPS, MANY, ONE, OPTIONAL, BlockField, ValueField
from passopt.ir.types import i32


def _span(fields: list[ValueField], index: int, total: int) -> tuple[int, int]:
    """The range of a field, when all the fields that vary in length are equally long."""
    varying = varying_before = 0
    for position in range(len(fields)):
        if fields[position].arity != ONE:
            varying += 1
            varying_before += int(position < index)
    if not varying:
        return index, index + 1
    size = (total - len(fields) + varying) // varying
    start = index + varying_before * (size - 1)
    return start, start + (1 if fields[index].arity == ONE else size)


def sizes_in(op: Operation, property_index: int) -> tuple[int, ...]:
    sizes = op.properties[property_index]
    return sizes.values if isinstance(sizes, DenseArrayAttr) else ()


def operand_span(op: Operation, index: int) -> tuple[int, int]:
    definition = op.definition
    if definition.segments_index < 0:
        return _span(definition.operands, index, len(op.operands))
    sizes = sizes_in(op, definition.segments_index)
    start = 0
    for earlier in range(index):
        start += sizes[earlier]
    return start, start + sizes[index]


def operands_of(op: Operation, index: int) -> list[Value]:
    start, stop = operand_span(op, index)
    return op.operands[start:stop]


def results_of(op: Operation, index: int) -> tuple[OpResult, ...]:
    start, stop = _span(op.definition.results, index, len(op.results))
    return op.results[start:stop]


def _shaped_like(field: ValueField, values: Sequence[Any]) -> Any:
    if field.arity == ONE:
        return values[0]
    if field.arity == OPTIONAL:
        return values[0] if values else None
    return values


def get_operand_field(index: int, op: Operation) -> Any:
    field = op.definition.operands[index]
    if field.arity == ONE:
        return op.operands[operand_span(op, index)[0]]
    values = operands_of(op, index)
    if field.arity != GROUPS:
        return _shaped_like(field, values)
    groups: list[list[Value]] = []
    start = 0
    for size in sizes_in(op, field.group_sizes):
        groups.append(values[start : start + size])
        start += size
    return groups


def set_operand_field(index: int, op: Operation, value: Any) -> None:
    definition = op.definition
    field = definition.operands[index]
    start, stop = operand_span(op, index)
    if field.arity == ONE:
        op.set_operand(start, value)
        return
    values = flatten(field, value)
    op.set_operands(op.operands[:start] + values + op.operands[stop:])
    if field.arity == GROUPS:
        op.set_attribute(definition.properties[field.group_sizes].name, group_sizes(value))
    if definition.segments_index >= 0:
        sizes = list(sizes_in(op, definition.segments_index))
        sizes[index] = len(values)
        name = definition.properties[definition.segments_index].name
        op.set_attribute(name, DenseArrayAttr(i32, tuple(sizes)))


def flatten(field: ValueField, value: Any) -> list[Any]:
    """What a field holds, as one list."""
    if value is None:
        return []
    if field.arity == MANY:
        return list(value)
    if field.arity == GROUPS:
        return [member for group in value for member in group]
    return [value]


def group_sizes(groups: Any) -> DenseArrayAttr:
    return DenseArrayAttr(i32, tuple([len(group) for group in groups or ()]))


def get_result_field(index: int, op: Operation) -> Any:
    return _shaped_like(op.definition.results[index], results_of(op, index))


def get_property_field(index: int, op: Operation) -> Any:
    attribute, field = op.properties[index], op.definition.properties[index]
    return field.absent_value if attribute is None else field.kind.decode(attribute)


def set_property_field(index: int, op: Operation, value: Any) -> None:
    field = op.definition.properties[index]
    op.set_attribute(field.name, None if value is None else field.kind.encode(value))


def _block_field(fields: list[BlockField], index: int, members: tuple[Any, ...]) -> Any:
    return members[index] if fields[index].arity == ONE else members[index:]


def get_region_field(index: int, op: Operation) -> Any:
    return _block_field(op.definition.regions, index, op.regions)


def get_successor_field(index: int, op: Operation) -> Any:
    return _block_field(op.definition.successors, index, op.successors)
