"""Rewrites of broadcasts, casts, transposes and shuffles."""

from math import prod

from passopt.dialects import ub, vector
from passopt.dialects.vector.rewrites.queries import numbers_of, respread, splat_source
from passopt.dialects.vector.shapes import (
    UNIT_DIM,
    Dim,
    broadcast_problem,
    dims_of,
    interleaving,
    inverse,
    linearize,
    permuted,
    positions,
    shape_of,
    vector_type,
)
from passopt.ir.attributes import FloatAttr, IntegerAttr
from passopt.ir.constants import Constants, Folded, constant_int, from_numbers
from passopt.ir.elements import DenseNumbersAttr
from passopt.ir.shaped import VectorType
from passopt.ir.types import IntegerType, f16, f32
from passopt.rewrite.evaluation import is_poison
from passopt.rewrite.patterns import fold, in_place_fold, pattern
from passopt.rewrite.rewriter import Rewriter
from passopt.support.integers import to_unsigned


@fold(vector.Broadcast, vector.ShapeCast, vector.Transpose)
def fold_uniform(
    op: vector.Broadcast | vector.ShapeCast | vector.Transpose, known: Constants
) -> Folded:
    """No element moves, or all are alike."""
    if op.source.type is op.result.type and not isinstance(op, vector.Transpose):
        return op.source
    constant = known[op.source]
    if isinstance(constant, (IntegerAttr, FloatAttr)) and constant.type is op.source.type:
        return from_numbers(op.result.type, numbers_of(constant) or [])
    return ub.PoisonAttr() if is_poison(constant) else respread(constant, op.result)


@fold(vector.Transpose)
def fold_transpose(op: vector.Transpose, known: Constants) -> Folded:
    return op.source if op.source.type is op.result.type and op.keeps_order else None


@in_place_fold(vector.Broadcast)
def broadcast_without_shape_cast(op: vector.Broadcast) -> bool:
    """A broadcast can add the leading dimensions of size one itself."""
    cast = op.source.defining_op
    if not isinstance(cast, vector.ShapeCast):
        return False
    pairs = zip(dims_of(cast.source.type)[::-1], dims_of(op.source.type)[::-1], strict=False)
    if any(a != b for a, b in pairs) or broadcast_problem(cast.source.type, vector_type(op.result)):
        return False
    op.source = cast.source
    return True


@pattern(vector.Broadcast)
def broadcast_folder(op: vector.Broadcast, rw: Rewriter) -> None:
    if isinstance(first := op.source.defining_op, vector.Broadcast):
        rw.replace(op, vector.Broadcast(first.source, op.result.type))


@fold(vector.ShapeCast)
def fold_shape_cast(op: vector.ShapeCast, known: Constants) -> Folded:
    broadcast, constant = op.source.defining_op, known[op.source]
    if isinstance(broadcast, vector.Broadcast) and broadcast.source.type is op.result.type:
        return broadcast.source
    if isinstance(constant, DenseNumbersAttr):
        return DenseNumbersAttr(vector_type(op.result), constant.data)
    return None


@in_place_fold(vector.ShapeCast)
def shape_cast_directly(op: vector.ShapeCast) -> bool:
    first = op.source.defining_op
    if isinstance(first, vector.ShapeCast) or (
        isinstance(first, vector.Transpose) and first.keeps_order
    ):
        op.source = first.source
        return True
    return False


@pattern(vector.ShapeCast)
def shape_cast_create_mask_folder_trailing_one_dim(op: vector.ShapeCast, rw: Rewriter) -> None:
    mask, dims = op.source.defining_op, dims_of(op.source.type)
    if not isinstance(mask, (vector.CreateMask, vector.ConstantMask)):
        return
    rank = max((axis + 1 for axis, dim in enumerate(dims) if dim != UNIT_DIM), default=1)
    if rank < len(dims) and dims[:rank] == dims_of(op.result.type):
        if all(constant_int(size) == 1 for size in mask.sizes[rank:]):
            rw.replace(op, mask.rearranged(range(rank), op.result.type))


@pattern(vector.ShapeCast)
def shape_cast_broadcast_folder(op: vector.ShapeCast, rw: Rewriter) -> None:
    broadcast, result = op.source.defining_op, vector_type(op.result)
    if not isinstance(broadcast, vector.Broadcast):
        return
    source = broadcast.source.type
    if isinstance(source, VectorType) and _extent(dims_of(source)) == _extent(dims_of(result)):
        rw.replace(op, vector.ShapeCast(broadcast.source, result))
    elif not broadcast_problem(source, result):
        # Each dimension of the source must still be followed by as many elements.
        before, after = dims_of(op.source.type)[::-1], dims_of(result)[::-1]
        kept = [n for n, dim in enumerate(dims_of(source)[::-1]) if dim != UNIT_DIM]
        if all(_extent(before[:n]) == _extent(after[:n]) for n in kept):
            rw.replace(op, vector.Broadcast(broadcast.source, result))


def _extent(dims: list[Dim]) -> tuple[int, int]:
    """The number of elements, as a factor and a power of `vscale`."""
    return prod(size for size, _ in dims), sum(scales for _, scales in dims)


@fold(vector.BitCast)
def fold_bitcast(op: vector.BitCast, known: Constants) -> Folded:
    first, constant = op.source.defining_op, known[op.source]
    if op.source.type is op.result.type:
        return op.source
    if isinstance(first, vector.BitCast):
        return first.source
    if not isinstance(constant, DenseNumbersAttr) or not constant.is_splat:
        return None
    narrow, wide = vector_type(op.source).element_type, vector_type(op.result).element_type
    if isinstance(narrow, IntegerType) and isinstance(wide, IntegerType):
        widths = narrow.width, wide.width
    elif narrow is f16 and wide is f32:
        widths = 16, 32
    else:
        return None
    if not 0 < widths[0] < widths[1] or widths[1] % widths[0]:
        return None
    bits = to_unsigned(constant.numbers()[0], widths[0])
    return from_numbers(op.result.type, [sum(bits << n for n in range(0, widths[1], widths[0]))])


@in_place_fold(vector.BitCast)
def bitcast_directly(op: vector.BitCast) -> bool:
    if isinstance(first := op.source.defining_op, vector.BitCast):
        op.source = first.source
        return True
    return False


@pattern(vector.Transpose)
def fold_transpose_create_mask(op: vector.Transpose, rw: Rewriter) -> None:
    mask = op.source.defining_op
    if isinstance(mask, (vector.CreateMask, vector.ConstantMask)) and op.permutation:
        rw.replace(op, mask.rearranged(op.permutation, op.result.type))


@pattern(vector.Transpose)
def fold_transpose_shape_cast(op: vector.Transpose, rw: Rewriter) -> None:
    if isinstance(cast := op.source.defining_op, vector.ShapeCast) and op.keeps_order:
        rw.replace(op, vector.ShapeCast(cast.source, op.result.type))


@pattern(vector.Transpose)
def transpose_folder(op: vector.Transpose, rw: Rewriter) -> None:
    if isinstance(first := op.source.defining_op, vector.Transpose):
        both = tuple(permuted(first.permutation, op.permutation))
        rw.replace(op, vector.Transpose(first.source, both, op.result.type))


@pattern(vector.Transpose)
def fold_transpose_splat(op: vector.Transpose, rw: Rewriter) -> None:
    if scalar := splat_source(op.source):
        rw.replace(op, vector.Broadcast(scalar, op.result.type))


@pattern(vector.Transpose)
def fold_transpose_from_elements(op: vector.Transpose, rw: Rewriter) -> None:
    if isinstance(whole := op.source.defining_op, vector.FromElements):
        shape, back = shape_of(op.source.type), inverse(op.permutation)
        places = (permuted(position, back) for position in positions(shape_of(op.result.type)))
        elements = [whole.operands[linearize(place, shape)] for place in places]
        rw.replace(op, vector.FromElements(elements, op.result.type))


@pattern(vector.Transpose)
def fold_transpose_broadcast(op: vector.Transpose, rw: Rewriter) -> None:
    """Only repeated dimensions move, and none crosses a dimension of the source."""
    if isinstance(broadcast := op.source.defining_op, vector.Broadcast):
        dims, order = dims_of(broadcast.source.type), op.permutation
        kept = [n for n, dim in enumerate(dims, len(order) - len(dims)) if dim != UNIT_DIM]
        if all(order[axis] == axis == max(order[: axis + 1]) for axis in kept):
            rw.replace(op, vector.Broadcast(broadcast.source, op.result.type))


@fold(vector.Shuffle)
def fold_shuffle(op: vector.Shuffle, known: Constants) -> Folded:
    first, second = shape_of(op.first.type), shape_of(op.second.type)
    if not first:
        return None
    if op.mask == tuple(range(first[0])):
        return op.first
    if op.mask == tuple(range(first[0], first[0] + second[0])):
        return op.second
    defined = [value for value in op.operands if not is_poison(known[value])]
    if not defined:
        return ub.PoisonAttr()
    numbers = {value: numbers_of(known[value]) or [] for value in defined}
    if len(first) != 1 or not all(numbers.values()):
        return None
    filler = numbers[defined[0]][0]  # a constant cannot be poison in part
    picks = map(op.pick, op.mask)
    chosen = [numbers[value][n] if n >= 0 and value in numbers else filler for value, n in picks]
    return from_numbers(op.result.type, chosen)


@pattern(vector.Shuffle)
def shuffle_splat(op: vector.Shuffle, rw: Rewriter) -> None:
    if scalar := splat_source(op.first, op.second):
        rw.replace(op, vector.Broadcast(scalar, op.result.type))


@pattern(vector.Shuffle)
def shuffle_interleave(op: vector.Shuffle, rw: Rewriter) -> None:
    source = vector_type(op.first)
    if source.rank <= 1 and source is op.second.type:
        if list(op.mask) == interleaving(source.element_count):
            rw.replace(op, vector.Interleave(op.first, op.second))


@pattern(vector.Shuffle, name="Canonicalize0DShuffleOp")
def shuffle_of_one_scalar(op: vector.Shuffle, rw: Rewriter) -> None:
    if vector_type(op.first).rank == 0 and len(op.mask) == 1:
        rw.replace(op, vector.Broadcast(op.second if op.mask[0] else op.first, op.result.type))
