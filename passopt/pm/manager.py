"""Pass managers: lists of passes, nested as the ops that they run on are."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Self

from passopt import registry
from passopt.ir.core import Operation
from passopt.ir.diagnostics import error
from passopt.pm.passes import Pass

ANY = "any"

Anchor = str | type[Operation]


def anchor_name(anchor: Anchor) -> str:
    name: str = anchor if isinstance(anchor, str) else vars(anchor)["full_name"]
    return registry.SHORT_OP_NAMES.get(name, name)


class OpPassManager:
    """Passes to run on one kind of op, and managers for the ops directly inside it.

    With `implicit_nesting`, a pass for another kind of op is nested instead of refused.
    """

    def __init__(self, anchor: Anchor = ANY, *, implicit_nesting: bool = False) -> None:
        self.anchor = anchor_name(anchor)
        self.implicit_nesting = implicit_nesting
        self.entries: list[Pass[Any] | OpPassManager] = []

    def nest(self, anchor: Anchor) -> OpPassManager:
        """Append a manager for the child ops of this kind, and return it."""
        nested = OpPassManager(anchor, implicit_nesting=self.implicit_nesting)
        self.entries.append(nested)
        return nested

    def add(self, *passes: Pass[Any]) -> Self:
        for each in passes:
            wanted = each.anchor()
            if wanted is None or self.anchor in (wanted, ANY):
                self.entries.append(each)
            elif self.implicit_nesting:
                self.nest(wanted).add(each)
            else:
                raise error(
                    f"Can't add pass '{type(each).__name__}' restricted to '{wanted}' on a "
                    f"PassManager intended to run on '{self.anchor}', did you intend to nest?"
                )
        return self

    def __iter__(self) -> Iterator[Pass[Any] | OpPassManager]:
        return iter(self.entries)

    def __len__(self) -> int:
        return len(self.entries)

    def __str__(self) -> str:
        """Pipeline text that parses back to the same manager."""
        return f"{self.anchor}({','.join([str(entry) for entry in self.entries])})"
