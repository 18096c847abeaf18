"""The checks behind the traits that concern an op's place, its regions and its symbols."""

from __future__ import annotations

from typing import Any

from passopt.define.trait import Trait
from passopt.ir.core import Operation, parent_op
from passopt.ir.definition import NO_TERMINATOR, SYMBOL_TABLE, SYMBOL_USER, UNREGISTERED
from passopt.ir.symbols import (
    NESTED,
    PRIVATE,
    PUBLIC,
    SymbolTables,
    children,
    symbol_name,
    visibility,
)
from passopt.support.strings import quote

# A public symbol with this trait may have no body: the linker finds it.
PublicDeclaration = Trait("PublicDeclaration")


def is_last(op: Operation) -> None:
    if op.parent is None or op.next is not None:
        raise op.error("must be the last operation in the parent block")


def has_parent(names: tuple[str, ...], op: Operation) -> None:
    parent = parent_op(op)
    if parent is None or parent.definition.name not in names:
        one_of = "to be one of " if len(names) > 1 else ""
        raise op.error(f"expects parent op {one_of}'{', '.join(names)}'")


def has_single_blocks(op: Operation) -> None:
    for index, region in enumerate(op.regions):
        if len(region.blocks) > 1:
            raise op.error(f"expects region #{index} to have 0 or 1 blocks")
        if region.blocks and region.blocks[0].first is None:
            if not op.definition.flags & NO_TERMINATOR:
                raise op.error("expects a non-empty block")


def ends_with(name: str, op: Operation) -> None:
    for region in op.regions:
        last = region.blocks[0].last if region.blocks else None
        if last is not None and last.definition.name != name:
            raise op.error(f"expects regions to end with '{name}', found '{last.name}'").note(
                f"in custom textual format, the absence of terminator implies '{name}'"
            )


def has_no_region_arguments(op: Operation) -> None:
    for index, region in enumerate(op.regions):
        if region.blocks and region.blocks[0].arguments:
            which = f" #{index}" if len(op.regions) > 1 else ""
            raise op.error(f"region{which} should have no arguments")


def is_valid_symbol(op: Operation) -> None:
    if symbol_name(op) is None:  # the name is optional, or the check of the fields had failed
        return
    seen_as = visibility(op)
    if seen_as not in (PUBLIC, PRIVATE, NESTED):
        raise op.error(
            'visibility expected to be one of ["public", "private", "nested"], '
            f"but got {quote(seen_as)}"
        )
    if seen_as == PUBLIC and op.regions and not op.regions[0].blocks:
        if not op.has_trait(PublicDeclaration):
            raise op.error("symbol declaration cannot have public visibility")
    if op.results:
        raise op.error("symbols must not have results")
    parent = parent_op(op)
    if parent is not None and not parent.definition.flags & (SYMBOL_TABLE | UNREGISTERED):
        raise op.error("symbol's parent must have the SymbolTable trait")


def is_valid_symbol_table(op: Operation) -> None:
    if len(op.regions) != 1 or len(op.regions[0].blocks) != 1:
        what = "region" if len(op.regions) != 1 else "block"
        raise op.error(f"Operations with a 'SymbolTable' must have exactly one {what}")
    tables = SymbolTables()
    table = tables.table(op)
    for child in children(op):
        name = symbol_name(child)
        first = child if name is None else table.get(name)
        if first is not None and first is not child:
            raise child.error(f"redefinition of symbol named '{name}'", prefix=False).note(
                "see existing symbol definition here", first.origin, first.offset
            )
    # In mlir-opt's order, so that the first error is the same: the last region met comes next.
    pending = list(op.regions)
    while pending:
        for block in pending.pop().blocks:
            inner = block.first
            while inner is not None:
                if inner.definition.flags & SYMBOL_USER:
                    user: Any = inner
                    user.verify_symbol_uses(tables)
                if inner.regions and not inner.definition.flags & SYMBOL_TABLE:
                    pending.extend(inner.regions)
                inner = inner.next
