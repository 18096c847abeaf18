"""The patterns of slices. They make sizes and types more static."""

from itertools import takewhile

from passopt.define.shaped_ops import refines, uncast, with_shape
from passopt.define.slices import Slice, SliceLike, kept_dimensions, static_part
from passopt.dialects import tensor
from passopt.dialects.shaped.sizes import has_constant_operand, more_static_slice
from passopt.dialects.tensor.common import tensor_type
from passopt.dialects.tensor.rewriting import cast_to
from passopt.ir.attributes import DYNAMIC
from passopt.ir.core import Value
from passopt.ir.shaped import RankedTensorType
from passopt.rewrite.patterns import pattern
from passopt.rewrite.rewriter import Rewriter


def _kept(op: SliceLike, part: Value) -> list[int]:
    """The dimensions of the op's slice that `part`, which holds it, has."""
    kept = kept_dimensions(static_part(op.slice().sizes), tensor_type(part).shape)
    assert kept is not None
    return kept


def _part_type(op: SliceLike, part: Value, slice_: Slice) -> RankedTensorType:
    """The type that `part` would have with the sizes of another slice."""
    sizes = static_part(slice_.sizes)
    return with_shape(tensor_type(part), [sizes[position] for position in _kept(op, part)])


def _with_sizes(slice_: Slice, known: dict[int, int]) -> Slice:
    sizes = [known.get(position, size) for position, size in enumerate(slice_.sizes)]
    return slice_._replace(sizes=sizes)


@pattern(tensor.ExtractSlice, name="OpWithOffsetSizesAndStridesConstantArgumentFolder")
def extract_with_constants(op: tensor.ExtractSlice, rw: Rewriter) -> None:
    if slice_ := more_static_slice(op, op.source):
        new = tensor.ExtractSlice(op.source, _part_type(op, op.result, slice_), *slice_.fields())
        rw.replace(op, cast_to(rw, rw.value(new), op.result.type))


@pattern(tensor.ExtractSlice)
def extract_slice_op_cast_folder(op: tensor.ExtractSlice, rw: Rewriter) -> None:
    source = uncast(op.source)
    if source is not op.source and not has_constant_operand(op):
        if not op.slice().overrun(tensor_type(source).shape):
            rw.replace(op, tensor.ExtractSlice(source, op.result.type, *op.slice().fields()))


@pattern(tensor.Cast)
def tensor_cast_extract_slice(op: tensor.Cast, rw: Rewriter) -> None:
    extract = op.source.defined_by(tensor.ExtractSlice)
    if extract is None or op.result.type is op.source.type:
        return
    if refines(op.result.type, op.source.type):
        sizes = zip(_kept(extract, op.source), tensor_type(op.result).shape, strict=True)
        slice_ = _with_sizes(extract.slice(), {i: size for i, size in sizes if size != DYNAMIC})
        if not slice_.overrun(tensor_type(extract.source).shape):
            rw.replace(op, tensor.ExtractSlice(extract.source, op.result.type, *slice_.fields()))


def _replace_insertion(
    rw: Rewriter, op: tensor.SliceInsertion, source: Value, dest: Value, slice_: Slice
) -> None:
    new = rw.insert(type(op)(source, dest, *slice_.fields()))
    rw.replace(op, [cast_to(rw, result, op.dest.type) for result in new.results])


@pattern(tensor.SliceInsertion)
def insert_slice_op_constant_argument_folder(op: tensor.SliceInsertion, rw: Rewriter) -> None:
    if slice_ := more_static_slice(op, op.dest):
        # Only insertions may stand among the ops that end a thread.
        outside = op.parent_op if isinstance(op, tensor.ParallelInsertSlice) else None
        casting = rw.fork().before(outside or op)
        casting.origin, casting.offset = op.origin, op.offset
        source = cast_to(casting, op.source, _part_type(op, op.source, slice_))
        _replace_insertion(rw, op, source, op.dest, slice_)


@pattern(tensor.SliceInsertion)
def insert_slice_op_cast_folder(op: tensor.SliceInsertion, rw: Rewriter) -> None:
    source, dest = uncast(op.source), uncast(op.dest)
    if (source is op.source and dest is op.dest) or has_constant_operand(op):
        return
    # mlir-opt stops at the first dynamic size, and leaves the op if a later one would change.
    sizes = zip(_kept(op, op.source), tensor_type(source).shape, strict=True)
    slice_ = _with_sizes(op.slice(), dict(takewhile(lambda pair: pair[1] != DYNAMIC, sizes)))
    if _part_type(op, op.source, slice_) is source.type:
        if not slice_.overrun(tensor_type(dest).shape):
            _replace_insertion(rw, op, source, dest, slice_)
