"""The patterns of `scf.parallel` and `scf.forall`, in the order in which they are tried."""

from collections.abc import Sequence

from passopt.define.shaped_ops import DimLike
from passopt.define.slices import dynamic_part, static_part
from passopt.dialects import scf
from passopt.dialects.scf.carried_shapes import forgetful_cast
from passopt.dialects.scf.trip_counts import Bound, as_value, trip_count
from passopt.ir.attributes import DYNAMIC
from passopt.ir.constants import constant_int
from passopt.ir.core import Block, Operation, OpResult, Value
from passopt.rewrite.patterns import pattern
from passopt.rewrite.restructuring import erase_block_arguments, erase_operands, erase_results
from passopt.rewrite.rewriter import Rewriter


def _clone_body(block: Block, values: dict[Value, Value], rw: Rewriter) -> list[Value]:
    """Copy all but the terminator, and give what stands for the terminator's operands."""
    for op in block.ops()[:-1]:
        rw.clone(op, values)
    return [values.get(value, value) for value in block.terminator.operands]


def _replace_by_copy(
    op: scf.ParallelLoop, loop: Operation, values: dict[Value, Value], rw: Rewriter
) -> None:
    """`loop` is empty, and has the arguments of the op's body that `values` do not replace."""
    old, new = op.regions[0].entry, rw.insert(loop).regions[0].entry
    values.update(zip([v for v in old.arguments if v not in values], new.arguments, strict=True))
    rw.at_end(new)
    for inner in old:
        rw.clone(inner, values)
    rw.replace(op, loop)


@pattern(scf.Parallel)
def parallel_op_single_or_zero_iteration_dims_folder(op: scf.Parallel, rw: Rewriter) -> None:
    ranges = list(zip(op.lower, op.upper, op.steps, strict=True))
    counts = [trip_count(*each) for each in ranges]
    if 0 in counts:
        rw.replace(op, op.inits)
    if 0 in counts or 1 not in counts:
        return
    rows = list(zip(op.induction_variables(), ranges, counts, strict=True))
    values = {counter: each[0] for counter, each, count in rows if count == 1}
    if kept := [each for _, each, count in rows if count != 1]:
        lower, upper, steps = zip(*kept, strict=True)
        _replace_by_copy(op, scf.Parallel(lower, upper, steps, op.inits), values, rw)
        return
    reduced = _clone_body(op.body.entry, values, rw)
    results: list[Value] = []
    for init, value, part in zip(op.inits, reduced, op.body.entry.terminator.regions, strict=True):
        values.update(zip(part.entry.arguments, (init, value), strict=True))
        results += _clone_body(part.entry, values, rw)
    rw.replace(op, results)


@pattern(scf.Parallel)
def merge_nested_parallel_loops(op: scf.Parallel, rw: Rewriter) -> None:
    body = op.body.entry
    inner = body.first
    if not isinstance(inner, scf.Parallel) or inner.next is not body.last:
        return
    if op.results or inner.results or any(bound.block is body for bound in inner.operands):
        return
    lower, upper = [*op.lower, *inner.lower], [*op.upper, *inner.upper]
    loop = rw.insert(scf.Parallel(lower, upper, [*op.steps, *inner.steps]))
    counters = [*op.induction_variables(), *inner.induction_variables()]
    values = dict(zip(counters, loop.induction_variables(), strict=True))
    _clone_body(inner.body.entry, values, rw.at_end(loop.body.entry))
    rw.insert(scf.Reduce())
    rw.erase(op)


@pattern(DimLike)
def dim_of_forall_op(op: DimLike, rw: Rewriter) -> None:
    source = op.operands[0]
    if isinstance(source, OpResult) and isinstance(source.op, scf.Forall):
        rw.set_operand(op, 0, source.op.tied_destination(source))


def _forall(ranges: Sequence[Sequence[Bound]], shared: Sequence[Value]) -> scf.Forall:
    lower, upper, steps = ([each[part] for each in ranges] for part in range(3))
    return scf.Forall(
        *(static_part(lower), static_part(upper), static_part(steps)),
        *(dynamic_part(lower), dynamic_part(upper), dynamic_part(steps)),
        shared,
    )


def _updates_of(op: scf.Forall, shared: Value) -> list[Operation]:
    """The ops in the loop's terminator that may write to one of its shared tensors."""
    end = op.body.entry.last
    return [
        user
        for user in shared.users()
        if user.parent_op is end
        and (not isinstance(user, scf.ParallelCombining) or shared in user.updated_destinations())
    ]


@pattern(scf.Forall)
def fold_tensor_cast_of_output_into_forall_op(op: scf.Forall, rw: Rewriter) -> None:
    casts = {
        position: cast for position, each in enumerate(op.shared) if (cast := forgetful_cast(each))
    }
    if not casts:
        return
    shared = [casts[n].source if n in casts else each for n, each in enumerate(op.shared)]
    loop = _forall(op.ranges(), shared)
    loop.mapping = op.mapping
    body = rw.insert(loop).body.entry
    arguments, results = list(loop.carried_arguments()), list(loop.outputs)
    rw.at_end(body)
    for position, cast in casts.items():
        old, new = op.carried_arguments()[position], arguments[position]
        for update in _updates_of(op, old):  # these must name the argument itself
            rw.set_operand(update, len(update.operands) - 1 - update.operands[::-1].index(old), new)
        arguments[position] = rw.value(type(cast)(new, old.type))
    rw.inline_block(op.body.entry, [*loop.induction_variables(), *arguments])
    rw.after(loop)
    for position, cast in casts.items():
        results[position] = rw.value(type(cast)(results[position], cast.result.type))
    rw.replace(op, results)


@pattern(scf.Forall)
def forall_op_control_operands_folder(op: scf.Forall, rw: Rewriter) -> None:
    for name in ("lower", "upper", "steps"):
        numbers = [constant_int(value) for value in getattr(op, name)]
        if any(number not in (None, DYNAMIC) for number in numbers):
            found = iter(DYNAMIC if number is None else number for number in numbers)
            static = [next(found) if n == DYNAMIC else n for n in getattr(op, f"static_{name}")]
            dynamic = [v for v in getattr(op, name) if constant_int(v) in (None, DYNAMIC)]
            with rw.modifying(op):
                setattr(op, name, dynamic)
                setattr(op, f"static_{name}", static)


@pattern(scf.Forall)
def forall_op_iter_args_folder(op: scf.Forall, rw: Rewriter) -> None:
    """A tensor need not be shared if no thread writes to it, or nothing uses the outcome."""
    rows = zip(op.results, op.carried_arguments(), op.shared, strict=True)
    needless = [row for row in rows if not row[0].is_used or not _updates_of(op, row[1])]
    if not needless:
        return
    for result, argument, init in needless:
        for update in _updates_of(op, argument):
            rw.erase(update)
        rw.replace_uses(argument, init)
        rw.replace_uses(result, init)
    positions = {result.index for result, _, _ in needless}
    rank, first = len(op.static_lower), op.first_destination()
    erase_block_arguments(op.body.entry, {rank + each for each in positions}, rw)
    erase_operands(op, {first + each for each in positions}, rw)
    erase_results(op, positions, rw)


@pattern(scf.Forall)
def forall_op_single_or_zero_iteration_dims_folder(op: scf.Forall, rw: Rewriter) -> None:
    if op.mapping:
        return
    ranges = op.ranges()
    counts = [trip_count(*each) for each in ranges]
    kept = [each for each, count in zip(ranges, counts, strict=True) if count != 1]
    if 0 in counts:
        rw.replace(op, op.shared)
    elif not kept:
        _inline_only_thread(op, rw)
    elif 1 in counts:
        rows = zip(op.induction_variables(), ranges, counts, strict=True)
        values = {counter: as_value(each[0], rw) for counter, each, count in rows if count == 1}
        loop = _forall(kept, op.shared)
        loop.mapping, loop.attributes = op.mapping, op.attributes
        _replace_by_copy(op, loop, values, rw)


def _inline_only_thread(op: scf.Forall, rw: Rewriter) -> None:
    from passopt.dialects import tensor  # which most programs with loops never load

    end = op.body.entry.terminator
    updates = end.regions[0].entry.ops(tensor.ParallelInsertSlice)
    if len(updates) != len(end.regions[0].entry.ops()):
        return
    positions = [op.carried_arguments().index(update.dest) for update in updates]
    counters = [as_value(lower, rw) for lower, _, _ in op.ranges()]
    rw.inline_block(op.body.entry, [*counters, *op.shared])
    results = list(op.shared)
    rw.after(op)
    for update, position in zip(updates, positions, strict=True):
        insertion = tensor.InsertSlice(update.source, results[position], *update.slice().fields())
        results[position] = rw.value(insertion)
    rw.erase(end)
    rw.replace(op, results)


@pattern(scf.Forall)
def forall_op_replace_constant_induction_var(op: scf.Forall, rw: Rewriter) -> None:
    for counter, bounds in zip(op.induction_variables(), op.ranges(), strict=True):
        if counter.is_used and trip_count(*bounds) == 1:
            rw.replace_uses(counter, as_value(bounds[0], rw))
