"""Turns what an op class declares into its definition. It runs when the op is first used."""

from __future__ import annotations

from functools import partial
from typing import Any

from passopt.define import invariants
from passopt.define.directives import STANDARD_DIRECTIVES
from passopt.define.fields import REQUIRED, Declaration, SameType, TypeFrom
from passopt.define.format_compiler import compile_format
from passopt.define.property_kinds import DenseI32Prop
from passopt.define.trait import Trait
from passopt.define.traits import SameVariadicOperandSize
from passopt.ir import fields
from passopt.ir.constraint import AttrConstraint, TypeConstraint
from passopt.ir.definition import (
    GROUPS,
    KNOWN_EFFECTS,
    ONE,
    OUTLINE,
    RECURSIVE_EFFECTS,
    SEGMENT_SIZES,
    SIGNATURE,
    BlockField,
    Check,
    OpDefinition,
    PropertyField,
    TypeRule,
    ValueField,
)

_ACCESSORS: dict[str, tuple[Any, ...]] = {
    "operand": (fields.get_operand_field, fields.set_operand_field),
    "result": (fields.get_result_field,),
    "property": (fields.get_property_field, fields.set_property_field),
    "region": (fields.get_region_field,),
    "successor": (fields.get_successor_field,),
}


def describe(op_class: Any, base: type) -> OpDefinition:
    """`base` is the class whose hooks do nothing."""
    definition = OpDefinition(op_class.full_name, op_class, 0)
    if op_class.syntax is not None:  # the generic form sets no default when it is read
        definition.default_dialect = op_class.default_dialect
    for hook in ("result_names", "argument_names", "memory_effects", "can_speculate", "fold"):
        if getattr(op_class, hook) is not getattr(base, hook):
            setattr(definition, hook, getattr(op_class, hook))

    rules = list(dict.fromkeys(op_class.rules))
    definition.traits = frozenset(rule for rule in rules if isinstance(rule, Trait))
    for name, declaration in op_class.declarations.items():
        index = _add_field(definition, name, declaration)
        accessors: list[Any] = [partial(each, index) for each in _ACCESSORS[declaration.role]]
        setattr(op_class, name, property(*accessors))
    _add_size_properties(definition, op_class.declarations)
    definition.property_index = {field.name: i for i, field in enumerate(definition.properties)}
    if definition.segments_index >= 0:  # MLIR still reads the older spelling
        definition.property_index["operand_segment_sizes"] = definition.segments_index
    definition.default_properties = tuple(
        field.default if field.stores_default else None for field in definition.properties
    )
    definition.type_rules = _type_rules(op_class.declarations)
    _add_rules(definition, rules)
    definition.fixed_effects = _fixed_effects(definition)

    syntax = op_class.syntax
    if isinstance(syntax, str):
        syntax = compile_format(syntax, definition, STANDARD_DIRECTIVES | op_class.directives)
    definition.syntax = syntax
    return definition


def _fixed_effects(definition: OpDefinition) -> int:
    if definition.memory_effects or not definition.flags & (KNOWN_EFFECTS | RECURSIVE_EFFECTS):
        return -1
    kinds = definition.effects
    for field in definition.operands + definition.results:
        if field.effects and field.arity != ONE:
            return -1
        kinds |= field.effects
    return kinds


def _add_field(definition: OpDefinition, field: str, declaration: Declaration) -> int:
    role, name = declaration.role, declaration.name or field
    members: list[Any]
    if role == "property":
        members = definition.properties
        members.append(_property(field, name, declaration))
    elif role in ("region", "successor"):
        members = definition.regions if role == "region" else definition.successors
        members.append(BlockField(field, name, declaration.arity, *declaration.blocks))
    else:
        members = definition.operands if role == "operand" else definition.results
        constraint = declaration.constraint
        if not isinstance(constraint, TypeConstraint):
            constraint = constraint.constraint
        members.append(ValueField(field, name, constraint, declaration.arity))
        if declaration.effects:
            members[-1].effects = declaration.effects
            definition.flags |= KNOWN_EFFECTS
    return len(members) - 1


def _property(field: str, name: str, declaration: Declaration) -> PropertyField:
    default = declaration.default
    described = PropertyField(field, name, declaration.constraint, default is REQUIRED)
    if default is not REQUIRED and default is not None:
        described.default = described.kind.encode(default)
        described.stores_default = declaration.stores_default
        described.absent_value = default
    return described


def _add_size_properties(definition: OpDefinition, declared: dict[str, Declaration]) -> None:
    """Where the operands alone do not say how they split into fields, a property does."""
    properties, count = definition.properties, len(definition.operands)
    for field in definition.operands:
        if field.arity == GROUPS:
            field.group_sizes = len(properties)
            properties.append(
                PropertyField("", declared[field.field].group_sizes, DenseI32Prop, True)
            )
    varying = sum(field.arity != ONE for field in definition.operands)
    if varying > 1 and SameVariadicOperandSize not in definition.traits:
        kind = AttrConstraint(
            f"i32 dense array attribute with {count} elements",
            lambda sizes: DenseI32Prop.stores(sizes) and len(sizes.values) == count,
        )
        segments = PropertyField("", SEGMENT_SIZES, kind, True)
        segments.default, segments.stores_default = DenseI32Prop.encode([0] * count), True
        definition.segments_index = len(properties)
        properties.append(segments)


def _type_rules(declared: dict[str, Declaration]) -> list[TypeRule]:
    rules: list[TypeRule] = []
    groups: dict[SameType, list[str]] = {}
    for field, declaration in declared.items():
        constraint = declaration.constraint
        if isinstance(constraint, SameType):
            groups.setdefault(constraint, []).append(field)
        elif isinstance(constraint, TypeFrom):
            if constraint.source not in declared:
                raise TypeError(
                    f"the type of '{field}' follows from no field: '{constraint.source}'"
                )
            message = constraint.summary and f"failed to verify that {constraint.summary}"
            rules.append(TypeRule(field, constraint.source, message, constraint.derive))
    equalities: list[TypeRule] = []
    for same, members in groups.items():
        message = same.message or _same_type_message(members, declared)
        first = next((m for m in members if declared[m].arity == ONE), members[0])
        for member in members:
            if member != first:
                equalities.append(TypeRule(member, first, message, None))
                if declared[member].arity == ONE:
                    equalities.append(TypeRule(first, member, "", None))
    # mlir-opt reports the rules that it words as "failed to verify" first.
    return sorted(equalities + rules, key=lambda rule: not rule.message.startswith("failed"))


def _same_type_message(members: list[str], declared: dict[str, Declaration]) -> str:
    operands = {field for field, each in declared.items() if each.role == "operand"}
    results = {field for field, each in declared.items() if each.role == "result"}
    if set(members) == operands | results and len(results) == 1:
        return "requires the same type for all operands and results"
    if set(members) == operands:
        return "requires all operands to have the same type"
    return all_same_message(*(declared[member].name or member for member in members))


def all_same_message(*names: str) -> str:
    return f"failed to verify that all of {{{', '.join(names)}}} have same type"


def _add_rules(definition: OpDefinition, rules: list[Trait | Check]) -> None:
    structural = [Check(invariants.check_counts, SIGNATURE)]
    others = [Check(invariants.check_fields, SIGNATURE)]
    if any(field.min_blocks or field.max_blocks >= 0 for field in definition.regions):
        others.append(Check(invariants.check_block_counts, OUTLINE))
    for rule in rules:
        if isinstance(rule, Check):
            others.append(rule)
            continue
        definition.flags |= rule.flags
        (structural if rule.structural else others).extend(rule.checks)
        if rule.configure is not None:
            rule.configure(definition)
    definition.checks = [check for check in structural + others if not check.after_regions]
    definition.region_checks = [check for check in structural + others if check.after_regions]
