"""Sequential loops and conditionals."""

from collections.abc import Iterable, Sequence

from passopt.define.describe import all_same_message
from passopt.define.fields import (
    SameType,
    TypedOutputs,
    TypeFrom,
    operand,
    outputs,
    prop,
    region,
    regions,
    typed_outputs,
    variadic,
)
from passopt.define.interfaces import (
    Conditional,
    CountedLoop,
    Edge,
    LoopLike,
    RegionBranchLike,
    returns_of,
)
from passopt.define.op import Op, verifier
from passopt.define.property_kinds import DenseI64Prop, UnitProp
from passopt.define.traits import (
    AutomaticAllocationScope,
    HasParent,
    ImplicitTerminator,
    Pure,
    RecursiveMemoryEffects,
    ReturnLike,
    SingleBlock,
    Speculatable,
    Terminator,
)
from passopt.define.type_constraints import I1, Index, SignlessIntegerOrIndex
from passopt.dialects.scf.syntax import ForSyntax, IfSyntax, SwitchCases, WhileSyntax
from passopt.ir.attribute import Type
from passopt.ir.constants import Constants, constant_int
from passopt.ir.core import Region, Value
from passopt.ir.definition import OUTLINE, SIGNATURE

_YIELD_PARENTS = ("scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while")
_EndsWithYield = ImplicitTerminator("scf.yield")


class Yield(Op, name="scf.yield", traits=[Pure, ReturnLike, HasParent(*_YIELD_PARENTS)]):
    """Ends a region, and hands values to the op around it."""

    values: Sequence[Value] = variadic(default=())
    syntax = "attr-dict ($values^ `:` type($values))?"


_Bound = SameType(SignlessIntegerOrIndex, all_same_message("lowerBound", "upperBound", "step"))


class For(
    CountedLoop,
    name="scf.for",
    traits=[AutomaticAllocationScope, _EndsWithYield, RecursiveMemoryEffects],
):
    """Counts from `lower` up to, but not including, `upper`."""

    lower: Value = operand(_Bound)
    upper: Value = operand(_Bound)
    step: Value = operand(_Bound)
    inits: Sequence[Value] = variadic(default=())
    unsigned: bool = prop(UnitProp, name="unsignedCmp", default=False)
    outputs: Sequence[Value] = outputs(TypeFrom("inits"))
    body: Region = region(name="region", min_blocks=1, max_blocks=1)
    syntax = ForSyntax()

    def counter_type(self) -> Type:
        return self.lower.type

    def initial_values(self) -> Sequence[Value]:
        return self.inits

    def can_speculate(self) -> bool:
        """With a longer step the counter may wrap past the bound, and the loop never end."""
        return constant_int(self.step) == 1

    @verifier(SIGNATURE)
    def _returns_what_it_carries(self) -> None:
        if len(self.inits) != len(self.results):
            raise self.error("mismatch in number of loop-carried values and defined values")

    @verifier(OUTLINE, after_regions=True)
    def _counter_has_the_type_of_the_bounds(self) -> None:
        if self.body.entry.argument_types[:1] != (self.lower.type,):
            raise self.error("expected induction variable to be same type as bounds and step")


class If(Conditional, name="scf.if", traits=[_EndsWithYield, Speculatable]):
    """Runs one of two regions."""

    condition: Value = operand(I1)
    outputs: TypedOutputs = typed_outputs(default=())
    then_region: Region = region(name="thenRegion", min_blocks=1, max_blocks=1)
    else_region: Region = region(name="elseRegion", max_blocks=1)
    syntax = IfSyntax()

    def can_take(self, edge: Edge, known: Constants) -> bool:
        condition = known.integer(self.condition) if edge.source is self else None
        return condition is None or bool(condition) == (edge.target is self.then_region)

    def runs_at_most_once(self, region: Region) -> bool:
        return True

    @verifier(OUTLINE)
    def _both_branches_give_results(self) -> None:
        if self.results and not self.else_region.blocks:
            raise self.error("must have an else block if defining values")


class Condition(Op, name="scf.condition", traits=[Pure, Terminator, HasParent("scf.while")]):
    """Passes values on to the body of a while loop if the condition holds, else to its results."""

    condition: Value = operand(I1)
    values: Sequence[Value] = variadic(default=())
    syntax = "`(` $condition `)` attr-dict ($values^ `:` type($values))?"


class While(
    RegionBranchLike, LoopLike, name="scf.while", traits=[RecursiveMemoryEffects, SingleBlock]
):
    """Runs `before`, then `after`, for as long as the condition that ends `before` holds."""

    inits: Sequence[Value] = variadic()
    outputs: TypedOutputs = typed_outputs()
    before: Region = region(min_blocks=1, max_blocks=1)
    after: Region = region(min_blocks=1, max_blocks=1)
    syntax = WhileSyntax()

    def build(self) -> None:
        for part, values in ((self.before, self.inits), (self.after, self.results)):
            for value in values:
                part.entry.add_argument(value.type)

    @property
    def test(self) -> Condition:
        last = self.before.entry.last
        assert isinstance(last, Condition)
        return last

    def control_edges(self) -> Iterable[Edge]:
        before, after = self.before, self.after
        yield Edge(self, before, self.inits, before.entry.arguments)
        if isinstance(condition := before.entry.last, Condition):
            yield Edge(condition, None, condition.values, self.results)
            yield Edge(condition, after, condition.values, after.entry.arguments)
        for terminator in returns_of(after):
            yield Edge(terminator, before, terminator.operands, before.entry.arguments)

    def can_take(self, edge: Edge, known: Constants) -> bool:
        source = edge.source
        condition = known.integer(source.condition) if isinstance(source, Condition) else None
        return condition is None or bool(condition) == (edge.target is self.after)

    def induction_variables(self) -> Sequence[Value]:
        return ()

    def initial_values(self) -> Sequence[Value]:
        return self.inits

    def yielded_values(self) -> Sequence[Value] | None:
        return self.after.entry.terminator.operands

    def loop_results(self) -> Sequence[Value] | None:
        return None

    @verifier(OUTLINE)
    def _regions_end_as_they_must(self) -> None:
        for name, part, kind in (("before", self.before, Condition), ("after", self.after, Yield)):
            last = part.entry.last
            if last is not None and not isinstance(last, kind):
                message = f"expects the '{name}' region to terminate with '{kind.full_name}'"
                raise self.error(message).note("terminator here", last.origin, last.offset)


class ExecuteRegion(RegionBranchLike, name="scf.execute_region", traits=[RecursiveMemoryEffects]):
    """Runs its region once. The region may have several blocks."""

    outputs: TypedOutputs = typed_outputs(default=())
    no_inline: bool = prop(UnitProp, default=False)
    body: Region = region(name="region")
    syntax = "`` custom<ArrowTypes>(type($outputs)) (`no_inline` $no_inline^)? $body attr-dict"

    @verifier(OUTLINE)
    def _has_a_plain_entry_block(self) -> None:
        if not self.body.blocks:
            raise self.error("region needs to have at least one block")
        if self.body.entry.arguments:
            raise self.error("region cannot have any arguments")


class IndexSwitch(
    RegionBranchLike, name="scf.index_switch", traits=[RecursiveMemoryEffects, _EndsWithYield]
):
    """Runs the region of the case that equals the index, or the default."""

    index: Value = operand(Index)
    cases: Sequence[int] = prop(DenseI64Prop)
    outputs: TypedOutputs = typed_outputs(default=())
    default_region: Region = region(name="defaultRegion", min_blocks=1, max_blocks=1)
    case_regions: Sequence[Region] = regions(
        name="caseRegions", min_blocks=1, max_blocks=1, default=()
    )
    directives = {"Cases": SwitchCases()}
    syntax = r"""
        $index attr-dict (`->` type($outputs)^)?
        custom<Cases>($cases, $case_regions) `\n` `` `default` $default_region
    """

    def region_for(self, number: int) -> Region:
        cases = self.cases
        return self.case_regions[cases.index(number)] if number in cases else self.default_region

    def can_take(self, edge: Edge, known: Constants) -> bool:
        number = known.integer(self.index) if edge.source is self else None
        return number is None or edge.target is self.region_for(number)

    def runs_at_most_once(self, region: Region) -> bool:
        return True

    @verifier(SIGNATURE)
    def _cases_are_distinct(self) -> None:
        cases = self.cases
        if len(cases) != len(self.case_regions):
            raise self.error(
                f"has {len(self.case_regions)} case regions but {len(cases)} case values"
            )
        seen: set[int] = set()
        for case in cases:
            if case in seen:
                raise self.error(f"has duplicate case value: {case}")
            seen.add(case)

    @verifier(OUTLINE)
    def _each_region_yields_the_results(self) -> None:
        for number, part in enumerate(self.regions):
            name, last = (
                f"case region #{number - 1}" if number else "default region",
                part.entry.last,
            )
            assert last is not None
            if not isinstance(last, Yield):
                raise self.error(f"expected region to end with scf.yield, but got {last.name}")
            if len(last.operands) != len(self.results):
                raise self.error(
                    f"expected each region to return {len(self.results)} values, but {name} "
                    f"returns {len(last.operands)}"
                ).note("see yield operation here", last.origin, last.offset)
            for result, value in zip(self.results, last.operands, strict=True):
                if value.type is not result.type:
                    raise self.error(
                        f"expected result #{result.index} of each region to be '{result.type}'"
                    ).note(f"{name} returns '{value.type}' here", last.origin, last.offset)
            if part.entry.arguments:
                raise self.error(f"{name} cannot have any arguments")
