"""Folding one op: to values that exist already, to constants, or in place."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, final

from passopt import registry
from passopt.ir.attribute import Attribute, Type
from passopt.ir.constants import Constants, Folded, constant_value
from passopt.ir.core import Operation, Value
from passopt.ir.definition import COMMUTATIVE, OpDefinition
from passopt.ir.signature import signature_of
from passopt.rewrite.evaluation import evaluate
from passopt.rewrite.patterns import Fold, InPlaceFold, Kernel, Rewrites

_DEFAULT_CONSTANTS: Final = "arith"


@final
class Folds:
    """All the ways to fold one kind of op."""

    def __init__(self, definition: OpDefinition) -> None:
        own = rewrites_of(definition.dialect)
        self.source: Rewrites | None = own
        rewrites = [] if own is None else own.table.for_op(definition)
        self.pure = [each for each in rewrites if isinstance(each, Fold)]
        if definition.fold is not None:
            self.pure.append(Fold((), definition.fold))
        self.in_place = [each for each in rewrites if isinstance(each, InPlaceFold)]
        kernels = [each for each in rewrites if isinstance(each, Kernel)]
        self.kernel: Kernel | None = kernels[-1] if kernels else None
        self.functions: dict[object, Callable[..., Any]] = {}  # the kernel's, by signature


def rewrites_of(dialect: str) -> Rewrites | None:
    rewrites: Rewrites | None = registry.REWRITES.get(dialect)
    return rewrites


def folds_of(definition: OpDefinition) -> Folds:
    folds: Folds | None = definition.folds
    # A plugin may bring an op's rewrites after the op has been met.
    if folds is None or (folds.source is None and definition.dialect in registry.REWRITES):
        folds = definition.folds = Folds(definition)
    return folds


def kernel_of(op: Operation) -> Callable[..., Any] | None:
    """The op's arithmetic on one element of each operand, if it has any."""
    folds = folds_of(op.definition)
    if folds.kernel is None:
        return None
    signature = signature_of(op)
    function = folds.functions.get(signature)
    if function is None:
        function = folds.functions[signature] = folds.kernel.function(op)
    return function


def fold(op: Operation, known: Constants) -> list[Value | Attribute] | None:
    """What each of the op's results equals, given these constants. It never changes the IR."""
    folds = folds_of(op.definition)
    for each in folds.pure:
        if each.matcher is None:
            outcome: Folded = each.function(op, known)
        else:
            bound = each.matcher.match(op, known)
            outcome = None if bound is None else each.function(bound)
        if outcome is not None:
            parts = [outcome] if isinstance(outcome, (Value, Attribute)) else list(outcome)
            if _can_replace(op, parts):
                return parts
    if folds.kernel is not None:
        for operand in op.operands:
            if known.get(operand) is not None:
                return evaluate(op, known, kernel_of(op), folds.kernel)
    return None


def _can_replace(op: Operation, parts: list[Value | Attribute]) -> bool:
    if len(parts) != len(op.results):
        raise ValueError(f"a fold of '{op.name}' gave {len(parts)} results for {len(op.results)}")
    for result in op.results:
        part = parts[result.index]
        # In a graph region or in unreachable code, an op can be its own operand.
        if isinstance(part, Value) and (part.defining_op is op or part.type is not result.type):
            return False
    return bool(parts)


def fold_in_place(op: Operation) -> bool:
    """Simplify the op itself, and say whether it changed."""
    for each in folds_of(op.definition).in_place:
        if each.function(op):
            return True
    return op.definition.flags & COMMUTATIVE != 0 and _move_constants_right(op)


def _move_constants_right(op: Operation) -> bool:
    seen_constant = False
    for operand in op.operands:
        if constant_value(operand) is not None:
            seen_constant = True
        elif seen_constant:
            op.set_operands(sorted(op.operands, key=_is_constant))
            return True
    return False


def _is_constant(value: Value) -> bool:
    return constant_value(value) is not None


def make_constant(dialect: str, value: Attribute, type_: Type) -> Operation | None:
    """A new op for a constant that an op of this dialect folded to, if there is such an op."""
    rewrites = rewrites_of(dialect)
    if rewrites is not None and rewrites.constants is not None:
        return rewrites.constants(value, type_)
    return make_constant(_DEFAULT_CONSTANTS, value, type_)
