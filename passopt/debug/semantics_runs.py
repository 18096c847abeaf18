"""Running a function before and after a pass on the same inputs, and comparing what it does."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from passopt.debug import semantics_facts as kinds
from passopt.debug.semantics_facts import Fact, RecordingWorld, fact_refines, frozen, is_unspecified
from passopt.debug.semantics_inputs import Hints, Source, place
from passopt.debug.semantics_versions import Version
from passopt.define.functions import FunctionLike
from passopt.dialects import memref
from passopt.interp.errors import (
    AssertionFailed,
    LimitReached,
    OutOfRoom,
    RunError,
    UndefinedBehaviour,
    Unsupported,
)
from passopt.interp.machine import CAUTIOUS, LENIENT, Limits, Machine
from passopt.interp.memory import MemRef
from passopt.interp.ops.memref import global_memory
from passopt.interp.python_values import value_text
from passopt.interp.running import parameters_of, results_of
from passopt.interp.values import Array, dense_strides
from passopt.interp.world import World
from passopt.ir.core import Operation

_LIMITS = Limits(memory=1_000_000, depth=40)
_ATTEMPTS_PER_INPUT = 3  # since inputs on which the old code is undefined do not count
_SHARES_OF_THE_STEPS = 16  # so that a few endless inputs leave steps for the others
_UNSUPPORTED_ATTEMPTS = 4
_UNSPECIFIED = "fast-math flags or addresses leave some of what it does unspecified"
_ELEMENTS_IN_AN_ARGUMENT = 256  # that a message shows
# The new code does not finish if it takes this many steps, and this many more for each old one.
_GRACE, _SLOWDOWN = 20_000, 200


class Effort(NamedTuple):
    inputs: int
    steps: int
    seed: int


class Run(NamedTuple):
    """`failure` is what stopped it, if it did not return."""

    facts: list[Fact]
    failure: RunError | None
    steps: int
    has_chosen: bool


class Difference(NamedTuple):
    """`before` and `after` say what each version does on the input with this number."""

    kind: str
    before: str
    after: str
    number: int
    failure: RunError | None = None


class Comparison(NamedTuple):
    """Of one function. It has passed only if there is no `difference` and no `obstacle`."""

    inputs: int
    obstacle: str = ""
    difference: Difference | None = None


class Pair:
    """Two versions, each with a machine that keeps its translations."""

    def __init__(self, old: Version, new: Version, effort: Effort) -> None:
        self.old = old
        self.new = new
        self.effort = effort
        self.reached: set[Operation] = set()  # old functions, on inputs that counted
        self._before = Machine(World(len), _LIMITS, CAUTIOUS, old.lookup)
        self._after = Machine(World(len), _LIMITS, LENIENT, new.lookup)
        self._strangers = {name for name, _ in new.declarations() - old.declarations()}
        self._hints: dict[str, Hints] = {}

    def obstacle(self, name: str) -> str:
        """Why the two versions of a function cannot be given the same inputs, if they cannot."""
        old, new = self.old.functions[name], self.new.functions.get(name)
        if new is None or new.is_declaration:
            return "the pass removed it"
        if type(old) is not type(new):
            return f"the pass made it a '{new.name}'"
        return "" if old.function_type is new.function_type else "the pass changed its signature"

    def compare(self, name: str) -> Comparison:
        if obstacle := self.obstacle(name):
            return Comparison(0, obstacle)
        wanted, steps, _ = self.effort
        counted, steps_left, unsupported = 0, steps, []
        excuses: Counter[str] = Counter()
        for number in range(wanted * _ATTEMPTS_PER_INPUT):
            share = min(max(steps // _SHARES_OF_THE_STEPS, steps_left // 4), steps_left)
            old, outcome = self._attempt(name, number, share if number else steps)
            if isinstance(outcome, Difference):
                return Comparison(counted, difference=outcome)
            if isinstance(outcome, Unsupported):
                unsupported.append(_describe(outcome))
            elif outcome is not None:
                excuses[outcome] += 1
            else:
                counted += 1
                self.reached |= self._before.reached
            steps_left -= old.steps if number else 0
            is_fixed = not old.has_chosen and not parameters_of(self.old.functions[name])
            is_spent = steps_left <= 0 or len(unsupported) == _UNSUPPORTED_ATTEMPTS
            if counted + excuses[_UNSPECIFIED] == wanted or is_fixed or is_spent:
                break
        if unsupported:
            return Comparison(counted, unsupported[0])
        if excuses[_UNSPECIFIED] > counted:
            return Comparison(counted, _UNSPECIFIED)
        return Comparison(counted, "" if counted else excuses.most_common(1)[0][0])

    def differs_on(self, name: str, number: int) -> bool:
        if self.obstacle(name):
            return False
        return isinstance(self._attempt(name, number, self.effort.steps)[1], Difference)

    def _attempt(
        self, name: str, number: int, steps: int
    ) -> tuple[Run, Difference | Unsupported | str | None]:
        """The old run, and then None if the new refines it, or why the input does not count."""
        old, given = self._run(self._before, name, number, _LIMITS._replace(steps=steps), None)
        if old.failure is not None and not isinstance(old.failure, AssertionFailed):
            return old, old.failure if isinstance(old.failure, Unsupported) else _excuse(
                old.failure
            )
        limits = Limits(_GRACE + _SLOWDOWN * old.steps, 4 * _LIMITS.memory, 2 * _LIMITS.depth)
        new, _ = self._run(self._after, name, number, limits, given)
        if isinstance(new.failure, (Unsupported, OutOfRoom)):
            return old, new.failure if isinstance(new.failure, Unsupported) else _excuse(
                new.failure
            )
        if old.failure is None and new.failure is None:
            try:
                self._add_globals(name, old, new)
            except RunError as failure:
                return old, _excuse(failure)
        if difference := _difference(old, new, number):
            return old, difference
        if any(is_unspecified(value) for fact in old.facts for value in fact.values):
            return old, _UNSPECIFIED
        return old, None if old.failure is None else _excuse(old.failure)

    def _source(self, name: str, number: int, occasion: str = "") -> Source:
        if name not in self._hints:
            self._hints[name] = Hints(self.old.functions[name])
        return Source(f"{self.effort.seed} {occasion}", number, self._hints[name])

    def _draw(self, name: str, number: int) -> tuple[list[Any], int]:
        """The arguments of an input, and the gap in their layouts."""
        function, source = self.old.functions[name], self._source(name, number)
        may_alias = not function.arg_attrs  # which could promise that they do not
        return source.arguments(parameters_of(function), self._before, may_alias), source.gap

    def _run(
        self, machine: Machine, name: str, number: int, limits: Limits, given: Any
    ) -> tuple[Run, Any]:
        function = (self.old if machine is self._before else self.new).functions[name]
        world = RecordingWorld(lambda each: self._source(name, number, each), self._strangers)
        machine.reset(world, limits)
        failure = None
        try:
            given = given or self._draw(name, number)
            arguments = place(given[0], parameters_of(function), machine, function, given[1])
            results = machine.start(function, arguments)
            world.facts.extend(_final_facts(function, machine, arguments, results))
        except RunError as stopped:
            failure = stopped
        steps = limits.steps - max(machine.steps_left, 0)
        return Run(world.facts, failure, steps, world.has_chosen), given

    def _add_globals(self, name: str, old: Run, new: Run) -> None:
        """Those that either run touched, and that both versions have."""
        sides = (self.old, self._before, old), (self.new, self._after, new)
        touched: Any = [*self._before.globals, *self._after.globals]
        for symbol in sorted({op.sym_name for op in touched if not op.constant}):
            ops = [version.lookup(version.functions[name], symbol) for version, _, _ in sides]
            both = [op for op in ops if isinstance(op, memref.Global)]
            if len(both) == len(ops) and both[0].type is both[1].type:
                for op, (_, machine, run) in zip(both, sides, strict=True):
                    contents = frozen(global_memory(machine, op), machine)
                    run.facts.append(
                        Fact(kinds.MEMORY, f"leaves {{}} in @{symbol}", [contents], [op.type])
                    )

    def describe_input(self, name: str, number: int) -> str:
        """As `--run` takes it, with a word on what that cannot say."""
        self._before.reset(World(len), _LIMITS)
        function = self.old.functions[name]
        values, gap = self._draw(name, number)
        types = parameters_of(function)
        text = f"{name}({', '.join(map(_argument_text, values, types))})"
        placed = place(values, types, self._before, function, gap)
        for position, view in enumerate(placed):
            if not isinstance(view, MemRef):
                continue
            if (first := placed.index(view)) < position:
                text += f", where argument #{position} is the same memory as #{first}"
            elif gap and (view.offset, view.strides) != (0, dense_strides(view.shape)):
                layout = f"offset {view.offset} and strides {list(view.strides)}"
                text += f", where argument #{position} has {layout}"
        return text


def _argument_text(value: Any, type_: Any) -> str:
    if isinstance(value, Array) and len(value.cells) > _ELEMENTS_IN_AN_ARGUMENT:
        return f"<{list(value.shape)} elements>"
    return value_text(value, type_)


def _final_facts(
    function: FunctionLike, machine: Machine, arguments: Sequence[Any], results: Sequence[Any]
) -> list[Fact]:
    types = results_of(function)
    facts = []
    for number, (value, type_) in enumerate(zip(results, types, strict=True)):
        label = "returns {}" + (f" as result #{number}" if len(results) > 1 else "")
        facts.append(Fact(kinds.RESULT, label, [frozen(value, machine)], [type_]))
    for number, (value, type_) in enumerate(zip(arguments, parameters_of(function), strict=True)):
        if isinstance(value, MemRef):
            label = f"leaves {{}} in argument #{number}"
            facts.append(Fact(kinds.MEMORY, label, [frozen(value, machine)], [type_]))
    return facts


def _describe(failure: RunError) -> str:
    return (
        ("" if failure.op is None else f"'{failure.op.name}' op ")
        + failure.heading
        + failure.reason
    )


def _excuse(failure: RunError) -> str:
    if isinstance(failure, LimitReached):
        what = "needs too much memory" if isinstance(failure, OutOfRoom) else "runs too long"
        return f"it {what} on the inputs tried"
    if isinstance(failure, AssertionFailed):
        return "an assertion fails on the inputs tried"
    return f"it is undefined on the inputs tried, mostly at '{failure.op and failure.op.name}'"


def _difference(old: Run, new: Run, number: int) -> Difference | None:
    """The first thing that the new run does and the old does not allow."""
    for ours, theirs in zip_longest(old.facts, new.facts):
        if theirs is None and new.failure is not None:
            before = ours.text()
            break
        if not fact_refines(ours, theirs):
            kind = next(f.kind for f in (ours, theirs) if f)
            if theirs is not None and theirs.kind in (kinds.CALL, kinds.OUTPUT):
                kind = theirs.kind
            if ours is None and old.failure is not None:
                kind = kinds.ASSERTION
            before = ours.text(theirs) if ours else _ending(old)
            return Difference(kind, before, theirs.text(ours) if theirs else _ending(new), number)
    else:
        if type(old.failure) is type(new.failure):
            return None
        before = _ending(old)
    kind = kinds.ASSERTION
    if isinstance(new.failure, (UndefinedBehaviour, LimitReached)):
        kind = kinds.TERMINATION if isinstance(new.failure, LimitReached) else kinds.UNDEFINED
    if kind == kinds.TERMINATION:
        before += f", within {old.steps:,} steps"
    return Difference(kind, before, _ending(new), number, new.failure)


def _ending(run: Run) -> str:
    if run.failure is None:
        return "returns"
    if isinstance(run.failure, LimitReached):
        return f"does not finish: {run.failure.reason}"
    if isinstance(run.failure, AssertionFailed):
        return f"fails the assertion '{run.failure.reason}'"
    return run.failure.heading + run.failure.reason
