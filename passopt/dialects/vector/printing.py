"""Output, for tests and debugging."""

from passopt.define.fields import optional_operand, prop
from passopt.define.op import Op, verifier
from passopt.define.property_kinds import StringProp
from passopt.define.traits import MemoryEffects
from passopt.dialects.vector.attributes import Punctuation, PunctuationProp
from passopt.ir.constraint import TypeConstraint
from passopt.ir.core import Value
from passopt.ir.definition import SIGNATURE
from passopt.ir.effects import WRITE
from passopt.ir.shaped import VectorType
from passopt.ir.types import ScalarType

# mlir-opt has no words for this constraint.
_Printable = TypeConstraint("", lambda type_: isinstance(type_, (VectorType, ScalarType)))
_Text = StringProp.where("An Attribute containing a string", lambda _: True)


class Print(Op, name="vector.print", traits=[MemoryEffects(WRITE)]):
    """Writes a scalar, a vector, a string or punctuation to standard output."""

    source: Value | None = optional_operand(_Printable, default=None)
    punctuation: Punctuation = prop(PunctuationProp, default=Punctuation.newline)
    text: str | None = prop(_Text, name="stringLiteral", default=None)
    syntax = """
        ($source^ `:` type($source))? oilist(`str` $text | `punctuation` $punctuation) attr-dict
    """

    @verifier(SIGNATURE)
    def _string_stands_alone(self) -> None:
        if self.text is not None and (self.operands or self.punctuation is not Punctuation.newline):
            raise self.error(
                "failed to verify that `source` or `punctuation` are not set when printing strings"
            )
