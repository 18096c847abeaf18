"""The custom forms of structured ops."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Any, Final, final

from passopt.asm.parser import Parser
from passopt.asm.printer import Printer
from passopt.asm.syntax import Syntax
from passopt.define.property_kinds import DenseI64Prop
from passopt.dialects.linalg.attributes import IteratorsProp, IteratorType, IteratorTypeAttr
from passopt.dialects.linalg.indexing import scalar_type
from passopt.dialects.linalg.structured import Yield, tensors_among
from passopt.ir.attribute import Attribute
from passopt.ir.attributes import NO_ATTRIBUTES, ArrayAttr, DictionaryAttr, StringAttr
from passopt.ir.builder import create
from passopt.ir.core import Block, Operation, Region, Value
from passopt.ir.definition import SEGMENT_SIZES, UNREGISTERED, OpDefinition
from passopt.ir.dialect import find_op
from passopt.ir.state import OpState
from passopt.support.limits import Malformed

Properties = tuple[Attribute | None, ...]


def parse_operands(parser: Parser, state: OpState) -> list[Value]:
    """`{attributes} ins(%a : type) outs(%b : type)`, each optional. Returns the destinations."""
    if parser.accept("<"):
        state.add_attributes(parser.parse_as(DictionaryAttr))
        parser.expect(">")
    parser.attribute_dictionary(state)
    state.add_operands(_parse_group(parser, "ins"))
    destinations = _parse_group(parser, "outs")
    state.add_operands(destinations)
    return destinations


def _parse_group(parser: Parser, keyword: str) -> list[Value]:
    if not parser.accept(keyword):
        return []
    parser.expect("(")
    names = parser.operands()
    parser.expect(":")
    types = parser.types()
    parser.expect(")")
    return parser.resolve_all(names, types)


def print_operands(printer: Printer, op: Any) -> None:
    first: int = op.first_destination()
    for opener, values in ((" ins(", op.operands[:first]), (" outs(", op.operands[first:])):
        if values:
            printer.write(opener)
            printer.values(values)
            printer.write(" : ")
            printer.types_of(values)
            printer.write(")")


def print_results(printer: Printer, op: Operation) -> None:
    if op.results:
        printer.arrow_types([result.type for result in op.results])


def print_dictionary(printer: Printer, lead: str, dictionary: DictionaryAttr) -> None:
    if dictionary is not NO_ATTRIBUTES:
        printer.write(lead)
        printer.attribute(dictionary)


@cache
def merged(
    definition: OpDefinition, properties: Properties, attributes: DictionaryAttr, *elided: str
) -> DictionaryAttr:
    """An op's attributes with its properties, even those that are at their default."""
    named = zip(definition.properties, properties, strict=False)
    entries = attributes.to_dict() | {field.name: value for field, value in named if value}
    return DictionaryAttr.of({key: entries[key] for key in entries if key not in elided})


@final
class GenericSyntax(Syntax):
    """`{properties} ins(...) outs(...) attrs = {attributes} { body } -> types`"""

    def parse(self, parser: Parser, state: OpState) -> None:
        start = parser.position
        written: DictionaryAttr = parser.parse_as(DictionaryAttr)
        kinds = written.get(_ITERATORS)
        if not isinstance(kinds, ArrayAttr):
            raise parser.syntax_error(f'expected "{_ITERATORS}" array attribute', start)
        try:
            header = _read_header(written, kinds)
        except Malformed as problem:
            raise parser.syntax_error(str(problem)) from None
        state.add_attributes(header)
        parse_operands(parser, state)
        if parser.accept("attrs"):
            parser.expect("=")
            parser.attribute_dictionary(state)
        state.add_region(parser.region(state))
        state.result_types = parser.arrow_types()

    def print(self, printer: Printer, op: Any) -> None:
        generic: Operation = op
        print_dictionary(printer, " ", _written_header(generic.definition, generic.properties))
        print_operands(printer, generic)
        print_dictionary(printer, " attrs =  ", generic.attributes)
        printer.write(" ")
        printer.region(generic.regions[0])
        print_results(printer, generic)


_ITERATORS: Final = "iterator_types"


@cache
def _read_header(header: DictionaryAttr, kinds: ArrayAttr) -> DictionaryAttr:
    """The custom form spells the kinds of the loops as strings."""
    return header.with_entry(_ITERATORS, ArrayAttr([_iterator(kind) for kind in kinds.elements]))


def _iterator(written: Attribute) -> Attribute:
    if not isinstance(written, StringAttr):
        return written
    if written.value not in IteratorType.__members__:
        raise Malformed(f"unexpected iterator_type ({written.value})")
    return IteratorTypeAttr(IteratorType[written.value])


@cache
def _written_header(definition: OpDefinition, properties: Properties) -> DictionaryAttr:
    header = merged(definition, properties, NO_ATTRIBUTES, SEGMENT_SIZES)
    words = [StringAttr(kind.name) for kind in IteratorsProp.decode(header.get(_ITERATORS))]
    return header.with_entry(_ITERATORS, ArrayAttr(words))


class AxesSyntax(Syntax):
    """`ins(...) outs(...) axes = [0, 1] {attributes}`, for an op whose body yields its input."""

    def __init__(self, axes: str) -> None:
        self.axes = axes  # the name of the property, if there is one

    def parse(self, parser: Parser, state: OpState) -> None:
        self.parse_head(parser, state)
        block = Block()
        for operand in state.operands:
            block.add_argument(scalar_type(operand.type), operand.location)
        _append(block, Yield(block.arguments[:1]), state)
        state.add_region(Region(block))

    def parse_head(self, parser: Parser, state: OpState) -> None:
        destinations = parse_operands(parser, state)
        state.result_types = list(tensors_among([value.type for value in destinations]))
        if self.axes:
            parser.expect(self.axes)
            parser.expect("=")
            assert DenseI64Prop.syntax is not None
            state.set_property_at(0, DenseI64Prop.syntax.parse(parser))
        parser.attribute_dictionary(state)

    def print(self, printer: Printer, op: Any) -> None:
        print_operands(printer, op)
        if self.axes:
            printer.write(f" {self.axes} = [{op.properties[0].values_text()}] ")
        print_dictionary(printer, " ", op.attributes)


def _append(block: Block, op: Operation, owner: OpState) -> None:
    op.origin, op.offset = owner.origin, owner.offset
    block.append(op)


@final
class PayloadSyntax(AxesSyntax):
    """`AxesSyntax`, and then `(%arguments) { body }`.

    A body of one op is written ahead instead, as `{ arith.addf }`. That op takes the inputs, after
    the destination if it `accumulates`.
    """

    def __init__(self, axes: str, accumulates: bool) -> None:
        super().__init__(axes)
        self.accumulates = accumulates

    def payload_operands(self, block: Block) -> Sequence[Value]:
        return (block.arguments[-1:] if self.accumulates else []) + block.arguments[:-1]

    def parse(self, parser: Parser, state: OpState) -> None:
        if parser.accept("{"):
            self._parse_short_form(parser, state)
            return
        self.parse_head(parser, state)
        arguments = parser.separated(lambda: parser.typed_argument(True), "(")
        state.add_region(parser.region(state, arguments))

    def _parse_short_form(self, parser: Parser, state: OpState) -> None:
        start = parser.position
        name = parser.keyword()
        if not parser.allow_unregistered and find_op(name) is None:
            raise parser.error(f"custom op '{name}' is unknown", start)
        attributes = parser.optional_dictionary().to_dict()
        parser.expect("}")
        self.parse_head(parser, state)
        block = Block([scalar_type(operand.type) for operand in state.operands])
        payload = create(name, self.payload_operands(block), block.argument_types[-1:], attributes)
        _append(block, payload, state)
        _append(block, Yield(payload.results), state)
        state.add_region(Region(block))

    def print(self, printer: Printer, op: Any) -> None:
        block: Block = op.scalar_body()
        payload = self._lone_payload(block)
        if payload is not None:
            printer.write(f" {{ {payload.name}")
            print_dictionary(printer, " ", _payload_attributes(payload))
            printer.write(" }")
        super().print(printer, op)
        if payload is None:
            printer.indent(1)
            printer.newline()
            for argument in block.arguments:
                printer.write(", " if argument.index else "(")
                printer.argument(argument)
            printer.write(") ")
            printer.region(op.regions[0], entry_arguments=False)
            printer.indent(-1)

    def _lone_payload(self, block: Block) -> Operation | None:
        """The op that the short form would give this body back from, if there is one."""
        op, last = block.first, block.last
        if op is None or last is None or op.next is not last or op.regions or not op.operands:
            return None
        if len(op.results) != 1 or (op.definition.flags & UNREGISTERED and op.properties[0]):
            return None
        is_plain = op.operands == self.payload_operands(block) and last.operands == [*op.results]
        return op if is_plain else None


def _payload_attributes(op: Operation) -> DictionaryAttr:
    """Of all defaults, mlir-opt leaves out only that of the fast-math flags."""
    shown = merged(op.definition, op.properties, op.attributes)
    is_default = str(shown.get("fastmath")) == "#arith.fastmath<none>"
    return shown.with_entry("fastmath", None) if is_default else shown
