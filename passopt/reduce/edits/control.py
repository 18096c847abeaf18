"""Edits that remove regions, blocks and branches."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from passopt.define.interfaces import BranchLike, RegionBranchLike
from passopt.ir.builder import create
from passopt.ir.core import Block, Operation, Region, Value
from passopt.ir.dialect import find_op
from passopt.ir.symbols import PRIVATE, set_visibility
from passopt.reduce.edits.editor import Edit, Editor, constant, may_end_block, operand
from passopt.reduce.edits.functions import Function
from passopt.reduce.edits.ops import Strategy


def hoisted(number: int) -> Strategy:
    """Replace an op by the body of its first region, or its second, or any later one."""

    def edits(editor: Editor) -> Iterator[Edit]:
        for op in editor.ops:
            for region in op.regions[number : number + 1 if number < 2 else None]:
                if len(region.blocks) == 1 and not Function.of(op):
                    yield partial(_hoist, editor, op, region)

    return edits


def _hoist(editor: Editor, op: Operation, region: Region) -> None:
    if op.parent is None:
        return
    block, last = region.entry, region.entry.last
    for edge in op.control_edges() if isinstance(op, RegionBranchLike) else ():
        if edge.source is op and edge.target is region:
            _forward(edge.values, edge.inputs)
    for argument in block.arguments:  # so that a loop's counter becomes its lower bound
        editor.release(argument, op, operand(0))
    if last is not None and may_end_block(last):
        _forward(last.operands[::-1], op.results[::-1])  # a condition may come first
        editor.keep_alive(last.operands)
        editor.rw.discard(last)
    editor.rw.before(op)
    for inner in block.ops():
        editor.rw.move(inner)
    editor.erase(op)


def _forward(values: Sequence[Value], receivers: Sequence[Value]) -> None:
    for value, receiver in zip(values, receivers, strict=False):
        if value.type is receiver.type:
            receiver.replace_all_uses_with(value)


def emptied(editor: Editor) -> Iterator[Edit]:
    """Remove all the blocks of a region, which makes a function a declaration."""

    def empty(op: Operation, region: Region) -> None:
        for block in region.blocks[:]:
            editor.rw.erase_block(block)
        if Function.of(op):
            set_visibility(op, PRIVATE)

    return (partial(empty, op, each) for op in editor.ops for each in op.regions if each.blocks)


def decided(number: int) -> Strategy:
    """Make a branch always go to its first successor, or its second, or any later one."""

    def edits(editor: Editor) -> Iterator[Edit]:
        for op in editor.ops:
            if len(op.successors) > 1:
                for each in range(number, number + 1 if number < 2 else len(op.successors)):
                    yield partial(_jump, editor, op, each)

    return edits


def _jump(editor: Editor, op: Operation, number: int) -> None:
    if op.parent is None:
        return
    own = f"{op.definition.dialect}.br"
    values = _passed(editor, op, number)
    jump = create(own if find_op(own) else "cf.br", values, successors=[op.successors[number]])
    _end_with(editor, op, jump)


def returned_early(editor: Editor) -> Iterator[Edit]:
    """Replace a branch by a return."""

    def leave(op: Operation, name: str) -> None:
        if op.parent is not None and (function := Function.around(op)):
            values = [editor.stand_in(type_, op, constant(0)) for type_ in function.type.results]
            _end_with(editor, op, create(name, values))

    for function in filter(None, map(Function.of, editor.ops)):
        names = [
            *(op.name for op in function.returns()),
            f"{function.op.definition.dialect}.return",
        ]
        for block in function.body.blocks:
            if block.successors():
                yield partial(leave, block.terminator, names[0])


def _end_with(editor: Editor, old: Operation, new: Operation) -> None:
    editor.rw.before(old).insert(new)
    editor.erase(old)
    editor.last_steps[editor.root] = editor.erase_unreachable_blocks


def unreachable(editor: Editor) -> Iterator[Edit]:
    """Erase all the blocks that nothing leads to."""
    if any(len(region.blocks) > 1 for op in editor.ops for region in op.regions):
        yield editor.erase_unreachable_blocks


def joined(editor: Editor) -> Iterator[Edit]:
    """Append a block to its only predecessor."""

    def join(block: Block) -> None:
        (jump,) = block.branches
        if jump.parent is not block:
            values = _passed(editor, jump, 0)
            editor.rw.before(jump).inline_block(block, values)
            editor.erase(jump)

    for op in editor.ops:
        if len(op.successors) == 1 and len(op.successors[0].branches) == 1:
            yield partial(join, op.successors[0])


def _passed(editor: Editor, op: Operation, number: int) -> Sequence[Value]:
    if isinstance(op, BranchLike):
        return list(op.successor_operands()[number])
    return [editor.stand_in(type_, op) for type_ in op.successors[number].argument_types]
