"""Dialect conversion: rewriting until a target accepts each op. Nothing is rolled back."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, Final, final

from passopt.ir.actions import APPLY_PATTERN, Action, actions_are_handled, perform
from passopt.ir.attribute import Attribute
from passopt.ir.constants import REAL_CONSTANTS
from passopt.ir.core import Operation, Value
from passopt.ir.definition import CONSTANT_LIKE, OpDefinition
from passopt.ir.diagnostics import DiagnosticError, quoted
from passopt.rewrite import folding
from passopt.rewrite.applicator import PatternSet
from passopt.rewrite.conversion_rewriter import ConversionRewriter
from passopt.rewrite.greedy import Outcome
from passopt.rewrite.knots import knotted_within
from passopt.rewrite.patterns import Pattern
from passopt.rewrite.rewriter import Listener
from passopt.rewrite.type_converter import TypeConverter, Unconvertible

# How often an op's replacement may itself be replaced, before the patterns are taken to be a cycle.
_MAX_DEPTH: Final = 100

Kind = str | type  # a dialect's name, or a class of ops
Verdict = bool | Callable[[Any], bool] | None


@final
class Target:
    """Which ops may remain. A class counts before a dialect, and a subclass before its base."""

    def __init__(self) -> None:
        self._verdicts: dict[Kind | None, Verdict] = {}
        self._by_op: dict[OpDefinition, Verdict] = {}

    def legal(self, *kinds: Kind) -> Target:
        return self._set(kinds, True)

    def illegal(self, *kinds: Kind) -> Target:
        return self._set(kinds, False)

    def unknown(self, *kinds: Kind) -> Target:
        """Converted where a pattern can, and else left. That is so of all that is not mentioned."""
        return self._set(kinds, None)

    def legal_if(self, test: Callable[[Any], bool], *kinds: Kind) -> Target:
        """Legal where the test holds, and else illegal. With no kinds, it is for all other ops."""
        return self._set(kinds, test)

    def _set(self, kinds: tuple[Kind, ...], verdict: Verdict) -> Target:
        self._verdicts.update(dict.fromkeys(kinds or (None,), verdict))
        self._by_op.clear()
        return self

    def accepts(self, op: Operation) -> bool | None:
        """None if the target does not say."""
        definition = op.definition
        if definition not in self._by_op:
            keys: list[Kind | None] = [*definition.op_class.__mro__, definition.dialect, None]
            found = [self._verdicts[key] for key in keys if key in self._verdicts]
            self._by_op[definition] = found[0] if found else None
        verdict = self._by_op[definition]
        return verdict if verdict is None or isinstance(verdict, bool) else bool(verdict(op))


def convert(
    root: Operation,
    target: Target,
    patterns: PatternSet,
    types: TypeConverter | None = None,
    *,
    full: bool = False,
) -> Outcome:
    """Convert the ops inside `root`, outer and earlier ones first. Each is folded if it can be.

    It is an error for an illegal op to remain, and if `full`, for any that is not legal.
    """
    driver = _Conversion(target, patterns, types or TypeConverter(), full)
    ops = root.walk()
    driver.knotted = knotted_within(ops)
    try:
        for op in ops[1:]:
            driver.legalize(op, 0)
    finally:
        driver.rewriter.commit()
    return Outcome(driver.rewriter.changes > 0, True, driver.applied)


@final
class _Conversion(Listener):
    def __init__(
        self, target: Target, patterns: PatternSet, types: TypeConverter, full: bool
    ) -> None:
        self.rewriter = ConversionRewriter(types, self)
        self.applied: dict[str, int] = {}
        self.knotted: set[Operation] = set()
        self._target = target
        self._patterns = patterns
        self._full = full
        self._has_actions = actions_are_handled()
        self._inserted: list[Operation] = []
        self._modified: list[Operation] = []
        self._refusals: list[str] = []

    def inserted(self, op: Operation) -> None:
        self._inserted.append(op)

    def modified(self, op: Operation) -> None:
        self._modified.append(op)

    def legalize(self, op: Operation, depth: int) -> None:
        if op.parent is None or op in self.rewriter.replaced:
            return
        verdict = self._target.accepts(op)
        if verdict:
            return
        self._inserted, self._modified, self._refusals = [], [], []
        if depth > _MAX_DEPTH:
            raise self._failure(op, verdict).note("its patterns keep replacing each other's ops")
        if self._fold(op) or self._rewrite(op):
            for affected in self._modified + self._inserted:
                if affected is not op or self._target.accepts(op) is False:
                    self.legalize(affected, depth + 1)
        elif verdict is not None or self._full:
            raise self._failure(op, verdict)

    def _fold(self, op: Operation) -> bool:
        if op.definition.flags & CONSTANT_LIKE or op in self.knotted:
            return False
        outcome = folding.fold(op, REAL_CONSTANTS)
        rounds = 0
        while outcome is None and rounds < _MAX_DEPTH and folding.fold_in_place(op):
            outcome, rounds = folding.fold(op, REAL_CONSTANTS), rounds + 1
            self.rewriter.changes += 1
        if outcome is None or not self._can_convert_constants(op, outcome):
            return False
        values = self.rewriter.before(op).materialize(op, outcome)
        if values is not None:
            self.rewriter.replace_each(op, [[value] for value in values])
        return values is not None

    def _can_convert_constants(self, op: Operation, outcome: list[Value | Attribute]) -> bool:
        for result in op.results:
            part = outcome[result.index]
            if isinstance(part, Attribute):
                made = folding.make_constant(op.definition.dialect, part, result.type)
                if made is None:
                    return False
                if not (self._target.accepts(made) or self._patterns.for_op(made.definition)):
                    return False
        return True

    def _rewrite(self, op: Operation) -> bool:
        for pattern in self._patterns.for_op(op.definition):
            changes = self.rewriter.changes
            try:
                self._apply(pattern, op)
            except Unconvertible as refusal:
                self._refusals.append(f"{pattern.name}: {refusal}")
                self._withdraw()
                self.rewriter.changes = changes
            if self.rewriter.changes != changes:
                self.applied[pattern.name] = self.applied.get(pattern.name, 0) + 1
                return True
        return False

    def _apply(self, pattern: Pattern, op: Operation) -> None:
        function: Any = pattern.function
        if pattern.matcher is not None:
            bound = pattern.matcher.match(op, REAL_CONSTANTS)
            if bound is None:
                return
            function = partial(function, bound)
        self.rewriter.converted(op.operands)  # so that casts are made in mlir-opt's order
        self.rewriter.before(op)
        if self._has_actions:
            action = Action(APPLY_PATTERN, pattern.name, op, self.rewriter)
            perform(action, partial(function, op, self.rewriter))
        else:
            function(op, self.rewriter)

    def _withdraw(self) -> None:
        """Erase what a pattern had built when it gave up."""
        for op in reversed(self._inserted):
            op.detach()
            op.drop_references()
        self._inserted.clear()

    def _failure(self, op: Operation, verdict: bool | None) -> DiagnosticError:
        marked = "" if verdict is None else " that was explicitly marked illegal"
        failure = op.error(f"failed to legalize operation '{op.name}'{marked}", prefix=False)
        sides = [quoted(*[each.type for each in values]) for values in (op.operands, op.results)]
        reasons = "; ".join(self._refusals) or "no pattern converts it"
        return failure.hint(f"its types are ({sides[0]}) -> ({sides[1]}); {reasons}")
