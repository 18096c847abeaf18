"""The constructor that an op's fields give it."""

from __future__ import annotations

from typing import Any

from passopt.define.fields import REQUIRED, Declaration
from passopt.ir.attribute import Type
from passopt.ir.attributes import TypedAttr
from passopt.ir.core import Value
from passopt.ir.definition import GROUPS, MANY, ONE, OpDefinition
from passopt.ir.fields import flatten, group_sizes
from passopt.ir.state import OpState


def bind(op_class: Any, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> dict[str, Any]:
    """A value for each field that the constructor takes."""
    names: tuple[str, ...] = op_class.__match_args__
    declared: dict[str, Declaration] = op_class.declarations
    given: dict[str, Any] = {}
    missing, unused = "", len(keywords)
    for index in range(len(names)):
        name = names[index]
        if index < len(arguments):
            given[name] = arguments[index]
        elif unused and name in keywords:
            given[name] = keywords[name]
            unused -= 1
        else:
            default = given[name] = declared[name].default
            missing = missing or (name if default is REQUIRED else "")
    if len(arguments) > len(names) or unused:
        raise TypeError(f"{op_class.__name__}() takes the arguments {', '.join(names) or 'none'}")
    if missing:
        raise TypeError(f"{op_class.__name__}() is missing the argument '{missing}'")
    return given


def gather(definition: OpDefinition, given: dict[str, Any]) -> OpState:
    state = OpState(definition)
    known: dict[str, Any] = {}  # the type of each field, or a tuple of them
    for field in definition.operands:
        value = given[field.field]
        if field.arity == ONE and isinstance(value, Value):
            state.add_operand(value)
            known[field.field] = value.type
            continue
        values = flatten(field, value)
        if not all(isinstance(each, Value) for each in values):
            raise TypeError(f"'{field.field}' of '{definition.name}' takes values, not {values}")
        state.add_operands(values)
        types = tuple(each.type for each in values)
        known[field.field] = types if field.arity >= MANY else types[0] if types else None
        if field.arity == GROUPS:
            state.set_property_at(field.group_sizes, group_sizes(value))
    for index, prop in enumerate(definition.properties):
        if prop.field and (value := given[prop.field]) != prop.absent_value:
            encoded = prop.kind.encode(value)
            if not prop.kind.stores(encoded):
                raise TypeError(f"'{prop.field}' must be {prop.kind.summary}, not {value!r}")
            state.set_property_at(index, encoded)
        if isinstance(attribute := state.property_at(index), TypedAttr):
            known[prop.field] = attribute.type
    for field in definition.results:
        if field.field in given:
            value = given[field.field]
            known[field.field] = value if field.arity == ONE else tuple(value)
    for field in definition.results:
        result = known.get(field.field)
        if result is None:
            only = field.constraint.only if field.arity == ONE else None  # it gives no count
            result = known[field.field] = only or _infer(definition, field.field, known)
        state.result_types += [result] if isinstance(result, Type) else result
    for declared in definition.regions:
        if declared.arity == ONE:
            state.add_blank_region(declared)
        else:
            for region in given[declared.field]:
                state.add_region(region)
    for declared in definition.successors:
        value = given[declared.field]
        for block in [value] if declared.arity == ONE else value:
            state.add_successor(block)
    return state


def _infer(definition: OpDefinition, field: str, known: dict[str, Any]) -> Any:
    for rule in definition.type_rules:
        if rule.target == field and known.get(rule.source) is not None:
            return rule.apply(known[rule.source])
    raise TypeError(
        f"the type of '{field}' of '{definition.name}' cannot be inferred; "
        "declare it with `typed_output`"
    )
