"""What a trait is. `traits.py` has the standard ones."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from passopt.ir.definition import Check, OpDefinition


class Trait:
    """A fact about a kind of op, which passes ask for with `op.has_trait(...)`.

    The `checks` of a `structural` trait run before those of the fields, and the others after.
    `configure` may set anything else on the op's definition.
    """

    def __init__(
        self,
        name: str,
        *checks: Check,
        flags: int = 0,
        structural: bool = False,
        implies: Iterable[Trait] = (),
        configure: Callable[[OpDefinition], None] | None = None,
    ) -> None:
        self.name = name
        self.checks = checks
        self.flags = flags
        self.structural = structural
        self.implies = tuple(implies)
        self.configure = configure

    def with_implied(self) -> list[Trait]:
        return [*(trait for each in self.implies for trait in each.with_implied()), self]

    def __repr__(self) -> str:
        return self.name
