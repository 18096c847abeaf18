"""What edits share: finding a value to stand in for one that goes, and erasing an op."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import islice

from passopt.ir.attribute import Type
from passopt.ir.builder import create
from passopt.ir.constants import constant_value, splat
from passopt.ir.core import Operation, Value
from passopt.ir.definition import CONSTANT_LIKE, ISOLATED, TERMINATOR, UNREGISTERED
from passopt.ir.symbols import SymbolTables, symbol_refs
from passopt.reduce.edits.functions import Function
from passopt.rewrite.dead_code import erase_unreachable_blocks
from passopt.rewrite.folding import make_constant
from passopt.rewrite.rewriter import Rewriter

Edit = Callable[[], object]
# A value of this type that is usable at this op, or None to leave the choice to the editor.
StandIn = Callable[["Editor", Type, Operation], Value | None]

# How many values back to look for one of a type, so that erasing a whole block stays linear.
_REACH = 64


class Editor:
    """Makes a batch of edits to a copy of the IR, which may well come out invalid.

    An edit must allow for those before it, which may have erased its op.
    """

    def __init__(self, root: Operation) -> None:
        self.root = root
        self.ops = root.walk()[1:]
        self.rw = Rewriter()
        self.last_steps: dict[object, Edit] = {}  # to take once each, after the batch
        self._orphans: dict[Value, None] = {}

    @cached_property
    def references(self) -> dict[Operation, list[Operation]]:
        """For each symbol that is named, the ops that name it."""
        tables = SymbolTables()
        found: dict[Operation, list[Operation]] = {}
        for op in self.ops:
            for reference in symbol_refs(op):
                if symbol := tables.lookup(op, reference):
                    found.setdefault(symbol, []).append(op)
        return found

    def free_function(self, op: Operation) -> Function | None:
        """The function around the op, if nothing depends on its signature."""
        function = Function.around(op)
        users = self.references.get(function.op, ()) if function else ()
        return None if any(user.parent for user in users) else function

    def stand_in(self, type_: Type, at: Operation, *preferred: StandIn) -> Value:
        for choose in (*preferred, new_argument, constant(0), earlier_value):
            if (value := choose(self, type_, at)) is not None:
                return value
        cast = create("builtin.unrealized_conversion_cast", result_types=[type_])
        return self.rw.before(at).value(cast)

    def release(self, value: Value, at: Operation, *preferred: StandIn) -> None:
        """Give the value's uses, if it has any, to a stand-in."""
        if value.is_used:
            value.replace_all_uses_with(self.stand_in(value.type, at, *preferred))

    def erase(self, op: Operation, *preferred: StandIn) -> None:
        if op.parent is not None:
            for result in op.results:
                self.release(result, op, *preferred)
            self.rw.discard(op)

    def keep_alive(self, values: Iterable[Value]) -> None:
        """Have the function return those that the batch leaves unused."""
        self._orphans |= dict.fromkeys(values)

    def cut_out(self, op: Operation) -> None:
        """Erase the op, but keep what fed it observable."""
        if op.parent is None:
            return
        self.keep_alive(value for each in op.walk() for value in each.operands)
        outer = op.parent_op
        while outer is not None:  # the op may be all that keeps a pass from erasing these
            self.keep_alive(outer.results)
            outer = outer.parent_op
        if op.is_used() and (function := self.free_function(op)):
            if len(returns := function.returns()) == 1:
                uses = [use for result in op.results for use in result.uses()]
                function.drop_results({use.index for use in uses if use.op is returns[0]})
        self.erase(op)

    def erase_unreachable_blocks(self) -> None:
        for region in self.root.regions:
            erase_unreachable_blocks(region, self.rw)

    def finish(self) -> None:
        """Once, after the batch."""
        for step in self.last_steps.values():
            step()
        by_block: dict[Operation, list[Value]] = {}  # by its last op
        for value in self._orphans:
            op = value.defining_op
            if op is None or op.parent is None or value.is_used:
                continue
            if constant_value(value) is not None:
                self.rw.discard(op)
            else:
                by_block.setdefault(op.parent.terminator, []).append(value)
        for last, values in by_block.items():
            function = self.free_function(last)
            if function and function.returns() == [last]:
                function.add_results(values)


def is_constant(op: Operation) -> bool:
    return bool(op.definition.flags & CONSTANT_LIKE)


def may_end_block(op: Operation) -> bool:
    flags = op.definition.flags
    is_last_unknown = bool(flags & UNREGISTERED) and op.next is None and not op.results
    return bool(flags & TERMINATOR or op.successors) or (is_last_unknown and not op.regions)


def new_argument(editor: Editor, type_: Type, at: Operation) -> Value | None:
    function = editor.free_function(at)
    return function.add_argument(type_) if function else None


def constant(number: int) -> StandIn:
    def choose(editor: Editor, type_: Type, at: Operation) -> Value | None:
        value = splat(number, type_)
        op = None if value is None else make_constant(at.definition.dialect, value, type_)
        return None if op is None else editor.rw.before(at).value(op)

    return choose


def operand(position: int) -> StandIn:
    """The op's first operand of the type, or its second, and so on."""

    def choose(editor: Editor, type_: Type, at: Operation) -> Value | None:
        return next(islice(of_type(type_, at.operands), position, None), None)

    return choose


def earlier_value(editor: Editor, type_: Type, at: Operation) -> Value | None:
    return next(of_type(type_, islice(_values_before(at), _REACH)), None)


def of_type(type_: Type, values: Iterable[Value]) -> Iterator[Value]:
    return (value for value in dict.fromkeys(values) if value.type is type_)


def _values_before(op: Operation) -> Iterator[Value]:
    """Those of its own block and the blocks around it, the nearest first."""
    while (block := op.parent) is not None:
        earlier = op.prev
        while earlier is not None:
            yield from earlier.results
            earlier = earlier.prev
        yield from block.arguments
        outer = block.parent_op
        if outer is None or outer.definition.flags & ISOLATED:
            return
        op = outer
