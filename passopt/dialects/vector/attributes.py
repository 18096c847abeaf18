"""The enums and attributes of the vector dialect."""

from enum import Enum

from passopt.define.enums import dialect_attribute
from passopt.define.parametric import DialectAttribute
from passopt.ir.attribute import Type
from passopt.ir.types import FloatType, ScalarType


class CombiningKind(Enum):
    """How a reduction or a contraction combines two values."""

    add, mul, minui, minsi, minnumf, maxui, maxsi, maxnumf = range(8)
    and_, or_, xor, minimumf, maximumf = range(8, 13)

    def suits(self, element: Type) -> bool:
        if not isinstance(element, ScalarType):
            return False
        if self in (CombiningKind.add, CombiningKind.mul):
            return True
        return self.name.endswith("f") == isinstance(element, FloatType)


class IteratorKind(Enum):
    parallel, reduction = range(2)


class Punctuation(Enum):
    """What `vector.print` writes after its value."""

    no_punctuation, newline, comma, open, close = range(5)


class CombiningKindAttr(DialectAttribute, name="vector.kind"):
    value: CombiningKind


class IteratorKindAttr(DialectAttribute, name="vector.iterator_type"):
    value: IteratorKind


class PunctuationAttr(DialectAttribute, name="vector.punctuation"):
    value: Punctuation


CombiningKindProp = dialect_attribute(
    CombiningKindAttr, "Kind of combining function for contractions and reductions", unwrap=True
)
IteratorKindProp = dialect_attribute(IteratorKindAttr, "Iterator type", unwrap=True)
PunctuationProp = dialect_attribute(
    PunctuationAttr, "Punctuation for separating vectors or vector elements", unwrap=True
)
