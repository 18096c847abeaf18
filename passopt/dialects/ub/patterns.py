"""How the dialect makes its constants."""

from passopt.dialects import ub
from passopt.ir.attribute import Attribute, Type
from passopt.ir.core import Operation
from passopt.rewrite.evaluation import is_poison
from passopt.rewrite.patterns import Rewrites


def make_constant(value: Attribute, type_: Type) -> Operation | None:
    return ub.Poison(type_, value) if is_poison(value) else None


REWRITES = Rewrites("ub", constants=make_constant)
