"""arith, index and math: their kernels, and what those do not say about poison and freedom."""

from __future__ import annotations

from functools import cache, partial
from typing import Any

from passopt.dialects import arith, index, math
from passopt.dialects.arith import AtomicKind, FastMath
from passopt.dialects.arith.kernels import float_format
from passopt.dialects.arith.reductions import combining_op
from passopt.interp.bits import reinterpret
from passopt.interp.elementwise import Function, elementwise, lanewise, passing_poison
from passopt.interp.errors import UndefinedBehaviour, Unsupported
from passopt.interp.machine import Machine
from passopt.interp.semantics import Registers, Step, semantics
from passopt.interp.translator import Translator
from passopt.interp.values import PoisonValue, Unspecified, is_array
from passopt.ir.attribute import Type
from passopt.ir.core import Block, Operation
from passopt.ir.shaped import BaseMemRefType, element_type_of
from passopt.ir.types import FloatType, IntegerType
from passopt.rewrite.folding import kernel_of
from passopt.support import float_arithmetic
from passopt.support.arithmetic import Poison
from passopt.support.float_arithmetic import is_nan, is_zero, quiet
from passopt.support.floats import TO_NEAREST_EVEN, FloatFormat

_INEXACT = FastMath.reassoc | FastMath.arcp | FastMath.contract | FastMath.afn


def _kernel(op: Operation) -> Function:
    kernel = kernel_of(op)
    if kernel is None:
        raise Unsupported("it has no kernel")
    return kernel


@semantics(
    arith.IntegerBinary,
    arith.CmpI,
    arith.Cast,
    arith.AddUIExtended,
    arith.MulExtended,
    index.Binary,
    index.Cmp,
    math.IntegerUnary,
)
def exact(op: Operation, t: Translator) -> Step:
    """These kernels' results are in range, so they need no wrapping."""
    return elementwise(op, t, _kernel(op))


def _divide_poison(dividend: Any, divisor: Any) -> None:
    if isinstance(divisor, PoisonValue):
        raise divisor.misuse("it divides by poison")
    if divisor == 0:
        raise UndefinedBehaviour("division by zero")


@semantics(arith.Division, index.Division)
def division(op: Operation, t: Translator) -> Step:
    return elementwise(op, t, _kernel(op), _divide_poison)


def selected(condition: Any, if_true: Any, if_false: Any) -> Any:
    return (if_true if condition else if_false) if type(condition) is int else condition


@semantics(arith.Select)
def select(op: arith.Select, t: Translator) -> Step:
    if is_array(op.condition.type):
        return lanewise(op, t, selected)
    flag, first, second, result = map(t.slot, (*op.operands, op.result))
    spoil = _spoiled if is_array(op.result.type) else lambda poison, value: poison

    def step(r: Registers) -> None:
        condition = r[flag]
        is_known = type(condition) is int
        r[result] = r[first if condition else second] if is_known else spoil(condition, r[first])

    return step


def _spoiled(poison: PoisonValue, like: Any) -> Any:
    if isinstance(like, PoisonValue):
        return poison
    return like.updated(range(len(like.cells)), [poison] * len(like.cells))


@semantics(arith.Bitcast)
def bitcast(op: Operation, t: Translator) -> Step:
    if isinstance(op.results[0].type, BaseMemRefType):
        raise Unsupported("it casts a memref")
    source, target = (element_type_of(value.type) for value in (*op.operands, *op.results))
    hides_nan = t.machine.is_cautious
    return lanewise(op, t, lambda value: reinterpret([value], source, target, hides_nan)[0])


@semantics(arith.IndexConversion)
def index_cast(op: arith.IndexConversion, t: Translator) -> Step:
    if isinstance(op.result.type, BaseMemRefType):
        raise Unsupported("it casts a memref")
    return elementwise(op, t, _kernel(op))


@semantics(arith.ScalingCast)
def scaling_cast(op: arith.ScalingCast, t: Translator) -> Step:
    """The scale counts for its power of two. The arithmetic is in the wider of the two types."""
    source, scale_format, target = map(float_format, (op.input, op.scale, op.result))
    is_widening = isinstance(op, arith.ScalingExtF)
    wide = target if is_widening else source
    scale_by = float_arithmetic.multiply if is_widening else float_arithmetic.divide
    mode = op.rounding.value if isinstance(op, arith.ScalingTruncF) and op.rounding else 0
    convert = float_arithmetic.convert
    if not scale_format.is_scale:
        raise Unsupported("its scale is not an f8E8M0FNU")

    def scaled(value: int, scale: int) -> int:
        factor = convert(scale_format, wide, TO_NEAREST_EVEN, scale)
        product = scale_by(wide, convert(source, wide, TO_NEAREST_EVEN, value), factor)
        return convert(wide, target, mode, product)

    return elementwise(op, t, scaled)


@semantics(
    arith.FloatUnary,
    arith.FloatBinary,
    arith.CmpF,
    arith.FloatResize,
    math.Classification,
    math.Fma,
    math.ClampF,
    math.FPowI,
    math.SinCos,
)
def floating(op: Any, t: Translator) -> Step:
    return elementwise(op, t, _float_kernel(op, t.machine))


def _float_kernel(op: Any, machine: Machine) -> Function:
    """The kernel, under the op's fast-math flags and whatever else leaves its result open."""
    kernel, flags = _kernel(op), op.fastmath or FastMath.none
    is_open = _OPEN_CASES.get(type(op)) if machine.is_cautious else None
    if not flags and is_open is None:
        return kernel
    types = [element_type_of(value.type) for value in (*op.operands, *op.results)]
    formats = [type_.format if isinstance(type_, FloatType) else None for type_ in types]
    count, rounds = len(op.results), not isinstance(op, (arith.CmpF, math.Classification))
    tests = {FastMath.nnan: is_nan, FastMath.ninf: FloatFormat.is_infinite}
    forbidden = [test for flag, test in tests.items() if flag in flags]

    def guarded(*operands: int) -> Any:
        outcome = kernel(*operands)
        numbers = (*operands, *outcome) if count > 1 else (*operands, outcome)
        floats = [(f, bits) for f, bits in zip(formats, numbers, strict=True) if f is not None]
        if any(test(*pair) for test in forbidden for pair in floats):
            raise Poison
        if machine.is_cautious and rounds:
            ignores_sign = FastMath.nsz in flags and any(is_zero(*pair) for pair in floats)
            if flags & _INEXACT or ignores_sign or (is_open and is_open(formats[0], *operands)):
                return Unspecified(op) if count == 1 else (Unspecified(op),) * count
        return outcome

    return guarded


def _is_signalling(format: FloatFormat, *operands: int) -> bool:
    return any(is_nan(format, each) and quiet(format, each) != each for each in operands)


def _either_will_do(format: FloatFormat, a: int, b: int) -> bool:
    return (a != b and is_zero(format, a) and is_zero(format, b)) or _is_signalling(format, a, b)


# When an op may give one of several results. The sign and payload of a NaN are never fixed.
_OPEN_CASES: dict[type, Function] = {
    arith.MaxNumF: _either_will_do,
    arith.MinNumF: _either_will_do,
    math.CopySign: lambda format, a, b: is_nan(format, b),
    math.PowF: _is_signalling,
}


@cache
def _sample(kind: AtomicKind, type_: Type) -> Operation | None:
    """An op that combines two values in this way, to ask for its kernel."""
    make, block = combining_op(kind), Block()
    signless = IntegerType(type_.width) if isinstance(type_, IntegerType) else type_
    if make is None:
        return None
    return make(block.add_argument(signless), block.add_argument(signless))


def combiner(op: Operation, machine: Machine, kind: AtomicKind, type_: Type) -> Function:
    """The function with which `op` reduces two values, poison or not."""
    sample = _sample(kind, type_)
    if sample is None:
        return lambda old, new: new
    kernel = _float_kernel(sample, machine) if kind.is_for_floats else _kernel(sample)
    if isinstance(type_, IntegerType) and type_ is not sample.results[0].type:
        kernel = partial(_as_signless, kernel, type_, sample.results[0].type)
    return passing_poison(op, kernel)


def _as_signless(kernel: Function, type_: Type, signless: Type, *operands: int) -> Any:
    outcome = kernel(*reinterpret(operands, type_, signless, False))
    return reinterpret([outcome], signless, type_, False)[0]
