"""The strides and offset that a memref's layout amounts to."""

from passopt.ir.affine import ADD, MUL, AffineBinary, AffineConstant, AffineExpr, AffineInput
from passopt.ir.affine_maps import AffineMap
from passopt.ir.attributes import DYNAMIC, StridedLayout
from passopt.ir.shaped import BaseMemRefType, MemRefType
from passopt.support.integers import to_signed


def add_sizes(first: int, second: int) -> int:
    return DYNAMIC if DYNAMIC in (first, second) else to_signed(first + second, 64)


def multiply_sizes(first: int, second: int) -> int:
    if first == 0 or second == 0:
        return 0
    return DYNAMIC if DYNAMIC in (first, second) else to_signed(first * second, 64)


def row_major_strides(shape: tuple[int, ...]) -> tuple[int, ...]:
    strides = [1] * len(shape)
    for position in range(len(shape) - 1, 0, -1):
        size = shape[position]
        known = size > 0 and strides[position] != DYNAMIC
        strides[position - 1] = multiply_sizes(strides[position], size) if known else DYNAMIC
    return tuple(strides)


def has_identity_layout(type_: BaseMemRefType) -> bool:
    """Whether the layout maps each index to itself, however it is spelled."""
    return type_.layout is None or type_.layout is StridedLayout((1,))


def strided_layout(type_: MemRefType) -> StridedLayout | None:
    """The layout as strides and an offset, or None if it has no such form."""
    layout = type_.layout
    if isinstance(layout, StridedLayout):
        return layout
    if has_identity_layout(type_):
        return StridedLayout(row_major_strides(type_.shape))
    if not isinstance(layout, AffineMap) or len(layout.results) != 1:
        return None
    coefficients = [0] * (type_.rank + 1)  # the last is the offset
    if not _collect(layout.results[0], 1, coefficients):
        return None
    return StridedLayout(tuple(coefficients[:-1]), coefficients[-1])


def _collect(expr: AffineExpr, factor: int, coefficients: list[int]) -> bool:
    """Add `expr * factor` to the coefficients, if it is linear in the dimensions."""
    if isinstance(expr, AffineBinary):
        if expr.operator == ADD:
            return all(_collect(side, factor, coefficients) for side in (expr.lhs, expr.rhs))
        if expr.operator != MUL or not expr.rhs.is_symbolic:
            return False
        return _collect(expr.lhs, multiply_sizes(factor, _size(expr.rhs)), coefficients)
    if isinstance(expr, AffineInput) and not expr.is_symbolic:
        coefficients[expr.position] = add_sizes(coefficients[expr.position], factor)
    else:
        coefficients[-1] = add_sizes(coefficients[-1], multiply_sizes(factor, _size(expr)))
    return True


def _size(expr: AffineExpr) -> int:
    return expr.value if isinstance(expr, AffineConstant) else DYNAMIC
