"""The canonicalisation patterns of the func dialect."""

from passopt.dialects import func
from passopt.ir.attribute import Attribute, Type
from passopt.ir.attributes import SymbolRefAttr
from passopt.ir.constants import constant_value
from passopt.ir.core import Operation
from passopt.ir.types import FunctionType
from passopt.rewrite.patterns import Rewrites, pattern
from passopt.rewrite.rewriter import Rewriter


@pattern(func.CallIndirect)
def call_known_function(op: func.CallIndirect, rw: Rewriter) -> None:
    callee = constant_value(op.callee)
    if isinstance(callee, SymbolRefAttr) and not callee.nested:
        types = [result.type for result in op.results]
        rw.replace(op, func.Call(callee.root, op.arguments, types))


def make_constant(value: Attribute, type_: Type) -> Operation | None:
    if isinstance(value, SymbolRefAttr) and not value.nested and isinstance(type_, FunctionType):
        return func.Constant(value.root, type_)
    return None


REWRITES = Rewrites("func", call_known_function, constants=make_constant)
