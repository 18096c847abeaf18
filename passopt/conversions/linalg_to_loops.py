"""Turns each structured op on buffers into its loops, with the body between loads and stores.

linalg.exp ins(%a : memref<4xf32>)    =>    scf.for %i = %c0 to %c4 step %c1 {
           outs(%b : memref<4xf32>)           %x = memref.load %a[%i] : memref<4xf32>
                                              %y = math.exp %x : f32
                                              memref.store %y, %b[%i] : memref<4xf32>
                                            }

As in mlir-opt, ops on tensors stay: they have nowhere to store until they are bufferized.
"""

from collections.abc import Sequence
from itertools import groupby

from passopt.conversions.linalg_to_generic import rewrite_bottom_up
from passopt.define.op import Op
from passopt.dialects import affine, linalg, memref, scf, tensor
from passopt.dialects.affine.builders import Index, as_value, folded_apply
from passopt.dialects.linalg.indexing import shape_of
from passopt.ir.affine import AffineInput
from passopt.ir.affine_maps import AffineMap
from passopt.ir.attributes import DYNAMIC
from passopt.ir.constants import constant_int
from passopt.ir.core import Operation, Value
from passopt.ir.shaped import BaseMemRefType
from passopt.ir.types import index
from passopt.pm.analysis import Analyses, Preserved
from passopt.pm.passes import Pass
from passopt.rewrite.applicator import PatternSet
from passopt.rewrite.folding import rewrites_of
from passopt.rewrite.patterns import Pattern
from passopt.rewrite.rewriter import Rewriter

Range = tuple[Value, Value, Value]  # the start, the end and the step

# The canonicalisation patterns that run along with the lowering.
_CLEAN_UPS: dict[type[Op], tuple[str, ...]] = {
    memref.Dim: ("DimOfMemRefReshape",),
    tensor.Dim: ("DimOfCastOp", "DimOfDestStyleOp", "DimOfReshapeOp"),
    affine.Apply: ("SimplifyAffineOp",),
}


def _clean_ups() -> list[Pattern]:
    found = []
    for root, names in _CLEAN_UPS.items():
        rewrites = rewrites_of(root.describe().dialect)
        for each in [] if rewrites is None else rewrites.table.for_op(root.describe()):
            if isinstance(each, Pattern) and each.name in names:
                found.append(Pattern((root,), each.function, each.name, each.benefit, each.matcher))
    return found


def _trip_counts(op: linalg.Structured, rw: Rewriter) -> list[Index]:
    sources = op.loop_sources()
    sizes: dict[tuple[int, int], Index] = {}
    for position, axis in sorted(sources):
        buffer = op.operands[position]
        sizes[position, axis] = size = shape_of(buffer.type)[axis]
        if size == DYNAMIC:
            sizes[position, axis] = rw.folded(memref.Dim(buffer, rw.constant(axis, index)))
    return [sizes[source] for source in sources]


def _subscripts(map_: AffineMap, counters: Sequence[Value], rw: Rewriter) -> list[Value]:
    return [
        counters[result.position]
        if isinstance(result, AffineInput)
        else as_value(rw, folded_apply(rw, map_.with_results([result]), counters))
        for result in map_.results
    ]


def _enter(loop: Operation, terminator: Operation, rw: Rewriter) -> Sequence[Value]:
    """Insert an empty loop, move the rewriter into it, and give its counters."""
    block = loop.regions[0].entry
    block.append(terminator)
    rw.insert(loop)
    rw.before(terminator)
    return block.arguments


class _Lowering(Pass[Operation]):
    def initialize(self) -> None:
        lowering = Pattern((linalg.Structured,), self._lower, "LinalgRewritePattern")
        self._patterns = PatternSet([lowering, *_clean_ups()])

    def run(self, op: Operation, analyses: Analyses) -> Preserved:
        return rewrite_bottom_up(op, self._patterns)

    def enter_loops(self, ranges: list[Range], parallel: bool, rw: Rewriter) -> list[Value]:
        """Make neighbouring loops of one kind, move the rewriter inside, and give the counters."""
        return [_enter(scf.For(*bounds), scf.Yield(), rw)[0] for bounds in ranges]

    def load(self, buffer: Value, subscripts: list[Value]) -> Operation:
        return memref.Load(buffer, subscripts)

    def store(self, value: Value, buffer: Value, subscripts: list[Value]) -> Operation:
        return memref.Store(value, buffer, subscripts)

    def _lower(self, op: linalg.Structured, rw: Rewriter) -> None:
        if not op.is_on_buffers():
            return
        ranges = [
            (rw.constant(0, index), as_value(rw, count), rw.constant(1, index))
            for count in _trip_counts(op, rw)
        ]
        counters: list[Value] = []
        for kind, run in groupby(op.iterator_kinds()):
            bounds = ranges[len(counters) : len(counters) + len(list(run))]
            counters += self.enter_loops(bounds, kind is linalg.IteratorType.parallel, rw)
        self._iterate_once(op, counters, rw)
        rw.erase(op)

    def _iterate_once(self, op: linalg.Structured, counters: list[Value], rw: Rewriter) -> None:
        body, accesses = op.scalar_body(), list(zip(op.operands, op.operand_maps(), strict=True))
        elements = [
            rw.value(self.load(operand, _subscripts(map_, counters, rw)))
            if argument.is_used and isinstance(operand.type, BaseMemRefType)
            else operand
            for argument, (operand, map_) in zip(body.arguments, accesses, strict=True)
        ]
        outputs = accesses[op.first_destination() :]
        places = [(buffer, _subscripts(map_, counters, rw)) for buffer, map_ in outputs]
        for counter in body.ops(linalg.Index):
            rw.replace(counter, counters[counter.dim])
        terminator = body.last
        assert terminator is not None
        rw.inline_block(body, elements)
        for value, place in zip(terminator.operands, places, strict=True):
            rw.insert(self.store(value, *place))
        rw.erase(terminator)


class ToLoops(_Lowering, name="convert-linalg-to-loops", display_name="ConvertLinalgToLoopsPass"):
    """Lower structured ops on buffers to scf.for."""


class ToParallelLoops(
    _Lowering,
    name="convert-linalg-to-parallel-loops",
    display_name="ConvertLinalgToParallelLoopsPass",
):
    """Lower structured ops on buffers to scf.parallel, and their reductions to scf.for."""

    def enter_loops(self, ranges: list[Range], parallel: bool, rw: Rewriter) -> list[Value]:
        if not parallel:
            return super().enter_loops(ranges, parallel, rw)
        starts, ends, steps = zip(*ranges, strict=True)
        return list(_enter(scf.Parallel(starts, ends, steps), scf.Reduce(), rw))


class ToAffineLoops(
    _Lowering, name="convert-linalg-to-affine-loops", display_name="ConvertLinalgToAffineLoopsPass"
):
    """Lower structured ops on buffers to affine.for."""

    def enter_loops(self, ranges: list[Range], parallel: bool, rw: Rewriter) -> list[Value]:
        return [_enter(self._loop_to(end), affine.Yield(), rw)[0] for _, end, _ in ranges]

    def _loop_to(self, end: Value) -> affine.For:
        start, count = AffineMap.constant(0), constant_int(end)
        if count is not None:
            return affine.For(start, AffineMap.constant(count), 1)
        return affine.For(start, AffineMap.identity(1), 1, upper_operands=[end])

    def load(self, buffer: Value, subscripts: list[Value]) -> Operation:
        return affine.Load(buffer, AffineMap.identity(len(subscripts)), subscripts)

    def store(self, value: Value, buffer: Value, subscripts: list[Value]) -> Operation:
        return affine.Store(value, buffer, AffineMap.identity(len(subscripts)), subscripts)
