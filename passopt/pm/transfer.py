"""Bringing a transformed op back from a worker, exactly as it is there.

Types and attributes travel as text, and the graph as numbers. Printed IR would not do: it loses
the order of uses, which later passes follow.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from passopt.asm.reader import parse_attribute
from passopt.ir.attribute import Attribute
from passopt.ir.core import Block, Operation, Region, Value, adopt_regions, initialize_op
from passopt.ir.dialect import definition_of
from passopt.ir.locations import Location, resolve
from passopt.ir.signature import signature_of
from passopt.support.source import Source

# An op's name, and the texts of its properties, attributes and result types.
Header = tuple[str, tuple[str | None, ...], str, tuple[str, ...]]
Place = int | str  # an offset into the source, or the text of a location
# For each region, for each block: its arguments' types and places, and its number of ops.
Shape = list[list[tuple[list[tuple[str, Place]], int]]]


class Packed(NamedTuple):
    """Ops, values and blocks are numbered in the order of `_Numbering`."""

    ops: list[tuple[Header, Place, list[int], list[int], Shape]]  # with operands and successors
    use_orders: list[list[tuple[int, int]]]  # op and operand, oldest first
    branch_orders: dict[int, list[int]]


class Untransferable(Exception):
    pass


class _Numbering:
    def __init__(self) -> None:
        self.values: list[Value] = []
        self.blocks: list[Block] = []

    def add(self, op: Operation) -> None:
        self.values += op.results
        for region in op.regions:
            self.blocks += region.blocks
            for block in region.blocks:
                self.values += block.arguments


class Transfer:
    """Made before the fork: `pack` runs in workers, and `unpack` in the main process."""

    def __init__(self, source: Source | None) -> None:
        self._source = source
        self._texts: dict[Attribute, str] = {}
        self._headers: dict[object, Header] = {}
        self._attributes: dict[str, Any] = {}
        self._parts: dict[Header, tuple[Any, ...]] = {}

    def pack(self, root: Operation) -> Packed:
        """Raises an exception for IR that would not come back the same."""
        ops, numbering = root.walk(), _Numbering()
        for op in ops:
            numbering.add(op)
        number: dict[object, int] = {}
        for kind in (ops, numbering.values, numbering.blocks):
            number.update(zip(kind, range(len(kind)), strict=True))
        rows = [
            (
                self._header(op),
                self._place(op.origin, op.offset),
                [number[value] for value in op.operands],
                [number[block] for block in op.successors],
                self._shape(op) if op.regions else [],
            )
            for op in ops
        ]
        use_orders = []
        for value in numbering.values:
            if value.first_use is not None and value.first_use.next is not None:
                uses = [(number[use.op], use.index) for use in reversed(value.uses())]
                if uses != sorted(uses):
                    use_orders.append(uses)
        branches = {number[b]: [number[op] for op in b.branches] for b in numbering.blocks}
        return Packed(rows, use_orders, {key: ops for key, ops in branches.items() if ops[1:]})

    def unpack(self, packed: Packed, root: Operation) -> None:
        """Give `root`, which has no operands or results, the attributes and regions of another."""
        ops: list[Operation] = []
        numbering = _Numbering()
        vacancies: list[Block] = []  # where each op to come belongs, the next one last
        for header, place, _, _, shape in packed.ops:
            op = self._new_op(header, place)
            if ops:
                vacancies.pop().append(op)
            if shape:
                vacancies += reversed(self._new_regions(op, shape))
            ops.append(op)
            numbering.add(op)
        values, blocks = numbering.values, numbering.blocks
        for op, (_, _, operands, successors, _) in zip(ops, packed.ops, strict=True):
            if operands:
                op.set_operands([values[each] for each in operands])
            if successors:
                op.set_successors([blocks[each] for each in successors])
        for uses in packed.use_orders:
            for user, index in uses:
                ops[user].set_operand(index, ops[user].operands[index])
        for number, users in packed.branch_orders.items():
            block = blocks[number]
            block.branches = {ops[user]: block.branches[ops[user]] for user in users}
        _become(root, ops[0])

    def _text(self, attribute: Attribute) -> str:
        text = self._texts.get(attribute)
        if text is None:
            text = str(attribute)
            # Distinct attributes, resources and those of unregistered classes do not read back.
            if parse_attribute(text, allow_unregistered=True) is not attribute:
                raise Untransferable(text)
            self._texts[attribute] = text
        return text

    def _attribute(self, text: str) -> Any:
        if text not in self._attributes:
            self._attributes[text] = parse_attribute(text, allow_unregistered=True)
        return self._attributes[text]

    def _place(self, origin: Location | Source, offset: int) -> Place:
        if origin is self._source:
            return offset
        return self._text(resolve(origin, offset))

    def _origin(self, place: Place) -> tuple[Any, int]:
        return (self._source, place) if isinstance(place, int) else (self._attribute(place), 0)

    def _header(self, op: Operation) -> Header:
        signature = signature_of(op)
        header = self._headers.get(signature)
        if header is None:
            if definition_of(op.name) is not op.definition:
                raise Untransferable(op.name)
            header = self._headers[signature] = (
                op.name,
                tuple(None if each is None else self._text(each) for each in op.properties),
                self._text(op.attributes),
                tuple(self._text(result.type) for result in op.results),
            )
        return header

    def _new_op(self, header: Header, place: Place) -> Operation:
        parts = self._parts.get(header)
        if parts is None:
            name, properties, attributes, types = header
            parts = self._parts[header] = (
                definition_of(name),
                list(map(self._attribute, types)),
                tuple(None if text is None else self._attribute(text) for text in properties),
                self._attribute(attributes),
            )
        definition = parts[0]
        op: Operation = definition.allocate(definition.op_class)
        origin, offset = self._origin(place)
        initialize_op(op, definition, [], parts[1], parts[2], parts[3], origin, offset)
        return op

    def _shape(self, op: Operation) -> Shape:
        return [
            [
                (
                    [
                        (self._text(a.type), self._place(a.origin, a.offset))
                        for a in block.arguments
                    ],
                    len(block.ops()),
                )
                for block in region.blocks
            ]
            for region in op.regions
        ]

    def _new_regions(self, op: Operation, shape: Shape) -> list[Block]:
        """Returns each block once for each op that it will hold."""
        vacancies: list[Block] = []
        adopt_regions(op, [Region() for _ in shape])
        for region, blocks in zip(op.regions, shape, strict=True):
            for arguments, count in blocks:
                region.append(block := Block())
                for type_, place in arguments:
                    origin, offset = self._origin(place)
                    block.add_argument(self._attribute(type_), origin).offset = offset
                vacancies += [block] * count
        return vacancies


def _become(root: Operation, model: Operation) -> None:
    outgoing = root.walk(post_order=True)[:-1]
    for op in outgoing:
        op.set_operands(())
    for op in outgoing:  # so that they are freed without the cycle collector
        op.erase()
    root.properties, root.attributes = model.properties, model.attributes
    root.origin, root.offset = model.origin, model.offset
    adopt_regions(root, model.regions)
