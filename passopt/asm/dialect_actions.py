"""Actions for the rules of `grammars/ir.lark` that make the types and attributes of dialects."""

from __future__ import annotations

import re
from typing import Any

from passopt import registry
from passopt.asm.attribute_parser import AttributeParser
from passopt.ir.attribute import Attribute, Type
from passopt.ir.dialect import Dialect, find_dialect
from passopt.ir.opaque import OpaqueAttr, OpaqueType, Parts
from passopt.ir.types import none
from passopt.support.limits import MAX_NESTING, TOO_DEEP, Malformed
from passopt.support.suggest import did_you_mean

# Where a reference may start in the body of an unknown attribute. Strings match to be passed over.
_REFERENCE = r'"(?:[^"\\]|\\.)*"|[#!][\w$.-]+<?|@(?=[A-Za-z_"])|\bdistinct\['


def dialect_type(parser: AttributeParser, opening: str, body: None = None) -> Any:
    return _dialect_symbol(parser, opening, parser.start, parser.last_end, none)


def dialect_attribute_text(
    parser: AttributeParser, opening: str, body: None = None
) -> tuple[str, int]:
    return opening, parser.last_end


def dialect_attribute(parser: AttributeParser, text: tuple[str, int], type_: Type | None) -> Any:
    return _dialect_symbol(parser, text[0], parser.start, text[1], type_ or none)


def _dialect_symbol(
    parser: AttributeParser, opening: str, start: int, end: int, type_: Type
) -> Any:
    """`!dialect.name<body>` or `!dialect<name<body>>`, and the same with `#`."""
    if parser.dialect_depth or type_ is not none:  # inside another, it may mean something else
        return _read_symbol(parser, opening, start, end, type_)
    text = parser.text[start:end]
    symbol = parser.dialect_state.get(text)
    if symbol is None:
        symbol = parser.dialect_state[text] = _read_symbol(parser, opening, start, end, type_)
    return symbol


def _read_symbol(parser: AttributeParser, opening: str, start: int, end: int, type_: Type) -> Any:
    is_type = opening[0] == "!"
    name, dot, _ = opening[1:].rstrip("<").partition(".")
    first, last = start + len(name) + 2, end if dot else end - 1
    dialect, resume = find_dialect(name), parser.last_end
    parser.dialect_depth += 1
    if parser.dialect_depth > MAX_NESTING:
        raise Malformed(TOO_DEEP)
    if dialect is None:
        symbol = _opaque(parser, is_type, name, first, last, type_)
    else:
        symbol = _registered(parser, is_type, dialect, first, last, type_)
    parser.dialect_depth -= 1
    parser.advance(resume)
    return symbol


def _registered(
    parser: AttributeParser, is_type: bool, dialect: Dialect, first: int, last: int, type_: Type
) -> Any:
    name = dialect.name
    parser.advance(first)
    kind = "type" if is_type else "attribute"
    mnemonic = parser.keyword()
    symbol_class = dialect.find(Type if is_type else Attribute, f"{name}.{mnemonic}")
    if symbol_class is None:
        known = dialect.types if is_type else dialect.attributes
        mnemonics = [full_name.partition(".")[2] for full_name in known]
        failure = parser.error(f"unknown {kind} `{mnemonic}` in dialect `{name}`", first)
        raise failure.hint(did_you_mean(mnemonic, mnemonics))
    symbol = symbol_class.parse(parser) if is_type else symbol_class.parse_typed(parser, type_)
    if parser.last_end > last or parser.position < last:
        raise parser.error(f"unexpected text in {kind} '{name}.{mnemonic}'")
    return symbol


def _opaque(
    parser: AttributeParser, is_type: bool, dialect: str, first: int, last: int, type_: Type
) -> Any:
    data = parser.text[first:last]
    if not dialect.replace("$", "_").isidentifier():
        raise Malformed(f"invalid dialect namespace '{dialect}'")
    if not parser.allow_unregistered:
        what = f'`!"{dialect}"<"{data}">` type'
        if not is_type:
            what = f'#"{dialect}"<"{data}"> : \'{type_}\' attribute'
        raise Malformed(
            f"{what} created with unregistered dialect. If this is intended, please call "
            "allowUnregisteredDialects() on the MLIRContext, or use -allow-unregistered-dialect "
            "with the MLIR opt tool used"
        )
    parts: Parts = _parts(parser, first, last) if dialect in registry.UPSTREAM_DIALECTS else (data,)
    if "\0" in data:  # the printer marks aliases with it, so it becomes the same byte's escape
        parts = tuple([p.replace("\0", "\\00") if isinstance(p, str) else p for p in parts])
    return OpaqueType(dialect, parts) if is_type else OpaqueAttr(dialect, parts, type_)


def _parts(parser: AttributeParser, first: int, last: int) -> Parts:
    """The text, with what it refers to parsed."""
    parts: list[str | Attribute] = []
    for found in re.compile(_REFERENCE).finditer(parser.text, first, last):
        is_reference = found[0] in parser.aliases or found[0] in ("@", "distinct[")
        if is_reference and found.start() >= first:
            parts.append(parser.text[first : found.start()])
            parser.advance(found.start())
            parts.append(parser.attribute())
            first = parser.last_end
    return (*parts, parser.text[first:last])
