"""The two ways to write custom syntax by hand, each with its parse and its print side by side."""

from __future__ import annotations

from typing import Any

from mypy_extensions import mypyc_attr

from passopt.asm.parser import Parser
from passopt.asm.printer import Printable, Printer
from passopt.ir.state import OpState


@mypyc_attr(allow_interpreted_subclasses=True)
class Syntax(Printable):
    """The whole custom form of an op: all that follows its name. Override `parse` and `print`."""

    def parse(self, parser: Parser, state: OpState) -> None:
        raise NotImplementedError


@mypyc_attr(allow_interpreted_subclasses=True)
class Directive:
    """One part of a format: `custom<Name>($a, type($b), ref($c))`.

    `parse` gets the values of the `ref` arguments, and returns a value for each of the others:
    operand names, types, a property's Python value, regions or blocks. `print` gets them all.
    """

    def starts(self, parser: Parser) -> bool:
        """Whether the directive comes next. Needed when it opens an optional group."""
        return True

    def parse(self, parser: Parser, state: OpState, known: list[Any]) -> list[Any]:
        raise NotImplementedError

    def print(self, printer: Printer, arguments: list[Any]) -> None:
        raise NotImplementedError
