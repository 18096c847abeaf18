"""Lowers structured control flow to blocks and branches.

                                                cf.br ^test(%a)
    scf.for %i = %a to %b step %s {           ^test(%i):
      ...                               =>      cf.cond_br (%i < %b), ^body, ^rest
    }                                         ^body:
                                                ...
                                                cf.br ^test(%i + %s)
                                              ^rest:

Parallel loops first become nests of `scf.for`. Then ops are lowered from last to first, so each
split of a block moves only the ops up to the next one. Control leaves a lowered op from its last
block, which therefore has the terminator of the region around it.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from passopt.define.traits import SingleBlock
from passopt.dialects import arith, cf, scf
from passopt.dialects.scf.blocks import exit_to, inline_as_blocks
from passopt.dialects.scf.trip_counts import as_value
from passopt.ir.attributes import DictionaryAttr
from passopt.ir.constants import constant_int
from passopt.ir.core import Operation, Region, Value
from passopt.ir.elements import DenseNumbersAttr
from passopt.ir.opaque import OpaqueAttr
from passopt.ir.shaped import VectorType
from passopt.ir.types import IntegerType, i32, i64
from passopt.pm.analysis import Analyses, Preserved
from passopt.pm.passes import Pass, option
from passopt.rewrite.folding import fold_in_place
from passopt.rewrite.rewriter import Rewriter
from passopt.rewrite.splicing import split_block_at

_INT32 = range(-(1 << 31), 1 << 31)


class SCFToControlFlow(
    Pass[Operation], name="convert-scf-to-cf", display_name="SCFToControlFlowPass"
):
    """Replace structured control flow with branches."""

    allow_pattern_rollback: bool = option(
        "The result is the same either way, as nothing here needs undoing", default=True
    )

    def run(self, op: Operation, analyses: Analyses) -> Preserved:
        structured = [each for each in op.walk()[1:] if isinstance(each, _STRUCTURED)]
        for each in structured:
            _check_lowerable(each)
        rw = Rewriter()
        for each in reversed(structured):
            if not isinstance(each, scf.ParallelLoop):
                _LOWERINGS[type(each)](each, rw.before(each))
            else:
                for loop in reversed(_serialize(each, rw.before(each))):
                    _lower_for(loop, rw.before(loop))
        return Preserved.NONE if structured else Preserved.ALL


def _check_lowerable(op: Operation) -> None:
    owner, problem = op.parent_op, ""
    if isinstance(op, scf.Forall) and op.results:
        problem = "it has shared outputs, so it must be bufferized first"
    elif owner is not None and not isinstance(owner, (*_STRUCTURED, scf.Reduce)):
        limits = [field.max_blocks for field in owner.definition.regions]
        if owner.has_trait(SingleBlock) or set(limits) == {1}:
            problem = f"'{owner.name}' around it holds only one block, so it must be lowered first"
    if problem:
        message = f"failed to legalize operation '{op.name}' that was explicitly marked illegal"
        raise op.error(message, prefix=False).hint(problem)


def _serialize(op: scf.ParallelLoop, rw: Rewriter) -> list[scf.For]:
    """Replace a parallel loop with a nest of `scf.for`, which is given outermost first."""
    if isinstance(op, scf.Forall):
        columns = zip(*(op.ranges() or [(0, 1, 1)]), strict=True)
        bounds: Sequence[Sequence[Value]] = [[as_value(b, rw) for b in each] for each in columns]
        carried: Sequence[Value] = ()
    else:
        assert isinstance(op, scf.Parallel)
        bounds, carried = (op.lower, op.upper, op.steps), op.inits
    nest: list[scf.For] = []
    for lower, upper, step in zip(*bounds, strict=True):
        loop = rw.insert(scf.For(lower, upper, step, carried))
        if nest:
            rw.insert(scf.Yield(loop.results))
        nest.append(loop)
        carried = loop.carried_arguments()
        rw.at_end(loop.body.entry)
    body = op.regions[0]
    for counter, loop in zip(body.entry.arguments, nest, strict=False):
        rw.replace_uses(counter, loop.body.entry.arguments[0])
    body.entry.arguments.clear()
    end = body.blocks[-1].terminator
    _append(body, nest[-1].body, (), rw)
    reduced: list[Value] = []
    for accumulator, value, part in zip(carried, list(end.operands), end.regions, strict=False):
        result = part.blocks[-1].terminator
        _append(part, nest[-1].body, (accumulator, value), rw)
        reduced += result.operands
        rw.erase(result)
    rw.erase(end)
    rw.at_end(nest[-1].body.blocks[-1]).insert(scf.Yield(reduced))
    rw.replace(op, nest[0])
    return nest


def _append(source: Region, target: Region, arguments: Sequence[Value], rw: Rewriter) -> None:
    """Continue the last block of one region with all of another."""
    rw.at_end(target.blocks[-1]).inline_block(source.entry, arguments)
    rw.move_blocks(source, target)


def _lower_for(op: scf.For, rw: Rewriter) -> None:
    head, rest = split_block_at(op, rw)
    test = op.body.entry
    assert test.first is not None
    body = rw.split_block(test.first)
    latch = op.body.blocks[-1]
    rw.move_blocks(op.body, rest)
    counter, *carried = test.arguments
    end = latch.terminator
    stepped = rw.at_end(latch).value(arith.AddI(counter, op.step))
    rw.insert(cf.Branch(test, [stepped, *end.operands])).attributes = _loop_hints(op)
    rw.erase(end)
    rw.at_end(head).insert(cf.Branch(test, [op.lower, *op.inits]))
    less = arith.IntegerPredicate.ult if op.unsigned else arith.IntegerPredicate.slt
    goes_on = rw.at_end(test).value(arith.CmpI(less, counter, op.upper))
    rw.insert(cf.CondBranch(goes_on, body, rest))
    rw.replace(op, carried)


def _lower_while(op: scf.While, rw: Rewriter) -> None:
    head, rest = split_block_at(op, rw)
    before, after = op.before.entry, op.after.entry
    test, end = op.before.blocks[-1].terminator, op.after.blocks[-1].terminator
    condition, *values = test.operands
    rw.at_end(head).insert(cf.Branch(before, op.inits))
    rw.move_blocks(op.before, rest)
    only_forwards = after.first is end and end.operands == after.arguments
    back: Operation = cf.CondBranch(condition, before if only_forwards else after, rest, values)
    rw.before(test).replace(test, back)
    if not only_forwards:
        rw.move_blocks(op.after, rest)
        back = cf.Branch(before, end.operands)
        rw.before(end).replace(end, back)
    back.attributes = _loop_hints(op)
    rw.replace(op, values)


def _loop_hints(op: Operation) -> DictionaryAttr:
    """The llvm dialect's attributes, which LLVM looks for on a loop's backward branch."""
    hints = {
        name: value
        for name, value in op.attributes.to_dict().items()
        if getattr(value, "full_name", "").startswith("llvm.")
        or (isinstance(value, OpaqueAttr) and value.dialect == "llvm")
    }
    return DictionaryAttr.of(hints)


def _lower_if(op: scf.If, rw: Rewriter) -> None:
    while fold_in_place(op):
        pass
    head, join = split_block_at(op, rw)
    if op.results:
        rest, join = join, rw.create_block(join, [result.type for result in op.results])
        rw.insert(cf.Branch(rest))
    then, other = (region.entry if region.blocks else join for region in op.regions)
    for region in op.regions:
        exit_to(join, region, rw, location_of=op)
    rw.at_end(head).insert(cf.CondBranch(op.condition, then, other))
    rw.replace(op, join.arguments)


def _lower_index_switch(op: scf.IndexSwitch, rw: Rewriter) -> None:
    head, rest = split_block_at(op, rw)
    results = [rest.add_argument(result.type, op.location) for result in op.results]
    default, *cases = (region.entry for region in op.regions)
    for region in (*op.case_regions, op.default_region):
        exit_to(rest, region, rw)
    # mlir-opt always narrows to i32, which sends an index of 2**32 + 1 to case 1.
    is_narrow = _fits_i32(op.index) and all(number in _INT32 for number in op.cases)
    flag_type = i32 if is_narrow else i64
    flag = rw.before(op).at_end(head).value(arith.IndexCast(op.index, flag_type))
    numbers = None
    if cases:
        numbers = DenseNumbersAttr.of(VectorType((len(cases),), flag_type), list(op.cases))
    rw.insert(cf.Switch(flag, default, (), numbers, cases, [()] * len(cases)))
    rw.replace(op, results)


def _fits_i32(index: Value) -> bool:
    if (number := constant_int(index)) is not None:
        return number in _INT32
    op = index.defining_op
    if isinstance(op, (arith.IndexCast, arith.IndexCastUI)):
        return isinstance(op.input.type, IntegerType) and op.input.type.width <= 32
    if isinstance(op, (arith.RemSI, arith.RemUI)):
        return 0 < (constant_int(op.rhs) or 0) < _INT32.stop
    loop = None if op is not None or index.block is None else index.block.parent_op
    if isinstance(loop, scf.For) and index is loop.body.entry.arguments[0] and not loop.unsigned:
        bounds = [constant_int(bound) for bound in (loop.lower, loop.upper)]
        return all(bound is not None and bound in _INT32 for bound in bounds)
    return False


_LOWERINGS: dict[type, Callable[[Any, Rewriter], None]] = {
    scf.For: _lower_for,
    scf.While: _lower_while,
    scf.If: _lower_if,
    scf.IndexSwitch: _lower_index_switch,
    scf.ExecuteRegion: inline_as_blocks,
}
_STRUCTURED = (*_LOWERINGS, scf.ParallelLoop)
