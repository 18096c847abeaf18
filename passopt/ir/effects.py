"""What ops do to memory, and which ops can go when nothing uses them."""

from __future__ import annotations

from typing import Final, final

from passopt.ir.core import Operation, OpResult, Value
from passopt.ir.definition import KNOWN_EFFECTS, RECURSIVE_EFFECTS, SYMBOL, TERMINATOR
from passopt.ir.fields import operands_of, results_of

READ: Final = 1
WRITE: Final = 2
ALLOCATE: Final = 4
FREE: Final = 8
UNKNOWN: Final = READ | WRITE | ALLOCATE | FREE


@final
class Effect:
    """One or more of READ, WRITE, ALLOCATE and FREE, on a value or on memory at large."""

    def __init__(self, kinds: int, value: Value | None = None) -> None:
        self.kinds = kinds
        self.value = value


def own_effects(op: Operation) -> list[Effect]:
    """The effects of the op itself, leaving out the ops inside it."""
    definition = op.definition
    if definition.memory_effects is not None:
        return list(definition.memory_effects(op))
    if not definition.flags & (KNOWN_EFFECTS | RECURSIVE_EFFECTS):
        return [Effect(UNKNOWN)]
    effects = [Effect(definition.effects)] if definition.effects else []
    for index, field in enumerate(definition.operands):
        if field.effects:
            effects += [Effect(field.effects, value) for value in operands_of(op, index)]
    for index, field in enumerate(definition.results):
        if field.effects:
            effects += [Effect(field.effects, value) for value in results_of(op, index)]
    return effects


def effect_kinds(op: Operation, observable_only: bool = False) -> int:
    """The kinds of effect that running the op may have, or-ed together.

    `observable_only` leaves out effects on memory that an op allocates for its own results.
    """
    kinds = op.definition.fixed_effects
    if kinds < 0 or (observable_only and kinds & ALLOCATE):
        kinds = 0
        effects = own_effects(op)
        for effect in effects:
            if not (observable_only and _is_fresh(effect.value, op, effects)):
                kinds |= effect.kinds
    if op.definition.flags & RECURSIVE_EFFECTS:
        for region in op.regions:
            for block in region.blocks:
                child = block.first
                while child is not None and kinds != UNKNOWN:
                    kinds |= effect_kinds(child, observable_only)
                    child = child.next
    return kinds


def _is_fresh(value: Value | None, op: Operation, effects: list[Effect]) -> bool:
    if isinstance(value, OpResult) and value.op is op:
        return any(effect.value is value and effect.kinds & ALLOCATE for effect in effects)
    return False


def is_trivially_dead(op: Operation) -> bool:
    """Whether erasing the op can change nothing: it is unused, and at most reads memory."""
    if op.is_used() or op.definition.flags & (TERMINATOR | SYMBOL):
        return False
    return effect_kinds(op, observable_only=True) & ~READ == 0
