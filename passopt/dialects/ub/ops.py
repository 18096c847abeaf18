"""The ops and the attribute of the ub dialect."""

from typing import ClassVar

from passopt.define.fields import TypedOutput, prop, typed_output
from passopt.define.op import Op
from passopt.define.parametric import DialectAttribute
from passopt.define.traits import ConstantLike, Pure, Terminator
from passopt.ir.attribute import Attribute
from passopt.ir.constraint import AttrConstraint
from passopt.ir.opaque import OpaqueAttr


class PoisonAttr(DialectAttribute, name="ub.poison"):
    """A value that is poison throughout. Subclass it for other kinds of poison."""

    is_poison: ClassVar[bool] = True


_PoisonKind = AttrConstraint(
    "PoisonAttrInterface instance",
    lambda attribute: isinstance(attribute, (PoisonAttr, OpaqueAttr)),
)


class Poison(Op, name="ub.poison", traits=[ConstantLike, Pure]):
    """A value that makes the program undefined only if something depends on it."""

    result: TypedOutput = typed_output()
    value: Attribute = prop(_PoisonKind, default=PoisonAttr())
    syntax = "attr-dict (`<` $value^ `>`)? `:` type($result)"


class Unreachable(Op, name="ub.unreachable", traits=[Terminator]):
    """Reaching this is undefined behaviour."""

    syntax = "attr-dict"
