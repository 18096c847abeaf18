"""Interfaces for memory that `mem2reg` can turn into values, and that `sroa` can take apart.

A *slot* is a value that points to memory which no other value reaches, such as an `alloca`. Methods
that change the IR get a `Rewriter`, placed at the op.
"""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple

from passopt.define.op import Op
from passopt.ir.attribute import Type
from passopt.ir.core import Value


class Slot(NamedTuple):
    pointer: Value
    type: Type  # of the one value that it holds


class Allocation(Op):
    """An op whose one result may be a slot."""

    def slot_type(self) -> Type | None:
        """The type of what it holds, if that can be kept in a value."""
        raise NotImplementedError

    def initial_value(self, slot: Slot, rw: Any) -> Value:
        """Make the value that a load gives before any store."""
        raise NotImplementedError

    def parts(self) -> Mapping[Hashable, Type] | None:
        """The type of each part, by a key of the dialect's choice, if it can be taken apart."""
        return None

    def allocate_part(self, key: Hashable, type: Type, rw: Any) -> Value:
        """Make a slot for one part."""
        raise NotImplementedError


class SlotUser(Op):
    """An op that uses a slot, or a pointer that comes from one."""

    def can_promote(self, slot: Slot, pointers: Sequence[Value]) -> Sequence[Value] | None:
        """Whether the op can stop using `pointers`: the slot's, or ones that come from it.

        None if it cannot. Otherwise its results that come from them, and so have to go too.
        """
        return None

    def reads(self, slot: Slot) -> bool:
        return False

    def writes(self, slot: Slot) -> bool:
        return False

    def written_value(self, slot: Slot, before: Value | None, rw: Any) -> Value:
        """What the slot holds afterwards. `before` is what it held, unless `overwrites`."""
        raise NotImplementedError

    def overwrites(self, slot: Slot) -> bool:
        """Whether a write leaves nothing of what the slot held."""
        return True

    def watches(self, slot: Slot) -> bool:
        """Whether to `observe` each value that the slot takes, as debug information does."""
        return False

    def observe(self, held: Value, rw: Any) -> None:
        """`rw` is where the slot takes the value."""

    def promote(self, slot: Slot, held: Value | None, rw: Any) -> None:
        """Stop using the slot, which holds `held` if the op reads it. By default, erase the op."""
        rw.erase(self)

    def parts_used(self, slot: Allocation) -> Sequence[Hashable] | None:
        """The keys of the parts that the op reaches, or None if the slot must stay whole."""
        return None

    def use_parts(self, slot: Allocation, parts: Mapping[Hashable, Value], rw: Any) -> None:
        """Use the slots of those parts, instead of the whole."""
        raise NotImplementedError
