"""The printer: the generic form, and what the custom syntax of an op prints with."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Sequence
from typing import Any, Final, final

from mypy_extensions import mypyc_attr

from passopt import registry
from passopt.asm.names import Names
from passopt.asm.templates import HOLE, Template, uses_nothing_twice
from passopt.ir.affine import AffineExpr, AffineInput, expression_text
from passopt.ir.attribute import Attribute, Renderer, Type
from passopt.ir.attributes import NO_ATTRIBUTES, DictionaryAttr
from passopt.ir.core import Block, BlockArgument, Operation, Region, Value
from passopt.ir.definition import (
    CONTEXTUAL_SYNTAX,
    TERMINATOR,
    UNREGISTERED,
    OpDefinition,
    Signature,
)
from passopt.ir.signature import signature_of
from passopt.ir.types import FunctionType, results_text
from passopt.support.strings import keyword_or_quoted, quote

# Pieces are joined once there are this many, since each costs more memory than its text.
_PIECES_PER_CHUNK: Final = 1 << 12


@mypyc_attr(allow_interpreted_subclasses=True)
class Printable:
    """The half of `syntax.Syntax` that the printer calls."""

    def print(self, printer: Printer, op: Any) -> None:
        raise NotImplementedError


@final
class Printer:
    """Writes IR. An op's custom syntax and its directives are given one."""

    def __init__(self, names: Names, out: Renderer, generic: bool, debug_info: bool) -> None:
        self.names = names
        self.out = out
        self.generic = generic
        self.debug_info = debug_info
        self.skip_regions = False
        # Gives a comment for after an op, or for a line of its own about a block's argument.
        self.comment_on: Callable[[Operation | BlockArgument, Names], str] | None = None
        self._pieces: list[str] = []
        self._chunks: list[str] = []
        self._newline = "\n"  # with the current indentation
        self._default_dialect = "builtin"
        self.has_foreign_ops: bool | None = None
        self._seen_once: set[Signature] = set()
        self._templates: dict[Signature, Template] = {}

    def chunks(self) -> list[str]:
        """All that has been printed."""
        self._join_pieces()
        return self._chunks

    def _join_pieces(self) -> None:
        self._chunks.append("".join(self._pieces))
        self._pieces.clear()

    def write(self, text: str) -> None:
        self._pieces.append(text)

    def newline(self) -> None:
        self._pieces.append(self._newline)

    def indent(self, levels: int) -> None:
        """Indent the lines that follow by so many levels more, or fewer if negative."""
        self._newline = "\n".ljust(len(self._newline) + 2 * levels)

    def value(self, value: Value) -> None:
        self._pieces.append(self.names.of(value))

    def values(self, values: Iterable[Value]) -> None:
        separator = ""
        for value in values if isinstance(values, list) else list(values):
            self._pieces.append(separator)
            self.value(value)
            separator = ", "

    def attribute(self, attribute: Attribute) -> None:
        """A type or an attribute."""
        self._pieces.append(self.out.text(attribute))

    def types(self, types: Iterable[Type]) -> None:
        self._pieces.append(self.out.join(tuple(types)))

    def types_of(self, values: Iterable[Value]) -> None:
        self._pieces.append(", ".join([self.out.text(value.type) for value in values]))

    def arrow_types(self, types: Iterable[Type]) -> None:
        """` -> type` or ` -> (types)`, or nothing for none."""
        members = tuple(types)
        if members:
            self._pieces.append(" -> " + results_text(members, self.out))

    def parenthesized_types(self, values: Sequence[Value]) -> None:
        """` -> (types)` of the values, or nothing for none."""
        if values:
            self._pieces.append(" -> (")
            self.types_of(values)
            self._pieces.append(")")

    def functional_type(self, inputs: Iterable[Type], results: Iterable[Type]) -> None:
        self.attribute(FunctionType(tuple(inputs), tuple(results)))

    def symbol_name(self, name: str) -> None:
        self._pieces.append("@" + keyword_or_quoted(name))

    def successor(self, block: Block) -> None:
        number = self.names.block_numbers.get(block)
        if number is None:
            self._pieces.append("^INVALIDBLOCK")
        else:
            self._pieces.append(f"^bb{number}" if number >= 0 else f"{HOLE}{number}{HOLE}")

    def value_list(self, values: Iterable[Value], opener: str = "(") -> None:
        self._pieces.append(opener)
        self.values(values)
        self._pieces.append("]" if opener.endswith("[") else ")")

    def assignments(self, lead: str, arguments: Sequence[Value], operands: Sequence[Value]) -> None:
        """`lead(%argument = %operand, ...)`, or nothing for none."""
        if operands:
            names = self.names
            pairs = [f"{names.of(a)} = {names.of(operands[i])}" for i, a in enumerate(arguments)]
            self._pieces.append(f"{lead}({', '.join(pairs)})")

    def argument(self, argument: BlockArgument, attributes: DictionaryAttr = NO_ATTRIBUTES) -> None:
        """`%name: type`, with its attributes and its location."""
        self._pieces.append(f"{self.names.of(argument)}: {self.out.text(argument.type)}")
        if attributes is not NO_ATTRIBUTES:
            self._pieces.append(" " + self.out.quiet_text(attributes))
        self.argument_location(argument)

    def argument_location(self, argument: BlockArgument) -> None:
        if self.debug_info:
            self._pieces.append(" " + self.out.argument_location(argument.location))

    def affine_expressions(
        self, expressions: Iterable[AffineExpr], operands: Sequence[Value], dimensions: int
    ) -> None:
        """Expressions over values. The first `dimensions` operands are the dimensions."""

        def name(leaf: AffineInput) -> str:
            if leaf.is_symbolic:
                return f"symbol({self.names.of(operands[dimensions + leaf.position])})"
            return self.names.of(operands[leaf.position])

        self._pieces.append(", ".join([expression_text(each, name) for each in expressions]))

    def attribute_dictionary(
        self, op: Operation, elided: Container[str] = (), keyword: bool = False
    ) -> None:
        """` {...}` of the attributes, and of the properties that are not elided or at default."""
        definition = op.definition
        entries: dict[str, Attribute] | None = None
        for index, field in enumerate(definition.properties):
            value = op.properties[index]
            if value is None or index == definition.segments_index:
                continue
            if value is field.default and (field.stores_default or not self._passes_through()):
                continue
            if field.name not in elided:
                entries = entries or op.attributes.to_dict()
                entries[field.name] = value
        shown = op.attributes if entries is None else DictionaryAttr.of(entries)
        if shown is not NO_ATTRIBUTES:
            self._pieces.append(" attributes " if keyword else " ")
            self.attribute(shown)

    def _passes_through(self) -> bool:
        """Whether the IR has ops of a dialect that only mlir-opt knows.

        Then the output cannot equal mlir-opt's and is on its way there, so a property that was
        spelled out at its default value is kept, where mlir-opt's custom form would drop it.
        """
        if self.has_foreign_ops is None:
            dialects = {op.definition.dialect for op in self.names.root.walk()}
            lacking = registry.UPSTREAM_DIALECTS.difference(registry.DIALECTS.names())
            self.has_foreign_ops = not lacking.isdisjoint(dialects)
        return self.has_foreign_ops

    def region(
        self, region: Region, entry_arguments: bool = True, terminator: bool = False
    ) -> None:
        """Without `entry_arguments`, the op's syntax must have named them already.

        Without `terminator`, one that the parser would put back is left out.
        """
        owner = region.parent
        implicit = owner is not None and owner.definition.implicit_terminator != ""
        self._region(region, entry_arguments, implicit and not terminator, False)

    def _region(self, region: Region, entry_arguments: bool, implicit: bool, generic: bool) -> None:
        if self.skip_regions:
            self._pieces.append("{...}")
            return
        outer_dialect, outer_newline = self._default_dialect, self._newline
        if region.parent is not None:
            self._default_dialect = region.parent.definition.default_dialect
        self._pieces.append("{")
        for number, block in enumerate(region.blocks):
            is_needed = generic and block.first is None  # or it would read back as no block
            if number or is_needed or (entry_arguments and block.arguments):
                self._block_label(block, number)
            self._newline = outer_newline + "  "
            if self.comment_on is not None:
                for argument in block.arguments:
                    self._pieces.append(self._newline + self.comment_on(argument, self.names))
            stop = block.last if implicit and not number and _is_implied(block.last) else None
            op = block.first
            while op is not None and op is not stop:
                self._pieces.append(self._newline)
                self.operation(op)
                op = op.next
            self._newline = outer_newline
        self._pieces.append(outer_newline)
        self._pieces.append("}")
        self._default_dialect = outer_dialect
        if len(self._pieces) > _PIECES_PER_CHUNK:
            self._join_pieces()

    def _block_label(self, block: Block, number: int) -> None:
        self._pieces.append(f"{self._newline}^bb{self.names.block_numbers.get(block, number)}")
        for argument in block.arguments:
            self._pieces.append(", " if argument.index else "(")
            self.argument(argument)
        self._pieces.append("):" if block.arguments else ":")
        numbers = sorted([self.names.block_numbers.get(each, -1) for each in block.predecessors()])
        if len(numbers) == 1:
            self._pieces.append(f"  // pred: ^bb{numbers[0]}")
        elif numbers:
            labels = ", ".join([f"^bb{each}" for each in numbers])
            self._pieces.append(f"  // {len(numbers)} preds: {labels}")
        elif number:
            self._pieces.append("  // no predecessors")

    def operation(self, op: Operation) -> None:
        location = self.out.trailing_location(op.location) if self.debug_info else ""
        if op.results:
            self._pieces.append(self.names.of_results(op))
            self._pieces.append(" = ")
        self.bare_operation(op)
        if location:
            self._pieces.append(" " + location)
        if self.comment_on is not None:
            self._pieces.append(self.comment_on(op, self.names))

    def bare_operation(self, op: Operation) -> None:
        """The op without the names of its results, and without its location."""
        if op.definition.flags & CONTEXTUAL_SYNTAX or not self._fill_template(op):
            self._spell_out(op, self.names.inside(op) if op.regions else self.names)

    def _fill_template(self, op: Operation) -> bool:
        """Print the op as others of its signature were, if that can be done."""
        if op.regions:
            return False
        signature = signature_of(op)
        template = self._templates.get(signature)
        if template is None:
            if signature not in self._seen_once:  # most that come twice come often
                self._seen_once.add(signature)
                return False
            if not uses_nothing_twice(op):
                return False
            template = self._templates[signature] = self._make_template(op)
        if template.default_dialect != self._default_dialect:
            return False
        texts, pieces = template.texts, self._pieces
        pieces.append(texts[0])
        for index in range(len(template.positions)):
            position = template.positions[index]
            if position >= 0:
                pieces.append(self.names.of(op.operands[position]))
            else:
                self.successor(op.successors[~position])
            pieces.append(texts[index + 1])
        return True

    def _make_template(self, op: Operation) -> Template:
        pieces, self._pieces = self._pieces, []
        self._spell_out(op, self.names.as_holes(op))
        text, self._pieces = "".join(self._pieces), pieces
        # The lines after the first are indented, so such a template fits nowhere.
        return Template(text, "\n" if "\n" in text else self._default_dialect)

    def _spell_out(self, op: Operation, inside: Names) -> None:
        names, self.names = self.names, inside
        syntax: Printable | None = op.definition.syntax
        if self.generic or syntax is None:
            self._generic_operation(op)
        else:
            self._pieces.append(self._spelling(op.definition))
            syntax.print(self, op)
        self.names = names

    def _spelling(self, definition: OpDefinition) -> str:
        """The op's name, without its dialect where that is the default one."""
        if definition.dialect != self._default_dialect:
            return definition.name
        short = definition.name[len(definition.dialect) + 1 :]
        return definition.name if "." in short else short

    def _generic_operation(self, op: Operation) -> None:
        pieces, out = self._pieces, self.out
        pieces.append(quote(op.definition.name) + "(")
        self.values(op.operands)
        pieces.append(")")
        for index, block in enumerate(op.successors):
            pieces.append(", " if index else "[")
            self.successor(block)
        if op.successors:
            pieces.append("]")
        properties = _properties_attribute(op)
        if properties is not None:
            pieces.append(f" <{out.quiet_text(properties)}>")
        for index, region in enumerate(op.regions):
            pieces.append(", " if index else " (")
            self._region(region, True, False, True)
        if op.regions:
            pieces.append(")")
        # Aliases are numbered by regions, then types, then attributes: not in the order written.
        inputs = tuple(operand.type for operand in op.operands)
        type_text = out.text(FunctionType(inputs, tuple(result.type for result in op.results)))
        is_known = op.definition.dialect in registry.UPSTREAM_DIALECTS
        if isinstance(properties, DictionaryAttr) and (
            is_known or not op.definition.flags & UNREGISTERED
        ):
            if op.attributes is not NO_ATTRIBUTES:
                properties = DictionaryAttr.of(properties.to_dict() | op.attributes.to_dict())
            out.text(properties)
        if op.attributes is not NO_ATTRIBUTES:
            pieces.append(" " + out.text(op.attributes))
        pieces.append(" : ")
        pieces.append(type_text)


def _is_implied(terminator: Operation | None) -> bool:
    if terminator is None or not terminator.definition.flags & TERMINATOR:
        return False
    if terminator.operands or terminator.results or terminator.attributes is not NO_ATTRIBUTES:
        return False
    return len(terminator.walk()) == 1 if terminator.regions else True


def _properties_attribute(op: Operation) -> Attribute | None:
    if op.definition.flags & UNREGISTERED:
        return op.properties[0]
    entries: dict[str, Attribute] = {}
    for index, field in enumerate(op.definition.properties):
        value = op.properties[index]
        if value is not None:
            entries[field.name] = value
    return DictionaryAttr.of(entries) if entries else None
