"""Making ops, and putting them in place."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TypeVar

from passopt.ir.attribute import Attribute, Type
from passopt.ir.attributes import DictionaryAttr
from passopt.ir.core import Block, Operation, Region, Value
from passopt.ir.dialect import definition_of
from passopt.ir.locations import UNKNOWN_LOCATION, Location
from passopt.ir.state import OpState

OpT = TypeVar("OpT", bound=Operation)


def create(
    name: str,
    operands: Iterable[Value] = (),
    result_types: Iterable[Type] = (),
    attributes: Mapping[str, Attribute] | None = None,
    regions: Iterable[Region] = (),
    successors: Iterable[Block] = (),
    location: Location = UNKNOWN_LOCATION,
) -> Operation:
    """Any op from its parts, as in the generic form. `attributes` may name properties too."""
    state = OpState(definition_of(name), location)
    state.operands = list(operands)
    state.result_types = list(result_types)
    state.add_attributes(DictionaryAttr.of(dict(attributes or {})))
    for region in regions:
        state.add_region(region)
    for block in successors:
        state.add_successor(block)
    return state.create()


class Builder:
    """Inserts ops in order before `anchor`, or at the end of `block`.

    An op without a location gets the builder's.
    """

    def __init__(
        self, block: Block, anchor: Operation | None = None, location: Location = UNKNOWN_LOCATION
    ) -> None:
        self.block = block
        self.anchor = anchor
        self.location = location

    @staticmethod
    def before(op: Operation) -> Builder:
        return Builder(_block_of(op), op, op.location)

    @staticmethod
    def after(op: Operation) -> Builder:
        return Builder(_block_of(op), op.next, op.location)

    @staticmethod
    def at_start(block: Block) -> Builder:
        return Builder(block, block.first)

    def insert(self, op: OpT) -> OpT:
        if op.origin is UNKNOWN_LOCATION:
            op.location = self.location
        self.block.insert(op, self.anchor)
        return op


def _block_of(op: Operation) -> Block:
    if op.parent is None:
        raise ValueError(f"'{op.name}' is not in a block")
    return op.parent
