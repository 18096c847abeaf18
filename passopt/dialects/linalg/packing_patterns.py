"""The folds and patterns of `linalg.pack` and `linalg.unpack`."""

from passopt.define.destinations import DestinationStyle
from passopt.define.shaped_ops import shaped_type, uncast, with_shape
from passopt.define.slices import dynamic_part, static_part
from passopt.dialects import linalg, tensor
from passopt.dialects.linalg.fill_patterns import are_equal
from passopt.dialects.linalg.refinement import cast_to, filled_in, replace_refined, with_operands
from passopt.ir.attributes import DYNAMIC, NO_ATTRIBUTES
from passopt.ir.constants import Constants, Folded
from passopt.ir.core import OpResult, Value
from passopt.ir.elements import DenseNumbersAttr
from passopt.rewrite.patterns import Pattern, fold, pattern
from passopt.rewrite.rewriter import Rewriter


@fold(linalg.Relayout)
def relayout_of_splat(op: linalg.Relayout, known: Constants) -> Folded:
    source, type_ = known[op.source], shaped_type(op.result)
    if not isinstance(source, DenseNumbersAttr) or not source.is_splat:
        return None
    padding = op.padding_value if isinstance(op, linalg.Pack) else None
    # mlir-opt also folds when the padding is unknown, and so loses it.
    if padding is not None and known[padding] is not (source.splat_value() or source):
        return None
    is_alike = type_.has_static_shape and type_.element_type is source.shaped_type.element_type
    return DenseNumbersAttr(type_, source.data) if is_alike else None


def _skip_casts(op: linalg.Pack | linalg.UnPack, rw: Rewriter) -> None:
    tensors = [uncast(op.source), uncast(op.dest)]
    if tensors == op.operands[:2]:
        return
    new = with_operands(op, tensors + op.operands[2:])
    inner = new.packed_shape()[len(new.plain_shape()) :]
    tiles = [
        tile if size == DYNAMIC else size for tile, size in zip(op.tiles(), inner, strict=True)
    ]
    new.inner_tiles, new.static_inner_tiles = dynamic_part(tiles), static_part(tiles)
    replace_refined(rw, op, new)


fold_tensor_cast_pack_op = Pattern((linalg.Pack,), _skip_casts, "FoldTensorCastPackOp")
fold_tensor_cast_unpack_op = Pattern((linalg.UnPack,), _skip_casts, "FoldTensorCastUnPackOp")


def _undoes(op: linalg.Relayout, first: linalg.Relayout) -> bool:
    pack = op if isinstance(op, linalg.Pack) else first
    assert isinstance(pack, linalg.Pack)
    return (
        first.source.type is op.dest.type
        and pack.padding_value is None
        and (op.inner_dims_pos, op.outer_order()) == (first.inner_dims_pos, first.outer_order())
        and all(map(are_equal, op.tiles(), first.tiles()))
    )


def _refined_tensors(op: linalg.Relayout, rw: Rewriter) -> list[Value] | None:
    """Casts of the source and the destination, if one knows a size of an axis that is not tiled."""
    plain = list(op.plain_shape())
    outer = op.outer_sizes()
    for axis in op.inner_dims_pos:
        plain[axis] = outer[axis] = DYNAMIC
    shapes = [
        [outer[axis] for axis in range(len(plain))],
        [plain[axis] for axis in op.outer_order()] + [DYNAMIC] * len(op.inner_dims_pos),
    ]
    tensors = op.operands[:2]
    known = shapes if op.packed_position else shapes[::-1]
    types = [filled_in(value.type, sizes) for value, sizes in zip(tensors, known, strict=True)]
    refined = [cast_to(rw, value, type_) for value, type_ in zip(tensors, types, strict=True)]
    return None if refined == tensors else refined


@pattern(linalg.Pack)
def simplify_pack(op: linalg.Pack, rw: Rewriter) -> None:
    first = op.source.defined_by(linalg.UnPack)
    if first is not None and _undoes(op, first):
        rw.replace(op, first.source)
    elif op.padding_value is not None and _has_whole_tiles(op):
        with rw.modifying(op):
            op.padding_value = None
    elif refined := _refined_tensors(op, rw):
        replace_refined(rw, op, with_operands(op, refined + op.operands[2:]))


def _has_whole_tiles(op: linalg.Pack) -> bool:
    sizes = [op.plain_shape()[axis] for axis in op.inner_dims_pos]
    return DYNAMIC not in (*sizes, *op.static_inner_tiles) and not op.has_partial_tiles()


@pattern(linalg.UnPack)
def simplify_un_pack(op: linalg.UnPack, rw: Rewriter) -> None:
    dest = op.dest
    if first := op.source.defined_by(linalg.Pack):
        if _undoes(op, first):
            rw.replace(op, first.source)
    elif isinstance(dest, OpResult) and isinstance(dest.op, DestinationStyle):
        rw.set_operand(op, 1, dest.op.tied_destination(dest))  # all of it is overwritten
    elif extraction := _drop_of_padding(op):
        type_ = with_shape(shaped_type(dest), extraction.static_sizes)
        smaller = rw.value(tensor.ExtractSlice(dest, type_, *extraction.slice().fields()))
        with rw.modifying(op):
            op.dest, op.result.type = smaller, type_
        rw.replace(extraction, op.result)
    elif refined := _refined_tensors(op, rw):
        new = with_operands(op, refined + op.operands[2:])
        new.attributes = NO_ATTRIBUTES
        replace_refined(rw, op, new)


def _drop_of_padding(op: linalg.UnPack) -> tensor.ExtractSlice | None:
    """The op's only user, if that is a slice which leaves out less than the last tiles."""
    user = op.result.users()[0] if op.result.has_one_use else None
    if not isinstance(user, tensor.ExtractSlice) or not user.slice().is_leading():
        return None
    shape, outer = shaped_type(user.result).shape, op.outer_sizes()
    tiles = dict(zip(op.inner_dims_pos, op.static_inner_tiles, strict=True))
    # mlir-opt passes over an axis that is not tiled, even where the slice shortens it.
    for axis, size in enumerate(op.plain_shape()):
        if axis not in tiles and size != DYNAMIC:
            outer[axis] = size
    if len(shape) != len(outer) or DYNAMIC in (*shape, *outer.values(), *tiles.values()):
        return None
    if user.offsets or user.strides:  # these values may be defined after the op
        return None
    keeps_tiles = all(
        -(-size // tiles.get(axis, 1)) == outer[axis] for axis, size in enumerate(shape)
    )
    return user if keeps_tiles else None
