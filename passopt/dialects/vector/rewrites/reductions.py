"""Rewrites of reductions and contractions."""

from passopt.dialects import arith, vector
from passopt.dialects.vector.attributes import CombiningKind
from passopt.dialects.vector.building import combining_op, outside_mask, select_lanes
from passopt.dialects.vector.shapes import UNIT_DIM, dims_of, vector_of, vector_type
from passopt.ir.attribute import Type
from passopt.ir.constants import Constants, Folded, constant_value, splat
from passopt.ir.core import Value
from passopt.ir.shaped import VectorType
from passopt.rewrite.patterns import fold, pattern
from passopt.rewrite.rewriter import Rewriter


def _squeezed(rw: Rewriter, value: Value, like: Type) -> Value:
    """The value without the dimensions of size one that `like` lacks."""
    type_ = vector_type(value)
    if isinstance(like, VectorType):
        return rw.value(vector.ShapeCast(value, vector_of(dims_of(like), type_.element_type)))
    return rw.value(vector.Extract.at(value, [0] * type_.rank))


@fold(vector.MultiReduction)
def fold_multi_reduction(op: vector.MultiReduction, known: Constants) -> Folded:
    return op.source if vector_type(op.source).rank == 1 and 0 not in op.reduction_dims else None


@pattern(vector.MultiReduction)
def elide_unit_dims_in_multi_dim_reduction(op: vector.MultiReduction, rw: Rewriter) -> None:
    reduced = [dim for n, dim in enumerate(dims_of(op.source.type)) if n in op.reduction_dims]
    if set(reduced) <= {UNIT_DIM} and op.kind.suits(vector_type(op.source).element_type):
        root, mask = outside_mask(op, rw)
        mask = mask and _squeezed(rw, mask, op.acc.type)
        value = rw.folded(combining_op(op.kind, op.acc, _squeezed(rw, op.source, op.acc.type)))
        rw.replace(root, select_lanes(rw, mask, value, op.acc))


@pattern(vector.Reduction)
def elide_single_element_reduction(op: vector.Reduction, rw: Rewriter) -> None:
    acc = op.acc
    # Without an accumulator, a lane that is masked off gives the neutral element.
    if dims_of(op.source.type) in ([], [UNIT_DIM]) and (acc or op.masking_op is None):
        root, mask = outside_mask(op, rw)
        mask = mask and _squeezed(rw, mask, op.result.type)
        value = _squeezed(rw, op.source, op.result.type)
        if acc is not None:
            combined = rw.folded(combining_op(op.kind, value, acc, op.fastmath))
            value = select_lanes(rw, mask, combined, acc)
        rw.replace(root, value)


@pattern(arith.AddI, arith.AddF)
def canonicalize_contract_add(op: arith.AddI | arith.AddF, rw: Rewriter) -> None:
    """A sum that starts from zero can start from what is added to it."""
    for product, addend in (op.operands, op.operands[::-1]):
        contract = product.defining_op
        if isinstance(contract, vector.Contract) and contract.kind is CombiningKind.add:
            if constant_value(contract.acc) is splat(0, product.type):
                copy = rw.clone(contract)
                rw.set_operand(copy, 2, addend)
                rw.replace(op, copy)
                return
