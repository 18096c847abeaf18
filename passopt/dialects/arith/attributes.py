"""The enums and attributes of the arith dialect."""

from enum import Enum, Flag

from passopt.define.enums import FlagsAttribute, dialect_attribute, integer_enum
from passopt.ir.types import i32


class Overflow(Flag):
    """Promises that an op does not wrap. If it does, its result is poison."""

    none, nsw, nuw = 0, 1, 2


class FastMath(Flag):
    none, reassoc, nnan, ninf, nsz, arcp, contract, afn, fast = 0, 1, 2, 4, 8, 16, 32, 64, 127


class IntegerPredicate(Enum):
    eq, ne, slt, sle, sgt, sge, ult, ule, ugt, uge = range(10)

    @property
    def is_equality(self) -> bool:
        return self.value < 2

    @property
    def negated(self) -> "IntegerPredicate":
        """The one that holds exactly when this does not."""
        return IntegerPredicate((1, 0, 5, 4, 3, 2, 9, 8, 7, 6)[self.value])

    @property
    def swapped(self) -> "IntegerPredicate":
        """The one that means the same with the operands exchanged."""
        return IntegerPredicate((0, 1, 4, 5, 2, 3, 8, 9, 6, 7)[self.value])


class FloatPredicate(Enum):
    """With a NaN operand, the ordered predicates are false and the unordered ones true."""

    false, oeq, ogt, oge, olt, ole, one, ord, ueq, ugt, uge, ult, ule, une, uno, true = range(16)


class RoundingMode(Enum):
    to_nearest_even, downward, upward, toward_zero, to_nearest_away = range(5)


class AtomicKind(Enum):
    """How an atomic update or a reduction combines two values."""

    addf, addi, andi, assign, maximumf, maxnumf, maxs, maxu = range(8)
    minimumf, minnumf, mins, minu, mulf, muli, ori, xori = range(8, 16)

    @property
    def is_for_floats(self) -> bool:
        return self.name.endswith("f")


class OverflowAttr(FlagsAttribute, name="arith.overflow"):
    value: Overflow


class FastMathAttr(FlagsAttribute, name="arith.fastmath"):
    value: FastMath
    separator = ","


OverflowProp = dialect_attribute(OverflowAttr, "Integer overflow arith flags", unwrap=True)
FastMathProp = dialect_attribute(FastMathAttr, "Floating point fast math flags", unwrap=True)
IntegerPredicateProp = integer_enum(IntegerPredicate)
FloatPredicateProp = integer_enum(FloatPredicate)
RoundingModeProp = integer_enum(RoundingMode, i32, "Floating point rounding mode")
AtomicKindProp = integer_enum(AtomicKind)
