"""The parser as the syntax of a type or an attribute sees it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, TypeVar

from passopt.grammar.engine import TableParser
from passopt.grammar.tables import Grammar
from passopt.ir.affine import AffineExpr
from passopt.ir.attribute import Attribute, Type
from passopt.ir.attributes import DistinctAttr
from passopt.ir.diagnostics import DiagnosticError, error
from passopt.ir.elements import Resource
from passopt.support.integers import parse_integer
from passopt.support.limits import Malformed
from passopt.support.source import Source
from passopt.support.strings import is_word_character, unquote

T = TypeVar("T")

_CLOSERS: Final = {"(": ")", "[": "]", "<": ">", "{": "}"}


class AttributeParser(TableParser):
    """`at_*` methods look ahead, `accept` consumes if it can, and the rest consume or raise."""

    def __init__(self, grammar: Grammar, source: Source, allow_unregistered: bool) -> None:
        super().__init__(grammar, source.text)
        self.source = source
        self.allow_unregistered = allow_unregistered
        self.aliases: dict[str, Attribute] = {}  # by name, with its `#` or `!`
        self.resources: dict[str, Resource] = {}
        self.distinct: dict[int, DistinctAttr] = {}
        self.affine_names: dict[str, AffineExpr] = {}  # the inputs of the map being read
        self.dialect_depth = 0  # of types and attributes that dialects are parsing
        self.dialect_state: dict[object, Any] = {}  # what they remember about this text
        self._type = grammar.starts["type"]
        self._attribute = grammar.starts["attribute"]
        self._bare_id = grammar.terminal("BARE_ID")
        self._string = grammar.terminal("STRING")

    def error(self, message: str, offset: int = -1) -> DiagnosticError:
        return error(message, self.source, self.position if offset < 0 else offset)

    def next_character(self) -> int:
        """The code of the next token's first character, or 0 at the end."""
        return ord(self.text[self.position]) if self.position < len(self.text) else 0

    def at(self, token: str) -> bool:
        """Whether this punctuation or keyword comes next."""
        text, start, size = self.text, self.position, len(token)
        if start + size > len(text):
            return False
        last = 0
        for index in range(size):
            last = ord(token[index])
            if ord(text[start + index]) != last:
                return False
        following = ord(text[start + size]) if start + size < len(text) else 0
        if is_word_character(last):
            return not is_word_character(following)
        # `{-#` and `->` are tokens of their own.
        if last == ord("{"):
            return following != ord("-")
        return last != ord("-") or following != ord(">")

    def accept(self, token: str) -> bool:
        if not self.at(token):
            return False
        self.advance(self.position + len(token))
        return True

    def expect(self, token: str) -> None:
        if not self.accept(token):
            if token[0].isalpha():
                raise self.syntax_error(f"expected '{token}'")
            raise self.unexpected(f"expected '{token}'")

    def syntax_error(self, message: str, offset: int = -1) -> DiagnosticError:
        """An error in custom syntax. Inside an op, it names the op."""
        return self.error(message, offset)

    def peek_keyword(self) -> str | None:
        end = self._bare_id.match(self.text, self.position)
        return None if end < 0 else self.text[self.position : end]

    def keyword(self) -> str:
        word = self.take(self._bare_id)
        if word is None:
            raise self.syntax_error("expected valid keyword")
        return word

    def at_string(self) -> bool:
        return self.next_character() == ord('"')

    def string(self) -> str:
        start = self.position
        literal = self.take(self._string)
        if literal is None:
            raise self.syntax_error("expected string")
        try:
            return unquote(literal)
        except Malformed as problem:
            raise self.error(str(problem), start) from None

    def at_integer(self) -> bool:
        return ord("0") <= self.next_character() <= ord("9") or self.at("-")

    def integer(self) -> int:
        negative = self.accept("-")
        digits = self.take(self.grammar.terminal("INTEGER"))
        if digits is None:
            raise self.syntax_error("expected integer value")
        return -parse_integer(digits) if negative else parse_integer(digits)

    def symbol_name(self) -> str:
        name: str = self.parse("symbol_name")
        return name

    def type(self) -> Type:
        parsed: Type = self.run(self._type)
        return parsed

    def types(self) -> list[Type]:
        """One or more, with commas between."""
        types = [self.type()]
        while self.accept(","):
            types.append(self.type())
        return types

    def arrow_types(self) -> list[Type]:
        """An optional `-> type` or `-> (types)`."""
        types: list[Type] = self.parse("result_types") if self.accept("->") else []
        return types

    def attribute(self) -> Attribute:
        parsed: Attribute = self.run(self._attribute)
        return parsed

    def parse_as(self, kind: Any) -> Any:
        """A type or an attribute of the given class."""
        start, is_type = self.position, issubclass(kind, Type)
        parsed = self.type() if is_type else self.attribute()
        if not isinstance(parsed, kind):
            what = "type" if is_type else "attribute"
            raise self.syntax_error(f"invalid kind of {what} specified: '{parsed}'", start)
        return parsed

    def separated(self, item: Callable[[], T], opener: str = "") -> list[T]:
        """Items with commas between: one or more, or any number inside brackets."""
        if opener:
            self.expect(opener)
            if self.accept(_CLOSERS[opener]):
                return []
        items = [item()]
        while self.accept(","):
            items.append(item())
        if opener:
            self.expect(_CLOSERS[opener])
        return items
