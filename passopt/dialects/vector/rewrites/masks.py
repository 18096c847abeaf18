"""Rewrites of masks, and of memory accesses whose mask or indices are known."""

from passopt.dialects import arith, vector
from passopt.dialects.vector.memory import has_unit_minor_stride
from passopt.dialects.vector.rewrites.queries import numbers_of, uniform_mask, vscale_multiple
from passopt.dialects.vector.shapes import UNIT_DIM, dims_of, is_scalable, vector_type
from passopt.ir.constants import Constants, Folded, constant_int, constant_value, splat
from passopt.ir.core import Value
from passopt.ir.shaped import MemRefType, VectorType
from passopt.rewrite.patterns import fold, pattern
from passopt.rewrite.rewriter import Rewriter


@fold(vector.ConstantMask)
def fold_constant_mask(op: vector.ConstantMask, known: Constants) -> Folded:
    lanes = uniform_mask(op.result)
    return None if lanes is None else splat(lanes, op.result.type)


@pattern(vector.CreateMask)
def create_mask_folder(op: vector.CreateMask, rw: Rewriter) -> None:
    sizes: list[int] = []
    for value, (whole, scales) in zip(op.sizes, dims_of(op.result.type) or [UNIT_DIM], strict=True):
        if (size := constant_int(value)) is not None:
            if scales and size >= 0:
                return
        elif (size := vscale_multiple(value)) is None or size < whole:
            return
        sizes.append(size)
    rw.replace(op, vector.ConstantMask.clamped(sizes, vector_type(op.result)))


@fold(vector.Mask)
def fold_empty_mask(op: vector.Mask, known: Constants) -> Folded:
    return op.yielded if op.masked_op is None and op.passthru is None else None


# mlir-opt has this as a fold, but it moves an op, which no fold here may do.
@pattern(vector.Mask)
def inline_full_mask(op: vector.Mask, rw: Rewriter) -> None:
    if op.masked_op is not None and uniform_mask(op.mask):
        rw.replace_with_region(op, op.body)


@pattern(vector.Mask, name="CanonializeEmptyMaskOp")
def select_for_empty_mask(op: vector.Mask, rw: Rewriter) -> None:
    if op.masked_op is None and op.passthru is not None and len(op.results) == 1:
        rw.replace(op, arith.Select(op.mask, op.yielded[0], op.passthru))


def _holds_rows(base: Value, lanes: Value) -> bool:
    """Whether a plain load or store of the vector is valid."""
    memref, type_ = base.type, vector_type(lanes)
    if not isinstance(memref, MemRefType) or memref.rank < type_.rank:
        return False
    return has_unit_minor_stride(memref) or (type_.element_count == 1 and not is_scalable(type_))


def _unmask_load(op: vector.MaskedLoad | vector.ExpandLoad | vector.Gather, rw: Rewriter) -> None:
    lanes = uniform_mask(op.mask)
    if lanes is False:
        rw.replace(op, op.pass_thru)
    elif lanes and not isinstance(op, vector.Gather) and _holds_rows(op.base, op.result):
        rw.replace(op, vector.Load(op.base, op.indices, op.result.type))


def _unmask_store(
    op: vector.MaskedStore | vector.CompressStore | vector.Scatter, rw: Rewriter
) -> None:
    lanes = uniform_mask(op.mask)
    if lanes is False:
        rw.replace(op, [op.base] * len(op.results))
    elif lanes and not isinstance(op, vector.Scatter) and _holds_rows(op.base, op.value):
        rw.replace(op, vector.Store(op.value, op.base, op.indices))


masked_load_folder = pattern(vector.MaskedLoad, name="MaskedLoadFolder")(_unmask_load)
expand_load_folder = pattern(vector.ExpandLoad, name="ExpandLoadFolder")(_unmask_load)
gather_folder = pattern(vector.Gather, name="GatherFolder")(_unmask_load)
masked_store_folder = pattern(vector.MaskedStore, name="MaskedStoreFolder")(_unmask_store)
compress_store_folder = pattern(vector.CompressStore, name="CompressStoreFolder")(_unmask_store)
scatter_folder = pattern(vector.Scatter, name="ScatterFolder")(_unmask_store)


def _is_contiguous(op: vector.Gather | vector.Scatter) -> bool:
    type_: VectorType = vector_type(op.indices)
    if not isinstance(op.base.type, MemRefType) or type_.rank != 1 or is_scalable(type_):
        return False
    if isinstance(op.indices.defining_op, vector.Step):
        return True
    numbers = numbers_of(constant_value(op.indices))
    return numbers is not None and numbers == list(range(len(numbers)))


@pattern(vector.Gather)
def fold_contiguous_gather(op: vector.Gather, rw: Rewriter) -> None:
    if _is_contiguous(op) and op.masking_op is None:
        load = vector.MaskedLoad(op.base, op.offsets, op.mask, op.pass_thru, op.result.type)
        rw.replace(op, load)


@pattern(vector.Scatter)
def fold_contiguous_scatter(op: vector.Scatter, rw: Rewriter) -> None:
    if _is_contiguous(op) and not op.results:
        rw.replace(op, vector.MaskedStore(op.base, op.offsets, op.mask, op.value))
