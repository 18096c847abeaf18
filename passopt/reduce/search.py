"""The order in which things are tried: delta debugging over the passes, and over each edit."""

from __future__ import annotations

from collections.abc import Callable

from passopt.ir.clone import clone
from passopt.ir.core import Operation
from passopt.ir.diagnostics import handling
from passopt.ir.verifier import verify
from passopt.reduce.edits import attributes, control, ops, values
from passopt.reduce.edits.editor import Editor, constant, earlier_value, is_constant, new_argument
from passopt.reduce.edits.ops import Strategy
from passopt.reduce.reduction import Reduction

# These remove much at once, and seldom lose the failure by accident.
_BOLD: list[Strategy] = [
    ops.symbols,
    ops.cut_out,
    values.function_results,
    ops.dead_code,
    values.unused_arguments,
    control.unreachable,
]
_STRUCTURAL: list[Strategy] = [
    control.returned_early,
    *map(control.decided, range(3)),
    control.joined,
    *map(control.hoisted, range(3)),
    values.carried_values,
    ops.bypassed(0),
]
_FINE: list[Strategy] = [
    *map(ops.bypassed, (1, 2)),
    *map(ops.replaced_by, (new_argument, earlier_value, constant(0), constant(1))),
    ops.unused,
    control.emptied,
    values.block_arguments,
    values.operands,
    values.unused_results,
    values.merged_arguments,
    attributes.attributes,
    *map(attributes.constants_set_to, (0, 1)),
]
# Each group joins in once the lists of edits are cut into this many parts.
_GROUPS = ((1, _BOLD), (4, _STRUCTURAL), (16, _FINE))


def shrink(reduction: Reduction) -> None:
    """Until nothing more can go. What was found in haste is confirmed, or else found again."""
    start = reduction.best
    _shrink_both(reduction)
    reduction.tester.haste = None
    if confirmed := reduction.failure_of(reduction.best.case):
        reduction.restart(reduction.best._replace(failure=confirmed))  # which may tell more
    else:
        reduction.restart(start)
        _shrink_both(reduction)


def _shrink_both(reduction: Reduction) -> None:
    _shrink_pipeline(reduction)
    _shrink_ir(reduction)
    while _shrink_pipeline(reduction):
        _shrink_ir(reduction)


def _sweep(count: Callable[[], int], parts: int, remove: Callable[[int, int], object]) -> bool:
    """Try to remove each part of a list, the last first. Returns whether each was one item."""
    stop = count()
    size = -(-stop // parts)
    while stop > 0:
        start = max(stop - size, 0)
        stop = min(start, count()) if remove(start, stop) else start
    return size <= 1


def _shrink_pipeline(reduction: Reduction) -> bool:
    before = reduction.best
    _isolate_culprit(reduction)

    def remove(start: int, stop: int) -> bool:
        root, stages, case, _ = reduction.best
        return reduction.attempt(root, [*stages[:start], *stages[stop:]], case.text)

    parts = 2
    while not _sweep(lambda: len(reduction.best.stages), parts, remove):
        parts *= 2
    stages = reduction.best.stages
    any(_start_at(reduction, first, len(stages)) for first in range(len(stages) - 1, 0, -1))
    _drop_options(reduction)
    return reduction.best is not before


def _isolate_culprit(reduction: Reduction) -> None:
    root, stages, case, failure = reduction.best
    for position, stage in enumerate(stages):
        if stage.name == failure.culprit and len(stages) > 1:
            is_enough = reduction.attempt(root, [stage], case.text)
            if is_enough or _start_at(reduction, position, position + 1):
                return


def _start_at(reduction: Reduction, first: int, stop: int) -> bool:
    """Run the passes before `first`, and keep their output as the input of those from there."""
    stages = reduction.best.stages
    root = reduction.output_of(stages[:first]) if first else None
    return root is not None and reduction.attempt(root, stages[first:stop])


def _drop_options(reduction: Reduction) -> None:
    for position, stage in enumerate(reduction.best.stages):
        for option in stage.options:
            root, (*stages,), case, _ = reduction.best
            kept = tuple(each for each in stages[position].options if each != option)
            stages[position] = stage._replace(options=kept)
            reduction.attempt(root, stages, case.text)


def _shrink_ir(reduction: Reduction) -> None:
    """Finer cuts cost more trials, so each strategy gets its turn before any cuts finer."""
    parts = 2
    while True:
        before = reduction.best
        strategies = [each for least, group in _GROUPS if parts >= least for each in group]
        are_finest = [_apply(reduction, each, parts) for each in strategies]
        if reduction.best is before and all(are_finest) and parts >= _GROUPS[-1][0]:
            return
        if reduction.best.op_count > 0.7 * before.op_count:
            parts *= 2


def _apply(reduction: Reduction, strategy: Strategy, parts: int) -> bool:
    def remove(start: int, stop: int) -> bool:
        best = reduction.best
        try:
            with handling(lambda _: None):
                root = _edited(best.root, strategy, start, stop)
                size, old_size = _size(root), _size(best.root)
                if size > old_size:
                    return False
                verify(root)
                text = reduction.text_of(root)
        except Exception:  # a dialect's own code may raise anything for IR that is broken
            return False
        is_smaller = (size, len(text), text) < (old_size, len(best.case.text), best.case.text)
        return is_smaller and reduction.attempt(root, best.stages, text)

    return _sweep(lambda: len(list(strategy(Editor(reduction.best.root)))), parts, remove)


def _edited(root: Operation, strategy: Strategy, start: int, stop: int) -> Operation:
    editor = Editor(clone(root))
    for edit in reversed(list(strategy(editor))[start:stop]):
        edit()
    editor.finish()
    return editor.root


def _size(root: Operation) -> tuple[int, int]:
    """Each step must make this or else the text smaller, so the search ends."""
    weight = links = 0
    for op in root.walk():
        weight += 2 if is_constant(op) else 3 + len(op.successors)
        links += len(op.operands) + len(op.results)
        for region in op.regions:
            links += sum(1 + len(block.arguments) for block in region.blocks)
    return weight, links
