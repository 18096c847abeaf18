"""What can be seen of a run from outside, and when one run refines another."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from itertools import repeat
from math import prod
from typing import Any, NamedTuple

from passopt.debug.semantics_inputs import Source, place
from passopt.interp.errors import UndefinedBehaviour, Unsupported
from passopt.interp.machine import Machine
from passopt.interp.memory import MemRef
from passopt.interp.python_values import value_text
from passopt.interp.values import Array, PoisonValue, Unspecified, points, shape_text
from passopt.interp.world import World, number_text
from passopt.ir.attribute import Type
from passopt.ir.core import Operation
from passopt.ir.shaped import element_type_of
from passopt.ir.types import ComplexType, FloatType, FunctionType
from passopt.support.float_arithmetic import is_nan

# The kinds of mismatch. The first four are kinds of fact too.
RESULT, MEMORY, OUTPUT, CALL = "result", "memory", "output", "call"
UNDEFINED, ASSERTION, TERMINATION = "undefined behaviour", "assertion", "termination"

_ELEMENTS_SHOWN = 32
_STEPS_IN_A_CHOICE = 50  # about what seeding a generator costs
_FREED = "freed memory"


class Fact(NamedTuple):
    """Such as a result. `label` is a verb and its object, with `{}` for the values."""

    kind: str
    label: str
    values: Sequence[Any] = ()
    types: Sequence[Type | None] = ()

    def text(self, other: Fact | None = None) -> str:
        """Of a large array, it shows the first element that differs from the other fact's."""
        others = other.values if other and other.types == self.types else self.values
        return self.label.replace("{}", ", ".join(map(_shown, self.values, self.types, others)))


def _shown(value: Any, type_: Type | None, other: Any) -> str:
    if isinstance(value, PoisonValue) and value.explanation == _FREED:
        return _FREED
    if type_ is None:
        return repr(value)
    if not isinstance(value, Array) or len(value.cells) <= _ELEMENTS_SHOWN:
        return value_text(value, type_)
    element = element_type_of(type_)
    if isinstance(other, Array) and other.shape == value.shape:
        for point, ours, theirs in zip(points(value.shape), value.cells, other.cells, strict=True):
            if _is_news(ours, theirs, element):
                return f"{value_text(ours, element)} at {list(point)}"
    return f"<{shape_text(value.shape)} elements>"


def _is_news(ours: Any, theirs: Any, type_: Type) -> bool:
    return not refines(ours, theirs, type_) or not refines(theirs, ours, type_)


def frozen(value: Any, machine: Machine) -> Any:
    """A value as it is now. A memref is its elements, wherever they lie."""
    if not isinstance(value, MemRef):
        return value
    machine.admit(prod(value.shape))
    try:
        return Array(value.shape, [frozen(each, machine) for each in value.elements()])
    except UndefinedBehaviour:
        return PoisonValue(None, _FREED)


def refines(old: Any, new: Any, type_: Type | None) -> bool:
    """Whether `new` may stand for `old`. Anything may for poison, and any NaN for another."""
    if isinstance(old, PoisonValue) or old == new:
        return True
    if isinstance(new, PoisonValue) or type_ is None:
        return False
    if isinstance(old, Array):
        if old.shape != new.shape:
            return False
        elements = repeat(element_type_of(type_))
        return old.cells == new.cells or all(map(refines, old.cells, new.cells, elements))
    if isinstance(type_, ComplexType):
        return all(map(refines, old, new, repeat(type_.element_type)))
    if isinstance(type_, FloatType):
        return is_nan(type_.format, old) and is_nan(type_.format, new)
    return isinstance(type_, FunctionType)  # a pass may merge or rename functions


def fact_refines(old: Fact | None, new: Fact | None) -> bool:
    if old is None or new is None or (old.label, old.types) != (new.label, new.types):
        return False
    return all(map(refines, old.values, new.values, old.types))


def is_unspecified(value: Any) -> bool:
    """Whether some of a value is open, so that comparing it proves too little."""
    if isinstance(value, Array):
        kinds = set(map(type, value.cells))
        return Unspecified in kinds or (Array in kinds and any(map(is_unspecified, value.cells)))
    return isinstance(value, Unspecified)


class RecordingWorld(World):
    """Notes what a run prints and calls. An unknown call gives seeded results, and writes seeded
    elements to the memrefs that it gets.

    `strangers` are declarations that the other version lacks, so that no call of one can match.
    """

    def __init__(self, source_for: Callable[[str], Source], strangers: Collection[str]) -> None:
        super().__init__(self._print)
        self.facts: list[Fact] = []
        self.has_chosen = False  # whether another seed could have made a difference
        self._source_for = source_for
        self._strangers = strangers
        self._calls = 0

    def _print(self, text: Any) -> None:
        self.facts.append(Fact(OUTPUT, "prints {}", [text], [None]))

    def print_number(self, value: Any, type_: Type) -> None:
        is_poison = isinstance(value, PoisonValue)
        self._print(value if is_poison else number_text(value, type_).replace("-nan", "nan"))

    def print_layout(self, memref: MemRef) -> None:
        self._print(f"sizes = {list(memref.shape)}")

    def call_unknown(
        self,
        machine: Machine,
        op: Operation,
        name: str,
        arguments: Sequence[Any],
        types: Sequence[Type],
    ) -> Sequence[Any]:
        if name in self._strangers:
            raise Unsupported(f"the pass added or changed the declaration of '@{name}'")
        label = f"runs '{name}' on ({{}})" if name == op.name else f"calls @{name}({{}})"
        seen = [frozen(argument, machine) for argument in arguments]
        self.facts.append(Fact(CALL, label, seen, types))
        self._calls += 1
        result_types = [result.type for result in op.results]
        views = [pair for pair in zip(arguments, types, strict=True) if _is_writable(pair[0])]
        if not views and not result_types:
            return ()
        source = self._source(f"call {self._calls}", machine)
        for view, type_ in views:
            _overwrite(source, view, element_type_of(type_), machine, op)
        results = source.arguments(result_types, machine, may_alias=False)
        return place(results, result_types, machine, op, source.gap)

    def fill_global(self, machine: Machine, op: Any, memref: MemRef) -> None:
        source = self._source(f"global {op.sym_name}", machine)
        _overwrite(source, memref, op.type.element_type, machine, op)

    def _source(self, occasion: str, machine: Machine) -> Source:
        self.has_chosen = True
        machine.spend(_STEPS_IN_A_CHOICE)
        return self._source_for(occasion)


def _overwrite(
    source: Source, view: MemRef, element: Type, machine: Machine, op: Operation
) -> None:
    machine.spend(count := prod(view.shape))
    values = source.elements(element, count, machine)
    view.assign(place(values, [element] * count, machine, op, 0))


def _is_writable(value: Any) -> bool:
    if not isinstance(value, MemRef):
        return False
    return value.writable == value.shape and not value.buffer.freed_by
