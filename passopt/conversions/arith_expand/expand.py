"""The pass, and the expansions of minima, maxima and scaled casts.

%m = arith.maxsi %a, %b      =>      %c = arith.cmpi sgt, %a, %b
                                     %m = arith.select %c, %a, %b
"""

from passopt.conversions.arith_expand import divisions
from passopt.conversions.arith_expand.emitter import Emitter
from passopt.conversions.arith_expand.small_floats import EXTENSIONS, F4E2M1, F8E8M0, TRUNCATIONS
from passopt.dialects import arith
from passopt.dialects.arith.kernels import scalar_type
from passopt.ir.core import Operation, Value
from passopt.ir.types import IntegerType, bf16, f32
from passopt.pm.analysis import Analyses, Preserved
from passopt.pm.passes import Pass, option
from passopt.rewrite.applicator import PatternSet
from passopt.rewrite.conversion import Target, convert
from passopt.rewrite.patterns import pattern
from passopt.rewrite.rewriter import Rewriter
from passopt.rewrite.type_converter import Unconvertible

# The predicate for which the left operand is chosen.
_INTEGER_EXTREMA: dict[type, str] = {
    arith.MaxSI: "sgt",
    arith.MaxUI: "ugt",
    arith.MinSI: "slt",
    arith.MinUI: "ult",
}
# The same, and the operand that gives the right one if it is NaN.
_FLOAT_EXTREMA: dict[type, tuple[str, int]] = {
    arith.MaximumF: ("ugt", 1),
    arith.MinimumF: ("ult", 1),
    arith.MaxNumF: ("ugt", 0),
    arith.MinNumF: ("ult", 0),
}


@pattern(*_INTEGER_EXTREMA)
def expand_integer_extremum(op: arith.IntegerBinary, rw: Rewriter) -> None:
    e = Emitter(rw, op.lhs)
    rw.replace(op, e.select(e.compare(_INTEGER_EXTREMA[type(op)], op.lhs, op.rhs), op.lhs, op.rhs))


@pattern(*_FLOAT_EXTREMA)
def expand_float_extremum(op: arith.FloatBinary, rw: Rewriter) -> None:
    e, (predicate, tested) = Emitter(rw, op.lhs), _FLOAT_EXTREMA[type(op)]
    chosen = e.select(e.compare_floats(predicate, op.lhs, op.rhs), op.lhs, op.rhs)
    if isinstance(op, (arith.MaximumF, arith.MinimumF)) and arith.FastMath.nsz not in op.fastmath:
        chosen = e.select(e.compare_floats("oeq", op.lhs, op.rhs), _of_equals(e, op), chosen)
    is_nan = e.compare_floats("uno", op.operands[tested], op.operands[tested])
    rw.replace(op, e.select(is_nan, op.rhs, chosen))


def _of_equals(e: Emitter, op: arith.MaximumF | arith.MinimumF) -> Value:
    """Equal floats can differ only in the sign of a zero, and -0.0 is the smaller."""
    element = scalar_type(op.lhs)
    bits = [e.cast(arith.Bitcast, value, IntegerType(element.width)) for value in op.operands]
    merged = e(arith.AndI if isinstance(op, arith.MaximumF) else arith.OrI, *bits)
    return e.cast(arith.Bitcast, merged, element)


def _scale_as(e: Emitter, op: arith.ScalingCast, wide: Value) -> Value:
    """The op's scale, cut down to a power of two, in the type of `wide`."""
    scale, target = op.scale, scalar_type(wide)
    if scalar_type(scale).width >= 16:
        scale = e.cast(arith.TruncF, scale, F8E8M0, fastmath=op.fastmath)
    if scalar_type(scale) is not F8E8M0 or target.width <= F8E8M0.width:
        raise Unconvertible(f"the scale cannot be taken through '{F8E8M0}' to '{target}'")
    return e.cast(arith.ExtF, scale, target, fastmath=op.fastmath)


@pattern(arith.ScalingExtF)
def expand_scaling_extension(op: arith.ScalingExtF, rw: Rewriter) -> None:
    e = Emitter(rw, op.input)
    scale = _scale_as(e, op, op.result)
    wide = e(arith.ExtF, op.input, op.result.type, fastmath=op.fastmath)
    rw.replace(op, arith.MulF(wide, scale, op.fastmath or arith.FastMath.none))


@pattern(arith.ScalingTruncF)
def expand_scaling_truncation(op: arith.ScalingTruncF, rw: Rewriter) -> None:
    e = Emitter(rw, op.input)
    wide = e(arith.DivF, op.input, _scale_as(e, op, op.input), op.fastmath or arith.FastMath.none)
    rw.replace(op, arith.TruncF(wide, op.result.type, op.fastmath, op.rounding))


@pattern(arith.ExtF)
def expand_extension(op: arith.ExtF, rw: Rewriter) -> None:
    rw.replace(op, EXTENSIONS[scalar_type(op.input)](Emitter(rw, op.input), op))


@pattern(arith.TruncF)
def expand_truncation(op: arith.TruncF, rw: Rewriter) -> None:
    rw.replace(op, TRUNCATIONS[scalar_type(op.result)](Emitter(rw, op.input), op))


_PATTERNS = PatternSet(
    [
        divisions,
        expand_integer_extremum,
        expand_float_extremum,
        expand_scaling_extension,
        expand_scaling_truncation,
        expand_extension,
        expand_truncation,
    ]
)


class ArithExpand(Pass[Operation], name="arith-expand", display_name="ArithExpandOpsPass"):
    """Expand rounding divisions, minima, maxima and scaled casts into simpler arith ops."""

    include_bf16: bool = option("Expand conversions between bf16 and f32", default=False)
    include_f8e8m0: bool = option("Expand conversions to and from f8E8M0FNU", default=False)
    include_f4e2m1: bool = option("Expand conversions to and from f4E2M1FN", default=False)

    def run(self, op: Operation, analyses: Analyses) -> Preserved:
        target = Target().legal("arith", "vector").legal_if(self._keeps, arith.ExtF, arith.TruncF)
        target.illegal(arith.CeilDivSI, arith.CeilDivUI, arith.FloorDivSI, arith.ScalingCast)
        target.illegal(*_INTEGER_EXTREMA, *_FLOAT_EXTREMA)
        return Preserved.NONE if convert(op, target, _PATTERNS).changed else Preserved.ALL

    def _keeps(self, op: arith.FloatResize) -> bool:
        ends = scalar_type(op.input), scalar_type(op.result)
        narrow, wide = ends if isinstance(op, arith.ExtF) else ends[::-1]
        return not (
            (self.include_bf16 and narrow is bf16 and wide is f32)
            or (self.include_f8e8m0 and narrow is F8E8M0)
            or (self.include_f4e2m1 and narrow is F4E2M1)
        )
