"""Affine loops and conditionals."""

from collections.abc import Sequence
from itertools import accumulate

from passopt.asm.parser import AffineOperands, Parser
from passopt.asm.printer import Printer
from passopt.asm.scopes import OperandName
from passopt.asm.syntax import Syntax
from passopt.define.directives import parse_branches, print_branches
from passopt.define.fields import (
    TypedOutputs,
    TypeFrom,
    outputs,
    prop,
    region,
    typed_outputs,
    variadic,
)
from passopt.define.interfaces import Conditional, CountedLoop, Edge, LoopLike
from passopt.define.op import Op, verifier
from passopt.define.parametric import parse_member
from passopt.define.property_kinds import (
    AffineMapProp,
    I64ArrayProp,
    IndexProp,
    IntegerSetProp,
    array_of,
)
from passopt.define.trait import Trait
from passopt.define.traits import (
    AutomaticAllocationScope,
    ImplicitTerminator,
    Pure,
    RecursiveMemoryEffects,
    ReturnLike,
)
from passopt.define.type_constraints import Index
from passopt.dialects.affine import syntax as forms
from passopt.dialects.affine.inlining import AffineRegions
from passopt.dialects.affine.validity import check_loop_bounds, check_map_operands, check_yield
from passopt.dialects.arith.attributes import AtomicKind, AtomicKindProp
from passopt.ir.affine import AffineExpr, AffineInput, substitute
from passopt.ir.affine_maps import AffineMap, IntegerSet
from passopt.ir.attribute import Type
from passopt.ir.constants import Constants
from passopt.ir.constraint import AttrConstraint
from passopt.ir.core import Region, Value
from passopt.ir.definition import OUTLINE, SIGNATURE, Check
from passopt.ir.elements import DenseNumbersAttr
from passopt.ir.shaped import RankedTensorType
from passopt.ir.state import OpState
from passopt.ir.types import SIGNED, UNSIGNED, FloatType, IntegerType, i32, index

_EndsWithYield = ImplicitTerminator("affine.yield")
_MatchesParent = Trait("MatchesParent", Check(check_yield))
_ValidBounds = Trait("ValidBounds", Check(check_loop_bounds, after_regions=True))


class Yield(Op, name="affine.yield", traits=[Pure, ReturnLike, _MatchesParent]):
    """Ends a region, and hands values to the op around it."""

    values: Sequence[Value] = variadic(default=())
    syntax = "attr-dict ($values^ `:` type($values))?"


class For(
    CountedLoop,
    AffineRegions,
    name="affine.for",
    traits=[AutomaticAllocationScope, _EndsWithYield, RecursiveMemoryEffects, _ValidBounds],
):
    """Counts from the largest result of one map up to the smallest of another."""

    lower_map: AffineMap = prop(AffineMapProp, name="lowerBoundMap")
    upper_map: AffineMap = prop(AffineMapProp, name="upperBoundMap")
    step: int = prop(IndexProp)
    lower_operands: Sequence[Value] = variadic(Index, default=())
    upper_operands: Sequence[Value] = variadic(Index, default=())
    inits: Sequence[Value] = variadic(default=())
    outputs: Sequence[Value] = outputs(TypeFrom("inits"))
    body: Region = region(name="region", min_blocks=1, max_blocks=1)
    syntax = forms.ForSyntax()

    def initial_values(self) -> Sequence[Value]:
        return self.inits

    def loop_results(self) -> None:
        return None  # mlir-opt reports a mismatch along the control flow edge instead

    def trip_count(self) -> int | None:
        start, stop = self.lower_map.constant_result, self.upper_map.constant_result
        if start is None or stop is None or self.step <= 0:
            return None
        return max(-((start - stop) // self.step), 0)

    def can_take(self, edge: Edge, known: Constants) -> bool:
        trips, enters = self.trip_count(), edge.target is not None
        if trips is None:
            return True
        return enters == (trips > 0) if edge.source is self else trips > int(enters)

    def can_speculate(self) -> bool:
        """A longer step could wrap around past the bound, and never end."""
        return self.step == 1 and not self.lower_map.may_trap and not self.upper_map.may_trap

    @verifier(OUTLINE, after_regions=True)
    def _bounds_and_counter_are_well_formed(self) -> None:
        if self.body.entry.argument_types[:1] != (index,):
            raise self.error(
                "expected body to have a single index argument for the induction variable"
            )
        for side, bound, operands in (
            ("lower", self.lower_map, self.lower_operands),
            ("upper", self.upper_map, self.upper_operands),
        ):
            if not bound.results:
                raise self.error(f"expected {side} bound map to have at least one result")
            if len(operands) != bound.inputs:
                raise self.error(f"expected an operand for each input of the {side} bound map")
        if self.step < 0:
            raise self.error("expected step to be representable as a positive signed integer")


class _IfSyntax(Syntax):
    def parse(self, parser: Parser, state: OpState) -> None:
        condition, operands = forms.parse_application(parser, IntegerSet)
        state.set("condition", condition)
        state.add_operands(parser.resolve_each(operands, index))
        parse_branches(parser, state)

    def print(self, printer: Printer, op: "If") -> None:
        printer.write(" ")
        forms.print_application(printer, op.condition, op.operands)
        printer.arrow_types(result.type for result in op.results)
        print_branches(printer, op)


class If(Conditional, AffineRegions, name="affine.if", traits=[_EndsWithYield]):
    """Runs its first region if the operands are a point of the set, else its second."""

    condition: IntegerSet = prop(IntegerSetProp)
    inputs: Sequence[Value] = variadic(default=())
    outputs: TypedOutputs = typed_outputs(default=())
    then_region: Region = region(name="thenRegion", min_blocks=1, max_blocks=1)
    else_region: Region = region(name="elseRegion")
    syntax = _IfSyntax()

    def can_speculate(self) -> bool:
        return not self.condition.as_map().may_trap

    @verifier()
    def _operands_fit_the_set(self) -> None:
        if len(self.operands) != self.condition.inputs:
            raise self.error(
                "operand count and condition integer set dimension and symbol count must match"
            )
        check_map_operands(self, self.operands, self.condition.dimensions)


class _ParallelSyntax(Syntax):
    """`(%i) = (max(0, %a)) to (%n) step (2) reduce ("addf") -> (f32) { body }`"""

    def parse(self, parser: Parser, state: OpState) -> None:
        counters = parser.separated(lambda: parser.argument(index), "(")
        operands: list[OperandName] = []
        for token, side, keyword in (("=", "lower", "max"), ("to", "upper", "min")):
            parser.expect(token)
            operands += self._parse_bounds(parser, state, side, keyword)
        state.add_operands(parser.resolve_each(operands, index))
        has_steps = parser.accept("step")
        state.set(
            "steps", parser.separated(parser.integer, "(") if has_steps else [1] * len(counters)
        )
        kinds: list[AtomicKind] = []
        if parser.accept("reduce"):
            kinds = parser.separated(lambda: parse_member(parser, AtomicKind), "(")
        state.set("reductions", kinds)
        state.result_types = parser.arrow_types()
        state.add_region(parser.region(state, counters))
        parser.attribute_dictionary(state)

    def _parse_bounds(
        self, parser: Parser, state: OpState, side: str, keyword: str
    ) -> list[OperandName]:
        """Each bound is read alone, then all are joined into one map."""
        shared: tuple[dict[str, OperandName], ...] = ({}, {})  # dimensions, then symbols

        def bound() -> list[AffineExpr]:
            own = AffineOperands()
            group = parser.affine_expressions(own, "(" if parser.accept(keyword) else "")
            for known, found in zip(shared, (own.dimensions, own.symbols), strict=True):
                for operand in found:
                    known.setdefault(operand.name, operand)

            def renumber(leaf: AffineInput) -> AffineExpr:
                name = (own.symbols if leaf.is_symbolic else own.dimensions)[leaf.position].name
                return AffineInput(list(shared[leaf.is_symbolic]).index(name), leaf.is_symbolic)

            return [substitute(expression, renumber) for expression in group]

        groups = parser.separated(bound, "(")
        results = tuple(expression for group in groups for expression in group)
        state.set(f"{side}BoundsMap", AffineMap(len(shared[0]), len(shared[1]), results))
        state.set(f"{side}BoundsGroups", [len(group) for group in groups])
        return [*shared[0].values(), *shared[1].values()]

    def print(self, printer: Printer, op: "Parallel") -> None:
        printer.value_list(op.body.entry.arguments, " (")
        for lead, keyword, (bounds, groups, operands) in zip(
            (" = (", " to ("), ("max", "min"), op.bounds(), strict=True
        ):
            printer.write(lead)
            for number, (size, stop) in enumerate(zip(groups, accumulate(groups), strict=True)):
                printer.write(", " * bool(number) + f"{keyword}(" * (size != 1))
                group = bounds.results[stop - size : stop]
                printer.affine_expressions(group, operands, bounds.dimensions)
                printer.write(")" * (size != 1))
            printer.write(")")
        if any(step != 1 for step in op.steps):
            printer.write(f" step ({', '.join(map(str, op.steps))})")
        if op.results:
            printer.write(" reduce (" + ", ".join(f'"{k.name}"' for k in op.reductions) + ")")
            printer.parenthesized_types(op.results)
        printer.write(" ")
        printer.region(op.body, entry_arguments=False)
        printer.attribute_dictionary(op, op.definition.property_index)


_GroupSizes = AttrConstraint(
    "32-bit signless integer elements attribute",
    lambda attribute: isinstance(attribute, DenseNumbersAttr),
    lambda attribute: attribute.shaped_type.element_type is i32,
    lambda attribute: tuple(attribute.expanded_numbers()),
    lambda sizes: DenseNumbersAttr.of(RankedTensorType((len(sizes),), i32), list(sizes)),
)


def _can_reduce(kind: AtomicKind, type_: Type) -> bool:
    if kind is AtomicKind.assign:
        return True
    if kind.is_for_floats or not isinstance(type_, IntegerType):
        return kind.is_for_floats and isinstance(type_, FloatType)
    return type_.signedness == {"s": SIGNED, "u": UNSIGNED}.get(kind.name[-1], type_.signedness)


class Parallel(
    LoopLike,
    AffineRegions,
    name="affine.parallel",
    traits=[AutomaticAllocationScope, _EndsWithYield, RecursiveMemoryEffects],
):
    """A nest of loops that may run in any order. Each bound is a group of a map's results."""

    reductions: Sequence[AtomicKind] = prop(array_of(AtomicKindProp, "Reduction ops"))
    lower_map: AffineMap = prop(AffineMapProp, name="lowerBoundsMap")
    lower_groups: Sequence[int] = prop(_GroupSizes, name="lowerBoundsGroups")
    upper_map: AffineMap = prop(AffineMapProp, name="upperBoundsMap")
    upper_groups: Sequence[int] = prop(_GroupSizes, name="upperBoundsGroups")
    steps: Sequence[int] = prop(I64ArrayProp)
    inputs: Sequence[Value] = variadic(Index, default=())
    outputs: TypedOutputs = typed_outputs(default=())
    body: Region = region(name="region", min_blocks=1, max_blocks=1)
    syntax = _ParallelSyntax()

    def build(self) -> None:
        for _ in self.steps:
            self.body.entry.add_argument(index)

    def induction_variables(self) -> Sequence[Value]:
        return self.body.entry.arguments

    def yielded_values(self) -> None:
        return None  # they are reduced, not carried

    def loop_results(self) -> None:
        return None

    def can_speculate(self) -> bool:
        ends = all(step > 0 for step in self.steps)
        return ends and not self.lower_map.may_trap and not self.upper_map.may_trap

    def bounds(self) -> list[tuple[AffineMap, Sequence[int], Sequence[Value]]]:
        """The map, its groups and its operands, for the lower bounds and for the upper."""
        split = self.lower_map.inputs
        return [
            (self.lower_map, self.lower_groups, self.operands[:split]),
            (self.upper_map, self.upper_groups, self.operands[split:]),
        ]

    @verifier(OUTLINE)
    def _has_bounds_for_each_counter(self) -> None:
        counters = self.body.entry.argument_types
        counts = len(counters), len(self.lower_groups), len(self.upper_groups), len(self.steps)
        if len(set(counts)) > 1:
            raise self.error(
                "the number of region arguments ({}) and the number of map groups for lower ({}) "
                "and upper bound ({}), and the number of steps ({}) must all match".format(*counts)
            )
        for side, (bounds, groups, operands) in zip(("lower", "upper"), self.bounds(), strict=True):
            if sum(groups) != len(bounds.results) or min(groups, default=1) < 1:
                raise self.error(f"expected {side} bounds map to have {sum(groups)} results")
            if len(operands) != bounds.inputs:
                raise self.error(f"expected an operand for each input of the {side} bounds map")
        if any(type_ is not index for type_ in counters):
            raise self.error("expects arguments for the induction variable to be of index type")

    @verifier(SIGNATURE)
    def _has_a_reduction_for_each_result(self) -> None:
        if len(self.reductions) != len(self.results):
            raise self.error("a reduction must be specified for each output")
        if not all(map(_can_reduce, self.reductions, (result.type for result in self.results))):
            raise self.error("result type cannot match reduction attribute")

    @verifier()
    def _operands_are_affine(self) -> None:
        for bounds, _, operands in self.bounds():
            check_map_operands(self, operands, bounds.dimensions)
