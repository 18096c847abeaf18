"""Trying folds and patterns on one op. Each application is an action, and is counted."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, final

from passopt import registry
from passopt.ir.actions import APPLY_PATTERN, Action, actions_are_handled, perform
from passopt.ir.attribute import Attribute
from passopt.ir.constants import REAL_CONSTANTS
from passopt.ir.core import Operation, Value
from passopt.ir.definition import COMMUTATIVE, OpDefinition
from passopt.rewrite import folding
from passopt.rewrite.patterns import Member, Pattern, Table
from passopt.rewrite.rewriter import Rewriter


@final
class PatternSet:
    """Patterns, found by the kind of op. Make one, and use it for many runs.

    With `canonical`, it also has the canonicalisation patterns of each dialect that it meets.
    `only` chooses among the patterns by name.
    """

    def __init__(
        self,
        members: Iterable[Member] = (),
        canonical: bool = False,
        only: Callable[[str], bool] | None = None,
    ) -> None:
        self._tables = {"": Table(members)}
        self._canonical = canonical
        self._only = only
        self._met: set[str] = set()
        self._by_op: dict[OpDefinition, list[Pattern]] = {}

    def for_op(self, definition: OpDefinition) -> list[Pattern]:
        """Those to try, best first."""
        patterns = self._by_op.get(definition)
        if patterns is None:
            self.meet(definition.dialect)
            patterns = [
                each
                for dialect in sorted(self._tables)
                for each in self._tables[dialect].for_op(definition)
                if isinstance(each, Pattern) and (self._only is None or self._only(each.name))
            ]
            patterns.sort(key=_cost)
            self._by_op[definition] = patterns
        return patterns

    def meet(self, dialect: str) -> None:
        """Take in a dialect's patterns. Some may be rooted at the ops of other dialects."""
        if self._canonical and dialect not in self._met:
            self._met.add(dialect)
            rewrites = folding.rewrites_of(dialect)
            if rewrites is not None:
                self._tables[dialect] = rewrites.table
                self._by_op.clear()


def canonical_pattern_names() -> set[str]:
    tables = [folding.rewrites_of(dialect) for dialect in registry.REWRITES.names()]
    rewrites = [each for table in tables if table is not None for each in table.table.all()]
    return {each.name for each in rewrites if isinstance(each, Pattern)}


def _cost(pattern: Pattern) -> int:
    return -pattern.benefit


@final
class Applicator:
    def __init__(self, patterns: PatternSet, rewriter: Rewriter) -> None:
        self.patterns = patterns
        self.rewriter = rewriter
        self.applied: dict[str, int] = {}  # by the name of the pattern
        self._has_actions = actions_are_handled()

    def fold(self, op: Operation) -> bool:
        """Whether the op was folded, away or in place."""
        changes = self.rewriter.changes
        outcome = folding.fold(op, REAL_CONSTANTS)
        if outcome is not None:
            if self._has_actions:
                self._as_action(f"fold {op.name}", op, partial(self._replace, op, outcome))
            else:
                self._replace(op, outcome)
        elif not self._has_actions:
            self._fold_in_place(op)
        elif folding.folds_of(op.definition).in_place:
            self._as_action(f"fold {op.name}", op, partial(self._fold_in_place, op))
        elif op.definition.flags & COMMUTATIVE:
            self._fold_in_place(op)
        return self.rewriter.changes != changes

    def _replace(self, op: Operation, outcome: list[Value | Attribute]) -> None:
        values = self.rewriter.before(op).materialize(op, outcome)
        if values is not None:
            self.rewriter.replace(op, values)

    def _fold_in_place(self, op: Operation) -> None:
        if folding.fold_in_place(op):
            self.rewriter.modified(op)

    def rewrite(self, op: Operation) -> bool:
        """Apply the best pattern that matches, and say whether there was one."""
        rewriter = self.rewriter
        changes = rewriter.changes
        for pattern in self.patterns.for_op(op.definition):
            function: Any = pattern.function
            if pattern.matcher is not None:
                bound = pattern.matcher.match(op, REAL_CONSTANTS)
                if bound is None:
                    continue
                function = partial(function, bound)
            rewriter.before(op)
            if self._has_actions:
                self._as_action(pattern.name, op, partial(function, op, rewriter))
            elif isinstance(function(op, rewriter), (Operation, Value)):
                if rewriter.changes == changes:
                    raise TypeError(f"{pattern.name} must call `rw.replace`, not return a result")
            if rewriter.changes != changes:
                self.applied[pattern.name] = self.applied.get(pattern.name, 0) + 1
                return True
        return False

    def _as_action(self, name: str, op: Operation, step: Callable[[], None]) -> None:
        perform(Action(APPLY_PATTERN, name, op, self.rewriter), step)
