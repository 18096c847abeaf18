"""What ops do to memory, and which ops can go when nothing uses them."""

from __future__ import annotations

from typing import Final, final

from passopt.ir.core import Operation, OpResult, Value
from passopt.ir.definition import KNOWN_EFFECTS, RECURSIVE_EFFECTS, SPECULATABLE, SYMBOL, TERMINATOR
from passopt.ir.fields import operands_of, results_of

READ: Final = 1
WRITE: Final = 2
ALLOCATE: Final = 4
FREE: Final = 8
UNKNOWN: Final = READ | WRITE | ALLOCATE | FREE

_DECLARES_EFFECTS: Final = KNOWN_EFFECTS | RECURSIVE_EFFECTS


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
    if not definition.flags & _DECLARES_EFFECTS:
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
    kinds = _own_kinds(op, observable_only)
    if op.definition.flags & RECURSIVE_EFFECTS:
        for region in op.regions:
            for block in region.blocks:
                child = block.first
                while child is not None and kinds != UNKNOWN:
                    kinds |= effect_kinds(child, observable_only)
                    child = child.next
    return kinds


def _own_kinds(op: Operation, observable_only: bool) -> int:
    definition = op.definition
    kinds = definition.fixed_effects
    if kinds >= 0 and not (observable_only and kinds & ALLOCATE):
        return kinds
    if definition.memory_effects is None and not definition.flags & _DECLARES_EFFECTS:
        return UNKNOWN
    kinds = 0
    effects = own_effects(op)
    for effect in effects:
        if not (observable_only and _is_fresh(effect.value, op, effects)):
            kinds |= effect.kinds
    return kinds


def _is_fresh(value: Value | None, op: Operation, effects: list[Effect]) -> bool:
    if isinstance(value, OpResult) and value.op is op:
        return any(effect.value is value and effect.kinds & ALLOCATE for effect in effects)
    return False


def is_trivially_dead(op: Operation) -> bool:
    """Whether erasing the op can change nothing: it is unused, and at most reads memory."""
    return not op.is_used() and is_removable(op)


def is_removable(op: Operation) -> bool:
    """Whether the op would be dead if it were unused."""
    return not op.definition.flags & (TERMINATOR | SYMBOL) and _at_most_reads(op)


def _at_most_reads(op: Operation) -> bool:
    if _own_kinds(op, True) & ~READ:
        return False
    if op.definition.flags & RECURSIVE_EFFECTS:
        for region in op.regions:
            for block in region.blocks:
                child = block.first
                while child is not None:
                    if not _at_most_reads(child):
                        return False
                    child = child.next
    return True


def is_speculatable(op: Operation) -> bool:
    """Whether the op always ends and is always defined, so it may run when it need not.

    Where an op's effects are those of the ops inside it, these must be speculatable too.
    """
    definition = op.definition
    if definition.can_speculate is not None:
        if not definition.can_speculate(op):
            return False
    elif not definition.flags & SPECULATABLE:
        return False
    if definition.flags & RECURSIVE_EFFECTS:
        for region in op.regions:
            for block in region.blocks:
                for child in block.ops():
                    if not is_speculatable(child):
                        return False
    return True


def is_pure(op: Operation) -> bool:
    """Whether the op may be moved to wherever its operands are available."""
    return effect_kinds(op) == 0 and is_speculatable(op)
