"""`--check-pass-contracts`: catches passes and patterns that break the rules that all rely on.

Each check compares the IR before and after. To look at the whole module for every function, or at
the whole function for every pattern, would be quadratic. So those wide looks come out of a budget,
and once that is spent, narrower checks stand in for them.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from typing import Any, NamedTuple

from passopt.instrument.ir_printing import ancestry
from passopt.ir.actions import Action, handling_actions
from passopt.ir.core import Operation
from passopt.ir.definition import ISOLATED
from passopt.ir.diagnostics import DiagnosticError, error
from passopt.ir.symbols import children
from passopt.pm.analysis import Preserved
from passopt.pm.failures import op_title
from passopt.pm.fingerprint import describe_into
from passopt.pm.instrumentation import Instrumentation
from passopt.pm.passes import Pass
from passopt.pm.schedule import Adaptor, Schedule
from passopt.rewrite.rewriter import Listener

# In ops looked at, for passes and for patterns each.
BUDGET = 200_000

Picture = dict[Operation, list[object]]
Difference = tuple[str, Operation]  # a verb, and what it happened to


def _picture(ops: Iterable[Operation]) -> Picture:
    picture: Picture = {}
    for op in ops:
        picture[op] = [op.parent]
        describe_into(picture[op], op)
    return picture


def _difference(before: Picture, after: Picture) -> Difference | None:
    if before == after and list(before) == list(after):
        return None
    found = [("added", op) for op in after if op not in before]
    found += [("erased", op) for op in before if op not in after]
    found += [("moved", old) for old, new in zip(before, after, strict=False) if old is not new]
    return found[0] if found else next(("changed", op) for op in after if before[op] != after[op])


def _breach(message: str, op: Operation, difference: Difference) -> DiagnosticError:
    verb, victim = difference
    note = f"it {verb} this '{victim.name}'"
    return error(message, op.origin, op.offset).note(note, victim.origin, victim.offset)


def _outside(root: Operation, op: Operation) -> Picture:
    """All but the inside of `op`. Of that op itself, its place and its values count."""
    inside = set(op.walk())
    picture = _picture([each for each in root.walk() if each is op or each not in inside])
    picture[op] = [op.parent, *op.operands, *(result.type for result in op.results)]
    return picture


class _Running(NamedTuple):
    inside: Picture
    outside: Picture | None


class _Siblings:
    """Changes that ops suffer while it is not their turn."""

    def __init__(self, parent: Operation) -> None:
        self._parent = parent
        self._frame = _picture([parent])
        self._pictures = {child: _picture(child.walk()) for child in children(parent)}
        self._found: Difference | None = None

    def start_turn(self, op: Operation) -> None:
        if op in self._pictures:
            self._found = self._found or _difference(self._pictures[op], _picture(op.walk()))

    def end_turn(self, op: Operation) -> None:
        self._pictures[op] = _picture(op.walk())

    def difference(self) -> Difference | None:
        expected = self._frame.copy()
        for picture in self._pictures.values():
            expected |= picture
        return self._found or _difference(expected, _picture(self._parent.walk()))


class ContractChecks(Instrumentation):
    """If `thorough`, there is no budget, so the blame is always exact."""

    def __init__(self, *, thorough: bool = False) -> None:
        self._budget = float("inf") if thorough else BUDGET

    def before_run(self, schedule: Schedule, op: Operation) -> None:
        self._root = ancestry(op)[0]
        self._left = self._budget
        self._steps: list[_Running | _Siblings] = []
        self._handling = ExitStack()
        self._handling.enter_context(handling_actions(_PatternCheck(self._budget)))

    def after_run(self, op: Operation, failure: object) -> None:
        self._handling.close()

    def before_pass(self, current: Pass[Any], op: Operation) -> None:
        outside = _outside(self._root, op) if self._left > 0 and op is not self._root else None
        self._left -= len(outside or ())
        self._steps.append(_Running(_picture(op.walk()), outside))

    def check_pass(self, current: Pass[Any], op: Operation, preserved: Preserved) -> None:
        before = self._steps[-1]
        assert isinstance(before, _Running)
        who = f"pass '{current.name}' on {op_title(op)}"
        if before.outside is not None:
            is_there = self._root.is_ancestor_of(op)
            found = (
                _difference(before.outside, _outside(self._root, op))
                if is_there
                else ("erased", op)
            )
            if found:
                raise _breach(f"{who} changed IR outside that operation", op, found)
        if preserved is Preserved.ALL and (
            found := _difference(before.inside, _picture(op.walk()))
        ):
            raise _breach(f"{who} changed the IR, but returned Preserved.ALL", op, found)

    def after_pass(self, current: Pass[Any], op: Operation) -> None:
        self._steps.pop()

    def after_pass_failed(self, current: Pass[Any], op: Operation, failure: object) -> None:
        self._steps.pop()

    def before_adaptor(self, adaptor: Adaptor, op: Operation) -> None:
        self._steps.append(_Siblings(op))

    def before_pipeline(self, schedule: Schedule, op: Operation) -> None:
        if isinstance(siblings := self._steps[-1], _Siblings):
            siblings.start_turn(op)

    def after_pipeline(self, schedule: Schedule, op: Operation) -> None:
        if isinstance(siblings := self._steps[-1], _Siblings):
            siblings.end_turn(op)

    def check_adaptor(self, adaptor: Adaptor, op: Operation) -> None:
        if isinstance(siblings := self._steps[-1], _Siblings) and (found := siblings.difference()):
            names = " or ".join(dict.fromkeys(f"'{each.name}'" for each in adaptor.all_passes()))
            raise _breach(f"pass {names} changed IR outside its operation", op, found).hint(
                "--check-pass-contracts=thorough finds the run that did it, more slowly"
            )

    def after_adaptor(self, adaptor: Adaptor, op: Operation, failure: object) -> None:
        self._steps.pop()


class _Heard(Listener):
    def __init__(self) -> None:
        self.ops: set[Operation] = set()

    def inserted(self, op: Operation) -> None:
        self.ops.add(op)

    def modified(self, op: Operation) -> None:
        self.ops.add(op)

    def erasing(self, op: Operation) -> None:
        self.ops.add(op)


class _PatternCheck:
    """A handler of actions: each op that a pattern touches must be reported to the rewriter."""

    def __init__(self, budget: float) -> None:
        self._left = budget

    def __call__(self, action: Action, step: Callable[[], None]) -> None:
        op, rewriter = action.op, action.rewriter
        if rewriter is None:
            step()
            return
        around = ancestry(op)[:-1] or [op]
        scope = next((o for o in reversed(around) if o.definition.flags & ISOLATED), around[0])
        is_wide = self._left > 0
        watched = scope.walk() if is_wide else _neighbours(op)
        self._left -= len(watched)
        before = {each: _state(each) for each in watched}
        gaps = [(each, each.prev, each.next) for each in watched if not is_wide]
        heard = _Heard()
        rewriter.listeners.append(heard)
        try:
            step()
        finally:
            rewriter.listeners.remove(heard)
        present = scope.walk() if is_wide else _newcomers(gaps, heard)
        for found in _unreported(before, present, heard.ops):
            message = f"pattern '{action.name}' changed the IR behind the rewriter's back"
            raise _breach(message, op, found).hint(
                "use the rewriter's methods, or `with rw.modifying(op):` around a direct change"
            )


def _neighbours(op: Operation) -> list[Operation]:
    near = [op, op.parent_op, op.prev, op.next, *(operand.defining_op for operand in op.operands)]
    uses = [result.first_use for result in op.results]
    return [each for each in [*near, *(use.op for use in uses if use)] if each is not None]


def _newcomers(
    gaps: list[tuple[Operation, Operation | None, Operation | None]], heard: _Heard
) -> list[Operation]:
    """Ops that now stand beside the watched ones, where the rewriter made no room for them."""
    if heard.ops:
        return []
    beside = [(op.prev, before) for op, before, _ in gaps] + [
        (op.next, after) for op, _, after in gaps
    ]
    return [now for now, then in beside if now is not None and now is not then]


def _state(op: Operation) -> tuple[object, ...]:
    types = [result.type for result in op.results]
    return op.parent, op.properties, op.attributes, op.successors, types, *op.operands


def _unreported(
    before: dict[Operation, tuple[object, ...]], present: list[Operation], heard: set[Operation]
) -> Iterator[Difference]:
    """A new op that was reported may be filled in silence."""
    for op in present:
        if op not in before and op not in heard and op.parent_op in before:
            yield "added", op
    for op, state in before.items():
        if op not in heard and _state(op) != state:
            is_in_place = op.parent is state[0]
            yield "changed" if is_in_place else "erased" if op.parent is None else "moved", op
