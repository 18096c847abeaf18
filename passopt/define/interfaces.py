"""The standard interfaces: families of ops that passes can treat alike."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Any, ClassVar, NamedTuple

from passopt.define.op import Op, verifier
from passopt.define.trait import Trait
from passopt.define.traits import NoRegionArguments, RecursiveMemoryEffects, Terminator
from passopt.ir.attribute import Type
from passopt.ir.attributes import DenseArrayAttr, SymbolRefAttr
from passopt.ir.builder import create
from passopt.ir.constants import Constants, Folded
from passopt.ir.core import Block, Operation, Region, Value
from passopt.ir.definition import ONE, OUTLINE, RETURN_LIKE, SIGNATURE, SYMBOL_USER
from passopt.ir.diagnostics import quoted
from passopt.ir.fields import get_operand_field, operand_span, set_operand_field
from passopt.ir.symbols import SymbolTables
from passopt.ir.types import index as index_type


@lru_cache(8)
def _group_offsets(sizes: DenseArrayAttr) -> list[int]:
    """Cached, or asking for each case of a wide switch would take quadratic time."""
    return [0, *accumulate(sizes.values)]


class SymbolUser(Op, traits=[Trait("SymbolUser", flags=SYMBOL_USER)]):
    """An op whose references are checked once the table around it has been verified."""

    def verify_symbol_uses(self, tables: SymbolTables) -> None:
        raise NotImplementedError


class CallLike(Op):
    """Calls a function, which a symbol or a value names."""

    def call_target(self) -> SymbolRefAttr | Value:
        raise NotImplementedError

    def call_arguments(self) -> Sequence[Value]:
        raise NotImplementedError

    def can_inline_callee(self, callee: Any) -> bool:
        return self.get_attribute("no_inline") is callee.get_attribute("no_inline") is None

    def inlined_arguments(self, callee: Any, rw: Any) -> Sequence[Value]:
        """What stands for the callee's arguments in its inlined body. `rw` is at the call."""
        return self.call_arguments()

    def return_branch(self, block: Block, values: Sequence[Value]) -> Operation:
        """What a return becomes, when a body of several blocks is inlined."""
        return create("cf.br", values, successors=[block])

    def finish_inlining(self, callee: Any, ops: Sequence[Operation], rw: Any) -> None:
        """Adjust the ops that came in. They end just before the call, which is erased next."""


class CastLike(Op):
    """Gives its operands other types."""

    def fold(self, known: Constants) -> Folded:
        """A cast to the type that its operand has already is that operand."""
        is_identity = len(self.operands) == 1 and self.operands[0].type is self.results[0].type
        return self.operands[0] if is_identity else None

    @staticmethod
    def can_cast(source: Type, target: Type) -> bool:
        raise NotImplementedError

    @verifier(SIGNATURE)
    def _types_are_compatible(self) -> None:
        sources, target = [operand.type for operand in self.operands], self.results[0].type
        if not self.can_cast(sources[0], target):
            kinds = "type" if len(sources) == 1 else "types"
            raise self.error(
                f"operand {kinds} {quoted(*sources)} and result type '{target}' are cast "
                "incompatible"
            )


class BranchLike(Op, traits=[Terminator]):
    """A terminator that passes values to the arguments of its successors."""

    # The operand field for each successor field. By default they are the last ones, in order.
    forwarding: ClassVar[tuple[str, ...]] = ()

    def successor_operands(self) -> Sequence[Sequence[Value]]:
        """The values for each successor."""
        spans = map(self.forwarded_span, range(len(self.successors)))
        return [self.operands[span.start : span.stop] for span in spans]

    def forwarded_span(self, successor: int) -> range:
        """The positions of the operands that go to a successor."""
        field, group = self._forwarding_field(successor)
        start, stop = operand_span(self, field)
        if group < 0:
            return range(start, stop)
        offsets = _group_offsets(self.properties[self.definition.operands[field].group_sizes])
        return range(start + offsets[group], start + offsets[group + 1])

    def set_successor_operands(self, successor: int, values: Sequence[Value]) -> None:
        field, group = self._forwarding_field(successor)
        if group < 0:
            set_operand_field(field, self, values)
        else:
            groups = get_operand_field(field, self)
            set_operand_field(field, self, [*groups[:group], values, *groups[group + 1 :]])

    def taken_successor(self, known: Constants) -> int | None:
        """The number of the successor that control goes to, if the constants decide it."""
        return 0 if len(self.successors) == 1 else None

    def _forwarding_field(self, successor: int) -> tuple[int, int]:
        """The index of an operand field, and of a group within it or else -1."""
        declared, operands = self.definition.successors, self.definition.operands
        position = min(successor, len(declared) - 1)
        field = len(operands) - len(declared) + position
        if self.forwarding:
            field = [each.field for each in operands].index(self.forwarding[position])
        return field, -1 if declared[position].arity == ONE else successor - position

    @verifier(OUTLINE)
    def _operands_match_successors(self) -> None:
        passed = self.successor_operands()
        for index, (values, block) in enumerate(zip(passed, self.successors, strict=False)):
            if len(values) != len(block.arguments):
                raise self.error(
                    f"branch has {len(values)} operands for successor #{index}, but target block "
                    f"has {len(block.arguments)}",
                    prefix=False,
                )
            for argument in block.arguments:
                if values[argument.index].type is not argument.type:
                    raise self.error(
                        f"type mismatch for bb argument #{argument.index} of successor #{index}",
                        prefix=False,
                    )


class Edge(NamedTuple):
    """Control goes from `source` to `target`, and `values` become `inputs`.

    The source is the op itself or a terminator in it. A target of None is the op's own results.
    """

    source: Operation
    target: Region | None
    values: Sequence[Value]
    inputs: Sequence[Value]


class RegionBranchLike(Op):
    """An op that runs its regions, such as a loop or a conditional."""

    def control_edges(self) -> Iterable[Edge]:
        """By default, each region may be entered, and returns the op's results."""
        for region in self.regions:
            yield Edge(self, region if region.blocks else None, (), ())
            for terminator in returns_of(region):
                yield Edge(terminator, None, terminator.operands, self.results)

    def first_forwarded(self, edge: Edge) -> int:
        """Where an edge's values start among its source's operands. By default they come last."""
        return len(edge.source.operands) - len(edge.values)

    def can_take(self, edge: Edge, known: Constants) -> bool:
        """False if the constants rule out one of the control edges."""
        return True

    def runs_at_most_once(self, region: Region) -> bool:
        """Whether the region is known to run at most once each time that the op does."""
        return False

    @verifier(OUTLINE, after_regions=True)
    def _types_match_along_edges(self) -> None:
        for source, target, values, inputs in self.control_edges():
            problem = _edge_problem(values, inputs)
            if problem:
                start = "parent" if source is self else f"Operation {source.name}"
                end = "parent" if target is None else f"Region #{self.regions.index(target)}"
                failure = self.error(f"along control flow edge from {start} to {end}: {problem}")
                raise failure.note("region branch point", source.origin, source.offset)


def returns_of(region: Region) -> list[Operation]:
    """The terminators that hand control back to the op that owns the region."""
    lasts = [block.last for block in region.blocks]
    return [op for op in lasts if op is not None and op.definition.flags & RETURN_LIKE]


def _edge_problem(values: Sequence[Value], inputs: Sequence[Value]) -> str:
    if len(values) != len(inputs):
        return (
            f"region branch point has {len(values)} operands, but region successor needs "
            f"{len(inputs)} inputs"
        )
    for index, (value, expected) in enumerate(zip(values, inputs, strict=True)):
        if value.type is not expected.type:
            return (
                f"successor operand type #{index} '{value.type}' should match successor input "
                f"type #{index} '{expected.type}'"
            )
    return ""


class LoopLike(Op):
    """A loop whose first region is its body, and which may carry values between iterations."""

    def induction_variables(self) -> Sequence[Value]:
        return self.regions[0].entry.arguments[:1]

    def initial_values(self) -> Sequence[Value]:
        return ()

    def carried_arguments(self) -> Sequence[Value]:
        return self.regions[0].entry.arguments[len(self.induction_variables()) :]

    def yielded_values(self) -> Sequence[Value] | None:
        """The carried values for the next iteration, or None if the loop does not yield them."""
        last = self.regions[0].entry.last
        return last.operands if last is not None and last.operands else None

    def loop_results(self) -> Sequence[Value] | None:
        """The results, if they are the final carried values."""
        return self.results

    @verifier(OUTLINE, after_regions=True)
    def _carried_values_agree(self) -> None:
        inits, carried = self.initial_values(), self.carried_arguments()
        yielded, results = self.yielded_values(), self.loop_results()
        for what, first, second in (
            ("inits and region iter_args", inits, carried),
            ("region iter_args and yielded values", carried, yielded),
            ("loop results and region iter_args", results, carried),
        ):
            if first is not None and second is not None and len(first) != len(second):
                raise self.error(f"different number of {what}: {len(first)} != {len(second)}")
        for index in range(len(carried)):
            self._same_type(index, "init", inits, "region iter_arg", carried)
            self._same_type(index, "region iter_arg", carried, "yielded value", yielded)
        for index in range(len(carried)):
            self._same_type(index, "region iter_arg", carried, "loop result", results)

    def _same_type(
        self,
        index: int,
        noun: str,
        values: Sequence[Value],
        other: str,
        others: Sequence[Value] | None,
    ) -> None:
        if others is not None and values[index].type is not others[index].type:
            raise self.error(
                f"{index}-th {noun} and {index}-th {other} have different type: "
                f"'{values[index].type}' != '{others[index].type}'"
            )


class CountedLoop(LoopLike, RegionBranchLike):
    """A loop whose body takes a counter and then the carried values, and may run no times."""

    def build(self) -> None:
        for type_ in (self.counter_type(), *(value.type for value in self.initial_values())):
            self.regions[0].entry.add_argument(type_)

    def counter_type(self) -> Type:
        return index_type

    def control_edges(self) -> Iterable[Edge]:
        body = self.regions[0]
        sources = [(self, self.initial_values()), *((op, op.operands) for op in returns_of(body))]
        for source, values in sources:
            yield Edge(source, body, values, self.carried_arguments())
            yield Edge(source, None, values, self.results)


class Conditional(RegionBranchLike, traits=[RecursiveMemoryEffects, NoRegionArguments]):
    """Runs its first region or its second, which may be absent if there are no results."""

    def build(self) -> None:
        if self.results:
            self.regions[1].append(Block())
