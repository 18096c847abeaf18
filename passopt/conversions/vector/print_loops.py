"""Prints a vector element by element, in loops that add the brackets and commas."""

from passopt.conversions.vector.control import Values, bounds_of, branch, loop
from passopt.dialects import arith, vector
from passopt.dialects.arith.attributes import IntegerPredicate
from passopt.dialects.vector.attributes import Punctuation
from passopt.dialects.vector.building import extract
from passopt.dialects.vector.shapes import UNIT_DIM, Dim, dims_of, is_scalable, vector_type
from passopt.ir.core import Value
from passopt.ir.layouts import row_major_strides
from passopt.ir.shaped import VectorType
from passopt.ir.types import IntegerType, index, is_unsigned_integer
from passopt.rewrite.patterns import pattern
from passopt.rewrite.rewriter import Rewriter


@pattern(vector.Print)
def decompose_print(op: vector.Print, rw: Rewriter) -> None:
    source = op.source
    if source is None or not isinstance(source.type, VectorType):
        return
    if source.type.rank > 1 and is_scalable(source.type):
        return  # it cannot be flattened
    flat = _widened(rw, source)
    if source.type.rank != 1:
        type_ = VectorType((source.type.element_count,), vector_type(flat).element_type)
        flat = rw.value(vector.ShapeCast(flat, type_))
    _print_rows(rw, flat, dims_of(source.type) or [UNIT_DIM], [])
    rw.replace(op, vector.Print(punctuation=op.punctuation))


def _widened(rw: Rewriter, value: Value) -> Value:
    """Targets cannot index a vector of integers that are not a power of two bytes wide."""
    type_ = vector_type(value)
    element = type_.element_type
    if not isinstance(element, IntegerType):
        return value
    width = 1 << (max(element.width, 8) - 1).bit_length()
    if width == element.width:
        return value
    is_unsigned = element.width == 1 or is_unsigned_integer(element)
    value = rw.value(vector.BitCast(value, type_.with_element_type(IntegerType(element.width))))
    extend = arith.ExtUI if is_unsigned else arith.ExtSI
    value = rw.value(extend(value, type_.with_element_type(IntegerType(width))))
    wide = type_.with_element_type(IntegerType(width, element.signedness))
    return rw.value(vector.BitCast(value, wide))


def _mark(rw: Rewriter, punctuation: Punctuation) -> Values:
    return rw.insert(vector.Print(punctuation=punctuation)).results


def _print_rows(rw: Rewriter, flat: Value, dims: list[Dim], counters: list[Value]) -> None:
    if len(counters) == len(dims):
        element = extract(rw, flat, _flat_index(rw, dims, counters))
        rw.insert(vector.Print(element, Punctuation.no_punctuation))
        return
    bounds = bounds_of(rw, dims[len(counters)])
    last = rw.folded(arith.SubI(bounds[1], bounds[2]))

    def body(rw: Rewriter, counter: Value, state: Values) -> Values:
        _print_rows(rw, flat, dims, [*counters, counter])
        has_more = rw.value(arith.CmpI(IntegerPredicate.ult, counter, last))
        return branch(rw, has_more, (), lambda rw: _mark(rw, Punctuation.comma), None)

    _mark(rw, Punctuation.open)
    loop(rw, bounds, (), body)
    _mark(rw, Punctuation.close)


def _flat_index(rw: Rewriter, dims: list[Dim], counters: list[Value]) -> Value:
    strides = row_major_strides(tuple(size for size, _ in dims))
    total = counters[-1]
    for stride, counter in zip(strides[-2::-1], counters[-2::-1], strict=True):
        step = rw.value(arith.MulI(rw.constant(stride, index), counter))
        total = rw.value(arith.AddI(total, step))
    return total
