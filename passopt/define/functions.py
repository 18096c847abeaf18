"""The families that a dialect's functions and returns belong to."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from passopt.asm.syntax import Syntax
from passopt.define.fields import prop, region, variadic
from passopt.define.function_syntax import FunctionSyntax, check_function, check_return
from passopt.define.op import Op
from passopt.define.property_kinds import (
    DictionaryArrayProp,
    FunctionTypeProp,
    StringProp,
    SymbolNameProp,
)
from passopt.define.trait import Trait
from passopt.define.traits import IsolatedFromAbove, Pure, ReturnLike, Symbol
from passopt.ir.attributes import DictionaryAttr
from passopt.ir.core import Block, Region, Value
from passopt.ir.definition import Check
from passopt.ir.symbols import PRIVATE
from passopt.ir.types import FunctionType


class FunctionLike(
    Op, traits=[Symbol, Trait("Function", Check(check_function)), IsolatedFromAbove]
):
    """A named body with a signature. Without blocks it is a declaration."""

    sym_name: str = prop(SymbolNameProp)
    function_type: FunctionType = prop(FunctionTypeProp)
    sym_visibility: str | None = prop(StringProp, default=None)
    arg_attrs: Sequence[DictionaryAttr] | None = prop(DictionaryArrayProp, default=None)
    res_attrs: Sequence[DictionaryAttr] | None = prop(DictionaryArrayProp, default=None)
    body: Region = region()
    syntax: ClassVar[Syntax] = FunctionSyntax()

    @property
    def is_declaration(self) -> bool:
        return not self.body.blocks

    @property
    def is_private(self) -> bool:
        return self.sym_visibility == PRIVATE

    @property
    def takes_operands_as_they_are(self) -> bool:
        """Whether the arguments in the body are just the values that a call passes."""
        return True

    def add_entry_block(self) -> Block:
        self.body.insert(0, Block(self.function_type.inputs))
        return self.body.entry


class FunctionReturn(Op, traits=[Pure, ReturnLike, Trait("Return", Check(check_return))]):
    """Leaves a function-like op. A subclass names that op with `HasParent`."""

    values: Sequence[Value] = variadic(default=())
    syntax = "attr-dict ($values^ `:` type($values))?"
