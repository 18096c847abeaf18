"""The checks that follow from an op's declared fields."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from passopt.ir import fields
from passopt.ir.attribute import Type
from passopt.ir.attributes import TypedAttr
from passopt.ir.core import Operation, Value
from passopt.ir.definition import (
    GROUPS,
    MANY,
    ONE,
    OPTIONAL,
    SEGMENT_SIZES,
    BlockField,
    TypeRule,
    ValueField,
)


def _value_counts(declared: list[ValueField]) -> tuple[int, bool]:
    """How many there must be, and whether there may be more."""
    fixed = 0
    for field in declared:
        fixed += int(field.arity == ONE)
    return fixed, fixed < len(declared)


def _block_counts(declared: list[BlockField]) -> tuple[int, bool]:
    varies = len(declared) > 0 and declared[-1].arity == MANY
    return len(declared) - int(varies), varies


def _count_problem(found: int, counts: tuple[int, bool], noun: str) -> str | None:
    fixed, varies = counts
    if found == fixed or (varies and found > fixed):
        return None
    if noun == "successor":
        plural = "" if fixed == 1 and not varies else "s"
        return (
            f"requires {'at least ' if varies else ''}{fixed} successor{plural} but found {found}"
        )
    if varies or fixed > 1:
        expected = f"expected {fixed}{' or more' if varies else ''} {noun}s"
        return f"{expected}, but found {found}" if noun == "operand" else expected
    if fixed == 0:
        return f"requires zero {noun}s"
    return "requires a single operand" if noun == "operand" else f"requires one {noun}"


def check_counts(op: Operation) -> None:
    definition = op.definition
    problem = (
        _count_problem(len(op.regions), _block_counts(definition.regions), "region")
        or _count_problem(len(op.results), _value_counts(definition.results), "result")
        or _count_problem(len(op.successors), _block_counts(definition.successors), "successor")
        or _count_problem(len(op.operands), _value_counts(definition.operands), "operand")
    )
    if problem is not None:
        raise op.error(problem)
    if definition.segments_index >= 0:
        sizes = fields.sizes_in(op, definition.segments_index)
        _check_sizes(op, SEGMENT_SIZES, sizes, "operand", len(op.operands))


def _check_sizes(op: Operation, name: str, sizes: tuple[int, ...], noun: str, count: int) -> None:
    if any(size < 0 for size in sizes):
        raise op.error(f"'{name}' attribute cannot have negative elements")
    if sum(sizes) != count:
        raise op.error(
            f"{noun} count ({count}) does not match with the total size ({sum(sizes)}) "
            f"specified in attribute '{name}'"
        )


def check_fields(op: Operation) -> None:
    """Properties, then the types of operands and results, then the rules that relate types."""
    definition = op.definition
    missing = [
        field.name
        for index, field in enumerate(definition.properties)
        if field.required and op.properties[index] is None
    ]
    if missing:
        raise op.error(f"requires attribute '{min(missing)}'")
    for index, field in enumerate(definition.properties):
        value = op.properties[index]
        if value is not None and not field.kind.accepts(value):
            summary = field.kind.summary
            raise op.error(f"attribute '{field.name}' failed to satisfy constraint: {summary}")
    start = 0
    for index, declared in enumerate(definition.operands):
        values = fields.operands_of(op, index)
        if declared.arity == GROUPS:
            name = definition.properties[declared.group_sizes].name
            sizes = fields.sizes_in(op, declared.group_sizes)
            _check_sizes(op, name, sizes, declared.name, len(values))
        start = _check_values(op, "operand", declared, values, start)
    start = 0
    for index, declared in enumerate(definition.results):
        start = _check_values(op, "result", declared, list(fields.results_of(op, index)), start)
    for rule in definition.type_rules:
        if rule.message and not _holds(op, rule):
            raise op.error(rule.message)


def _check_values(
    op: Operation, noun: str, field: ValueField, values: list[Value], start: int
) -> int:
    if (field.arity == OPTIONAL and len(values) > 1) or (field.arity == ONE and len(values) != 1):
        allowed = "0 or 1" if field.arity == OPTIONAL else "1"
        raise op.error(
            f"{noun} group starting at #{start} requires {allowed} element, but found {len(values)}"
        )
    for offset, value in enumerate(values):
        if not field.constraint.accepts(value.type):
            summary = ("variadic of " if field.arity >= MANY else "") + field.constraint.summary
            raise op.error(f"{noun} #{start + offset} must be {summary}, but got '{value.type}'")
    return start + len(values)


def types_of_field(op: Operation, name: str) -> Any:
    """A field's type, a tuple of them if it is variadic, or None if it has none."""
    definition = op.definition
    for index, field in enumerate(definition.operands):
        if field.field == name:
            return _types(field, fields.operands_of(op, index))
    for index, field in enumerate(definition.results):
        if field.field == name:
            return _types(field, fields.results_of(op, index))
    for index, declared in enumerate(definition.properties):
        value = op.properties[index]
        if declared.field == name and isinstance(value, TypedAttr):
            return value.type
    return None


def _types(field: ValueField, values: Sequence[Value]) -> Any:
    if field.arity >= MANY:
        return tuple([value.type for value in values])
    return values[0].type if values else None


def _holds(op: Operation, rule: TypeRule) -> bool:
    source, target = types_of_field(op, rule.source), types_of_field(op, rule.target)
    if source is None or target is None:
        return True
    expected = rule.apply(source)
    if isinstance(expected, Type) and isinstance(target, tuple):
        return all(member is expected for member in target)
    return bool(expected == target)


def check_block_counts(op: Operation) -> None:
    declared = op.definition.regions
    for index, region in enumerate(op.regions):
        field = declared[min(index, len(declared) - 1)]
        low, high, count = field.min_blocks, field.max_blocks, len(region.blocks)
        if count < low or 0 <= high < count:
            bound = (
                f"{low}" if low == high else f"at least {low}" if count < low else f"at most {high}"
            )
            raise op.error(
                f"region #{index} ('{field.name}') failed to verify constraint: "
                f"region with {bound} blocks"
            )
