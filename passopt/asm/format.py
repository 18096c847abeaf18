"""A compiled format: its elements, and the steps from what they read to a finished op."""

from __future__ import annotations

from typing import Any, final

from passopt.asm.format_elements import Element, parse_all, print_all
from passopt.asm.parser import Parser
from passopt.asm.printer import Printer
from passopt.asm.syntax import Syntax
from passopt.ir.attribute import Type
from passopt.ir.attributes import TypedAttr
from passopt.ir.constraint import TypeConstraint
from passopt.ir.core import Region
from passopt.ir.definition import GROUPS, ONE, OpDefinition, TypeRule, ValueField
from passopt.ir.fields import flatten, group_sizes
from passopt.ir.state import OpState


@final
class Slots:
    """Where each kind of field starts among the slots. The slot before stands for them all."""

    def __init__(self, definition: OpDefinition) -> None:
        self.operands = 1
        self.operand_types = self.operands + len(definition.operands) + 1
        self.result_types = self.operand_types + len(definition.operands) + 1
        self.regions = self.result_types + len(definition.results)
        self.successors = self.regions + len(definition.regions)
        self.count = self.successors + len(definition.successors)


@final
class Inference:
    """Fills the slot of a type that is not written: with a fixed one, or by a rule."""

    def __init__(self, target: int, fixed: Type | None, rule: TypeRule | None) -> None:
        self.target = target
        self.fixed = fixed
        self.rule = rule
        self.source_slot = -1
        self.source_property = -1
        self.source_constraint: TypeConstraint | None = None

    def apply(self, parser: Parser, state: OpState, slots: list[Any]) -> Any:
        rule = self.rule
        if rule is None:
            return self.fixed
        if self.source_property >= 0:
            attribute = state.property_at(self.source_property)
            if not isinstance(attribute, TypedAttr):
                raise parser.syntax_error(f"'{rule.source}' must have a type", state.offset)
            return rule.apply(attribute.type)
        source = slots[self.source_slot]
        constraint = self.source_constraint
        if constraint is not None and isinstance(source, Type) and not constraint.accepts(source):
            raise parser.syntax_error(
                f"'{rule.source}' must be {constraint.summary}, but got '{source}'", state.offset
            )
        return rule.apply(tuple(source) if isinstance(source, list) else source)


@final
class Format(Syntax):
    def __init__(self, elements: list[Element], slots: Slots, inferences: list[Inference]) -> None:
        self.elements = elements
        self.slots = slots
        self.inferences = inferences

    def print(self, printer: Printer, op: Any) -> None:
        print_all(self.elements, printer, op)

    def parse(self, parser: Parser, state: OpState) -> None:
        layout, definition = self.slots, state.definition
        slots: list[Any] = [None] * layout.count
        parse_all(self.elements, parser, state, slots)
        for inference in self.inferences:
            slots[inference.target] = inference.apply(parser, state, slots)

        self._resolve_operands(parser, state, slots)
        if slots[layout.result_types - 1] is not None:
            state.result_types = slots[layout.result_types - 1]
        else:
            for index, field in enumerate(definition.results):
                types = slots[layout.result_types + index]
                if isinstance(types, Type):
                    state.result_types.append(types)
                else:
                    state.result_types += flatten(field, types)
        for index, block_field in enumerate(definition.regions):
            value = slots[layout.regions + index]
            for region in [value or Region()] if block_field.arity == ONE else value or ():
                state.add_region(region)
        for index, block_field in enumerate(definition.successors):
            value = slots[layout.successors + index]
            for block in [value] if block_field.arity == ONE else value or ():
                state.add_successor(block)

    def _resolve_operands(self, parser: Parser, state: OpState, slots: list[Any]) -> None:
        layout, fields = self.slots, state.definition.operands
        all_names, all_types = slots[layout.operands - 1], slots[layout.operand_types - 1]
        if all_names is not None:
            if all_types is None:
                all_types = _all_types(fields, slots[layout.operand_types :], len(all_names))
            state.operands = parser.resolve_all(all_names, all_types)
            return
        for index, field in enumerate(fields):
            value, types = slots[layout.operands + index], slots[layout.operand_types + index]
            if field.arity == ONE and all_types is None:
                state.add_operand(parser.resolve(value, types))
                continue
            names = flatten(field, value)
            if all_types is not None:
                start = len(state.operands)
                stop = len(all_types) if index == len(fields) - 1 else start + len(names)
                state.add_operands(parser.resolve_all(names, all_types[start:stop]))
            elif isinstance(types, Type):
                state.add_operands(parser.resolve_each(names, types))
            else:
                state.add_operands(parser.resolve_all(names, flatten(field, types)))
            if field.arity == GROUPS:
                state.set_property_at(field.group_sizes, group_sizes(value))


def _all_types(fields: list[ValueField], types: list[Any], count: int) -> list[Type]:
    """The type of each of `count` operands, from those of their fields."""
    found: list[Type] = []
    for index, field in enumerate(fields):
        if isinstance(types[index], Type):
            found += [types[index]] * (1 if field.arity == ONE else count - len(fields) + 1)
        else:
            found += flatten(field, types[index])
    return found
