"""The rules for `llvm.*` attributes on ops, and on the arguments and results of functions."""

import re

from passopt.dialects.llvm.types import PointerType, is_compatible
from passopt.ir.attribute import Attribute, Type
from passopt.ir.attributes import IntegerAttr, StringAttr, UnitAttr
from passopt.ir.core import Operation
from passopt.ir.types import IntegerType

_UNIT, _TYPE, _INTEGER = (UnitAttr, "a unit"), (Type, "a type"), (IntegerAttr, "an integer")
_ON_POINTER, _ON_INTEGER = (PointerType, "pointer"), (IntegerType, "integer")
_ANYWHERE = (Type, "")

# What each attribute's value must be, and what it may be attached to.
_RULES = {
    f"llvm.{name}": (value, owner)
    for names, value, owner in (
        ("noalias readonly readnone writeonly nest nocapture nofree nonnull", _UNIT, _ON_POINTER),
        ("sret byval byref elementtype inalloca preallocated", _TYPE, _ON_POINTER),
        ("align dereferenceable dereferenceable_or_null", _INTEGER, _ON_POINTER),
        ("signext zeroext", _UNIT, _ON_INTEGER),
        ("alignstack", _INTEGER, _ANYWHERE),
        ("noundef inreg returned", _UNIT, _ANYWHERE),
    )
    for name in names.split()
}
_NOT_ON_RESULTS = """
    allocalign allocptr byval byref inalloca nest nocapture nofree preallocated readnone readonly
    returned alignstack sret writeonly
""".split()  # noqa: SIM905

# One part of a data layout string. LLVM also checks the ranges of the numbers.
_LAYOUT_PART = (
    r"[eE]|[SPGA]\d+|F[in]\d+|m:[elomxwa]|s.*|ni(:\d+)+|n\d+(:\d+)*"
    r"|[ifv]\d+:\d+(:\d+)?|a0*:\d+(:\d+)?|p[ue]*\d*(\(\w+\))?:\d+:\d+(:\d+){0,2}"
)


def check_parameter(
    function: Operation, name: str, value: Attribute, type_: Type, is_result: bool
) -> None:
    if is_result and name.removeprefix("llvm.") in _NOT_ON_RESULTS:
        raise function.error(f'"{name}" is not a valid result attribute', prefix=False)
    if name not in _RULES:
        return
    (kind, noun), (owner, owner_noun) = _RULES[name]
    if not isinstance(value, kind):
        raise function.error(f'"{name}" should be {noun} attribute', prefix=False)
    # What a type of another dialect will become is not known yet.
    if is_compatible(type_) and not isinstance(type_, owner):
        problem = f'"{name}" attribute attached to non-{owner_noun} LLVM type'
        raise function.error(problem, prefix=False)


def check_attribute(op: Operation, name: str, value: Attribute) -> None:
    if name != "llvm.data_layout":
        return
    if not isinstance(value, StringAttr):
        raise op.error("expected 'llvm.data_layout' to be a string attributes")
    for part in value.value.split("-") if value.value else ():
        if not re.fullmatch(_LAYOUT_PART, part):
            if not part:
                problem = "empty specification is not allowed"
            elif part[0] in "eESPGAFmnifvap":
                problem = f"malformed specification '{part}'"
            else:
                problem = f"unknown specifier '{part[0]}'"
            raise op.error(f"invalid data layout descriptor: {problem}")
