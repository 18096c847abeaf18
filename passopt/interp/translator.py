"""Translates a function, once, to closures over a list of registers.

Each value has a register, and each op becomes a *step* that reads and writes them, so a run looks
nothing up. Constants are in the list from the start. Steps raise errors without a location, and
their block adds it.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from operator import itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from passopt.define.functions import FunctionLike
from passopt.define.interfaces import BranchLike
from passopt.interp.constants import value_of
from passopt.interp.elementwise import through_kernel
from passopt.interp.errors import RunError, UndefinedBehaviour, Unsupported
from passopt.interp.semantics import Registers, Step, semantics_of
from passopt.interp.values import PoisonValue, filled, is_array, poison_among
from passopt.ir.constants import value_of_constant
from passopt.ir.core import Block, Operation, OpResult, Region, Value
from passopt.ir.definition import CONSTANT_LIKE, RETURN_LIKE, TERMINATOR, UNREGISTERED
from passopt.ir.effects import is_pure
from passopt.ir.shaped import ShapedType
from passopt.pm.failures import describe_exception
from passopt.support.arithmetic import Undefined

if TYPE_CHECKING:
    from passopt.interp.machine import Machine

# Runs a region on these arguments, and returns the operands of the terminator that left it.
Body = Callable[[Registers, Sequence[Any]], Sequence[Any]]

# What a mistake in a kernel or in semantics raises. It is shown at the op, like any other error.
_BUGS = (
    ArithmeticError,
    AssertionError,
    AttributeError,
    LookupError,
    NameError,
    TypeError,
    ValueError,
)
_BUGS_AND_UNDEFINED = (*_BUGS, Undefined)
_SMALL_ARRAY = 256  # elements; these are not counted against the memory limit


class MayBePoison(NamedTuple):
    """Marks an input of `Translator.apply` that is only passed along."""

    input: Value | Sequence[Value | int] | None


Input = Value | int | Sequence[Value | int] | MayBePoison | None


class Translator:
    """Turns a function into steps. An op's `semantics` are given one."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self._slots: dict[Hashable, int] = {}
        self._initial: Registers = []

    def function(self, function: FunctionLike) -> Callable[[Sequence[Any]], Sequence[Any]]:
        body, initial = self.region(function.body), self._initial
        return lambda arguments: body(initial.copy(), arguments)

    def slot(self, key: Hashable) -> int:
        """The register of a value, one that holds an integer, or a spare one for any other key."""
        if key not in self._slots:
            group: Sequence[Hashable] = [key]
            if isinstance(key, Value) and key.block is not None:  # siblings lie side by side
                group = key.op.results if isinstance(key, OpResult) else key.block.arguments
            for member in group:
                self._slots[member] = len(self._initial)
                self._initial.append(member if isinstance(member, int) else None)
        return self._slots[key]

    def span(self, values: Sequence[Value]) -> slice:
        """The registers of an op's results, or of a block's arguments."""
        start = self.slot(values[0]) if values else 0
        return slice(start, start + len(values))

    def preset(self, value: Value, contents: Any) -> None:
        """Give a value the contents that it always has."""
        self.machine.hold(contents)
        self._initial[self.slot(value)] = contents

    def fetch(self, values: Sequence[Value | int]) -> Callable[[Registers], Sequence[Any]]:
        """A function that reads these values, poison or not."""
        slots = [self.slot(value) for value in values]
        if len(slots) > 1:
            return itemgetter(*slots)
        return itemgetter(slice(slots[0], slots[0] + 1) if slots else slice(0))

    def read(self, source: Input) -> Callable[[Registers], Any]:
        """A function that reads a value, or a list of them. Poison is undefined behaviour."""
        wanted = source.input if isinstance(source, MayBePoison) else source
        if wanted is None:
            return lambda r: None
        is_one = isinstance(wanted, (Value, int))
        get = self.fetch([wanted] if isinstance(wanted, (Value, int)) else wanted)
        if isinstance(source, MayBePoison):
            return itemgetter(self.slot(wanted)) if is_one else get

        def read_defined(r: Registers) -> Any:
            values = get(r)
            if poison := poison_among(values):
                raise poison.misuse()
            return values[0] if is_one else values

        return read_defined

    def apply(
        self, op: Operation, function: Callable[..., Any], *inputs: Input, many: bool = False
    ) -> Step:
        """The step that calls a function on the inputs, which by default are the operands.

        The function returns the op's result, or a sequence if it has several or `many` is set.
        """
        readers = [self.read(source) for source in inputs or op.operands]
        is_one = len(op.results) == 1 and not many
        target: Any = self.slot(op.results[0]) if is_one else self.span(op.results)
        if not op.results:
            target = self.slot(None)  # a register that nothing reads

        def step(r: Registers) -> None:
            r[target] = function(*[read(r) for read in readers])

        return step

    def region(self, region: Region) -> Body:
        if not region.blocks:
            return lambda r, arguments: ()
        if len(region.blocks) == 1 and not region.entry.successors():
            return self._block(region.entry)
        numbers = {block: number for number, block in enumerate(region.blocks)}
        blocks = [(self._block(block), self._exits(block, numbers)) for block in region.blocks]

        def run(r: Registers, arguments: Sequence[Any]) -> Any:
            body, exits = blocks[0]
            while exits:
                number, get = exits[body(r, arguments)]
                arguments = get(r)
                body, exits = blocks[number]
            return body(r, arguments)

        return run

    def _exits(self, block: Block, numbers: dict[Block, int]) -> list[tuple[int, Step]]:
        last = block.last
        if not isinstance(last, BranchLike):
            return []
        pairs = zip(last.successors, last.successor_operands(), strict=True)
        return [(numbers[target], self.fetch(values)) for target, values in pairs]

    def _block(self, block: Block) -> Callable[[Registers, Sequence[Any]], Any]:
        """Returns the terminator's operands, or for a branch the number of its successor."""
        machine, parameters, ops = self.machine, self.span(block.arguments), block.ops()
        owners = {step: op for op in ops for step in self._steps(op)}
        steps = list(owners)
        last = block.last
        if isinstance(last, BranchLike) and steps:
            finish = steps.pop()
        else:
            ends = last is not None and last.definition.flags & TERMINATOR
            finish = self.fetch(last.operands if last is not None and ends else ())
        cost = max(len(ops), 1)

        def run(r: Registers, arguments: Sequence[Any]) -> Any:
            machine.steps_left -= cost
            if machine.steps_left < 0:
                machine.spend(0)
            r[parameters] = arguments
            try:
                for step in steps:
                    step(r)
                step = finish
                return finish(r)
            except _BUGS_AND_UNDEFINED as problem:
                raise _as_run_error(problem, owners[step]) from problem
            except RunError as failure:
                failure.locate(owners[step])
                raise

        return run

    def _steps(self, op: Operation) -> list[Step]:
        """An op that cannot be translated is an error only if it is reached."""
        try:
            large = [result for result in op.results if self._is_large(result)]
            for operand in op.operands:
                self._is_large(operand)
            step = self._step(op)
        except RunError as failure:
            return [_raising(type(failure), failure.reason)]
        except _BUGS as problem:
            return [_raising(Unsupported, describe_exception(problem))]
        if step is None:
            return []
        if self.machine.is_lenient and op.results and is_pure(op):
            step = self._speculated(op, step)
        return [step, *map(self._counting, large)]

    def _step(self, op: Operation) -> Step | None:
        flags = op.definition.flags
        if found := semantics_of(op):
            return found.translate(op, self)
        if flags & CONSTANT_LIKE:
            self.preset(op.results[0], value_of(value_of_constant(op), op.results[0].type, op))
        if flags & (CONSTANT_LIKE | RETURN_LIKE):
            return None
        if flags & UNREGISTERED and not op.regions and op.next is not None:
            return self.outside(op, op.name, op.operands)
        return through_kernel(op, self)

    def outside(self, op: Operation, name: str, arguments: Sequence[Value]) -> Step:
        """The step that leaves an op to the world outside."""
        machine = self.machine
        types = [argument.type for argument in arguments]

        def call(values: Sequence[Any]) -> Sequence[Any]:
            return machine.world.call(machine, op, name, values, types)

        return self.apply(op, call, MayBePoison(arguments), many=True)

    def _is_large(self, value: Value) -> bool:
        """Whether it may be a large array. One that could never fit is refused at once."""
        type_ = value.type
        if not isinstance(type_, ShapedType) or not is_array(type_):
            return False
        if type_.has_static_shape:
            self.machine.admit(type_.element_count)
        return not type_.has_static_shape or type_.element_count > _SMALL_ARRAY

    def _counting(self, result: Value) -> Step:
        hold, slot = self.machine.hold, self.slot(result)
        return lambda r: hold(r[slot])

    def _speculated(self, op: Operation, step: Step) -> Step:
        results = self.span(op.results)

        def guarded(r: Registers) -> None:
            try:
                step(r)
            except (Undefined, UndefinedBehaviour):
                r[results] = [filled(result.type, PoisonValue(op)) for result in op.results]

        return guarded


def _as_run_error(problem: BaseException, op: Operation) -> RunError:
    failure: RunError = Unsupported(describe_exception(problem))
    if isinstance(problem, Undefined):
        failure = UndefinedBehaviour(str(problem))
    failure.locate(op)
    return failure


def _raising(kind: type[RunError], reason: str) -> Step:
    def step(r: Registers) -> None:
        raise kind(reason)

    return step
