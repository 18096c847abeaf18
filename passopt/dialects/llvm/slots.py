"""What the ops that use stack slots share, for `mem2reg` and `sroa`."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from passopt.define.slots import Allocation, Slot, SlotUser
from passopt.dialects.llvm.layout import Layout
from passopt.ir.core import Value


class Bounded(SlotUser):
    """An op of which it may be known how far it reaches from a pointer."""

    def stays_within(
        self, pointer: Value, size: int, layout: Layout
    ) -> Sequence[tuple[Value, int]] | None:
        """None unless it uses only the `size` bytes at the pointer, and keeps it to itself.

        Otherwise the pointers that it derives, each with the bytes that are left from there.
        """
        raise NotImplementedError


def uses_stay_within(pointer: Value, size: int, layout: Layout) -> bool:
    pending = [(pointer, size)]
    while pending:
        pointer, size = pending.pop()
        for user in pointer.users():
            derived = (
                user.stays_within(pointer, size, layout) if isinstance(user, Bounded) else None
            )
            if derived is None:
                return False
            pending += derived
    return True


class Forwarding(SlotUser):
    """Its result is its operand by another name, so it can go if its users can."""

    def can_promote(self, slot: Slot, pointers: Sequence[Value]) -> Sequence[Value] | None:
        return self.results


class Marker(Forwarding, Bounded):
    """Says something about memory without touching it, so it may go when the slot does."""

    def stays_within(
        self, pointer: Value, size: int, layout: Layout
    ) -> Sequence[tuple[Value, int]] | None:
        return None if self.is_used() else ()

    def parts_used(self, slot: Allocation) -> Sequence[Hashable] | None:
        return None if self.is_used() else ()

    def use_parts(self, slot: Allocation, parts: Mapping[Hashable, Value], rw: Any) -> None:
        rw.erase(self)
