"""From IR to text."""

from __future__ import annotations

from typing import TypedDict, Unpack

from passopt.asm.aliases import AliasingRenderer
from passopt.asm.names import Names
from passopt.asm.printer import Printer
from passopt.ir.attribute import Renderer
from passopt.ir.core import Operation
from passopt.ir.definition import ISOLATED
from passopt.ir.diagnostics import DiagnosticError, error, recursion_error
from passopt.ir.verifier import verify
from passopt.support.limits import Malformed
from passopt.support.strings import hex_literal, keyword_or_quoted


class PrintOptions(TypedDict, total=False):
    generic: bool
    debug_info: bool
    local_scope: bool  # use no aliases, and name values from the closest isolated op
    assume_verified: bool
    elide_elements_over: int  # a number of elements, or -1 for never (the default)
    hex_elements_over: int  # likewise, but 100 by default


def to_text(op: Operation, **options: Unpack[PrintOptions]) -> str:
    """The op as mlir-opt prints it. A top op comes with its aliases and resources.

    Custom forms rely on valid IR, so unless `assume_verified` the op is verified first, and
    printed in generic form if that fails.
    """
    return "".join(to_chunks(op, **options))


def to_chunks(
    op: Operation,
    *,
    generic: bool = False,
    debug_info: bool = False,
    local_scope: bool = False,
    assume_verified: bool = False,
    elide_elements_over: int = -1,
    hex_elements_over: int = 100,
) -> list[str]:
    """The text in pieces, which spares a large output from being copied."""
    root = op
    while (parent := root.parent_op) and not (local_scope and root.definition.flags & ISOLATED):
        root = parent
    generic = generic or not (assume_verified or _is_valid(root))
    is_file = op.parent is None and not local_scope
    out = (AliasingRenderer if is_file else Renderer)(elide_elements_over, hex_elements_over)
    names = Names(root, generic, lazy=op is root)
    printer = Printer(names, out, generic, debug_info)
    try:
        printer.operation(op)
        printer.write("\n" if is_file else "")
        chunks = printer.chunks()
        out.finish(chunks)
    except Malformed as problem:
        raise error(str(problem), op.origin, op.offset) from None
    except RecursionError:
        raise recursion_error(op.origin, op.offset) from None
    return [*chunks, _resources_text(op, out)] if is_file else chunks


def _is_valid(op: Operation) -> bool:
    try:
        verify(op)
    except DiagnosticError:
        return False
    return True


def _resources_text(op: Operation, out: Renderer) -> str:
    blobs = {
        name: hex_literal(resource.alignment.to_bytes(4, "little") + resource.data)
        for name, resource in out.resources.items()
    }
    sections = {
        "dialect_resources": {"builtin": blobs} if blobs else {},
        "external_resources": op.external_resources or {},
    }
    texts = [
        _braced(section, 1, [_group_text(name, entries) for name, entries in groups.items()])
        for section, groups in sections.items()
        if groups
    ]
    return "\n{-#\n" + ",\n".join(texts) + "\n#-}\n" if texts else ""


def _group_text(name: str, entries: dict[str, str]) -> str:
    rows = [f"      {keyword_or_quoted(key)}: {literal}" for key, literal in entries.items()]
    return _braced(name, 2, rows)


def _braced(name: str, depth: int, rows: list[str]) -> str:
    indent = "  " * depth
    return f"{indent}{name}: {{\n" + ",\n".join(rows) + f"\n{indent}}}"
