"""The intrinsics that tie variables of the source to values."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from passopt.define.fields import operand, prop
from passopt.define.op import Op
from passopt.define.slots import Slot, SlotUser
from passopt.dialects.llvm.attributes import ExpressionAttr, metadata
from passopt.dialects.llvm.constants import Undef
from passopt.dialects.llvm.constraints import Compatible, Pointer
from passopt.dialects.llvm.slots import Marker
from passopt.ir.attribute import Attribute
from passopt.ir.core import Value


class Variable(Op):
    value: Value = operand(Compatible)
    variable: Attribute = prop(metadata("di_local_variable"), name="varInfo")
    expression: Attribute = prop(
        metadata("di_expression"), name="locationExpr", default=ExpressionAttr(())
    )
    syntax = "qualified($variable) (qualified($expression)^)? `=` $value `:` type($value) attr-dict"


class DebugValue(Variable, SlotUser, name="llvm.intr.dbg.value"):
    """Tells a debugger the value of a variable."""

    def can_promote(self, slot: Slot, pointers: Sequence[Value]) -> Sequence[Value] | None:
        return ()

    def promote(self, slot: Slot, held: Value | None, rw: Any) -> None:
        """The op stays, so that the debugger can say that the variable is gone."""
        rw.set_operand(self, 0, rw.value(Undef(self.value.type)))


class DebugDeclare(Variable, Marker, name="llvm.intr.dbg.declare"):
    """Tells a debugger the address of a variable."""

    value: Value = operand(Pointer)

    def watches(self, slot: Slot) -> bool:
        return True

    def observe(self, held: Value, rw: Any) -> None:
        rw.insert(DebugValue(held, self.variable, self.expression)).location = self.location
