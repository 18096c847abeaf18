"""The rewriter: every way to change IR that a driver or a listener has to hear of."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar, final

from mypy_extensions import mypyc_attr

from passopt.ir.attribute import Attribute, Type
from passopt.ir.clone import clone
from passopt.ir.constants import REAL_CONSTANTS, splat
from passopt.ir.core import Block, Operation, OpResult, Region, Use, Value
from passopt.ir.locations import UNKNOWN_LOCATION, Location
from passopt.rewrite import folding
from passopt.support.source import Source

OpT = TypeVar("OpT", bound=Operation)


@mypyc_attr(allow_interpreted_subclasses=True)
class Listener:
    """Hears of each change that a rewriter makes."""

    def inserted(self, op: Operation) -> None:
        """The op is new, or has been moved."""

    def modified(self, op: Operation) -> None:
        """Its operands, properties, types or blocks have changed."""

    def replacing(self, op: Operation, values: Sequence[Value]) -> None:
        """Its uses are about to go to `values`."""

    def erasing(self, op: Operation) -> None:
        """It is about to be erased. The ops inside it have gone already."""


@final
class Modification:
    """A `with` block in which an op is changed directly."""

    def __init__(self, rewriter: Rewriter, op: Operation) -> None:
        self._rewriter = rewriter
        self._op = op

    def __enter__(self) -> None:
        pass

    def __exit__(self, *problem: object) -> None:
        self._rewriter.modified(self._op)


class Rewriter:
    """Changes IR and counts the changes. New ops go in at its position, with its location.

    A pattern's rewriter starts just before the op that it was called on.
    """

    def __init__(self, *listeners: Listener) -> None:
        self.listeners = list(listeners)
        self.changes = 0
        self.block: Block | None = None
        self.anchor: Operation | None = None  # new ops go before it, or with None at the end
        self.origin: Location | Source = UNKNOWN_LOCATION
        self.offset = 0

    def before(self, op: Operation) -> Rewriter:
        """Move there, and take the op's location."""
        self.block, self.anchor = op.parent, op
        self.origin, self.offset = op.origin, op.offset
        return self

    def after(self, op: Operation) -> Rewriter:
        self.before(op).anchor = op.next
        return self

    def at_start(self, block: Block) -> Rewriter:
        self.block, self.anchor = block, block.first
        return self

    def at_end(self, block: Block) -> Rewriter:
        self.block, self.anchor = block, None
        return self

    def fork(self) -> Rewriter:
        """A rewriter with a position of its own, whose changes count as this one's."""
        other = Rewriter(*self.listeners, _Counting(self))
        other.block, other.anchor = self.block, self.anchor
        other.origin, other.offset = self.origin, self.offset
        return other

    def insert(self, op: OpT) -> OpT:
        """Put in a new op, after any new ops that it uses and that are in no block yet."""
        for operand in op.operands:
            if isinstance(operand, OpResult) and operand.op.parent is None and operand.op.results:
                self.insert(operand.op)
        self._place(op)
        for inner in op.walk() if op.regions else [op]:
            if inner.origin is UNKNOWN_LOCATION:
                self._locate(inner)
            self._inserted(inner)
        return op

    def _locate(self, op: Operation) -> None:
        op.origin, op.offset = self.origin, self.offset
        for region in op.regions:
            for argument in region.entry.arguments if region.blocks else ():
                if argument.origin is UNKNOWN_LOCATION:
                    argument.origin, argument.offset = self.origin, self.offset

    def value(self, op: Operation) -> Value:
        """Insert an op, and give its one result."""
        (result,) = self.insert(op).results
        return result

    def folded(self, op: Operation) -> Value:
        """As `value`, but if the new op folds, give what it folds to instead."""
        result = self.value(op)
        outcome = folding.fold(op, REAL_CONSTANTS)
        if outcome is None and folding.fold_in_place(op):
            self.modified(op)
        values = None if outcome is None else self.materialize(op, outcome)
        if values is None:
            return result
        self.discard(op)
        return values[0]

    def constant(self, value: Attribute | int | float, type: Type, dialect: str = "arith") -> Value:
        """Insert a constant. A number stands for a scalar or a splat."""
        attribute = value if isinstance(value, Attribute) else splat(value, type)
        op = None if attribute is None else folding.make_constant(dialect, attribute, type)
        if op is None:
            raise ValueError(f"dialect '{dialect}' has no constant {value} of type '{type}'")
        return self.value(op)

    def materialize(self, op: Operation, outcome: list[Value | Attribute]) -> list[Value] | None:
        """Values for what an op folded to, or None if its dialect lacks one of the constants."""
        made: list[Operation] = []
        values: list[Value] = []
        for result in op.results:
            part = outcome[result.index]
            if isinstance(part, Attribute):
                constant = folding.make_constant(op.definition.dialect, part, result.type)
                if constant is None:
                    return None
                made.append(constant)
                values.append(constant.results[0])
            else:
                values.append(part)
        for constant in made:
            self.insert(constant)
        return values

    def clone(self, op: OpT, values: dict[Value, Value] | None = None) -> OpT:
        """Insert a copy. `values` redirects its operands, and gains its results."""
        return self.insert(clone(op, values))

    def move(self, op: Operation) -> None:
        """Bring an op here from wherever it is."""
        self._place(op)
        self._inserted(op)

    def _place(self, op: Operation) -> None:
        if self.block is None:
            raise ValueError("the rewriter has no position; call before(), after() or at_end()")
        self.block.insert(op, self.anchor)

    def _inserted(self, op: Operation) -> None:
        self.changes += 1
        for listener in self.listeners:
            listener.inserted(op)

    def modified(self, op: Operation) -> None:
        """Report that an op has been changed directly."""
        self.changes += 1
        for listener in self.listeners:
            listener.modified(op)

    def modifying(self, op: Operation) -> Modification:
        """`with rw.modifying(op): op.lhs = x`"""
        return Modification(self, op)

    def set_operand(self, op: Operation, index: int, value: Value) -> None:
        op.set_operand(index, value)
        self.modified(op)

    def replace_uses(
        self, value: Value, other: Value, only: Callable[[Use], bool] | None = None
    ) -> None:
        """Make the users of `value` use `other`: all of them, or those that `only` accepts."""
        for use in value.uses() if value is not other else []:
            if only is None or only(use):
                self.set_operand(use.op, use.index, other)

    def replace(self, op: Operation, new: Operation | Value | Sequence[Value]) -> None:
        """Give the op's uses to a value, several, or another op's results, and erase it.

        What is new and in no block yet is inserted first.
        """
        values: list[Value] = []
        if isinstance(new, Operation):
            values.extend((self.insert(new) if new.parent is None else new).results)
        else:
            values.extend([new] if isinstance(new, Value) else new)
        if len(values) != len(op.results):
            raise ValueError(f"'{op.name}' has {len(op.results)} results, not {len(values)}")
        for value in values:
            if isinstance(value, OpResult) and value.op.parent is None:
                self.insert(value.op)
        for listener in self.listeners:
            listener.replacing(op, values)
        for result in op.results:
            self.replace_uses(result, values[result.index])
        self.erase(op)

    def erase(self, op: Operation) -> None:
        """Delete an op that nothing outside it uses."""
        op.require_unused()
        self.discard(op)

    def discard(self, op: Operation) -> None:
        """Delete an op whose users, if it has any, are being deleted too."""
        for region in reversed(op.regions):
            for block in reversed(region.blocks):
                self.clear(block)
        self.changes += 1
        for listener in self.listeners:
            listener.erasing(op)
        if op is self.anchor:
            self.anchor = op.next
        op.detach()
        op.drop_references()

    def clear(self, block: Block) -> None:
        """Discard all the ops of a block."""
        while block.last is not None:
            self.discard(block.last)

    def erase_block(self, block: Block) -> None:
        self.clear(block)
        if block.parent is not None:
            block.parent.remove(block)
        self.changes += 1

    def create_block(self, before: Block | Region, types: Iterable[Type] = ()) -> Block:
        """Add a block before another, or at the end of a region, and move into it."""
        block = Block()
        for type_ in types:
            block.add_argument(type_, self.origin).offset = self.offset
        self._add_blocks([block], before)
        self.at_end(block)
        return block

    def move_blocks(self, source: Region, before: Block | Region) -> None:
        """Take all the blocks of a region to before a block, or to the end of a region."""
        blocks, source.blocks = source.blocks, []
        self._add_blocks(blocks, before)

    def _add_blocks(self, blocks: list[Block], before: Block | Region) -> None:
        region = before if isinstance(before, Region) else _region_of(before)
        index = region.index(before) if isinstance(before, Block) else len(region.blocks)
        region.blocks[index:index] = blocks
        for block in blocks:
            block.parent = region
        self.changes += 1

    def split_block(self, op: Operation) -> Block:
        """Move the op and all after it to a new block, which follows the old one."""
        block, rest = op.parent, Block()
        if block is None:
            raise ValueError(f"'{op.name}' is not in a block")
        region = _region_of(block)
        region.insert(region.index(block) + 1, rest)
        moving: Operation | None = op
        while moving is not None:
            following = moving.next
            rest.append(moving)
            self._inserted(moving)
            moving = following
        if self.anchor is not None:
            self.block = self.anchor.parent
        return rest

    def inline_block(self, block: Block, arguments: Sequence[Value] = ()) -> None:
        """Bring a block's ops here, with these values for its arguments, and erase the block."""
        if len(arguments) != len(block.arguments):
            raise ValueError(f"the block takes {len(block.arguments)} values, not {len(arguments)}")
        for argument in block.arguments:
            self.replace_uses(argument, arguments[argument.index])
        while block.first is not None:
            self.move(block.first)
        self.erase_block(block)

    def replace_with_region(
        self, op: Operation, region: Region, arguments: Sequence[Value] = ()
    ) -> None:
        """Put a region's one block in the op's place. Its terminator's operands are the results."""
        terminator = region.entry.last if region.blocks else None
        if terminator is None:
            self.erase(op)
            return
        self.before(op).inline_block(region.entry, arguments)
        self.replace(op, list(terminator.operands))
        self.erase(terminator)


@final
class _Counting(Listener):
    def __init__(self, owner: Rewriter) -> None:
        self._owner = owner

    def inserted(self, op: Operation) -> None:
        self._owner.changes += 1

    def modified(self, op: Operation) -> None:
        self._owner.changes += 1

    def erasing(self, op: Operation) -> None:
        self._owner.changes += 1


def _region_of(block: Block) -> Region:
    if block.parent is None:
        raise ValueError("the block is not in a region")
    return block.parent
