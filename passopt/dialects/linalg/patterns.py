"""The folds and canonicalisation patterns, under mlir-opt's names."""

from passopt.dialects import linalg, tensor
from passopt.dialects.linalg import fill_patterns, packing_patterns, refinement
from passopt.dialects.linalg.fill_patterns import empty_tensor, sizes_of
from passopt.dialects.linalg.indexing import scalar_type, shape_of
from passopt.dialects.linalg.refinement import AFTER_TENSOR_PATTERNS
from passopt.dialects.memref.folds import skip_casts
from passopt.ir.affine import AffineInput
from passopt.ir.affine_maps import AffineMap
from passopt.ir.attributes import IntegerAttr
from passopt.ir.constants import Constants, Folded
from passopt.ir.core import BlockArgument, Value
from passopt.ir.shaped import MemRefType, RankedTensorType
from passopt.ir.types import index
from passopt.rewrite.patterns import Rewrites, fold, in_place_fold, pattern
from passopt.rewrite.rewriter import Rewriter


@in_place_fold(linalg.WithOutputs, linalg.Softmax)
def work_through_casts(op: linalg.WithOutputs | linalg.Softmax) -> bool:
    return not op.results and skip_casts(op)


@fold(linalg.Index)
def only_iteration(op: linalg.Index, known: Constants) -> Folded:
    parent = op.parent_op
    is_only = isinstance(parent, linalg.Structured) and parent.loop_sizes()[op.dim] == 1
    return IntegerAttr(0, index) if is_only else None


@fold(linalg.Transpose)
def identity_transpose(op: linalg.Transpose, known: Constants) -> Folded:
    is_identity = list(op.permutation) == sorted(op.permutation)
    return op.input if op.results and is_identity else None


@pattern(linalg.Structured)
def erase_dead_linalg_op(op: linalg.Structured, rw: Rewriter) -> None:
    """An op on an empty buffer has no iterations."""
    if not op.results:
        if any(isinstance(v.type, MemRefType) and 0 in v.type.shape for v in op.operands):
            rw.erase(op)


@pattern(linalg.Copy, benefit=AFTER_TENSOR_PATTERNS)
def erase_self_copy(op: linalg.Copy, rw: Rewriter) -> None:
    if op.operands[0] is op.operands[1]:
        rw.replace(op, op.operands[: len(op.results)])


@pattern(linalg.Generic, linalg.Broadcast, benefit=AFTER_TENSOR_PATTERNS)
def erase_identity_linalg_op(op: linalg.Structured, rw: Rewriter) -> None:
    """An op that only copies whole operands, each element to its own place."""
    body = op.scalar_body()
    if body.first is not body.last or body.last is None or len(set(op.operand_maps())) != 1:
        return
    yielded = body.last.operands
    sources = [
        op.operands[v.index] for v in yielded if isinstance(v, BlockArgument) and v.owner is body
    ]
    if len(sources) != len(yielded):
        return
    if not op.results:
        if len(op.operands) == 2 and op.first_destination() == 1 and len(set(op.operands)) == 1:
            rw.erase(op)
        return
    pairs = list(zip(sources, op.results, strict=True))
    if all(_can_stand_for(*pair, op.operand_maps()[0]) for pair in pairs):
        rw.replace(op, [refinement.cast_to(rw, source, result.type) for source, result in pairs])


def _can_stand_for(source: Value, result: Value, map_: AffineMap) -> bool:
    """The map must reach every element, which mlir-opt does not check."""
    long = [r for r, size in zip(map_.results, shape_of(result.type), strict=True) if size != 1]
    if len({subscript for subscript in long if isinstance(subscript, AffineInput)}) != len(long):
        return False
    have, want = source.type, result.type
    if have is want:
        return True
    if not isinstance(have, RankedTensorType) or not isinstance(want, RankedTensorType):
        return False
    # Between sparse encodings, it takes a conversion and not a cast.
    is_sparse = any(str(type_.encoding).startswith("#sparse_tensor") for type_ in (have, want))
    return not is_sparse and tensor.Cast.can_cast(have, want)


@pattern(linalg.Broadcast, benefit=AFTER_TENSOR_PATTERNS)
def fold_broadcasts(op: linalg.Broadcast, rw: Rewriter) -> None:
    if first := op.input.defined_by(linalg.Broadcast):
        targets = op.axis_targets()
        added = sorted([*op.dimensions, *(targets[axis] for axis in first.dimensions)])
        rw.replace(op, linalg.Broadcast(first.input, op.init, added))


@pattern(linalg.Transpose, benefit=AFTER_TENSOR_PATTERNS)
def fold_transpose_with_transpose(op: linalg.Transpose, rw: Rewriter) -> None:
    if first := op.input.defined_by(linalg.Transpose):
        order = [first.permutation[axis] for axis in op.permutation]
        rw.replace(op, linalg.Transpose(first.input, op.init, order))


@pattern(linalg.Transpose, benefit=AFTER_TENSOR_PATTERNS)
def swap_transpose_with_broadcast(op: linalg.Transpose, rw: Rewriter) -> None:
    """Transposing first moves less data."""
    first = op.input.defined_by(linalg.Broadcast)
    if first is None or not op.input.has_one_use:
        return
    kept, targets, sizes = first.axis_targets(), op.axis_targets(), sizes_of(rw, first.input)
    order = [kept.index(axis) for axis in op.permutation if axis in kept]
    init = empty_tensor(rw, [sizes[axis] for axis in order], scalar_type(first.input.type))
    transposed = rw.value(linalg.Transpose(first.input, init, order))
    added = [targets[axis] for axis in first.dimensions]
    rw.replace(op, linalg.Broadcast(transposed, op.init, added))


REWRITES = Rewrites(
    "linalg",
    work_through_casts,
    only_iteration,
    identity_transpose,
    erase_dead_linalg_op,
    refinement,
    fill_patterns,
    erase_self_copy,
    packing_patterns,
    erase_identity_linalg_op,
    fold_broadcasts,
    fold_transpose_with_transpose,
    swap_transpose_with_broadcast,
)
