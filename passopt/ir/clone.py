"""Deep copies of IR."""

from __future__ import annotations

from typing import TypeVar, cast

from passopt.ir.core import Block, Operation, Region, Value, adopt_regions, initialize_op

OpT = TypeVar("OpT", bound=Operation)


def clone(op: OpT, values: dict[Value, Value] | None = None) -> OpT:
    """A detached copy. `values` redirects outside operands, and gains each copied value."""
    cloner = _Cloner({} if values is None else values)
    copy = cloner.op(op)
    cloner.connect()
    return cast(OpT, copy)


def clone_region(region: Region, values: dict[Value, Value] | None = None) -> Region:
    """A copy, in no op. `values` maps what it uses, and gains what it defines."""
    cloner = _Cloner({} if values is None else values)
    copy = cloner.region(region)
    cloner.connect()
    return copy


class _Cloner:
    """Copies first and connects after, because a use may come before its definition."""

    def __init__(self, values: dict[Value, Value]) -> None:
        self.values = values
        self.blocks: dict[Block, Block] = {}
        self.copies: list[tuple[Operation, Operation]] = []

    def op(self, op: Operation) -> Operation:
        definition = op.definition
        copy: Operation = definition.allocate(definition.op_class)
        types = [result.type for result in op.results]
        initialize_op(
            copy, definition, [], types, op.properties, op.attributes, op.origin, op.offset
        )
        copy.external_resources = op.external_resources
        self.values.update(zip(op.results, copy.results, strict=True))
        self.copies.append((op, copy))
        adopt_regions(copy, [self.region(region) for region in op.regions])
        return copy

    def region(self, region: Region) -> Region:
        copy = Region()
        for block in region.blocks:
            twin = self.blocks[block] = Block()
            copy.append(twin)
            for argument in block.arguments:
                added = self.values[argument] = twin.add_argument(argument.type, argument.origin)
                added.offset = argument.offset
            for op in block.ops():
                twin.append(self.op(op))
        return copy

    def connect(self) -> None:
        for op, copy in self.copies:
            copy.set_operands([self.values.get(value, value) for value in op.operands])
            copy.set_successors([self.blocks.get(block, block) for block in op.successors])
