"""The attributes of the dlti dialect: tables from strings and types to attributes."""

from __future__ import annotations

from typing import ClassVar, Self

from passopt.asm.attribute_parser import AttributeParser
from passopt.define.parametric import DialectAttribute
from passopt.ir.attribute import Attribute, Renderer, Type
from passopt.ir.attributes import IntegerAttr, StringAttr
from passopt.ir.core import Operation
from passopt.ir.elements import DenseNumbersAttr
from passopt.ir.shaped import is_foreign
from passopt.ir.types import FloatType, IndexType, IntegerType, i64
from passopt.support.limits import Malformed

_LAYOUT_KEYS = """
    endianness mangling_mode default_memory_space alloca_memory_space program_memory_space
    global_memory_space stack_alignment function_pointer_alignment legal_int_widths
""".split()  # noqa: SIM905


def _parse_key(parser: AttributeParser) -> Attribute | None:
    if parser.at_string():
        return StringAttr(parser.string())
    return parser.type() if parser.can_start("type") else None


class Entry(DialectAttribute, name="dlti.dl_entry"):
    """A key, which is a string or a type, and its value."""

    key: Attribute
    value: Attribute

    @classmethod
    def parse(cls, parser: AttributeParser) -> Self:
        parser.expect("<")
        key = _parse_key(parser)
        if key is None:
            raise parser.error("expected a type or a quoted string")
        parser.expect(",")
        value = parser.attribute()
        parser.expect(">")
        return cls(key, value)


class Table(DialectAttribute):
    """`<"key" = value, i32 = value>`. An entry may also be written as a `#dlti.dl_entry`."""

    entries: tuple[Entry, ...]
    takes_types: ClassVar[bool] = True
    may_be_empty: ClassVar[bool] = False

    def initialize(self) -> None:
        seen: set[Attribute] = set()
        for entry in self.entries:
            if isinstance(entry.key, Type) and not self.takes_types:
                raise Malformed("type as DLTI key is not allowed")
            if entry.key is StringAttr(""):
                raise Malformed("empty string as DLTI key is not allowed")
            if entry.key in seen:
                raise Malformed(f"repeated DLTI key: {entry.key}")
            seen.add(entry.key)

    def get(self, key: Attribute) -> Attribute | None:
        return next((entry.value for entry in self.entries if entry.key is key), None)

    @classmethod
    def parse(cls, parser: AttributeParser) -> Self:
        def entry() -> Entry:
            start, key = parser.position, _parse_key(parser)
            if key is not None:
                parser.expect("=")
                return Entry(key, parser.attribute())
            whole = parser.attribute()
            if not isinstance(whole, Entry):
                raise parser.error("invalid kind of attribute specified", start)
            return whole

        entries = parser.separated(entry, "<")
        if not entries and not cls.may_be_empty:
            raise Malformed("no DLTI entries provided")
        return cls(tuple(entries))

    def body(self, out: Renderer) -> str:
        texts = [f"{out.text(entry.key)} = {out.text(entry.value)}" for entry in self.entries]
        return f"<{out.concatenate(texts, ', ')}>"


class Map(Table, name="dlti.map"):
    """Any facts."""

    may_be_empty = True


class LayoutSpec(Table, name="dlti.dl_spec"):
    """The sizes and alignments of types, and the like."""

    may_be_empty = True


class DeviceSpec(Table, name="dlti.target_device_spec"):
    """Facts about one device."""

    takes_types = False


class SystemSpec(Table, name="dlti.target_system_spec"):
    """The devices of a system, by name."""

    def initialize(self) -> None:
        seen: set[Attribute] = set()
        for entry in self.entries:
            if isinstance(entry.key, Type):
                raise Malformed("non-string key of DLTI system spec")
            if not isinstance(entry.value, DeviceSpec):
                raise Malformed(f"value associated with key {entry.key} is not a DLTI device spec")
            if entry.key in seen:
                raise Malformed(f"repeated device ID in dlti.target_system_spec: {entry.key}")
            seen.add(entry.key)


class FunctionPointerAlignment(DialectAttribute, name="dlti.function_pointer_alignment"):
    """`<32, function_dependent = true>`"""

    alignment: int
    function_dependent: bool

    @classmethod
    def parse(cls, parser: AttributeParser) -> Self:
        parser.expect("<")
        alignment = parser.integer()
        for token in (",", "function_dependent", "="):
            parser.expect(token)
        is_dependent = parser.accept("true")
        if not is_dependent:
            parser.expect("false")
        parser.expect(">")
        return cls(alignment, is_dependent)

    def body(self, out: Renderer) -> str:
        return f"<{self.alignment}, function_dependent = {str(self.function_dependent).lower()}>"


_BY_NAME = {kind.full_name: kind for kind in (LayoutSpec, SystemSpec, Map)}


def check_attribute(op: Operation, name: str, value: Attribute) -> None:
    if name not in _BY_NAME:
        raise op.error(f"attribute '{name}' not supported by dialect", prefix=False)
    if not isinstance(value, _BY_NAME[name]):
        raise op.error(f"'{name}' is expected to be a #{name} attribute", prefix=False)
    if isinstance(value, LayoutSpec) and op.name == "builtin.module":
        if sum(isinstance(each, LayoutSpec) for each in op.attributes.values) > 1:
            raise op.error("expects at most one data layout attribute")
        for entry in value.entries:
            problem = _layout_problem(entry.key, entry.value)
            if problem:
                raise op.error(problem, prefix=False)


def _layout_problem(key: Attribute, value: Attribute) -> str:
    if isinstance(key, StringAttr):
        dialect, _, name = key.value.partition(".")
        if dialect == "dlti" and name not in _LAYOUT_KEYS:
            return f"unknown data layout entry name: {key.value}"
        if key.value == "dlti.endianness" and str(value) not in ('"big"', '"little"'):
            return f"'{key.value}' data layout entry is expected to be either 'big' or 'little'"
        return ""
    if isinstance(key, IndexType):
        problem = "expected integer attribute in the data layout entry for 'index'"
        return "" if isinstance(value, IntegerAttr) else problem
    if isinstance(key, (IntegerType, FloatType)):
        return _alignments_problem(Entry(key, value))
    if not is_foreign(key):
        return "unexpected data layout for a built-in type"
    counts = getattr(key, "layout_entry_sizes", None)  # a dialect's type may say what it takes
    given = value.shaped_type if isinstance(value, DenseNumbersAttr) else None
    if counts is None or (given and given.element_type is i64 and given.element_count in counts):
        return ""
    return (
        f"expected layout attribute for '{key}' to be a dense integer elements attribute with "
        f"{counts[0]} or {counts[1]} elements"
    )


def _alignments_problem(entry: Entry) -> str:
    value = entry.value
    if not isinstance(value, DenseNumbersAttr) or value.shaped_type.element_type is not i64:
        return f"expected a dense i64 elements attribute in the data layout entry {entry}"
    if value.shaped_type.element_count not in (1, 2):
        return f"expected 1 or 2 elements in the data layout entry {entry}"
    if value.numbers()[-1] < value.numbers()[0]:
        return (
            "preferred alignment is expected to be greater than or equal to the abi alignment in "
            f"data layout entry {entry}"
        )
    return ""
