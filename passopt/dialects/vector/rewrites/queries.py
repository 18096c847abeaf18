"""What rewrites ask about the values that they meet."""

from passopt.dialects import arith, vector
from passopt.dialects.vector.shapes import dims_of, is_scalable, vector_type
from passopt.ir.attribute import Attribute
from passopt.ir.attributes import FloatAttr, IntegerAttr
from passopt.ir.constants import constant_int, constant_value
from passopt.ir.core import Value
from passopt.ir.elements import DenseNumbersAttr
from passopt.ir.shaped import VectorType

# A splat is not spelled out element by element past this size.
_MOST_ELEMENTS = 1 << 20
# A constant with more elements is not copied for a small change, unless the copy replaces it.
LARGE_CONSTANT = 256


def numbers_of(constant: Attribute | None) -> list[int] | None:
    """Every element of a scalar or of a dense vector of fixed size. Floats are their bits."""
    if isinstance(constant, IntegerAttr):
        return [constant.value]
    if isinstance(constant, FloatAttr):
        return [constant.bits]
    if isinstance(constant, DenseNumbersAttr) and not is_scalable(constant.type):
        if not constant.is_splat or constant.shaped_type.element_count <= _MOST_ELEMENTS:
            return constant.expanded_numbers()
    return None


def respread(constant: Attribute | None, result: Value) -> Attribute | None:
    """A splat, in the shape of `result`."""
    if isinstance(constant, DenseNumbersAttr) and constant.is_splat:
        return DenseNumbersAttr(vector_type(result), constant.data)
    return None


def splat_source(*values: Value) -> Value | None:
    """The one scalar that all these vectors are broadcast from."""
    scalars = {
        op.source if isinstance(op := value.defining_op, vector.Broadcast) else None
        for value in values
    }
    scalar = scalars.pop()
    return None if scalars or scalar is None or isinstance(scalar.type, VectorType) else scalar


def broadcast_source(value: Value) -> Value | None:
    """The operand of a broadcast, or of a shape cast that only adds leading dimensions."""
    op = value.defining_op
    if isinstance(op, vector.ShapeCast):
        inner = dims_of(op.source.type)
        return op.source if dims_of(value.type)[::-1][: len(inner)] == inner[::-1] else None
    return op.source if isinstance(op, vector.Broadcast) else None


def uniform_mask(mask: Value) -> bool | None:
    """True if every lane is known to be set, and False if none is."""
    op = mask.defining_op
    if isinstance(op, vector.ConstantMask):
        if not any(op.sizes):
            return False
        return op.sizes == (vector_type(mask).shape or (1,)) or None
    if isinstance(op, vector.CreateMask):
        sizes = [constant_int(size) for size in op.sizes]
        return False if any(size is not None and size <= 0 for size in sizes) else None
    constant = constant_value(mask)
    if isinstance(constant, DenseNumbersAttr) and constant.is_splat:
        return constant.numbers()[0] != 0
    return None


def vscale_multiple(value: Value) -> int | None:
    """`n`, if the value is `n * vscale`."""
    op = value.defining_op
    if isinstance(op, arith.MulI):
        for scale, factor in (op.operands, op.operands[::-1]):
            if isinstance(scale.defining_op, vector.VScale):
                return constant_int(factor)
    return 1 if isinstance(op, vector.VScale) else None
