"""The ops of builtin, cf, func and ub that their interfaces do not cover."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from passopt.dialects import builtin, cf, func, ub
from passopt.interp.errors import AssertionFailed, UndefinedBehaviour, Unsupported
from passopt.interp.semantics import Registers, Step, semantics
from passopt.interp.translator import MayBePoison, Translator
from passopt.ir.core import Value
from passopt.ir.types import i64, index


def choice(t: Translator, flag: Value, choose: Callable[[int], Any]) -> Step:
    """A function that reads the flag that control depends on, and chooses by it."""
    slot = t.slot(flag)

    def step(r: Registers) -> Any:
        value = r[slot]
        if type(value) is not int:
            raise value.misuse("it branches on poison")
        return choose(value)

    return step


@semantics(cf.CondBranch)
def conditional_branch(op: cf.CondBranch, t: Translator) -> Step:
    return choice(t, op.condition, (1, 0).__getitem__)  # true is -1


@semantics(cf.Assert)
def assertion(op: cf.Assert, t: Translator) -> Step:
    def check(holds: int) -> None:
        if not holds:
            raise AssertionFailed(op.message)

    return choice(t, op.condition, check)


@semantics(ub.Unreachable)
def unreachable(op: ub.Unreachable, t: Translator) -> Step:
    raise UndefinedBehaviour("it was reached")


@semantics(func.Constant)
def function_reference(op: func.Constant, t: Translator) -> None:
    t.preset(op.result, t.machine.lookup(op, op.value))


@semantics(builtin.UnrealizedConversionCast)
def conversion_cast(op: builtin.UnrealizedConversionCast, t: Translator) -> Step:
    sources, targets = (
        [i64 if value.type is index else value.type for value in values]
        for values in (op.inputs, op.outputs)
    )
    if sources != targets:
        raise Unsupported("a cast between these types has no meaning")
    return t.apply(op, tuple, MayBePoison(op.inputs), many=True)
