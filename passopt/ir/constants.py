"""Recognising constants, whichever dialect makes them."""

from passopt.ir.attribute import Attribute
from passopt.ir.attributes import IntegerAttr
from passopt.ir.core import OpResult, Value
from passopt.ir.definition import CONSTANT_LIKE


def constant_value(value: Value) -> Attribute | None:
    """The `value` property of the constant-like op that defines this value, if one does."""
    if isinstance(value, OpResult) and value.op.definition.flags & CONSTANT_LIKE:
        return value.op.get_attribute("value")
    return None


def constant_int(value: Value | int) -> int | None:
    if isinstance(value, int):
        return value
    constant = constant_value(value)
    return constant.value if isinstance(constant, IntegerAttr) else None
