"""Actions for the rules of `grammars/ir.lark` that stand at the top of a file, beside the ops."""

from __future__ import annotations

from passopt import registry
from passopt.asm.parser import Parser
from passopt.ir.attribute import Attribute
from passopt.ir.elements import Resource
from passopt.support.limits import Malformed
from passopt.support.strings import hex_bytes, unquote

Entry = tuple[str, str, int]  # key, the value's literal, its offset
Group = tuple[str, list[Entry], int]


def define_alias(parser: Parser, name: str, value: Attribute) -> None:
    if name in parser.aliases:
        kind = "type" if name[0] == "!" else "attribute"
        raise Malformed(f"redefinition of {kind} alias id '{name[1:]}'")
    parser.aliases[name] = value


def resource_entry(parser: Parser, key: str, literal: str) -> Entry:
    if literal.startswith('"'):
        unquote(literal)  # refuses bad escapes
    return key, literal, parser.child_offset(2)


def resource_group(parser: Parser, name: str, entries: list[Entry] | None) -> Group:
    return name, entries or [], parser.start


def metadata_section(parser: Parser, section: str, groups: list[Group] | None) -> None:
    if section not in ("dialect_resources", "external_resources"):
        raise Malformed(f"unknown key '{section}' in file metadata dictionary")
    for name, entries, offset in groups or []:
        if section == "external_resources":
            for key, literal, _ in entries:
                parser.external_resources.setdefault(name, {})[key] = literal
        elif name == "builtin":
            for entry in entries:
                _define_blob(parser, entry)
        elif name in registry.DIALECTS:
            raise parser.error(f"unexpected 'resource' section for dialect '{name}'", offset)
        else:
            raise parser.error(f"dialect '{name}' is unknown", offset)


def _define_blob(parser: Parser, entry: Entry) -> None:
    key, literal, offset = entry
    raw = hex_bytes(literal[1:-1])
    expected = f"expected hex string blob for key '{key}'"
    if raw is None:
        raise parser.error(expected, offset)
    if len(raw) < 4:
        raise parser.error(f"{expected} to encode alignment in first 4 bytes", offset)
    alignment = int.from_bytes(raw[:4], "little")
    if alignment & (alignment - 1):
        raise parser.error(
            f"{expected} to encode alignment in first 4 bytes, but got non-power-of-2 value: "
            f"{alignment}",
            offset,
        )
    resource = parser.resources.setdefault(key, Resource(key))
    resource.data, resource.alignment = raw[4:], alignment
