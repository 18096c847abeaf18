"""Edits that remove whole ops."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from passopt.ir.core import Operation
from passopt.ir.definition import TERMINATOR
from passopt.ir.effects import is_removable
from passopt.ir.symbols import symbol_name
from passopt.reduce.edits.editor import (
    Edit,
    Editor,
    StandIn,
    earlier_value,
    is_constant,
    may_end_block,
    of_type,
    operand,
)

Strategy = Callable[[Editor], Iterator[Edit]]


def symbols(editor: Editor) -> Iterator[Edit]:
    """Erase a symbol, and the ops that name it."""

    def erase(symbol: Operation) -> None:
        for op in (*editor.references.get(symbol, ()), symbol):
            editor.erase(op)

    return (partial(erase, op) for op in editor.ops if symbol_name(op) is not None)


def dead_code(editor: Editor) -> Iterator[Edit]:
    """Erase an op that has no effect and that only such ops use."""

    def erase(op: Operation) -> None:
        if not op.is_used():
            editor.erase(op)

    dead: dict[Operation, None] = {}
    for op in reversed(editor.ops):
        users = (user for result in op.results for user in result.users())
        if all(user in dead for user in users) and is_removable(op):
            dead.update(dict.fromkeys(op.walk()))
    return (partial(erase, op) for op in editor.ops if op in dead and not may_end_block(op))


def cut_out(editor: Editor) -> Iterator[Edit]:
    """Erase an op. Its results become the function's arguments, and its operands its results."""
    return (partial(editor.cut_out, op) for op in _plain_ops(editor) if not is_constant(op))


def unused(editor: Editor) -> Iterator[Edit]:
    """Erase any op whose results nothing uses, even an unknown one that may be a terminator."""
    for op in editor.ops:
        if not op.is_used() and not op.definition.flags & TERMINATOR:
            yield partial(editor.erase, op)


def bypassed(position: int) -> Strategy:
    """Replace an op by its first operand of the same type, or its second, and so on."""

    def edits(editor: Editor) -> Iterator[Edit]:
        for op in _plain_ops(editor):
            if any(list(of_type(result.type, op.operands))[position:] for result in op.results):
                yield partial(editor.erase, op, operand(position))

    return edits


def replaced_by(stand_in: StandIn) -> Strategy:
    def edits(editor: Editor) -> Iterator[Edit]:
        for op in _plain_ops(editor):
            if op.is_used():
                yield partial(editor.erase, op, stand_in, earlier_value)

    return edits


def _plain_ops(editor: Editor) -> Iterator[Operation]:
    return (op for op in editor.ops if not may_end_block(op) and symbol_name(op) is None)
