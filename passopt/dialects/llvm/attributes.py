"""The attributes that everyday ops of the llvm dialect have. `metadata.py` has the rest."""

from collections.abc import Callable, Sequence
from enum import Enum
from functools import reduce
from operator import or_
from typing import Any, ClassVar, Self

from passopt.asm.attribute_parser import AttributeParser
from passopt.define.enums import FlagsAttribute, dialect_attribute, integer_enum
from passopt.define.fields import prop
from passopt.define.parametric import DialectAttribute, parse_member
from passopt.define.property_kinds import BoolProp, array_of
from passopt.dialects.llvm import enums
from passopt.dialects.llvm.enums import FastMath, Linkage, NoWrap, Overflow, TailCall
from passopt.dialects.llvm.types import PointerType
from passopt.ir.attribute import Attribute, Renderer
from passopt.ir.attributes import IntegerAttr
from passopt.ir.constraint import AttrConstraint, BareSyntax
from passopt.ir.core import Operation
from passopt.ir.dialect import find_dialect
from passopt.ir.types import i32, i64, index
from passopt.support.strings import keyword_or_quoted


class ZeroAttr(DialectAttribute, name="llvm.zero"):
    """The value whose bits are all zero."""


class UndefAttr(DialectAttribute, name="llvm.undef"):
    """Any value, perhaps another at each use."""


class PoisonAttr(DialectAttribute, name="llvm.poison"):
    """The result of an op whose promise was broken."""


class FastMathAttr(FlagsAttribute, name="llvm.fastmath"):
    """The liberties that a float op may take."""

    value: FastMath


class OverflowAttr(FlagsAttribute, name="llvm.overflow"):
    """Promises that an integer op does not wrap."""

    value: Overflow


class LinkageAttr(DialectAttribute, name="llvm.linkage"):
    """How the linker treats a symbol."""

    value: Linkage


class TailCallAttr(DialectAttribute, name="llvm.tailcallkind"):
    """Whether a call may, must or must not reuse its caller's frame."""

    value: TailCall


def parse_choice(parser: AttributeParser, choices: Sequence[str], noun: str) -> str:
    start = parser.position
    word = parser.string() if parser.at_string() else parser.keyword()
    if word not in choices:
        raise parser.error(f"expected one of [{', '.join(choices)}] for {noun}, got: {word}", start)
    return word


class ChoiceAttribute(DialectAttribute):
    """`<word>`, for one of `choices`."""

    value: str
    choices: ClassVar[Sequence[str]]
    noun: ClassVar[str]

    @classmethod
    def parse(cls, parser: AttributeParser) -> Self:
        parser.expect("<")
        word = parse_choice(parser, cls.choices, cls.noun)
        parser.expect(">")
        return cls(word)

    def body(self, out: Renderer) -> str:
        return f"<{keyword_or_quoted(self.value)}>"


class ConventionAttr(ChoiceAttribute, name="llvm.cconv"):
    """A calling convention."""

    choices, noun = enums.CALLING_CONVENTIONS, "Calling Conventions"


class ExpressionElementAttr(DialectAttribute, name="llvm.di_expression_elem"):
    """`DW_OP_plus_uconst(4)`: a step of a DWARF expression."""

    opcode: str
    arguments: tuple[int | str, ...] = ()

    @classmethod
    def parse(cls, parser: AttributeParser) -> Self:
        def argument() -> int | str:
            is_number = parser.peek_keyword() is None
            return parser.integer() if is_number else parse_dwarf(parser, "ATE", "encoding")

        opcode = parse_dwarf(parser, "OP", "operation encoding")
        return cls(opcode, tuple(parser.separated(argument, "(") if parser.at("(") else ()))

    def body(self, out: Renderer) -> str:
        return f" {self.text}"

    @property
    def text(self) -> str:
        return self.opcode + f"({', '.join(map(str, self.arguments))})" * bool(self.arguments)


class ExpressionAttr(DialectAttribute, name="llvm.di_expression"):
    """`<[DW_OP_deref]>`: how a debugger gets from a value to the variable."""

    steps: tuple[ExpressionElementAttr, ...] = ()

    @classmethod
    def parse(cls, parser: AttributeParser) -> Self:
        parser.expect("<")
        steps: list[ExpressionElementAttr] = []
        if parser.at("["):
            steps = parser.separated(lambda: ExpressionElementAttr.parse(parser), "[")
        parser.expect(">")
        return cls(tuple(steps))

    def body(self, out: Renderer) -> str:
        return f"<[{', '.join(step.text for step in self.steps)}]>" if self.steps else "<>"


def parse_dwarf(parser: AttributeParser, family: str, noun: str) -> str:
    """A DWARF constant. Only its prefix is checked, and it is kept as a word."""
    start, word = parser.position, parser.keyword()
    if not word.startswith(f"DW_{family}_"):
        raise parser.error(f"invalid debug info debug info {noun} name: {word}", start)
    return word


def attribute_class(mnemonic: str) -> Any:
    """The class of one of the dialect's attributes, which is loaded if need be."""
    dialect = find_dialect("llvm")
    assert dialect is not None
    return dialect.find(Attribute, f"llvm.{mnemonic}")


def is_a(attribute: Attribute | None, mnemonic: str) -> bool:
    return isinstance(attribute, DialectAttribute) and attribute.full_name == f"llvm.{mnemonic}"


def short_text(attribute: DialectAttribute, out: Renderer) -> str:
    """The attribute without `#llvm.name`, unless it has an alias."""
    text = out.text(attribute)
    return text.removeprefix(f"#{attribute.full_name}") or text


def parse_short(parser: AttributeParser, mnemonic: str) -> Attribute:
    parsed: Attribute = (
        parser.attribute() if parser.at("#") else attribute_class(mnemonic).parse(parser)
    )
    return parsed


def metadata(mnemonic: str, summary: str = "") -> AttrConstraint:
    """A property that holds one of the attributes in `metadata.py`, without loading them."""
    syntax = BareSyntax(
        lambda parser: parser.at("<") or parser.at("#"),
        lambda parser: parse_short(parser, mnemonic),
        short_text,
    )
    return AttrConstraint(summary, lambda attribute: is_a(attribute, mnemonic), syntax=syntax)


def _flag_bits(
    kind: type[Overflow | NoWrap],
    summary: str,
    parse: Callable[[Any], Any],
    text: Callable[[Any], str],
) -> AttrConstraint:
    """Flags that are stored as an i32."""
    limit = 1 << len(kind)
    attributes = {kind(bits): IntegerAttr(bits, i32) for bits in range(limit)}
    flags = {attribute: flag for flag, attribute in attributes.items()}
    texts = {attribute: text(flag) for attribute, flag in flags.items()}
    syntax = BareSyntax(
        lambda parser: parser.at("<") or parser.peek_keyword() is not None,
        lambda parser: attributes[parse(parser)],
        lambda attribute, _: texts[attribute],
    )
    constraint = AttrConstraint(
        summary,
        lambda attribute: isinstance(attribute, IntegerAttr) and attribute.type is i32,
        flags.__contains__,
        flags.__getitem__,
        attributes.__getitem__,
        syntax,
    )
    constraint.older_forms = {
        IntegerAttr(each.value, type_): each for each in flags for type_ in (i64, index)
    }
    return constraint


def _parse_no_wrap(parser: AttributeParser) -> Any:
    members = [parse_member(parser, NoWrap)]
    while parser.accept("|"):
        members.append(parse_member(parser, NoWrap))
    return reduce(or_, members)


def _no_wrap_text(flags: NoWrap) -> str:
    text = "|".join(str(member.name) for member in flags)
    return text.replace("inbounds_flag|nusw", "inbounds")


def _optional_keyword(kind: type[Enum], summary: str) -> AttrConstraint:
    """An enum whose `default` is written as nothing."""
    constraint = integer_enum(kind, summary=summary)
    assert constraint.syntax is not None
    words = kind.__members__.keys() - {"default"}
    constraint.syntax.starts = lambda parser: parser.peek_keyword() in words
    return constraint


FlagProp = BoolProp.where("1-bit signless integer attribute", lambda _: True)
OverflowProp = _flag_bits(
    Overflow,
    "LLVM integer overflow flags",
    lambda parser: OverflowAttr.parse(parser).value,
    lambda flags: OverflowAttr(flags).body(Renderer()),
)
OverflowProp.older_forms |= {
    OverflowAttr(Overflow(bits)): IntegerAttr(bits, i32) for bits in range(4)
}
NoWrapProp = _flag_bits(NoWrap, "::mlir::LLVM::GEPNoWrapFlags", _parse_no_wrap, _no_wrap_text)
FastMathProp = dialect_attribute(FastMathAttr, "LLVM fastmath flags", unwrap=True)
LinkageProp = dialect_attribute(LinkageAttr, "LLVM Linkage specification", unwrap=True)
_CONVENTION = "LLVM Calling Convention specification"
ConventionProp = dialect_attribute(ConventionAttr, _CONVENTION, unwrap=True)
TailCallProp = dialect_attribute(TailCallAttr, _CONVENTION, unwrap=True)
OrderingProp = integer_enum(enums.Ordering, summary="Atomic ordering for LLVM's memory model")
VisibilityProp = _optional_keyword(enums.Visibility, "LLVM GlobalValue Visibility")
UnnamedAddrProp = _optional_keyword(enums.UnnamedAddr, "LLVM GlobalValue UnnamedAddr")
DereferenceableProp = metadata("dereferenceable", "LLVM dereferenceable attribute")


def check_dereferenceable(op: Operation) -> None:
    if op.get_attribute("dereferenceable") and not isinstance(op.results[0].type, PointerType):
        raise op.error("expected op to return a single LLVM pointer type")


# What alias analysis knows of an access: `access_groups`, `alias_scopes`, `noalias_scopes`, `tbaa`.
ALIASING_FIELDS = tuple(
    prop(array_of(metadata(mnemonic), f"LLVM dialect {noun} array"), default=None)
    for mnemonic, noun in (
        ("access_group", "access group metadata"),
        ("alias_scope", "alias scope"),
        ("alias_scope", "alias scope"),
        ("tbaa_tag", "TBAA tag metadata"),
    )
)
