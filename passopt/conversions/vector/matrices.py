"""Lowers matrix products and transposes to LLVM's matrix intrinsics, which take flat vectors.

As in mlir-opt, the product is right when LLVM is run with `-matrix-default-layout=row-major`.
"""

from passopt.conversions.vector.contraction import matrix_factors, operands_of
from passopt.dialects import llvm, vector
from passopt.dialects.vector.attributes import CombiningKind
from passopt.dialects.vector.building import combining_op
from passopt.dialects.vector.shapes import is_scalable, vector_type
from passopt.ir.core import Value
from passopt.ir.shaped import VectorType
from passopt.ir.types import index
from passopt.rewrite.patterns import pattern
from passopt.rewrite.rewriter import Rewriter


def _is_matrix(value: Value) -> bool:
    type_ = value.type
    if not isinstance(type_, VectorType) or type_.element_type is index:
        return False
    return type_.rank == 2 and not is_scalable(type_)


def _flat(type_: VectorType) -> VectorType:
    return VectorType([type_.element_count], type_.element_type)


def _flatten(rw: Rewriter, matrix: Value) -> Value:
    return rw.value(vector.ShapeCast(matrix, _flat(vector_type(matrix))))


@pattern(vector.Contract)
def contract_to_intrinsic(op: vector.Contract, rw: Rewriter) -> None:
    factors = matrix_factors(op)
    if factors is None or factors[2] != 2 or op.masking_op or not all(map(_is_matrix, op.operands)):
        return
    (lhs, rhs, acc), element = operands_of(op), vector_type(op.lhs).element_type
    if op.kind is not CombiningKind.add or element is not vector_type(op.acc).element_type:
        return
    if 0 not in lhs.axes:
        return
    left, right = lhs.ordered(rw, [0, 2]), rhs.ordered(rw, [2, 1])
    (rows, inner), (_, columns) = vector_type(left).shape, vector_type(right).shape
    type_ = VectorType([rows, columns], element)
    flat = _flatten(rw, left), _flatten(rw, right)
    product = rw.value(llvm.intrinsic("matrix.multiply")(*flat, rows, inner, columns, _flat(type_)))
    product = rw.value(vector.ShapeCast(product, type_))
    if acc.axes != [0, 1]:
        product = rw.value(vector.Transpose.by(product, (1, 0)))
    rw.replace(op, combining_op(CombiningKind.add, op.acc, product))


@pattern(vector.Transpose, benefit=2)
def transpose_to_intrinsic(op: vector.Transpose, rw: Rewriter) -> None:
    if _is_matrix(op.source) and op.permutation == (1, 0):
        type_, flat = vector_type(op.result), _flatten(rw, op.source)
        flat = rw.value(llvm.intrinsic("matrix.transpose")(flat, *type_.shape, flat.type))
        rw.replace(op, vector.ShapeCast(flat, type_))
