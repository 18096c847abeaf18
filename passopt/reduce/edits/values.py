"""Edits that remove arguments, results, carried values and operands.

A batch is made from its last edit to its first, so the positions in it stay right.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from passopt.define.interfaces import BranchLike, CallLike, RegionBranchLike
from passopt.ir.core import BlockArgument, Value
from passopt.ir.definition import ONE, UNREGISTERED
from passopt.reduce.edits.editor import Edit, Editor
from passopt.reduce.edits.functions import Function
from passopt.rewrite.dead_code import erase_arguments
from passopt.rewrite.region_branches import erase_unused_inputs, forwarded_operands
from passopt.rewrite.restructuring import erase_operands, erase_results


def function_results(editor: Editor) -> Iterator[Edit]:
    def drop(function: Function, position: int) -> None:
        calls = editor.references.get(function.op, [])
        for number, call in enumerate(calls):
            if position < len(call.results):
                editor.release(call.results[position], call)
                calls[number] = erase_results(call, [position], editor.rw)
        function.drop_results([position])

    for function in filter(None, map(Function.of, editor.ops)):
        for position in range(len(function.type.results)):
            yield partial(drop, function, position)


def unused_arguments(editor: Editor) -> Iterator[Edit]:
    for function in filter(None, map(Function.of, editor.ops)):
        for position in range(len(function.type.inputs)):
            if not function.body.blocks or not function.body.entry.arguments[position].is_used:
                yield partial(_drop_argument, editor, function, position)


def merged_arguments(editor: Editor) -> Iterator[Edit]:
    """Replace a function's argument by the first one of its type."""

    def merge(function: Function, argument: BlockArgument, first: Value) -> None:
        argument.replace_all_uses_with(first)
        _drop_argument(editor, function, argument.index)

    for function in filter(None, map(Function.of, editor.ops)):
        firsts: dict[object, Value] = {}
        for argument in function.body.entry.arguments if function.body.blocks else ():
            if (first := firsts.setdefault(argument.type, argument)) is not argument:
                yield partial(merge, function, argument, first)


def _drop_argument(editor: Editor, function: Function, position: int) -> None:
    for call in editor.references.get(function.op, ()):
        count = len(call.call_arguments() if isinstance(call, CallLike) else call.operands)
        if position < count:
            erase_operands(call, [len(call.operands) - count + position], editor.rw)
    function.drop_argument(position)


def carried_values(editor: Editor) -> Iterator[Edit]:
    """Drop a result of a loop or a conditional, with all that is passed along to it."""

    def drop(op: RegionBranchLike, position: int) -> None:
        sources = forwarded_operands(op)
        shared = set(sources.get(op.results[position], ()))
        for input_, uses in sources.items():
            if shared.intersection(uses):
                for use in uses:
                    if use.op is op:
                        input_.replace_all_uses_with(op.operands[use.index])
                editor.release(input_, op)
        editor.last_steps[op] = partial(erase_unused_inputs, op, editor.rw)

    for op in editor.ops:
        if isinstance(op, RegionBranchLike):
            yield from (partial(drop, op, result.index) for result in op.results)


def block_arguments(editor: Editor) -> Iterator[Edit]:
    """Drop an argument of a block that is branched to, or of an unknown op's region."""

    def drop(argument: BlockArgument) -> None:
        block = argument.owner
        if block.first is not None:
            editor.release(argument, block.first)
        if all(isinstance(op, BranchLike) for op in block.branches):
            erase_arguments(block, {argument.index}, editor.rw)

    for op in editor.ops:
        is_unknown = op.definition.flags & UNREGISTERED and not Function.of(op)
        for region in op.regions:
            for block in region.blocks[0 if is_unknown else 1 :]:
                yield from (partial(drop, argument) for argument in block.arguments)


def operands(editor: Editor) -> Iterator[Edit]:
    """Drop an operand of an op that may take fewer."""
    for op in editor.ops:
        fields = op.definition.operands
        if op.definition.flags & UNREGISTERED or any(field.arity != ONE for field in fields):
            for position in range(len(op.operands)):
                yield partial(erase_operands, op, [position], editor.rw)


def unused_results(editor: Editor) -> Iterator[Edit]:
    """Drop all the unused results of an unknown op."""
    for op in editor.ops:
        positions = [result.index for result in op.results if not result.is_used]
        if positions and op.definition.flags & UNREGISTERED and not op.successors:
            yield partial(erase_results, op, positions, editor.rw)
