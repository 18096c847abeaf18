"""Types and attributes of unknown dialects, kept as the text after the dialect's name.

The text comes as `parts`. Most are one string. But mlir-opt will parse the text of a dialect that
it has, so there the aliases, symbols and distinct attributes in it are parts of their own, and
stay right when the printer renames them.
"""

from __future__ import annotations

from typing import final

from passopt.ir.attribute import Attribute, Renderer, Type
from passopt.ir.attributes import TypedAttr, with_type
from passopt.ir.types import none

Parts = tuple[str | Attribute, ...]


def _data(parts: Parts, out: Renderer) -> str:
    return out.concatenate([part if isinstance(part, str) else out.text(part) for part in parts])


@final
class OpaqueType(Type):
    __match_args__ = ("dialect", "parts")
    dialect: str
    parts: Parts

    def __new__(cls, dialect: str, parts: Parts) -> OpaqueType:
        return super().__new__(cls, dialect, parts)

    def render(self, out: Renderer) -> str:
        return dialect_text("!", self.dialect, _data(self.parts, out))


@final
class OpaqueAttr(TypedAttr):
    __match_args__ = ("dialect", "parts", "type")
    dialect: str
    parts: Parts

    def __new__(cls, dialect: str, parts: Parts, type: Type = none) -> OpaqueAttr:
        return super().__new__(cls, dialect, parts, type)

    def render(self, out: Renderer) -> str:
        return with_type(dialect_text("#", self.dialect, _data(self.parts, out)), self.type, out)

    def alias(self) -> str | None:
        # Debug information is a graph of these, which would grow exponentially if spelled out.
        is_linked = any(isinstance(part, OpaqueAttr) for part in self.parts)
        return f"{self.dialect}_attr" if is_linked else None


def dialect_text(sigil: str, dialect: str, data: str) -> str:
    """`!dialect.name<...>` where the data has that form, else `!dialect<data>`."""
    name, bracket, _ = data.partition("<")
    is_name = name.isascii() and name[:1].isalpha() and name.replace(".", "_").isidentifier()
    if is_name and (not bracket or data.endswith(">")):
        return f"{sigil}{dialect}.{data}"
    return f"{sigil}{dialect}<{data}>"
