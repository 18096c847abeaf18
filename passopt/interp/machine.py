"""The state of a run: its calls, its memory and what is left of its limits."""

from __future__ import annotations

import weakref
from collections.abc import Callable, Sequence
from math import prod
from typing import Any, NamedTuple

from passopt.define.functions import FunctionLike
from passopt.interp.errors import LimitReached, OutOfRoom, RunError, UndefinedBehaviour
from passopt.interp.memory import Buffer, MemRef, cells_of, extent
from passopt.interp.translator import Translator
from passopt.interp.values import Array, PoisonValue, check_sizes, dense_strides
from passopt.interp.world import World
from passopt.ir.attribute import Type
from passopt.ir.attributes import DYNAMIC, SymbolRefAttr
from passopt.ir.core import Operation
from passopt.ir.layouts import has_identity_layout, strided_layout
from passopt.ir.shaped import MemRefType, ShapedType, VectorType
from passopt.ir.symbols import SymbolTables

_FIRST_ADDRESS = 1 << 32
_ALIGNMENT = 1 << 12
_COPIES_IN_A_STEP = 8  # moving an element costs much less than running an op

# How to read what the IR leaves open. `--verify-semantics` gives a pass the benefit of the doubt
# by running the code before it cautiously, and the code after it leniently.
PLAIN = "plain"
CAUTIOUS = "cautious"  # a result that could be one of several is `Unspecified`
LENIENT = "lenient"  # an op that may be speculated gives poison instead of being undefined


Lookup = Callable[[Operation, SymbolRefAttr | str], Operation | None]


class Limits(NamedTuple):
    """Ops run, elements held in memrefs and tensors at one time, and calls in progress."""

    steps: int = 100_000_000
    memory: int = 20_000_000
    depth: int = 1_000


class Machine:
    """Runs functions, translating each at its first call. The IR must not change meanwhile."""

    def __init__(
        self, world: World, limits: Limits, reading: str = PLAIN, lookup: Lookup | None = None
    ) -> None:
        self.is_cautious = reading == CAUTIOUS
        self.is_lenient = reading == LENIENT
        self.lookup = lookup or SymbolTables().lookup
        self._translated: dict[Operation, Callable[[Sequence[Any]], Sequence[Any]]] = {}
        self._in_arrays = 0
        self.reset(world, limits)

    def reset(self, world: World, limits: Limits) -> None:
        """Start afresh, but keep the translations."""
        self.world = world
        self.limits = limits
        self.steps_left = limits.steps
        self.reached: set[Operation] = set()  # the functions that were called
        self.globals: dict[Operation, MemRef] = {}
        self.stack: list[Buffer] = []
        self._watched: dict[Buffer, tuple[list[Any], Operation]] = {}
        self._in_buffers = 0
        self._depth = 0
        self._next_address = _FIRST_ADDRESS

    def call(self, function: FunctionLike, arguments: Sequence[Any]) -> Sequence[Any]:
        """Run a function that has a body."""
        run = self._translated.get(function)
        if run is None:
            run = self._translated[function] = Translator(self).function(function)
        if self._depth >= self.limits.depth:
            raise LimitReached(f"calls are nested past the limit of {self.limits.depth:,}")
        self.reached.add(function)
        mark = len(self.stack)
        self._depth += 1
        try:
            return run(arguments)
        finally:
            self._depth -= 1
            if len(self.stack) > mark:
                self.unwind(mark, function)

    def start(self, function: FunctionLike, arguments: Sequence[Any]) -> Sequence[Any]:
        """Call a function from outside. Whatever stops it is a `RunError` with a location."""
        try:
            try:
                results = self.call(function, arguments)
            except RecursionError:
                raise OutOfRoom("calls are nested past Python's recursion limit") from None
            for buffer in list(self._watched):
                self._check_unchanged(buffer)
            return results
        except RunError as failure:
            failure.locate(function)
            raise

    def spend(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise LimitReached(f"the run is past the limit of {self.limits.steps:,} steps")

    def admit(self, count: int, in_use: int = 0) -> None:
        if in_use + count > self.limits.memory:
            raise OutOfRoom(f"memory is past the limit of {self.limits.memory:,} elements")

    def reserve(self, shape: Sequence[int]) -> int:
        """Ask before making this many elements. Returns how many they are."""
        check_sizes(shape)
        count = prod(shape)
        self.admit(count, self._in_buffers + self._in_arrays)
        self.spend(count // _COPIES_IN_A_STEP)
        return count

    def hold(self, value: Any) -> None:
        """Count an array against the memory limit for as long as it lives."""
        if isinstance(value, Array) and not value.is_counted:
            size = len(value.cells)
            self.admit(size, self._in_buffers + self._in_arrays)
            value.is_counted = True
            self._in_arrays += size
            self.steps_left -= size // _COPIES_IN_A_STEP
            weakref.finalize(value, self._release, size).atexit = False

    def _release(self, size: int) -> None:
        self._in_arrays -= size

    def allocate(
        self,
        origin: Operation,
        kind: str,
        element: Type,
        shape: Sequence[int],
        strides: Sequence[int] | None = None,
        offset: int = 0,
    ) -> MemRef:
        """New memory, which holds poison."""
        check_sizes(shape)
        strides = dense_strides(tuple(shape)) if strides is None else strides
        length = 0 if 0 in shape else max(extent(offset, shape, strides)[1] + 1, 0)
        count = self.reserve([length, *(element.shape if isinstance(element, VectorType) else ())])
        unwritten = PoisonValue(origin, "it was read from this memory, which was never written")
        buffer = Buffer([unwritten] * count, kind, self._next_address)
        self._in_buffers += count
        self._next_address += (16 * count // _ALIGNMENT + 1) * _ALIGNMENT
        return MemRef(buffer, cells_of(element, buffer.cells), offset, shape, strides)

    def allocate_as(
        self, origin: Operation, kind: str, type_: Type, shape: Sequence[int], gap: int = 0
    ) -> MemRef:
        """New memory with the layout of a type. Where that is open, elements lie `gap` apart."""
        assert isinstance(type_, ShapedType)
        layout = None
        if isinstance(type_, MemRefType) and not has_identity_layout(type_):
            layout = strided_layout(type_)
        if layout is None:
            return self.allocate(origin, kind, type_.element_type, shape)
        strides = list(layout.strides)
        reach = max([1, *(abs(s) * n for s, n in zip(strides, shape, strict=True) if s != DYNAMIC)])
        reach += gap
        for axis in reversed(range(len(shape))):
            if strides[axis] == DYNAMIC:
                strides[axis], reach = reach, reach * max(shape[axis], 1)
        offset = gap if layout.offset == DYNAMIC else layout.offset
        return self.allocate(origin, kind, type_.element_type, shape, strides, offset)

    def forbid_changes(self, buffer: Buffer, op: Operation) -> None:
        """For an op that may either copy this memory or share it. Only a cautious machine minds."""
        if self.is_cautious and buffer not in self._watched:
            self._watched[buffer] = buffer.cells.copy(), op

    def _check_unchanged(self, buffer: Buffer) -> None:
        contents, op = self._watched.pop(buffer)
        if buffer.cells != contents:
            failure = UndefinedBehaviour("memory that it may share was written afterwards")
            failure.locate(op)
            raise failure

    def free(self, buffer: Buffer, op: Operation) -> None:
        if buffer in self._watched:
            self._check_unchanged(buffer)
        self._in_buffers -= len(buffer.cells)
        buffer.cells.clear()
        buffer.freed_by = op

    def unwind(self, mark: int, scope: Operation) -> None:
        """Free what was allocated on the stack since it had this length."""
        while len(self.stack) > mark:
            self.free(self.stack.pop(), scope)
