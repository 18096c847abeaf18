"""Loops whose iterations may run in any order."""

from collections.abc import Iterable, Sequence

from passopt.asm.parser import Argument, Parser
from passopt.asm.printer import Printer
from passopt.asm.scopes import OperandName
from passopt.asm.syntax import Syntax
from passopt.define import traits
from passopt.define.destinations import DestinationStyle
from passopt.define.directives import check_mixed, mixed, parse_index_list, print_index_list
from passopt.define.fields import TypeFrom, operand, outputs, prop, region, regions, variadic
from passopt.define.interfaces import Edge, LoopLike, RegionBranchLike
from passopt.define.op import Op, verifier
from passopt.define.property_kinds import DenseI64Prop, array_of
from passopt.define.type_constraints import AnyRankedTensor, Index
from passopt.ir.attribute import Attribute
from passopt.ir.constants import constant_int
from passopt.ir.constraint import AttrConstraint
from passopt.ir.core import Region, Value
from passopt.ir.definition import OUTLINE, UNREGISTERED
from passopt.ir.shaped import is_foreign
from passopt.ir.state import OpState
from passopt.ir.types import index

_BOUNDS = ("=", "to", "step")
_STATIC_BOUNDS = ("staticLowerBound", "staticUpperBound", "staticStep")


def _parse_counters(parser: Parser) -> list[Argument]:
    return parser.separated(lambda: parser.argument(index), "(")


def _check_count(parser: Parser, found: int, counters: list[Argument]) -> None:
    if found != len(counters):
        raise parser.syntax_error(f"expected {len(counters)} operands", parser.last_end)


class _ParallelSyntax(Syntax):
    """`(%i) = (%a) to (%b) step (%s) init (%x) -> f32 { body }`"""

    def parse(self, parser: Parser, state: OpState) -> None:
        counters = _parse_counters(parser)
        for token in _BOUNDS:
            parser.expect(token)
            bounds = parser.operands("(")
            _check_count(parser, len(bounds), counters)
            state.add_operands(parser.resolve_each(bounds, index))
        inits = parser.operands("(") if parser.accept("init") else []
        state.result_types = parser.arrow_types()
        state.add_operands(parser.resolve_all(inits, state.result_types))
        state.add_region(parser.region(state, counters))
        parser.attribute_dictionary(state)

    def print(self, printer: Printer, op: "Parallel") -> None:
        printer.value_list(op.body.entry.arguments, " (")
        for token, bounds in zip(_BOUNDS, (op.lower, op.upper, op.steps), strict=True):
            printer.value_list(bounds, f" {token} (")
        if op.inits:
            printer.value_list(op.inits, " init (")
        printer.arrow_types(result.type for result in op.results)
        printer.write(" ")
        printer.region(op.body, entry_arguments=False, terminator=True)
        printer.attribute_dictionary(op)


class ParallelLoop(LoopLike, RegionBranchLike):
    """Its results are combined from all its iterations, so no value passes along an edge."""

    def control_edges(self) -> Iterable[Edge]:
        body = self.regions[0]
        for source in (self, body.entry.terminator):
            yield Edge(source, body, (), ())
            yield Edge(source, None, (), ())

    def yielded_values(self) -> Sequence[Value] | None:
        return None


class Parallel(
    ParallelLoop,
    name="scf.parallel",
    traits=[
        traits.AutomaticAllocationScope,
        traits.RecursiveMemoryEffects,
        traits.ImplicitTerminator("scf.reduce"),
    ],
):
    """A nest of loops whose results are reduced from each iteration's values."""

    lower: Sequence[Value] = variadic(Index)
    upper: Sequence[Value] = variadic(Index)
    steps: Sequence[Value] = variadic(Index)
    inits: Sequence[Value] = variadic(default=())
    outputs: Sequence[Value] = outputs(TypeFrom("inits"))
    body: Region = region(name="region", min_blocks=1, max_blocks=1)
    syntax = _ParallelSyntax()

    def build(self) -> None:
        for _ in self.steps:
            self.body.entry.add_argument(index)

    def induction_variables(self) -> Sequence[Value]:
        return self.body.entry.arguments

    def loop_results(self) -> Sequence[Value] | None:
        return None

    @verifier()
    def _steps_are_positive(self) -> None:
        if not self.steps:
            raise self.error("needs at least one tuple element for lowerBound, upperBound and step")
        if any((step := constant_int(value)) is not None and step <= 0 for value in self.steps):
            raise self.error("constant step operand must be positive")

    @verifier(OUTLINE)
    def _body_matches(self) -> None:
        body, count = self.body.entry, len(self.results)
        for bounds in (self.steps, self.lower, self.upper):
            if len(body.arguments) != len(bounds):
                raise self.error(
                    f"expects the same number of induction variables: {len(body.arguments)} as "
                    f"bound and step values: {len(bounds)}"
                )
        if any(argument.type is not index for argument in body.arguments):
            raise self.error("expects arguments for the induction variable to be of index type")
        reduce = body.last
        if not isinstance(reduce, Reduce):
            raise self.error("expects body to terminate with 'scf.reduce'").note("terminator here")
        for noun, found in (
            ("reductions", len(reduce.regions)),
            ("initial values", len(self.inits)),
        ):
            if found != count:
                raise self.error(
                    f"expects number of results: {count} to be the same as number of {noun}: "
                    f"{found}"
                )
        for result, value, init in zip(self.results, reduce.operands, self.inits, strict=False):
            if value.type is not result.type:
                raise reduce.error(
                    f"expects type of {result.index}-th reduction operand: '{value.type}' to be "
                    f"the same as the {result.index}-th result type: '{result.type}'"
                )
            if init.type is not result.type:
                raise self.error(f"expects initial value #{result.index} to be '{result.type}'")


class ReduceReturn(
    Op,
    name="scf.reduce.return",
    traits=[traits.HasParent("scf.reduce"), traits.Pure, traits.Terminator],
):
    """Gives the combination of a reduction's two arguments."""

    value: Value = operand()
    syntax = "$value attr-dict `:` type($value)"

    @verifier()
    def _has_the_reduced_type(self) -> None:
        arguments = self.parent.arguments if self.parent else []
        if arguments and self.value.type is not arguments[0].type:
            raise self.error(
                f"must have type '{arguments[0].type}' (the type of the reduction inputs)"
            )


class Reduce(
    Op,
    name="scf.reduce",
    traits=[traits.Terminator, traits.HasParent("scf.parallel"), traits.RecursiveMemoryEffects],
):
    """Ends an iteration, with a value for each result and a region that combines two of them."""

    values: Sequence[Value] = variadic(default=())
    reductions: Sequence[Region] = regions(min_blocks=1, max_blocks=1, default=())
    syntax = "(`(` $values^ `:` type($values) `)`)? $reductions attr-dict"

    @verifier(OUTLINE, after_regions=True)
    def _regions_combine_two_values(self) -> None:
        if len(self.regions) != len(self.operands):
            raise self.error(
                f"expects number of reduction regions: {len(self.regions)} to be the same as "
                f"number of reduction operands: {len(self.operands)}"
            )
        for number, (value, part) in enumerate(zip(self.operands, self.regions, strict=True)):
            if part.entry.argument_types != (value.type, value.type):
                raise self.error(
                    f"expected two block arguments with type '{value.type}' in the {number}-th "
                    "reduction region"
                )
            if not isinstance(part.entry.last, ReduceReturn):
                raise self.error(
                    "reduction bodies must be terminated with an 'scf.reduce.return' op"
                )


class _ForallSyntax(Syntax):
    """`(%i) in (4) shared_outs(%x = %y) -> (type) { body }`, or with `= (0) to (4) step (2)`."""

    def parse(self, parser: Parser, state: OpState) -> None:
        counters = _parse_counters(parser)
        is_normal = parser.accept("in")
        dynamic: list[OperandName]
        for token, name, usual in zip(_BOUNDS, _STATIC_BOUNDS, (0, None, 1), strict=True):
            if is_normal and usual is not None:
                dynamic, static = [], [usual] * len(counters)
            else:
                if not is_normal:
                    parser.expect(token)
                dynamic, static = parse_index_list(parser, "(")
            state.add_operands(parser.resolve_each(dynamic, index))
            state.set(name, static)
        shared, inits = parser.assignments() if parser.accept("shared_outs") else ([], [])
        state.result_types = parser.arrow_types()
        state.add_operands(parser.bind(shared, inits, state.result_types))
        state.add_region(parser.region(state, counters + shared))
        parser.attribute_dictionary(state)

    def print(self, printer: Printer, op: "Forall") -> None:
        printer.value_list(op.induction_variables(), " (")
        lower, upper, steps = op.bounds()
        is_normal = all(
            constant_int(item) == usual
            for usual, (dynamic, static) in ((0, lower), (1, steps))
            for item in mixed(static, dynamic)
        )
        parts = [("in", upper)] if is_normal else zip(_BOUNDS, op.bounds(), strict=True)
        for token, (dynamic, static) in parts:
            printer.write(f" {token} ")
            print_index_list(printer, "(", dynamic, static)
        printer.assignments(" shared_outs", op.carried_arguments(), op.shared)
        printer.parenthesized_types(op.results)
        printer.write(" ")
        printer.region(op.body, entry_arguments=False, terminator=bool(op.results))
        printer.attribute_dictionary(op, _STATIC_BOUNDS)


_DeviceMapping = array_of(AttrConstraint("", is_foreign), "Device Mapping array attribute")


class Forall(
    ParallelLoop,
    DestinationStyle,
    name="scf.forall",
    traits=[
        traits.AutomaticAllocationScope,
        traits.RecursiveMemoryEffects,
        traits.ImplicitTerminator("scf.forall.in_parallel"),
    ],
):
    """A grid of threads, each of which writes a part of the shared tensors."""

    static_lower: Sequence[int] = prop(DenseI64Prop, name="staticLowerBound")
    static_upper: Sequence[int] = prop(DenseI64Prop, name="staticUpperBound")
    static_steps: Sequence[int] = prop(DenseI64Prop, name="staticStep")
    lower: Sequence[Value] = variadic(Index, default=())
    upper: Sequence[Value] = variadic(Index, default=())
    steps: Sequence[Value] = variadic(Index, default=())
    shared: Sequence[Value] = variadic(AnyRankedTensor, default=())
    mapping: Sequence[Attribute] | None = prop(_DeviceMapping, default=None)
    outputs: Sequence[Value] = outputs(TypeFrom("shared"))
    body: Region = region(name="region", min_blocks=1, max_blocks=1)
    syntax = _ForallSyntax()

    def build(self) -> None:
        for type_ in [index for _ in self.static_lower] + [value.type for value in self.shared]:
            self.body.entry.add_argument(type_)

    def bounds(self) -> list[tuple[Sequence[Value], Sequence[int]]]:
        """The lower bounds, upper bounds and steps, each as its dynamic and static parts."""
        dynamic = (self.lower, self.upper, self.steps)
        static = (self.static_lower, self.static_upper, self.static_steps)
        return list(zip(dynamic, static, strict=True))

    def ranges(self) -> list[tuple[int | Value, int | Value, int | Value]]:
        """The lower bound, upper bound and step of each dimension."""
        lower, upper, steps = (mixed(static, dynamic) for dynamic, static in self.bounds())
        return list(zip(lower, upper, steps, strict=True))

    def induction_variables(self) -> Sequence[Value]:
        return self.body.entry.arguments[: len(self.static_lower)]

    def initial_values(self) -> Sequence[Value]:
        return self.shared

    def destinations(self) -> Sequence[Value]:
        return self.shared

    @verifier(OUTLINE)
    def _body_matches(self) -> None:
        rank, shared, arguments = len(self.static_lower), self.shared, self.body.entry.arguments
        if len(self.results) != len(shared):
            raise self.error(
                f"produces {len(self.results)} results, but has only {len(shared)} outputs"
            )
        if len(arguments) != rank + len(shared):
            raise self.error(f"region expects {rank} arguments")
        for argument in arguments:
            number = argument.index - rank
            if number < 0 and argument.type is not index:
                raise self.error(f"expects {argument.index}-th block argument to be an index")
            if number >= 0 and argument.type is not shared[number].type:
                raise self.error(
                    f"type mismatch between {number}-th output and corresponding block argument"
                )
        # One more entry may be a mask. The attributes are another dialect's, so we cannot tell.
        if self.mapping and len(self.mapping) - rank not in (0, 1):
            raise self.error("mapping attribute size must match op rank")
        nouns = ("lower bound", "upper bound", "step")
        for noun, (dynamic, static) in zip(nouns, self.bounds(), strict=True):
            check_mixed(self, noun, rank, static, dynamic)


class ParallelCombining(Op):
    """An op that may stand in `scf.forall.in_parallel`, where it updates shared tensors."""

    def updated_destinations(self) -> Sequence[Value]:
        raise NotImplementedError


class InParallel(
    Op,
    name="scf.forall.in_parallel",
    traits=[
        traits.Pure,
        traits.Terminator,
        traits.HasParent("scf.forall"),
        traits.NoTerminator,
        traits.SingleBlock,
        traits.GraphRegions,
    ],
):
    """Ends a thread, with the ops that write its part of the results."""

    body: Region = region(name="region", min_blocks=1, max_blocks=1)
    syntax = "$body attr-dict"

    @verifier(after_regions=True)
    def _only_updates_shared_tensors(self) -> None:
        loop = self.parent_op
        assert isinstance(loop, Forall)
        for op in self.body.entry:
            if isinstance(op, ParallelCombining):
                if not set(op.updated_destinations()) <= set(loop.carried_arguments()):
                    raise op.error("may only insert into an output block argument")
            elif not op.definition.flags & UNREGISTERED:
                raise self.error("expected only ParallelCombiningOpInterface ops")
