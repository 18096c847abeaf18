"""Output, for tests and debugging."""

import re
from functools import cache

from passopt.asm.parser import Parser
from passopt.asm.printer import Printer
from passopt.asm.syntax import Syntax
from passopt.define.fields import optional_operand, prop
from passopt.define.op import Op, verifier
from passopt.define.property_kinds import StringProp
from passopt.define.traits import MemoryEffects
from passopt.dialects.vector.attributes import Punctuation, PunctuationAttr, PunctuationProp
from passopt.ir.constraint import TypeConstraint
from passopt.ir.core import Value
from passopt.ir.definition import SIGNATURE
from passopt.ir.effects import WRITE
from passopt.ir.shaped import VectorType
from passopt.ir.state import OpState
from passopt.ir.types import ScalarType
from passopt.support.strings import quote

# mlir-opt has no words for this constraint.
_Printable = TypeConstraint("", lambda type_: isinstance(type_, (VectorType, ScalarType)))
_Text = StringProp.where("An Attribute containing a string", lambda _: True)


class _PrintSyntax(Syntax):
    """`%value : type str "text" punctuation <comma>`, where each part is optional.

    With none, mlir-opt takes the results of the next op for an operand, and fails on its own
    output. So we tell the two apart when reading, and spell out the newline there when printing.
    """

    def parse(self, parser: Parser, state: OpState) -> None:
        if parser.at_operand() and not _next_op().match(parser.text, parser.position):
            name = parser.operand()
            parser.expect(":")
            state.add_operand(parser.resolve(name, parser.type()))
        seen: set[str] = set()
        while (clause := parser.peek_keyword()) in ("str", "punctuation"):
            if parser.keyword() in seen:
                raise parser.syntax_error(
                    f"`{clause}` clause can appear at most once in the expansion of the oilist "
                    "directive",
                    state.offset,
                )
            seen.add(clause)
            if clause == "str":
                state.set("stringLiteral", parser.string())
            elif parser.at("#"):
                state.set("punctuation", parser.parse_as(PunctuationAttr).value)
            else:
                state.set("punctuation", PunctuationAttr.parse(parser).value)
        parser.attribute_dictionary(state)

    def print(self, printer: Printer, op: "Print") -> None:
        source, text, punctuation = op.source, op.text, op.punctuation
        if source is not None:
            printer.write(f" {printer.names.of(source)} : {printer.out.text(source.type)}")
        if text is not None:
            printer.write(f" str {quote(text)}")
        is_bare = source is None and text is None and not op.attributes.names
        if punctuation is not Punctuation.newline or (is_bare and op.next and op.next.results):
            printer.write(f" punctuation <{punctuation.name}>")
        printer.attribute_dictionary(op, ("punctuation", "stringLiteral"))


@cache
def _next_op() -> re.Pattern[str]:
    return re.compile(r"%[\w$.-]+\s*(:\s*\d+\s*)?[=,]")


class Print(Op, name="vector.print", traits=[MemoryEffects(WRITE)]):
    """Writes a scalar, a vector, a string or punctuation to standard output."""

    source: Value | None = optional_operand(_Printable, default=None)
    punctuation: Punctuation = prop(PunctuationProp, default=Punctuation.newline)
    text: str | None = prop(_Text, name="stringLiteral", default=None)
    syntax = _PrintSyntax()

    @verifier(SIGNATURE)
    def _string_stands_alone(self) -> None:
        if self.text is not None and (self.operands or self.punctuation is not Punctuation.newline):
            raise self.error(
                "failed to verify that `source` or `punctuation` are not set when printing strings"
            )
