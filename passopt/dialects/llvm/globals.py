"""What a module of the llvm dialect holds beside functions, and the ops that refer to it."""

from __future__ import annotations

from functools import cache
from typing import Any

from passopt.asm.parser import Parser
from passopt.asm.printer import Printer
from passopt.asm.syntax import Directive, Syntax
from passopt.define import property_kinds as kinds, traits
from passopt.define.fields import TypedOutput, prop, region, typed_output
from passopt.define.interfaces import SymbolUser
from passopt.define.op import Op, verifier
from passopt.define.property_kinds import FlatSymbolRefProp, SymbolNameProp, UnitProp
from passopt.define.structure_checks import PublicDeclaration
from passopt.dialects.llvm import call_syntax, types
from passopt.dialects.llvm.attributes import (
    LinkageProp,
    UnnamedAddrProp,
    VisibilityProp,
    metadata,
)
from passopt.dialects.llvm.constants import holds_string
from passopt.dialects.llvm.constraints import Pointer, TypeProp
from passopt.dialects.llvm.enums import Linkage, UnnamedAddr, Visibility
from passopt.dialects.llvm.functions import ArrayProp, Func, check_comdat
from passopt.dialects.llvm.syntax import parse_attributes, set_property
from passopt.ir.attribute import Attribute, Type
from passopt.ir.attributes import (
    ArrayAttr,
    DictionaryAttr,
    FloatAttr,
    IntegerAttr,
    StringAttr,
    SymbolRefAttr,
)
from passopt.ir.constants import Constants, Folded
from passopt.ir.core import Operation, Region, Value
from passopt.ir.definition import ISOLATED, KNOWN_EFFECTS, SYMBOL_TABLE, UNREGISTERED
from passopt.ir.effects import own_effects
from passopt.ir.elements import DenseNumbersAttr
from passopt.ir.state import OpState
from passopt.ir.symbols import SymbolTables
from passopt.ir.types import FloatType, i8
from passopt.support.strings import to_bytes

_AddressSpace = kinds.I32Prop.where(
    "32-bit signless integer attribute whose value is non-negative", lambda space: space >= 0
)
_KEYWORDS = (
    call_syntax.LINKAGE,
    call_syntax.VISIBILITY,
    call_syntax.THREAD_LOCAL,
    call_syntax.UNNAMED_ADDR,
)


def check_in_module(op: Operation) -> None:
    parent = op.parent_op
    if parent is None or parent.definition.flags & UNREGISTERED:
        return
    if ~parent.definition.flags & (SYMBOL_TABLE | ISOLATED):
        raise op.error("must appear at the module level")


class _VariableSyntax(Syntax):
    """`internal constant @name(value) comdat(@c::@name) {...} : type { initializer }`.

    An alias has no `constant`, value or comdat.
    """

    def __init__(self, type_name: str) -> None:
        self.type_name = type_name
        self.is_global = type_name == "global_type"
        self.keywords = (*_KEYWORDS, call_syntax.CONSTANT) if self.is_global else _KEYWORDS
        self.written = {type_name, "sym_name", "value", "comdat", *(k.name for k in self.keywords)}

    def parse(self, parser: Parser, state: OpState) -> None:
        for keyword in self.keywords:
            keyword.parse(parser, state)
        if not parser.at("@"):
            raise parser.syntax_error("expected valid '@'-identifier for symbol name")
        state.set("sym_name", parser.symbol_name())
        value = None
        if self.is_global:
            parser.expect("(")
            value = None if parser.at(")") else parser.attribute()
            parser.expect(")")
            set_property(state, "value", value)
            call_syntax.parse_clause(parser, state, "comdat", "comdat", SymbolRefAttr)
        parse_attributes(parser, state)
        found = parser.types() if parser.accept(":") else []
        if len(found) > 1:
            raise parser.syntax_error("expected zero or one type", state.offset)
        if not found and not isinstance(value, StringAttr):
            raise parser.syntax_error("type can only be omitted for string globals", state.offset)
        has_region = not self.is_global or (found and parser.at("{"))
        state.add_region(parser.parse("region") if has_region else Region())
        state.set(self.type_name, found[0] if found else _string_type(value))

    def print(self, printer: Printer, op: Any) -> None:
        for keyword in self.keywords:
            keyword.print(printer, op, keyword is call_syntax.LINKAGE)
        printer.write(" ")
        printer.symbol_name(op.sym_name)
        value = op.get_attribute("value") if self.is_global else None
        if self.is_global:
            printer.write(f"({'' if value is None else printer.out.text(value)})")
            call_syntax.print_clause(printer, op, "comdat", "comdat")
        self._print_attributes(printer, op)
        if not isinstance(value, StringAttr):
            printer.write(f" : {printer.out.text(op.type)}")
        if op.initializer.blocks:
            printer.write(" ")
            printer.region(op.initializer, entry_arguments=False, terminator=True)

    def _print_attributes(self, printer: Printer, op: Operation) -> None:
        """With the address space, even where it is the default one."""
        entries = op.attributes.to_dict()
        for field, attribute in zip(op.definition.properties, op.properties, strict=True):
            if attribute is not None and field.name not in self.written:
                entries[field.name] = attribute
        if entries:
            printer.write(f" {printer.out.text(DictionaryAttr.of(entries))}")


def _string_type(string: Any) -> Type:
    return types.ArrayType(len(to_bytes(string.value)), i8)


class Variable(
    Op,
    traits=[
        traits.IsolatedFromAbove,
        traits.ImplicitTerminator("llvm.return"),
        traits.Symbol,
        PublicDeclaration,
    ],
):
    """A global or an alias."""

    sym_name: str = prop(SymbolNameProp)

    @property
    def initial_value(self) -> Value | None:
        """What the initializer returns, if there is one and it returns anything."""
        last = self.regions[0].entry.last if self.regions[0].blocks else None
        return last.operands[0] if last is not None and last.operands else None

    def _check_type(self, type_: Type, noun: str) -> None:
        refused = (types.VoidType, types.TokenType, types.MetadataType, types.LabelType)
        if isinstance(type_, refused) or not types.is_compatible_outside(type_):
            raise self.error(f"expects type to be a valid element type for an LLVM {noun}")

    def _check_no_effects(self, problem: str) -> None:
        for op in self.regions[0].entry:
            is_known = op.definition.flags & KNOWN_EFFECTS or op.definition.memory_effects
            if not is_known or own_effects(op):
                raise op.error(f"ops with side effects {problem}", prefix=False)


@cache
def _is_zero(value: Attribute) -> bool:
    if isinstance(value, ArrayAttr):
        return all(map(_is_zero, value.elements))
    if isinstance(value, DenseNumbersAttr):
        element = value.shaped_type.element_type
        if isinstance(element, FloatType):
            return not any(map(element.format.to_float, value.numbers()))
        return not any(value.numbers())
    return isinstance(value, (IntegerAttr, FloatAttr)) and value.value == 0


class Global(Variable, name="llvm.mlir.global"):
    """A variable or a constant that lasts as long as the program.

    It starts as `value`, or as what the initializer returns. With neither, it is a declaration.
    """

    type: Type = prop(TypeProp, name="global_type")
    linkage: Linkage = prop(LinkageProp)
    value: Attribute | None = prop(kinds.AnyAttr, default=None)
    constant: bool = prop(UnitProp, default=False)
    alignment: int | None = prop(kinds.I64Prop, default=None)
    address_space: int = prop(_AddressSpace, name="addr_space", default=0)
    visibility: Visibility = prop(VisibilityProp, name="visibility_", default=Visibility.default)
    unnamed_addr: UnnamedAddr | None = prop(UnnamedAddrProp, default=None)
    thread_local: bool = prop(UnitProp, name="thread_local_", default=False)
    comdat: SymbolRefAttr | None = prop(kinds.SymbolRefProp, default=None)
    section: str | None = prop(kinds.StringProp, default=None)
    dso_local = externally_initialized = prop(UnitProp, default=False)
    target_specific_attrs = prop(ArrayProp, default=None)
    dbg_exprs = prop(
        kinds.array_of(
            metadata("di_global_variable_expression"), "an array of variable expressions"
        ),
        default=None,
    )
    initializer: Region = region()
    syntax = _VariableSyntax("global_type")

    @staticmethod
    def string(name: str, text: str, linkage: Linkage = Linkage.internal) -> Global:
        """A constant array of the bytes of the text. No NUL is added."""
        value = StringAttr(text)
        return Global(name, _string_type(value), linkage, value, constant=True)

    @verifier()
    def _value_suits_the_type(self) -> None:
        type_, value = self.type, self.value
        self._check_type(type_, "global")
        check_in_module(self)
        if isinstance(value, StringAttr) and not holds_string(type_, value):
            raise self.error(
                "requires an i8 array type of the length equal to that of the string attribute"
            )
        if isinstance(type_, types.TargetType) and not type_.has_constants:
            raise self.error("this target extension type cannot be used in a global")
        if isinstance(type_, types.TargetType) and value is not None:
            raise self.error(
                "global with target extension type can only be initialized with zero-initializer"
            )

    @verifier()
    def _can_be_linked(self) -> None:
        if self.linkage is Linkage.common and self.value is not None and not _is_zero(self.value):
            raise self.error("expected zero value for 'common' linkage")
        if self.linkage is Linkage.appending and not isinstance(self.type, types.ArrayType):
            raise self.error("expected array type for 'appending' linkage")
        check_comdat(self)
        if self.alignment is not None and (self.alignment % (1 << 64)).bit_count() != 1:
            raise self.error("alignment attribute is not a power of 2", prefix=False)

    @verifier(after_regions=True)
    def _initializer_gives_the_value(self) -> None:
        if not self.initializer.blocks:
            return
        value = self.initial_value
        if value is None:
            raise self.error("initializer region cannot return void")
        if value.type is not self.type:
            raise self.error(
                f"initializer region type '{value.type}' does not match global type '{self.type}'"
            )
        self._check_no_effects("not allowed in global initializers")
        if self.value is not None:
            raise self.error("cannot have both initializer value and region")


_NOT_FOR_ALIASES = (Linkage.appending, Linkage.extern_weak, Linkage.common)
_OPTIONS = "available options: private, internal, linkonce, weak, linkonce_odr, weak_odr,"


class Alias(Variable, name="llvm.mlir.alias"):
    """Another name for the address that the initializer returns."""

    type: Type = prop(TypeProp, name="alias_type")
    linkage: Linkage = prop(LinkageProp)
    visibility: Visibility = prop(VisibilityProp, name="visibility_", default=Visibility.default)
    unnamed_addr: UnnamedAddr | None = prop(UnnamedAddrProp, default=None)
    thread_local: bool = prop(UnitProp, name="thread_local_", default=False)
    dso_local: bool = prop(UnitProp, default=False)
    initializer: Region = region(min_blocks=1, max_blocks=1)
    syntax = _VariableSyntax("alias_type")

    @property
    def address_space(self) -> int:
        pointer = None if self.initial_value is None else self.initial_value.type
        return pointer.address_space if isinstance(pointer, types.PointerType) else 0

    @verifier()
    def _can_be_linked(self) -> None:
        self._check_type(self.type, "global alias")
        if self.linkage in _NOT_FOR_ALIASES:
            raise self.error(
                f"'{self.linkage.name}' linkage not supported in aliases, {_OPTIONS} external or "
                "available_externally"
            )

    @verifier(after_regions=True)
    def _initializer_gives_a_pointer(self) -> None:
        if self.initial_value is None or not Pointer.accepts(self.initial_value.type):
            raise self.error("initializer region must always return a pointer")
        self._check_no_effects("are not allowed in alias initializers")


class _Linkage(Directive):
    """Always printed, though `external` may be left out."""

    def parse(self, parser: Parser, state: OpState, known: list[Any]) -> list[Any]:
        is_given = parser.peek_keyword() in Linkage.__members__
        return [Linkage[parser.keyword()] if is_given else Linkage.external]

    def print(self, printer: Printer, arguments: list[Any]) -> None:
        printer.write(arguments[0].name)


class IFunc(SymbolUser, name="llvm.mlir.ifunc", traits=[traits.IsolatedFromAbove, traits.Symbol]):
    """A function whose address a resolver gives when the program is loaded."""

    sym_name: str = prop(SymbolNameProp)
    llvm_type: Type = prop(TypeProp, name="i_func_type")
    resolver: str = prop(FlatSymbolRefProp)
    resolver_type: Type = prop(TypeProp)
    linkage: Linkage = prop(LinkageProp)
    dso_local: bool = prop(UnitProp, default=False)
    address_space: int = prop(_AddressSpace, default=0)
    unnamed_addr: UnnamedAddr = prop(UnnamedAddrProp, default=UnnamedAddr.default)
    visibility: Visibility = prop(VisibilityProp, name="visibility_", default=Visibility.default)
    directives = {"Linkage": _Linkage()}
    syntax = """
        custom<Linkage>($linkage) ($visibility^)? ($unnamed_addr^)? $sym_name
        `:` $llvm_type `,` $resolver_type $resolver attr-dict
    """

    @verifier()
    def _can_be_linked(self) -> None:
        if self.linkage in (*_NOT_FOR_ALIASES, Linkage.available_externally):
            raise self.error(
                f"'{self.linkage.name}' linkage not supported in ifuncs, {_OPTIONS} or external "
                "linkage"
            )

    def verify_symbol_uses(self, tables: SymbolTables) -> None:
        resolver = tables.lookup(self, self.resolver)
        seen: set[Operation] = set()
        while isinstance(resolver, Alias) and resolver not in seen:
            seen.add(resolver)
            address = resolver.initial_value and resolver.initial_value.defining_op
            if not isinstance(address, AddressOf):
                return
            resolver = tables.lookup(self, address.symbol)
        if not isinstance(resolver, Func):
            raise self.error("must have a function resolver")
        if resolver.is_declaration or resolver.linkage is Linkage.available_externally:
            raise self.error("resolver must be a definition")
        if not Pointer.accepts(resolver.llvm_type.result):
            raise self.error("resolver must return a pointer")
        if self.resolver_type is not types.PointerType(self.address_space):
            raise self.error("resolver has incorrect type")


class AddressOf(SymbolUser, name="llvm.mlir.addressof", traits=[traits.Pure, traits.ConstantLike]):
    """A pointer to a global or a function."""

    symbol: str = prop(FlatSymbolRefProp, name="global_name")
    result: TypedOutput = typed_output(Pointer)
    syntax = "$symbol attr-dict `:` type($result)"

    def fold(self, known: Constants) -> Folded:
        return self.properties[0]

    def verify_symbol_uses(self, tables: SymbolTables) -> None:
        target = tables.lookup(self, self.symbol)
        if isinstance(target, (Global, Alias)):
            if self.result.type is not types.PointerType(target.address_space):
                raise self.error(
                    "pointer address space must match address space of the referenced global or "
                    "alias"
                )
        elif not isinstance(target, (Func, IFunc)):
            raise self.error(
                "must reference a global defined by 'llvm.mlir.global', 'llvm.mlir.alias' or "
                "'llvm.func' or 'llvm.mlir.ifunc'"
            )
