"""The folds of the llvm dialect, which leaves most simplifying to LLVM itself."""

import sys

from passopt.dialects import llvm
from passopt.dialects.llvm.addresses import fits_in_index
from passopt.dialects.llvm.enums import IntegerPredicate
from passopt.dialects.llvm.types import is_compatible
from passopt.ir.attribute import Attribute, Type
from passopt.ir.attributes import ArrayAttr, FloatAttr, IntegerAttr, SymbolRefAttr
from passopt.ir.constants import (
    REAL_CONSTANTS,
    Constants,
    Folded,
    constant_value,
    from_numbers,
    splat,
)
from passopt.ir.core import Operation, Value
from passopt.ir.elements import DenseNumbersAttr, ElementsAttr
from passopt.ir.shaped import VectorType
from passopt.ir.types import IntegerType
from passopt.rewrite.patterns import Rewrites, fold, in_place_fold
from passopt.support.integers import to_signed, to_unsigned

# The attributes that stand for a value of any type, and so for each of its members too.
_UNIFORM: dict[Attribute, type[llvm.Zero | llvm.Undef | llvm.Poison]] = {
    llvm.ZeroAttr(): llvm.Zero,
    llvm.UndefAttr(): llvm.Undef,
    llvm.PoisonAttr(): llvm.Poison,
}


def make_constant(value: Attribute, type_: Type) -> Operation | None:
    if value in _UNIFORM:
        return _UNIFORM[value](type_)
    if isinstance(value, SymbolRefAttr) and isinstance(type_, llvm.PointerType):
        return None if value.nested else llvm.AddressOf(value.root, type_)
    if isinstance(value, (IntegerAttr, FloatAttr, ElementsAttr)) and value.type is type_:
        return llvm.Constant.of(value) if is_compatible(type_) else None
    return None


def _bits(value: Value, known: Constants) -> int | None:
    """A scalar constant, unsigned. Its attribute may be wider or narrower than its type."""
    constant = known[value]
    if isinstance(constant, IntegerAttr) and isinstance(value.type, IntegerType):
        return to_unsigned(constant.value, value.type.width)
    return None


@fold(llvm.Or)
def or_of_constants(op: llvm.Or, known: Constants) -> Folded:
    lhs, rhs = _bits(op.lhs, known), _bits(op.rhs, known)
    return None if lhs is None or rhs is None else splat(lhs | rhs, op.result.type)


@fold(llvm.Shl)
def shift_of_constants(op: llvm.Shl, known: Constants) -> Folded:
    lhs, rhs, type_ = _bits(op.lhs, known), _bits(op.rhs, known), op.result.type
    if lhs is None or rhs is None or not isinstance(type_, IntegerType) or rhs >= type_.width:
        return None
    return IntegerAttr(lhs << rhs, type_)


@fold(llvm.ZExt)
def extension_of_constant(op: llvm.ZExt, known: Constants) -> Folded:
    bits = _bits(op.input, known)
    return None if bits is None else splat(bits, op.result.type)


_EQUALITIES = (IntegerPredicate.eq, IntegerPredicate.ne)


def _is_slot_and_null(slot: Value, null: Value) -> bool:
    """In other address spaces, the stack may start at zero."""
    return slot.type is llvm.ptr and bool(
        slot.defined_by(llvm.Alloca) and null.defined_by(llvm.Zero)
    )


@fold(llvm.ICmp)
def decided_equality(op: llvm.ICmp, known: Constants) -> Folded:
    if op.predicate not in _EQUALITIES:
        return None
    lhs, rhs = op.operands
    if lhs is not rhs and not _is_slot_and_null(lhs, rhs) and not _is_slot_and_null(rhs, lhs):
        return None
    return splat((lhs is rhs) == (op.predicate is IntegerPredicate.eq), op.result.type)


@fold(llvm.Bitcast, llvm.AddrSpaceCast)
def cast_there_and_back(op: llvm.Cast, known: Constants) -> Folded:
    if op.input.type is op.result.type:
        return op.input
    inner = op.input.defined_by(type(op))
    return inner.input if inner is not None and inner.input.type is op.result.type else None


@in_place_fold(llvm.Bitcast, llvm.AddrSpaceCast)
def skip_inner_cast(op: llvm.Cast) -> bool:
    inner = op.input.defined_by(type(op))
    if inner is None or inner.input is op.input:
        return False
    op.input = inner.input
    return True


def _index(index: int | Value, known: Constants) -> int | Value:
    """The index as a number, if it is a constant that the op can hold."""
    if isinstance(index, int) or (bits := _bits(index, known)) is None:
        return index
    assert isinstance(index.type, IntegerType)
    number = to_signed(bits, index.type.width)
    return number if fits_in_index(number) else index


@fold(llvm.GEP)
def no_offset(op: llvm.GEP, known: Constants) -> Folded:
    indices = op.indices
    return op.base if len(indices) == 1 and _index(indices[0], known) == 0 else None


@in_place_fold(llvm.GEP)
def absorb_constant_indices(op: llvm.GEP) -> bool:
    before = op.indices
    after = [_index(index, REAL_CONSTANTS) for index in before]
    if after != before:
        op.indices = after
    return after != before


@fold(llvm.ShuffleVector)
def shuffle_of_one_element(op: llvm.ShuffleVector, known: Constants) -> Folded:
    source = op.first.type
    is_single = isinstance(source, VectorType) and source.shape == (1,)
    return op.first if is_single and op.mask == (0,) else None


def _member(constant: Attribute | None, index: int) -> Attribute | None:
    if isinstance(constant, ArrayAttr):
        return constant.elements[index] if index < len(constant.elements) else None
    if isinstance(constant, DenseNumbersAttr):
        numbers = constant.numbers()
        number = numbers[0] if constant.is_splat else numbers[index] if numbers else 0
        return from_numbers(constant.shaped_type.element_type, [number])
    return constant if constant in _UNIFORM else None


@fold(llvm.ExtractValue)
def member_of_constant(op: llvm.ExtractValue, known: Constants) -> Folded:
    source, _ = _last_overlap(op.container, tuple(op.position))
    constant = constant_value(source) if source is not op.container else known[source]
    for index in op.position if constant is not None else ():
        constant = _member(constant, index)
    # Elements are listed flat, so one that stands where an array should is not the answer.
    return constant if getattr(constant, "type", op.result.type) is op.result.type else None


def _last_overlap(container: Value, position: tuple[int, ...]) -> tuple[Value, int]:
    """The container as it was before any insertions elsewhere.

    If an insertion of a member that holds the position made it, also the depth of that member.
    """
    seen = {container}  # in a graph region, the chain may be a ring
    while (insertion := container.defined_by(llvm.InsertValue)) is not None:
        written = insertion.position
        if position[: len(written)] == written:
            return container, len(written)
        if written[: len(position)] == position or insertion.container in seen:
            break
        container = insertion.container
        seen.add(container)
    return container, 0


@fold(llvm.ExtractValue)
def inserted_member(op: llvm.ExtractValue, known: Constants) -> Folded:
    value, position = op.container, tuple(op.position)
    while position:
        container, depth = _last_overlap(value, position)
        insertion = container.defined_by(llvm.InsertValue)
        if insertion is None or not depth:
            return None
        value, position = insertion.value, position[depth:]
    return value


@in_place_fold(llvm.ExtractValue)
def join_extractions(op: llvm.ExtractValue) -> bool:
    outer = op.container.defined_by(llvm.ExtractValue)
    if outer is None or outer is op:
        return False
    op.container, op.position = outer.container, (*outer.position, *op.position)
    return True


@in_place_fold(llvm.ExtractValue, lingers=True)
def skip_other_insertions(op: llvm.ExtractValue) -> bool:
    source, _ = _last_overlap(op.container, tuple(op.position))
    if source is op.container:
        return False
    op.container = source
    return True


REWRITES = Rewrites("llvm", sys.modules[__name__], constants=make_constant)
