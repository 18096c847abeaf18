"""Steps that several patterns take."""

from passopt.dialects import tensor
from passopt.ir.attribute import Type
from passopt.ir.core import Operation, Value
from passopt.rewrite.rewriter import Rewriter


def cast_to(rw: Rewriter, value: Value, type_: Type) -> Value:
    return value if value.type is type_ else rw.value(tensor.Cast(value, type_))


def take_body(new: Operation, old: Operation) -> None:
    """Give a new op the block of the one that it replaces."""
    (region,), block = new.regions, old.regions[0].entry
    region.remove(region.entry)
    old.regions[0].remove(block)
    region.append(block)
