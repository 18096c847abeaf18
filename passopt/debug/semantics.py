"""`--verify-semantics`: after each pass, does each function still do what it did?"""

from __future__ import annotations

from typing import Any, NamedTuple

from passopt.debug.semantics_bisect import first_wrong_rewrite
from passopt.debug.semantics_runs import Comparison, Difference, Effort, Pair
from passopt.debug.semantics_versions import Version
from passopt.ir.clone import clone
from passopt.ir.core import Operation
from passopt.ir.definition import SYMBOL_TABLE
from passopt.ir.diagnostics import DiagnosticError, error
from passopt.ir.symbols import SymbolTables, visibility
from passopt.pm.analysis import Preserved
from passopt.pm.instrumentation import Instrumentation
from passopt.pm.passes import Pass
from passopt.pm.schedule import Schedule

LOOSE_CODE = "code outside functions"


class Verdict(NamedTuple):
    """On one function that one pass changed. If there is an `obstacle`, it was not checked."""

    pass_name: str
    function: str
    inputs: int
    obstacle: str


class Mismatch(NamedTuple):
    """The first three fields say whether two mismatches are the same failure.

    `kind` is "result", "memory", "output", "call", "undefined behaviour", "assertion" or
    "termination". `pattern` is empty if no application of one is to blame, or none was sought.
    """

    pass_name: str
    function: str
    kind: str
    input: str
    before: str
    after: str
    pattern: str


class SemanticError(DiagnosticError):
    """A pass changed what a function does."""

    mismatch: Mismatch


class SemanticCheck(Instrumentation):
    """Fails a pass after which a function does not refine what it was.

    Each function gets `inputs` inputs on which it is defined, and about twice `steps` steps for
    them. With `bisect`, a pass that fails runs again, to find the pattern.
    """

    def __init__(
        self, *, inputs: int = 64, steps: int = 200_000, seed: int = 0, bisect: bool = True
    ) -> None:
        self.verdicts: list[Verdict] = []
        self.mismatches: list[Mismatch] = []
        self._effort = Effort(inputs, steps, seed)
        self._bisects = bisect
        self._copies: list[Operation | None] = []  # a pass within a pass is checked as part of it
        self._tables = SymbolTables()

    def before_run(self, schedule: Schedule, op: Operation) -> None:
        self._tables = SymbolTables()

    def before_pass(self, current: Pass[Any], op: Operation) -> None:
        self._copies.append(None if self._copies else clone(op))

    def after_pass(self, current: Pass[Any], op: Operation) -> None:
        self._copies.pop()
        if op.definition.flags & SYMBOL_TABLE:
            self._tables = SymbolTables()

    def after_pass_failed(
        self, current: Pass[Any], op: Operation, failure: DiagnosticError
    ) -> None:
        self.after_pass(current, op)

    def check_pass(self, current: Pass[Any], op: Operation, preserved: Preserved) -> None:
        if (copy := self._copies[-1]) is None:
            return
        old, new = Version(copy, op, self._tables), Version(op, op, self._tables)
        if old.loose_code() != new.loose_code():
            self.verdicts.append(Verdict(current.name, LOOSE_CODE, 0, "nothing can call it"))
        if changed := old.changed_in(new):
            self._check(current, Pair(old, new, self._effort), changed)

    def _check(self, current: Pass[Any], pair: Pair, changed: list[str]) -> None:
        """A pass that sees all the callers of a private function may assume what they pass it.

        So such a function is wrong only if a public one shows it to be.
        """
        old = pair.old
        users = old.users_of(changed) if len(old.symbols) > 1 else []
        edited = set(changed)
        public, private = [], []
        for name in dict.fromkeys([*changed, *users]):
            function = old.functions.get(name)
            if function is None or function.is_declaration:
                continue
            if function is old.root or visibility(function) == "public":
                public.append(name)
            elif name in edited and name in pair.new.functions:
                private.append(name)
        for name in public:
            comparison = pair.compare(name)
            if comparison.difference is not None:
                raise self._failure(current, pair, name, comparison.difference)
            self._record(current, name, comparison)
        reached = set(pair.reached)
        for name in private:
            comparison = pair.compare(name)
            if old.functions[name] in reached:
                comparison = Comparison(max(comparison.inputs, 1))
            elif comparison.difference is not None:
                comparison = Comparison(
                    0, "it is private, and differs on an input that no caller was seen to pass"
                )
            self._record(current, name, comparison)

    def _record(self, current: Pass[Any], name: str, comparison: Comparison) -> None:
        self.verdicts.append(
            Verdict(current.name, f"@{name}", comparison.inputs, comparison.obstacle)
        )

    def _failure(
        self, current: Pass[Any], pair: Pair, name: str, difference: Difference
    ) -> SemanticError:
        kind, before, after, number, stopped = difference
        function, given = pair.old.functions[name], pair.describe_input(name, number)
        heading = f"pass '{current.name}' changed the behaviour of @{name} ({kind})"
        lines = [heading, f"  input:  {given}", f"  before: {before}", f"  after:  {after}"]
        failure = SemanticError(
            *error("\n".join(lines), function.origin, function.offset).diagnostics
        )
        if stopped is not None and stopped.op is not None:
            where = f"the new code stops at this '{stopped.op.name}'"
            failure.note(where, stopped.op.origin, stopped.op.offset)
        pattern = self._blame(current, pair, name, number, failure) if self._bisects else ""
        failure.mismatch = Mismatch(current.name, f"@{name}", kind, given, before, after, pattern)
        self.mismatches.append(failure.mismatch)
        return failure

    def _blame(
        self, current: Pass[Any], pair: Pair, name: str, number: int, failure: SemanticError
    ) -> str:
        def is_wrong(state: Operation) -> bool:
            return Pair(pair.old, pair.old.with_root(state), self._effort).differs_on(name, number)

        found = first_wrong_rewrite(current, pair.old.root, is_wrong)
        if found is None:
            failure.hint("no single application of a pattern is to blame")
            return ""
        rewrite, position, count = found
        failure.note(
            f"it went wrong at rewrite {position:,} of {count:,}: '{rewrite.pattern}', applied to "
            f"this '{rewrite.op_name}'",
            rewrite.origin,
            rewrite.offset,
        )
        return rewrite.pattern

    def summary(self) -> str:
        """How many changes were checked, and then each function that was not, with the reason."""
        checked = [verdict for verdict in self.verdicts if not verdict.obstacle]
        unchecked: dict[tuple[str, str], dict[str, None]] = {}
        for pass_name, function, _, obstacle in self.verdicts:
            if obstacle:
                unchecked.setdefault((function, obstacle), {})[pass_name] = None
        lines = [
            f"changed functions: {len(checked):,} agreed on {sum(v.inputs for v in checked):,} "
            f"inputs, {len(self.mismatches):,} differed, "
            f"{len(self.verdicts) - len(checked):,} not checked"
        ]
        for (function, obstacle), passes in unchecked.items():
            lines.append(f"  not checked: {function} after {', '.join(passes)}: {obstacle}")
        return "\n".join(lines)
