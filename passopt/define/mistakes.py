"""Refuses, at the class statement, definitions that would be ignored or would fail far away."""

from __future__ import annotations

from collections.abc import Iterable
from types import FunctionType
from typing import Any

from passopt.define.fields import Declaration
from passopt.define.trait import Trait

# How MLIR and xDSL spell parts of an op, and what to write here.
_FOREIGN = {
    "name": 'write `class {}(Op, name="dialect.op")`',
    "traits": "write `class {}(Op, name=..., traits=[...])`",
    **dict.fromkeys(["assembly_format", "assemblyFormat"], "call it `syntax`"),
    **dict.fromkeys(["verify", "verify_"], "mark it with `@verifier()`"),
}


def check_name(name: str) -> None:
    """That of an op, a type or an attribute. A family has none."""
    dialect, _, rest = name.partition(".")
    if name and not (rest and dialect.replace("$", "_").isidentifier()):
        raise TypeError(f"a name has the form 'dialect.thing', but got '{name}'")


def checked_traits(traits: Iterable[Trait]) -> list[Trait]:
    listed: list[Any] = [traits] if isinstance(traits, Trait) else list(traits)
    for each in listed:
        if isinstance(each, type):
            raise TypeError(f"{each.__name__} is not a trait; an interface is a base class")
        if not isinstance(each, Trait):
            problem = f"{each.__name__} needs its arguments" if callable(each) else repr(each)
            raise TypeError(f"expected a trait: {problem}")
    return listed


def check_op_class(op_class: type, name: str) -> None:
    check_name(name)
    title, members = op_class.__name__, vars(op_class)
    for key in _FOREIGN.keys() & members.keys():
        if not (isinstance(members[key], Declaration) or hasattr(members[key], "check")):
            raise TypeError(f"{title}.{key} has no effect; {_FOREIGN[key].format(title)}")
    # A family may annotate a field that its ops declare.
    for key, hint in op_class.__annotations__.items() if name else ():
        is_unset = key not in members or isinstance(members[key], FunctionType)
        if is_unset and "ClassVar" not in str(hint):
            raise TypeError(
                f"{title}.{key} is not a field; "
                "declare it with a call, as in `= operand()`, `= prop(I64Prop)` or `= region()`"
            )
