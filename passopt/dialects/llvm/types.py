"""The types of the llvm dialect, and which builtin types LLVM can represent."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache, cached_property
from typing import Any, ClassVar, Self

from passopt.asm.attribute_parser import AttributeParser
from passopt.define.parametric import DialectType
from passopt.ir.attribute import Renderer, Type
from passopt.ir.opaque import OpaqueType
from passopt.ir.shaped import VectorType
from passopt.ir.types import FloatType, FunctionType, is_signless_integer
from passopt.support.limits import MAX_NESTING, TOO_DEEP, Malformed
from passopt.support.strings import quote

_FLOAT_NAMES = ("bf16", "f16", "f32", "f64", "f80", "f128")


class LLVMType(DialectType):
    is_element_type: ClassVar[bool] = False

    def inner_types(self) -> tuple[Type, ...]:
        return ()


class VoidType(LLVMType, name="llvm.void"):
    """What a function without a result returns."""


class TokenType(LLVMType, name="llvm.token"):
    """A value that ties ops together, and cannot be looked into."""


class LabelType(LLVMType, name="llvm.label"):
    """A place in the code."""


class MetadataType(LLVMType, name="llvm.metadata"):
    """Metadata that is passed to an intrinsic."""


class X86AMXType(LLVMType, name="llvm.x86_amx"):
    """An AMX tile register."""


class PPCFP128Type(LLVMType, name="llvm.ppc_fp128"):
    """PowerPC's pair of doubles."""

    is_element_type = True


class PointerType(LLVMType, name="llvm.ptr"):
    """`!llvm.ptr`, or `!llvm.ptr<1>` outside the default address space."""

    address_space: int = 0
    is_element_type = True
    layout_entry_sizes = (3, 4)  # size, alignment, preferred alignment, width of an index

    @classmethod
    def parse(cls, parser: AttributeParser) -> Self:
        if not parser.accept("<"):
            return cls(0)
        space = parse_unsigned(parser, 32)
        parser.expect(">")
        return cls(space)

    def body(self, out: Renderer) -> str:
        return f"<{self.address_space}>" if self.address_space else ""


class ArrayType(LLVMType, name="llvm.array"):
    """`!llvm.array<4 x i32>`"""

    size: int
    element_type: Type

    def initialize(self) -> None:
        if isinstance(self.element_type, _WITHOUT_STORAGE):
            raise Malformed(f"invalid array element type: '{self.element_type}'")

    def inner_types(self) -> tuple[Type, ...]:
        return (self.element_type,)

    @classmethod
    def parse(cls, parser: AttributeParser) -> Self:
        parser.expect("<")
        size = parse_unsigned(parser, 64)
        parser.expect("x")
        element = _parse_inner(parser)
        parser.expect(">")
        return cls(size, element)

    def body(self, out: Renderer) -> str:
        return f"<{self.size} x {_inner_text([self.element_type], out)}>"


class FuncType(LLVMType, name="llvm.func"):
    """`!llvm.func<i32 (ptr, ...)>`"""

    result: Type
    inputs: tuple[Type, ...]
    is_variadic: bool = False

    def initialize(self) -> None:
        if isinstance(self.result, (FuncType, MetadataType, LabelType)):
            raise Malformed(f"invalid function result type: '{self.result}'")
        for type_ in self.inputs:
            if isinstance(type_, (VoidType, FuncType)):
                raise Malformed(f"invalid function argument type: '{type_}'")

    @property
    def results(self) -> tuple[Type, ...]:
        return () if self.result is void else (self.result,)

    @cached_property
    def as_builtin(self) -> FunctionType:
        """The fixed inputs and the results."""
        return FunctionType(self.inputs, self.results)

    def inner_types(self) -> tuple[Type, ...]:
        return (self.result, *self.inputs)

    @classmethod
    def parse(cls, parser: AttributeParser) -> Self:
        parser.expect("<")
        result = _parse_inner(parser)
        inputs: list[Type] = []
        is_variadic = False
        parser.expect("(")
        while not is_variadic and (parser.accept(",") if inputs else not parser.at(")")):
            is_variadic = parser.accept("...")
            if not is_variadic:
                inputs.append(_parse_inner(parser))
        parser.expect(")")
        parser.expect(">")
        return cls(result, tuple(inputs), is_variadic)

    def body(self, out: Renderer) -> str:
        rest = (", ..." if self.inputs else "...") * self.is_variadic
        return f"<{_inner_text([self.result], out)} ({_inner_text(self.inputs, out)}{rest})>"


class StructType(LLVMType, name="llvm.struct"):
    """`!llvm.struct<(i32, ptr)>`, `!llvm.struct<"pair", packed (i8, i64)>` or `<"file", opaque>`.

    A name is one more parameter, so that two files may give it different bodies; the parser refuses
    that within one file. Inside its own body, a struct is a `SelfReference`.
    """

    elements: tuple[Type, ...]
    identifier: str | None = None
    is_packed: bool = False
    is_opaque: bool = False
    layout_entry_sizes = (1, 2)

    def initialize(self) -> None:
        for type_ in self.elements:
            if isinstance(type_, _WITHOUT_STORAGE):
                raise Malformed(f"invalid LLVM structure element type: '{type_}'")

    def inner_types(self) -> tuple[Type, ...]:
        return self.elements

    @cached_property
    def members(self) -> tuple[Type, ...]:
        """The types of the elements, as they are written outside this struct."""
        if self.identifier is None or not _is_recursive(self):
            return self.elements
        return tuple(_unfold(element, self, frozenset()) for element in self.elements)

    @classmethod
    def parse(cls, parser: AttributeParser) -> Any:
        parser.expect("<")
        if not parser.at_string():
            if parser.at("opaque"):
                raise parser.error("only identified structs can be opaque")
            return cls._parse_elements(parser, None)
        name = parser.string()
        enclosing: set[str] = parser.dialect_state.setdefault(SelfReference, set())
        if parser.at(">"):
            if name not in enclosing:
                raise parser.error("struct without a body only allowed in a recursive struct")
            parser.expect(">")
            return SelfReference(name)
        parser.expect(",")
        start = parser.position
        if parser.accept("opaque"):
            parser.expect(">")
            return cls((), name, is_opaque=True)._declared(parser, start)
        if name in enclosing:
            raise parser.error("identifier already used for an enclosing struct")
        enclosing.add(name)
        struct = cls._parse_elements(parser, name)
        enclosing.remove(name)
        return struct._declared(parser, start + 1)

    @classmethod
    def _parse_elements(cls, parser: AttributeParser, name: str | None) -> Self:
        is_packed = parser.accept("packed")
        elements = parser.separated(lambda: _parse_inner(parser), "(")
        parser.expect(">")
        return cls(tuple(elements), name, is_packed, False)

    def _declared(self, parser: AttributeParser, offset: int) -> Self:
        first = parser.dialect_state.setdefault((StructType, self.identifier), self)
        if first is not self and _map_inner(first, _by_name) is not _map_inner(self, _by_name):
            if self.is_opaque:
                raise parser.error("redeclaring defined struct as opaque", offset)
            raise parser.error("identified type already used with a different body", offset)
        return self

    def body(self, out: Renderer) -> str:
        name = "" if self.identifier is None else f"{quote(self.identifier)}, "
        if self.is_opaque:
            return f"<{name}opaque>"
        return f"<{name}{'packed ' * self.is_packed}({_inner_text(self.elements, out)})>"


class SelfReference(LLVMType):
    """`struct<"node">`: the struct of that name around this one."""

    identifier: str

    def render(self, out: Renderer) -> str:
        return f"!llvm.struct<{quote(self.identifier)}>"


class TargetType(LLVMType, name="llvm.target"):
    """`!llvm.target<"spirv.Image", f32, 1, 0>`: a type that only one target understands."""

    type_name: str
    types: tuple[Type, ...] = ()
    numbers: tuple[int, ...] = ()

    @property
    def has_constants(self) -> bool:
        """Whether it has a zero, and may be the type of a global."""
        return self.type_name.startswith("spirv.")

    @property
    def fits_in_memory(self) -> bool:
        return self.has_constants or self.type_name == "aarch64.svcount"

    def inner_types(self) -> tuple[Type, ...]:
        return self.types

    @classmethod
    def parse(cls, parser: AttributeParser) -> Self:
        parser.expect("<")
        name = parser.string()
        types: list[Type] = []
        numbers: list[int] = []
        while parser.accept(","):
            if numbers or parser.at_integer():
                numbers.append(parse_unsigned(parser, 32))
            else:
                types.append(_parse_inner(parser))
        parser.expect(">")
        return cls(name, tuple(types), tuple(numbers))

    def body(self, out: Renderer) -> str:
        texts = [quote(self.type_name), *map(out.text, self.types), *map(str, self.numbers)]
        return f"<{out.concatenate(texts, ', ')}>"


_WITHOUT_STORAGE = (VoidType, LabelType, MetadataType, FuncType, TokenType)
_BY_KEYWORD = {kind.full_name[5:]: kind for kind in LLVMType.__subclasses__() if kind.full_name}

void = VoidType()
ptr = PointerType(0)


def parse_unsigned(parser: AttributeParser, width: int) -> int:
    start = parser.position
    if not parser.at_integer():
        raise parser.error("expected integer value")
    number = parser.integer()
    if number >> width:
        raise parser.error("integer value too large", start)
    return number


def _parse_inner(parser: AttributeParser) -> Type:
    """Inside one of the dialect's types, the others may go without `!llvm.`."""
    word = parser.peek_keyword()
    if word not in _BY_KEYWORD:
        if word is None or parser.can_start("type"):
            return parser.type()
        raise parser.error(f"unknown LLVM type: {word}")
    parser.dialect_depth += 1
    if parser.dialect_depth > MAX_NESTING:
        raise Malformed(TOO_DEEP)
    type_ = _BY_KEYWORD[parser.keyword()].parse(parser)
    parser.dialect_depth -= 1
    return type_


def _inner_text(types: Iterable[Type], out: Renderer) -> str:
    texts = [
        out.text(each).removeprefix("!llvm." * (is_compatible(each) and not is_float(each)))
        for each in types
    ]
    return out.concatenate(texts, ", ")


def _map_inner(type_: Type, change: Callable[[Type], Type]) -> Type:
    if not isinstance(type_, LLVMType):
        return type_

    def changed(parameter: Any) -> Any:
        if isinstance(parameter, tuple):
            return tuple(map(changed, parameter))
        return change(parameter) if isinstance(parameter, Type) else parameter

    return type(type_)(*changed(type_.parameters))


@cache
def _by_name(type_: Type) -> Type:
    """The type with each named struct in it cut down to its name."""
    if isinstance(type_, StructType) and type_.identifier is not None:
        return SelfReference(type_.identifier)
    return _map_inner(type_, _by_name)


@cache
def _is_recursive(type_: Type) -> bool:
    if isinstance(type_, SelfReference):
        return True
    return isinstance(type_, LLVMType) and any(map(_is_recursive, type_.inner_types()))


@cache
def _unfold(type_: Type, outer: StructType, enclosing: frozenset[str]) -> Type:
    """A type from inside `outer`, with that struct spelled out where it was referred to."""
    if isinstance(type_, SelfReference) and type_.identifier == outer.identifier:
        type_ = outer
    if isinstance(type_, StructType) and type_.identifier is not None:
        if type_.identifier in enclosing:
            return SelfReference(type_.identifier)
        enclosing |= {type_.identifier}
    return _map_inner(type_, lambda inner: _unfold(inner, outer, enclosing))


def is_float(type_: Type) -> bool:
    if isinstance(type_, FloatType):
        return type_.name in _FLOAT_NAMES
    return isinstance(type_, PPCFP128Type)


def _is_pointer_like(type_: Type) -> bool:
    """Pointers of the ptr dialect count too, since they may be in one of LLVM's address spaces."""
    if isinstance(type_, OpaqueType):
        return type_.dialect == "ptr" and "#llvm.address_space" in str(type_)
    return isinstance(type_, PointerType)


def is_vector(type_: Type) -> bool:
    if not isinstance(type_, VectorType) or type_.rank != 1:
        return False
    element = type_.element_type
    return is_signless_integer(element) or is_float(element) or _is_pointer_like(element)


def is_compatible_outside(type_: Type) -> bool:
    """Whether LLVM has such a type, whatever is inside it."""
    if isinstance(type_, VectorType):
        return type_.rank == 1
    if isinstance(type_, LLVMType):
        return True
    return is_signless_integer(type_) or is_float(type_) or _is_pointer_like(type_)


@cache
def is_compatible(type_: Type) -> bool:
    """Whether the type can be translated to LLVM IR."""
    if isinstance(type_, LLVMType):
        return all(map(is_compatible, type_.inner_types()))
    if isinstance(type_, VectorType):
        return type_.rank == 1 and is_compatible(type_.element_type)
    return is_compatible_outside(type_)


@cache
def type_at(container: Type, position: tuple[int, ...]) -> Type:
    """The type of a member, however deeply nested. Raises `Malformed` if there is none."""
    if not is_compatible(container):
        raise Malformed(f"expected LLVM IR Dialect type, got '{container}'")
    for index in position:
        if not isinstance(container, (ArrayType, StructType)):
            raise Malformed(f"expected LLVM IR structure/array type, got: '{container}'")
        if not 0 <= index < member_count(container):
            raise Malformed(f"position out of bounds: {index}")
        container = member_type(container, index)
    return container


def member_count(aggregate: ArrayType | StructType) -> int:
    return aggregate.size if isinstance(aggregate, ArrayType) else len(aggregate.elements)


def member_type(aggregate: ArrayType | StructType, index: int) -> Type:
    return aggregate.element_type if isinstance(aggregate, ArrayType) else aggregate.members[index]
