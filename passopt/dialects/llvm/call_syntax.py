"""The custom forms of calls and functions in the llvm dialect. It is compiled."""

from __future__ import annotations

from typing import Any, Final, final

from passopt.asm.parser import Parser
from passopt.asm.printer import Printer
from passopt.asm.scopes import OperandName
from passopt.asm.syntax import Syntax
from passopt.define.branch_syntax import (
    parse_destination,
    parse_typed_operands,
    print_destination,
    print_typed_operands,
)
from passopt.define.function_syntax import (
    Header,
    parse_annotated_types,
    parse_results,
    print_body,
    print_call_type,
    print_header,
)
from passopt.dialects.llvm import enums
from passopt.dialects.llvm.attributes import (
    ConventionAttr,
    LinkageAttr,
    TailCallAttr,
    attribute_class,
)
from passopt.dialects.llvm.syntax import parse_attributes, set_property
from passopt.dialects.llvm.types import FuncType, is_compatible, void
from passopt.ir.attribute import Attribute, Type
from passopt.ir.attributes import UNIT, ArrayAttr, IntegerAttr, StringAttr, SymbolRefAttr
from passopt.ir.core import Operation, Value
from passopt.ir.fields import group_sizes, operands_of
from passopt.ir.state import OpState
from passopt.ir.types import i32, i64
from passopt.support.strings import quote


@final
class Keyword:
    """A property that is written as one word, or as none for its `default`."""

    def __init__(self, name: str, words: dict[str, Attribute], default: Attribute | None) -> None:
        self.name = name
        self.words = words
        self.default = default
        self.texts = {attribute: f" {word}" for word, attribute in words.items()}

    def parse(self, parser: Parser, state: OpState) -> None:
        word = parser.peek_keyword()
        is_given = word is not None and word in self.words
        set_property(state, self.name, self.words[parser.keyword()] if is_given else self.default)

    def print(self, printer: Printer, op: Operation, even_default: bool = False) -> None:
        attribute = op.get_attribute(self.name)
        if attribute is not None and (even_default or attribute is not self.default):
            printer.write(self.texts[attribute])


def _numbered(name: str, members: Any) -> Keyword:
    words: dict[str, Attribute] = {each.name: IntegerAttr(each.value, i64) for each in members}
    return Keyword(name, words, words.pop("default"))


def _named(name: str, words: dict[str, Attribute]) -> Keyword:
    return Keyword(name, words, next(iter(words.values())))


LINKAGE: Final = _named("linkage", {each.name: LinkageAttr(each) for each in enums.Linkage})
VISIBILITY: Final = _numbered("visibility_", enums.Visibility)
UNNAMED_ADDR: Final = _numbered("unnamed_addr", enums.UnnamedAddr)
THREAD_LOCAL: Final = Keyword("thread_local_", {"thread_local": UNIT}, None)
CONSTANT: Final = Keyword("constant", {"constant": UNIT}, None)
CONVENTION: Final = _named("CConv", {w: ConventionAttr(w) for w in enums.CALLING_CONVENTIONS})
TAIL_CALL: Final = _named("TailCallKind", {e.name: TailCallAttr(e) for e in enums.TailCall})


def parse_clause(parser: Parser, state: OpState, keyword: str, name: str, kind: Any) -> None:
    """An optional `keyword(attribute)`."""
    if parser.accept(keyword):
        parser.expect("(")
        set_property(state, name, parser.parse_as(kind))
        parser.expect(")")


def print_clause(printer: Printer, op: Operation, keyword: str, name: str) -> None:
    attribute = op.get_attribute(name)
    if attribute is not None:
        printer.write(f" {keyword}({printer.out.text(attribute)})")


_BEFORE_FUNCTION: Final = [LINKAGE, VISIBILITY, UNNAMED_ADDR, CONVENTION]
_IN_HEADER: Final = {
    "sym_name",
    "function_type",
    "arg_attrs",
    "res_attrs",
    "vscale_range",
    "comdat",
}
_IN_HEADER.update([keyword.name for keyword in _BEFORE_FUNCTION])


@final
class FuncSyntax(Syntax):
    """`internal fastcc @f(%a: i32, ...) -> i32 comdat(@c::@f) attributes {...} { body }`"""

    def parse(self, parser: Parser, state: OpState) -> None:
        for keyword in _BEFORE_FUNCTION:
            keyword.parse(parser, state)
        start = parser.position
        header = Header(parser, state, may_be_variadic=True)
        problem = self._misfit(header)
        if problem:
            raise parser.syntax_error(f"failed to construct function type: {problem}", start)
        result = header.results[0] if header.results else void
        set_property(state, "function_type", FuncType(result, header.inputs, header.is_variadic))
        if parser.accept("vscale_range"):
            parser.expect("(")
            low = IntegerAttr(parser.integer(), i32)
            parser.expect(",")
            high = IntegerAttr(parser.integer(), i32)
            parser.expect(")")
            set_property(state, "vscale_range", attribute_class("vscale_range")(low, high))
        parse_clause(parser, state, "comdat", "comdat", SymbolRefAttr)
        parse_attributes(parser, state, keyword=True)
        header.parse_body(parser, state)

    def _misfit(self, header: Header) -> str:
        if len(header.results) > 1:
            return "expected zero or one function result"
        if not all(is_compatible(type_) for type_ in header.inputs):
            return "expected LLVM type for function arguments"
        if header.results and not is_compatible(header.results[0]):
            return f"expected LLVM type for function results'{header.results[0]}'"
        return ""

    def print(self, printer: Printer, op: Any) -> None:
        function: Operation = op
        for keyword in _BEFORE_FUNCTION:
            keyword.print(printer, function)
        printer.write(" ")
        print_header(printer, function, op.llvm_type.is_variadic)
        scale = function.get_attribute("vscale_range")
        if scale is not None:
            low, high = scale.parameters
            printer.write(f" vscale_range({low.value}, {high.value})")
        print_clause(printer, function, "comdat", "comdat")
        printer.attribute_dictionary(function, _IN_HEADER, keyword=True)
        print_body(printer, function)


@final
class Bundles:
    """`["tag"(%x : i32), "other"()]`: more operands of a call, as read."""

    def __init__(self, parser: Parser) -> None:
        self.tags: list[Attribute] = []
        self.operands: list[list[OperandName]] = []
        self.types: list[list[Type]] = []
        if parser.accept("[") and not parser.accept("]"):
            while not self.tags or parser.accept(","):
                self._parse_one(parser)
            parser.expect("]")

    def _parse_one(self, parser: Parser) -> None:
        if not parser.at_string():
            raise parser.syntax_error("expect operand bundle tag")
        self.tags.append(StringAttr(parser.string()))
        parser.expect("(")
        operands, types = ([], []) if parser.at(")") else parse_typed_operands(parser)
        parser.expect(")")
        self.operands.append(operands)
        self.types.append(types)

    def add_to(self, parser: Parser, state: OpState) -> None:
        values: list[Value] = []
        for index, operands in enumerate(self.operands):
            values += parser.resolve_all(operands, self.types[index])
        state.add_operands(values)
        set_property(state, "op_bundle_sizes", group_sizes(self.operands))
        if self.tags:
            set_property(state, "op_bundle_tags", ArrayAttr(self.tags))


def _print_bundles(printer: Printer, op: Any) -> None:
    call: Operation = op
    tags = call.get_attribute("op_bundle_tags")
    if not isinstance(tags, ArrayAttr) or not tags.elements:
        return
    for index, values in enumerate(op.bundles):
        printer.write(f"{', ' if index else ' ['}{printer.out.text(tags.elements[index])}(")
        if values:
            print_typed_operands(printer, values)
        printer.write(")")
    printer.write("]")


_IN_CALL: Final = {
    "callee", "intrin", "CConv", "TailCallKind", "var_callee_type", "op_bundle_sizes",
    "op_bundle_tags", "arg_attrs", "res_attrs",
}  # fmt: skip


@final
class CallSyntax(Syntax):
    """`fastcc tail @f(%x) to ^a unwind ^b vararg(type) [bundles] : (i32) -> i32`.

    An op has the parts that it has the properties and successors for. The callee may be a
    pointer, or for `call_intrinsic` a string.
    """

    def __init__(self, *keywords: Keyword) -> None:
        self.keywords = list(keywords)

    def parse(self, parser: Parser, state: OpState) -> None:
        for keyword in self.keywords:
            keyword.parse(parser, state)
        operands = self._parse_callee(parser, state)
        is_direct = not operands
        operands += parser.operands("(")
        passed: list[list[Value]] = []
        if state.definition.successors:
            passed = [self._parse_edge(parser, state, word) for word in ["to", "unwind"]]
        if self.keywords:
            parse_clause(parser, state, "vararg", "var_callee_type", Type)
        bundles = Bundles(parser)
        parse_attributes(parser, state)
        types = self._parse_types(parser, state, is_direct)
        state.add_operands(parser.resolve_all(operands, types))
        for values in passed:
            state.add_operands(values)
        bundles.add_to(parser, state)

    def _parse_callee(self, parser: Parser, state: OpState) -> list[OperandName]:
        if not self.keywords:
            set_property(state, "intrin", StringAttr(parser.string()))
        elif parser.at_operand():
            return [parser.operand()]
        else:
            start, callee = parser.position, parser.attribute()
            if not isinstance(callee, SymbolRefAttr) or callee.nested:
                raise parser.syntax_error("invalid kind of attribute specified", start)
            set_property(state, "callee", callee)
        return []

    def _parse_edge(self, parser: Parser, state: OpState, word: str) -> list[Value]:
        parser.expect(word)
        block, operands, types = parse_destination(parser)
        state.add_successor(block)
        return parser.resolve_all(operands, types)

    def _parse_types(self, parser: Parser, state: OpState, is_direct: bool) -> list[Type]:
        start = parser.position
        parser.expect(":")
        types = [] if is_direct else [parser.type()]
        if types and not parser.accept(","):
            raise parser.syntax_error("expected indirect call to have 2 trailing types", start)
        types += parse_annotated_types(parser, state, "arg_attrs")
        results = state.result_types = parse_results(parser, state)
        if len(results) > 1:
            raise parser.syntax_error("expected function with 0 or 1 result", start)
        if results and results[0] is void:
            raise parser.syntax_error("expected a non-void result type", start)
        return types

    def print(self, printer: Printer, op: Any) -> None:
        call: Operation = op
        for keyword in self.keywords:
            keyword.print(printer, call)
        printer.write(" ")
        arguments = operands_of(call, 0)
        callee = call.get_attribute("callee" if self.keywords else "intrin")
        if callee is None:
            printer.value(arguments.pop(0))
        else:
            printer.write(quote(callee.value) if isinstance(callee, StringAttr) else str(callee))
        printer.value_list(arguments)
        for index, block in enumerate(call.successors):
            printer.write(" unwind " if index else " to ")
            print_destination(printer, block, operands_of(call, index + 1))
        print_clause(printer, call, "vararg", "var_callee_type")
        _print_bundles(printer, call)
        printer.attribute_dictionary(call, _IN_CALL)
        printer.write(" : ")
        if callee is None:
            printer.attribute(call.operands[0].type)
            printer.write(", ")
        print_call_type(printer, call, arguments)


@final
class AssumeSyntax(Syntax):
    """`%condition [bundles] : i1`"""

    def parse(self, parser: Parser, state: OpState) -> None:
        condition = parser.operand()
        bundles = Bundles(parser)
        parser.expect(":")
        state.add_operand(parser.resolve(condition, parser.type()))
        parser.attribute_dictionary(state)
        bundles.add_to(parser, state)

    def print(self, printer: Printer, op: Any) -> None:
        printer.write(" ")
        printer.value(op.operands[0])
        _print_bundles(printer, op)
        printer.write(" : i1")
        printer.attribute_dictionary(op, _IN_CALL)
