"""From text to IR."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from os import PathLike, fspath
from typing import Any

from passopt.asm import (
    affine_actions,
    attribute_actions,
    dialect_actions,
    file_actions,
    literals,
    op_actions,
    type_actions,
)
from passopt.asm.expected import AN_OPERATION, EXPECTED
from passopt.asm.parser import Parser
from passopt.grammar.tables import Grammar
from passopt.ir import verifier
from passopt.ir.attribute import Attribute, Type
from passopt.ir.builder import create
from passopt.ir.core import Operation, Region
from passopt.ir.diagnostics import error, recursion_error
from passopt.ir.locations import FileLoc, Location
from passopt.support.files import read_text
from passopt.support.source import Source

_ACTIONS = (
    op_actions,
    type_actions,
    attribute_actions,
    literals,
    affine_actions,
    dialect_actions,
    file_actions,
)


def _find_action(name: str) -> Any:
    return next(vars(module)[name] for module in _ACTIONS if name in vars(module))


@cache
def ir_grammar() -> Grammar:
    return Grammar("ir", _find_action, EXPECTED, memoized=("attribute", "dictionary", "type"))


def parse(
    text: str | Source,
    *,
    allow_unregistered: bool = False,
    implicit_module: bool = True,
    verify: bool = True,
) -> Operation:
    """The IR in a text. Unless that is one module, it is wrapped in one.

    Without `implicit_module` the text must hold exactly one op. Raises `DiagnosticError`.
    """
    source = Source(text) if isinstance(text, str) else text
    if source.text.startswith(("ML\udcefR", "ML\xefR")):
        raise error("the input is MLIR bytecode, and passopt reads text only", source).hint(
            "convert it first: mlir-opt in.mlirbc -o in.mlir"
        )
    return read_file(Parser(ir_grammar(), source, allow_unregistered), implicit_module, verify)


def read_file(parser: Parser, implicit_module: bool, verify: bool) -> Operation:
    with _located_recursion_error(parser):
        parser.parse_whole("file", f"expected {AN_OPERATION}")
        top = _top_op(parser, implicit_module)
        if verify:
            verifier.verify(top)
    return top


def parse_file(path: str | PathLike[str], *, allow_unregistered: bool = False) -> Operation:
    """As `parse`, with the file's name in locations and diagnostics."""
    with open(path, "rb") as stream:
        source = Source(read_text(stream), fspath(path))
    return parse(source, allow_unregistered=allow_unregistered)


def parse_attribute(text: str, *, allow_unregistered: bool = False) -> Attribute:
    """The attribute that the whole text spells. Raises `DiagnosticError`."""
    attribute: Attribute = _parse_part("attribute", text, allow_unregistered)
    return attribute


def parse_type(text: str, *, allow_unregistered: bool = False) -> Type:
    """The type that the whole text spells. Raises `DiagnosticError`."""
    type_: Type = _parse_part("type", text, allow_unregistered)
    return type_


def _parse_part(symbol: str, text: str, allow_unregistered: bool) -> Any:
    parser = Parser(ir_grammar(), Source(text), allow_unregistered)
    with _located_recursion_error(parser):
        return parser.parse_whole(symbol, f"found trailing characters after the {symbol}")


@contextmanager
def _located_recursion_error(parser: Parser) -> Iterator[None]:
    try:
        yield
    except RecursionError:
        raise recursion_error(parser.source, parser.position) from None


def _top_op(parser: Parser, implicit_module: bool) -> Operation:
    source = parser.source
    block = parser.scopes.block()
    parser.scopes.close_file().remove(block)
    _resolve_deferred_locations(parser)
    # mlir-opt puts a whole file at 0:0, and a later piece of one where the piece starts.
    is_piece = (source.first_line, source.first_column) != (1, 1)
    location = FileLoc(source.name, *(source.position(0) if is_piece else (0, 0)))
    top = block.first if block.first is block.last else None
    if top is not None and (top.name == "builtin.module" or not implicit_module):
        top.detach()
    elif implicit_module:
        top = create("builtin.module", regions=[Region(block)], location=location)
    else:
        count = len(block.ops())
        raise error(f"source must contain a single top-level operation, found: {count}", location)
    top.external_resources = parser.external_resources
    return top


def _resolve_deferred_locations(parser: Parser) -> None:
    for target, alias in parser.deferred_locations:
        location = parser.aliases.get(alias.name)
        if location is None:
            raise parser.error("operation location alias was never defined", alias.offset)
        if not isinstance(location, Location):
            raise parser.error(f"expected location, but found '{location}'", alias.offset)
        target.origin = location
