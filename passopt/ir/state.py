"""The parts of an op, gathered before it exists."""

from __future__ import annotations

from typing import Any, final

from passopt.ir.attribute import Attribute, Type
from passopt.ir.attributes import NO_ATTRIBUTES, DenseArrayAttr, DictionaryAttr
from passopt.ir.core import Block, Operation, Region, Value, adopt_regions, initialize_op
from passopt.ir.definition import BlockField, OpDefinition
from passopt.ir.locations import UNKNOWN_LOCATION, Location
from passopt.ir.types import i32
from passopt.support.limits import Malformed
from passopt.support.source import Source


@final
class OpState:
    """The parts of an op that is being read or built."""

    def __init__(
        self,
        definition: OpDefinition,
        origin: Location | Source = UNKNOWN_LOCATION,
        offset: int = 0,
    ) -> None:
        self.definition = definition
        self.origin = origin
        self.offset = offset
        self.operands: list[Value] = []
        self.result_types: list[Type] = []
        self.attributes = NO_ATTRIBUTES
        self._properties: list[Attribute | None] | None = None  # None while all have defaults
        self._segments: list[int] | None = None
        self._successors: list[Block] | None = None
        self._regions: list[Region] | None = None

    def add_operand(self, value: Value) -> None:
        """Add the one operand of the next declared field."""
        self.operands.append(value)
        self._add_segment(1)

    def add_operands(self, values: list[Value]) -> None:
        """Add the operands of the next declared field."""
        self.operands.extend(values)
        self._add_segment(len(values))

    def _add_segment(self, size: int) -> None:
        if self.definition.segments_index >= 0:
            if self._segments is None:
                self._segments = []
            self._segments.append(size)

    def add_region(self, region: Region) -> None:
        if self._regions is None:
            self._regions = []
        self._regions.append(region)

    def add_blank_region(self, field: BlockField) -> None:
        """Add a region with as many empty blocks as the field needs."""
        self.add_region(Region(*[Block() for _ in range(field.min_blocks)]))

    def add_successor(self, block: Block) -> None:
        if self._successors is None:
            self._successors = []
        self._successors.append(block)

    def property_at(self, index: int) -> Attribute | None:
        properties = self._properties
        return (
            self.definition.default_properties[index] if properties is None else properties[index]
        )

    def set_property_at(self, index: int, attribute: Attribute | None) -> None:
        if self._properties is None:
            self._properties = list(self.definition.default_properties)
        self._properties[index] = attribute

    def set(self, name: str, value: Any) -> None:
        """Set a property from its Python value. `name` is the one in the generic form."""
        index = self.definition.property_index[name]
        if value is not None:
            self.set_property_at(index, self.definition.properties[index].kind.encode(value))

    def add_attributes(self, attributes: DictionaryAttr) -> None:
        """Add the entries of an attribute dictionary. Those that name a property go there."""
        definition = self.definition
        entries = self.attributes.to_dict()
        for position, name in enumerate(attributes.names):
            value = attributes.values[position]
            index = definition.property_index.get(name, -1)
            if index < 0 or value in definition.properties[index].kind.older_forms:
                entries[name] = value
            elif definition.properties[index].kind.accepts(value):
                self.set_property_at(index, value)
            else:
                raise Malformed(
                    f"'{definition.name}' op attribute '{name}' failed to satisfy constraint: "
                    + definition.properties[index].kind.summary
                )
        self.attributes = DictionaryAttr.of(entries)

    def create(self) -> Operation:
        op: Operation = self.definition.allocate(self.definition.op_class)
        self.fill(op)
        return op

    def fill(self, op: Operation) -> None:
        definition = self.definition
        if self._segments is not None:
            sizes = DenseArrayAttr(i32, tuple(self._segments))
            self.set_property_at(definition.segments_index, sizes)
        initialize_op(
            op,
            definition,
            self.operands,
            self.result_types,
            definition.default_properties if self._properties is None else tuple(self._properties),
            self.attributes,
            self.origin,
            self.offset,
        )
        if self._successors is not None:
            op.set_successors(self._successors)
        if self._regions is not None:
            adopt_regions(op, self._regions)
