"""The casts that stand between converted and unconverted code."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from passopt.ir.attribute import Type
from passopt.ir.core import Operation, Value
from passopt.ir.dialect import definition_of
from passopt.ir.state import OpState

CAST: Final = "builtin.unrealized_conversion_cast"


def make_cast(values: Sequence[Value], types: Sequence[Type]) -> Operation:
    state = OpState(definition_of(CAST))
    state.operands, state.result_types = list(values), list(types)
    return state.create()


def reconcile(casts: list[Operation]) -> list[Operation]:
    """Skip each chain that comes back to its first types, and erase dead casts. Gives the rest."""
    for cast in reversed(casts):
        wanted = [result.type for result in cast.results]
        link: Operation | None = cast
        seen: set[Operation] = set()
        while link is not None and link not in seen:
            if [value.type for value in link.operands] == wanted:
                if all(value.defining_op is not cast for value in link.operands):
                    cast.replace_all_uses_with(list(link.operands))
                break
            seen.add(link)
            link = _feeding_cast(link)
    dead = set(casts)
    pending = [c for c in casts if any(u.op not in dead for r in c.results for u in r.uses())]
    while pending:
        cast = pending.pop()
        if cast in dead:
            dead.remove(cast)
            pending += [op for value in cast.operands if (op := value.defining_op) is not None]
    for cast in dead:
        cast.detach()
        cast.drop_references()
    return [cast for cast in casts if cast not in dead]


def _feeding_cast(cast: Operation) -> Operation | None:
    source = cast.operands[0].defining_op if cast.operands else None
    if source is None or source.definition is not cast.definition:
        return None
    return source if list(source.results) == cast.operands else None
