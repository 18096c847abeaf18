"""From IR to text."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypedDict, Unpack

from passopt import registry
from passopt.asm.aliases import AliasingRenderer, PrettyRenderer
from passopt.asm.names import Names, Style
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
    elide_resources_over: int  # a number of characters, or -1 for never (the default)
    pretty_locations: bool  # in a short form that does not parse
    skip_regions: bool
    value_users: bool  # name them in comments
    unique_names: bool  # never reuse a value's number in another region
    names_from_locations: bool
    external_resources: dict[str, dict[str, str]] | None  # to print instead of the op's own


_dump_options: ContextVar[PrintOptions] = ContextVar("dump_options")


@contextmanager
def dumping_with(options: PrintOptions) -> Iterator[None]:
    """Within this block, IR that is shown for a person to read follows these options."""
    token = _dump_options.set(options)
    try:
        yield
    finally:
        _dump_options.reset(token)


def dump_options() -> PrintOptions:
    return _dump_options.get(PrintOptions())


def dump_text(op: Operation, **overrides: Unpack[PrintOptions]) -> str:
    """The op for a dump or a message. It follows the command's flags, so it may not parse."""
    options = PrintOptions(external_resources={}) | dump_options() | overrides
    return to_text(op, **options)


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
    elide_resources_over: int = -1,
    pretty_locations: bool = False,
    skip_regions: bool = False,
    value_users: bool = False,
    unique_names: bool = False,
    names_from_locations: bool = False,
    external_resources: dict[str, dict[str, str]] | None = None,
) -> list[str]:
    """The text in pieces, which spares a large output from being copied."""
    root = op
    while (parent := root.parent_op) and not (local_scope and root.definition.flags & ISOLATED):
        root = parent
    generic = generic or not (assume_verified or _is_valid(root))
    is_file = op.parent is None and not local_scope
    renderer: Any = (
        AliasingRenderer if is_file else PrettyRenderer if pretty_locations else Renderer
    )
    out = renderer(elide_elements_over, hex_elements_over)
    if pretty_locations:
        out.pretty_location = registry.load("passopt.asm.extras:pretty_location")
    style = Style(unique_names, names_from_locations, value_users)
    printer = Printer(Names(root, generic, op is root, style=style), out, generic, debug_info)
    printer.skip_regions = skip_regions
    if value_users:
        printer.comment_on = registry.load("passopt.asm.extras:users_comment")
    try:
        printer.operation(op)
        printer.write("\n" if is_file else "")
        chunks = printer.chunks()
        out.finish(chunks)
    except Malformed as problem:
        raise error(str(problem), op.origin, op.offset) from None
    except RecursionError:
        raise recursion_error(op.origin, op.offset) from None
    external = op.external_resources if external_resources is None else external_resources
    return [*chunks, _resources_text(out, external, elide_resources_over)] if is_file else chunks


def _is_valid(op: Operation) -> bool:
    try:
        verify(op)
    except DiagnosticError:
        return False
    return True


def _resources_text(out: Renderer, external: dict[str, dict[str, str]] | None, limit: int) -> str:
    blobs = {
        name: hex_literal(resource.alignment.to_bytes(4, "little") + resource.data)
        for name, resource in out.resources.items()
    }
    sections = {
        "dialect_resources": {"builtin": blobs} if blobs else {},
        "external_resources": external or {},
    }
    texts = [
        _braced(section, 1, [_group_text(name, entries, limit) for name, entries in groups.items()])
        for section, groups in sections.items()
    ]
    return "\n{-#\n" + ",\n".join(filter(None, texts)) + "\n#-}\n" if any(sections.values()) else ""


def _group_text(name: str, entries: dict[str, str], limit: int) -> str:
    kept = {key: text for key, text in entries.items() if limit < 0 or len(text) <= limit}
    return _braced(name, 2, [f"      {keyword_or_quoted(key)}: {kept[key]}" for key in kept])


def _braced(name: str, depth: int, rows: list[str]) -> str:
    indent, body = "  " * depth, ",\n".join(filter(None, rows))
    return body and f"{indent}{name}: {{\n{body}\n{indent}}}"
