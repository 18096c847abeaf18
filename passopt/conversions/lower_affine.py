"""Lowers affine to scf, memref and vector, with its maps computed by arith.

affine.for %i = 0 to 8 {                   scf.for %i = %c0 to %c8 step %c1 {
  affine.load %m[%i * 2]           =>        %j = arith.muli %i, %c2 overflow<nsw>
}                                            memref.load %m[%j]
"""

from collections.abc import Sequence
from itertools import accumulate

from passopt.conversions import affine_indices
from passopt.conversions.affine_indices import expand, expand_extremum, expand_map
from passopt.dialects import affine, arith, memref, scf
from passopt.dialects.arith import IntegerPredicate
from passopt.dialects.arith.reductions import combining_op, neutral_element
from passopt.ir.affine_maps import AffineMap
from passopt.ir.core import Block, Operation, Region, Value
from passopt.ir.types import SIGNLESS, IntegerType, i1, index
from passopt.pm.analysis import Analyses, Preserved
from passopt.pm.passes import Pass
from passopt.rewrite.applicator import PatternSet
from passopt.rewrite.conversion import Target, convert
from passopt.rewrite.conversion_rewriter import ConversionRewriter
from passopt.rewrite.patterns import pattern
from passopt.rewrite.type_converter import Unconvertible


@pattern(affine.MapApplication)
def lower_application(op: affine.MapApplication, rw: ConversionRewriter) -> None:
    rw.replace(op, expand_extremum(rw, op.map, op.operands, isinstance(op, affine.Max)))


@pattern(affine.DelinearizeIndex)
def lower_delinearize(op: affine.DelinearizeIndex, rw: ConversionRewriter) -> None:
    rw.replace(op, affine_indices.expand_delinearize(rw, op))


@pattern(affine.LinearizeIndex)
def lower_linearize(op: affine.LinearizeIndex, rw: ConversionRewriter) -> None:
    rw.replace(op, affine_indices.expand_linearize(rw, op))


@pattern(affine.Load, affine.Store, affine.Prefetch)
def lower_access(op: affine.Load | affine.Store | affine.Prefetch, rw: ConversionRewriter) -> None:
    indices = expand_map(rw, op.map, op.indices)
    if isinstance(op, affine.Load):
        rw.replace(op, memref.Load(op.memref, indices))
    elif isinstance(op, affine.Store):
        rw.replace(op, memref.Store(op.value, op.memref, indices))
    else:
        rw.replace(op, memref.Prefetch(op.memref, indices, op.is_write, op.locality, op.is_data))


@pattern(affine.VectorLoad, affine.VectorStore)
def lower_vector_access(op: affine.VectorLoad | affine.VectorStore, rw: ConversionRewriter) -> None:
    from passopt.dialects import vector

    indices = expand_map(rw, op.map, op.indices)
    if isinstance(op, affine.VectorLoad):
        rw.replace(op, vector.Load(op.memref, indices, op.result.type))
    else:
        rw.replace(op, vector.Store(op.value, op.memref, indices))


@pattern(affine.Dma)
def lower_dma(op: affine.Dma, rw: ConversionRewriter) -> None:
    accesses, (count, *strides) = op.split()
    *ends, tag = [[buffer, *expand_map(rw, access, inputs)] for buffer, access, inputs in accesses]
    if ends:
        rw.replace(op, memref.DmaStart([*ends[0], *ends[1], count, *tag, *strides]))
    else:
        rw.replace(op, memref.DmaWait(tag[0], tag[1:], count))


def _take_regions(op: Operation, new: Operation, rw: ConversionRewriter) -> None:
    """Replace the op with one that has its regions."""
    rw.insert(new)
    for source, target in zip(op.regions, new.regions, strict=True):
        for block in list(target.blocks):
            rw.erase_block(block)
        rw.move_blocks(source, target)
    rw.replace(op, new)


@pattern(affine.Yield)
def lower_yield(op: affine.Yield, rw: ConversionRewriter) -> None:
    rw.replace(op, scf.Yield(op.operands))


@pattern(affine.For)
def lower_for(op: affine.For, rw: ConversionRewriter) -> None:
    lower = expand_extremum(rw, op.lower_map, op.lower_operands, largest=True)
    upper = expand_extremum(rw, op.upper_map, op.upper_operands, largest=False)
    _take_regions(op, scf.For(lower, upper, rw.constant(op.step, index), op.inits), rw)


@pattern(affine.If)
def lower_if(op: affine.If, rw: ConversionRewriter) -> None:
    """Every constraint is computed: they are cheap, and branches are not."""
    rows, zero, holds = op.condition.as_map(), rw.constant(0, index), None
    for row, is_equality in zip(rows.results, op.condition.equalities, strict=True):
        predicate = IntegerPredicate.eq if is_equality else IntegerPredicate.sge
        test = rw.value(arith.CmpI(predicate, expand(rw, row, rows, op.operands), zero))
        holds = test if holds is None else rw.value(arith.AndI(holds, test))
    types = [result.type for result in op.results]
    _take_regions(op, scf.If(holds or rw.constant(1, i1), types), rw)


def _grouped(bound: AffineMap, sizes: Sequence[int]) -> list[AffineMap]:
    spans = zip(sizes, accumulate(sizes), strict=True)
    return [bound.with_results(bound.results[stop - size : stop]) for size, stop in spans]


@pattern(affine.Parallel)
def lower_parallel(op: affine.Parallel, rw: ConversionRewriter) -> None:
    (lower, lower_sizes, starts), (upper, upper_sizes, stops) = op.bounds()
    if not op.steps:
        raise Unconvertible("scf.parallel needs at least one counter")
    bounds = [
        (expand_extremum(rw, low, starts, True), expand_extremum(rw, high, stops, False))
        for low, high in zip(
            _grouped(lower, lower_sizes), _grouped(upper, upper_sizes), strict=True
        )
    ]
    steps = [rw.constant(step, index) for step in op.steps]
    reductions = [_reduction(op, position, rw) for position in range(len(op.results))]
    inits = [init for init, _ in reductions]
    last = op.body.entry.terminator
    reduce = scf.Reduce(last.operands, [combiner for _, combiner in reductions])
    lows, highs = zip(*bounds, strict=True)
    _take_regions(op, scf.Parallel(lows, highs, steps, inits), rw)
    rw.before(last).replace(last, reduce)


def _reduction(op: affine.Parallel, position: int, rw: ConversionRewriter) -> tuple[Value, Region]:
    """The value to start from, and the region that combines two."""
    kind, type_ = op.reductions[position], op.results[position].type
    combine, neutral = combining_op(kind), neutral_element(kind, type_)
    has_sign = isinstance(type_, IntegerType) and type_.signedness != SIGNLESS
    if combine is None or neutral is None or has_sign:
        raise Unconvertible(f"arith has no reduction \"{kind.name}\" of '{type_}'")
    block = Block([type_, type_])
    combined = combine(block.arguments[0], block.arguments[1])
    block.append(combined)
    block.append(scf.ReduceReturn(combined.result))
    return rw.constant(neutral, type_), Region(block)


PATTERNS = PatternSet(
    [
        lower_application,
        lower_delinearize,
        lower_linearize,
        lower_access,
        lower_vector_access,
        lower_dma,
        lower_yield,
        lower_for,
        lower_if,
        lower_parallel,
    ]
)


class LowerAffine(Pass[Operation], name="lower-affine", display_name="LowerAffinePass"):
    """Lower affine to scf, memref, vector and arith."""

    def run(self, op: Operation, analyses: Analyses) -> Preserved:
        target = Target().legal("arith", "memref", "scf", "vector").illegal("affine")
        return Preserved.NONE if convert(op, target, PATTERNS).changed else Preserved.ALL
