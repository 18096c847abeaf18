"""The interface of structured ops, and the two ops that only their bodies may hold."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial

from passopt.define.destinations import DestinationStyle
from passopt.define.fields import TypeFrom, output, prop, variadic
from passopt.define.op import Op, verifier
from passopt.define.property_kinds import I64Prop
from passopt.define.structure_checks import ends_with
from passopt.define.trait import Trait
from passopt.define.traits import Pure, RecursiveMemoryEffects, ReturnLike, SingleBlock
from passopt.define.type_constraints import Index as IndexConstraint, instance_of
from passopt.dialects.linalg.attributes import IteratorType
from passopt.dialects.linalg.indexing import (
    Iterators,
    Maps,
    indexing_problem,
    loop_sources,
    scalar_type,
    shape_of,
)
from passopt.ir.attribute import Type
from passopt.ir.constraint import TypeConstraint
from passopt.ir.core import Block, Value
from passopt.ir.definition import OUTLINE, SIGNATURE, Check
from passopt.ir.effects import READ, WRITE, Effect
from passopt.ir.shaped import MemRefType, RankedTensorType, ShapedType

AnyShaped = instance_of(ShapedType, "shaped of any type values")


def tensors_among(types: Type | Iterable[Type]) -> tuple[Type, ...]:
    members = [types] if isinstance(types, Type) else types
    return tuple(type_ for type_ in members if isinstance(type_, RankedTensorType))


def updates_of(field: str, constraint: TypeConstraint) -> TypeFrom:
    """The results of an op: one for each tensor among its destinations."""
    return TypeFrom(field, tensors_among, constraint=constraint)


def _check_yield(op: Structured) -> None:
    """This is a rule of the yield, checked from its parent so that the verdict can be reused."""
    last = op.scalar_body().last if op.regions[0].blocks else None
    if last is None:
        return
    destinations = op.destinations()
    if len(last.operands) != len(destinations):
        raise last.error(
            f"expected number of yield values ({len(last.operands)}) to match the number of "
            f"inits / outs operands of the enclosing LinalgOp ({len(destinations)})"
        )
    for number, (value, destination) in enumerate(zip(last.operands, destinations, strict=True), 1):
        if value.type is not (element := scalar_type(destination.type)):
            raise last.error(
                f"type of yield operand {number} ('{value.type}') doesn't match the element type "
                f"of the enclosing linalg.generic op ('{element}')"
            )


_YieldsElements = Trait(
    "YieldsElements",
    Check(partial(ends_with, "linalg.yield"), OUTLINE, after_regions=True),
    Check(_check_yield, OUTLINE, after_regions=True),
    structural=True,
    implies=[SingleBlock],
)


class Structured(DestinationStyle, traits=[_YieldsElements, RecursiveMemoryEffects]):
    """A perfect nest of loops, over inputs and then destinations.

    Each iteration takes from every operand the element that its map selects, passes those to
    the body, and stores what that yields in the destinations.
    """

    def operand_maps(self) -> Maps:
        """For each operand, the map from the loops' counters to its subscripts."""
        raise NotImplementedError

    def iterator_kinds(self) -> Iterators:
        """The kind of each loop, outermost first. By default they span the first destination."""
        destinations = self.destinations()
        rank = len(shape_of(destinations[0].type)) if destinations else 0
        return (IteratorType.parallel,) * rank

    def scalar_body(self) -> Block:
        """The block with an argument for each operand, which ends with a `Yield`."""
        return self.regions[0].blocks[0]

    def loop_sources(self) -> tuple[tuple[int, int], ...]:
        """For each loop, the position of an operand, and an axis of it that is as long."""
        return loop_sources(self.operand_maps()) or ()

    def loop_sizes(self) -> list[int]:
        """The trip count of each loop, or DYNAMIC."""
        return [shape_of(self.operands[number].type)[axis] for number, axis in self.loop_sources()]

    def add_scalar_arguments(self, block: Block) -> None:
        for operand in self.operands:
            block.add_argument(scalar_type(operand.type), operand.location)

    def can_speculate(self) -> bool:
        return bool(self.results)

    def memory_effects(self) -> Iterable[Effect]:
        if self.results:  # so it works on tensors
            return ()
        first, effects = self.first_destination(), []
        for operand, argument in zip(self.operands, self.scalar_body().arguments, strict=False):
            if isinstance(operand.type, MemRefType):
                is_read = argument.index < first or argument.is_used
                effects.append(Effect(READ * is_read | WRITE * (argument.index >= first), operand))
        return effects

    @verifier(SIGNATURE, after_regions=True)
    def _maps_fit_operands(self) -> None:
        if self.operands and not (self.is_on_tensors() or self.is_on_buffers()):
            raise self.error("expected to have pure tensor or buffer semantics")
        shapes = tuple([shape_of(operand.type) for operand in self.operands])
        if problem := indexing_problem(self.operand_maps(), shapes, len(self.iterator_kinds())):
            raise self.error(problem)

    @verifier(OUTLINE, after_regions=True)
    def _body_takes_elements(self) -> None:
        if not self.regions[0].blocks:
            raise self.error("expects to have 1 region with 1 block")
        arguments = self.scalar_body().arguments
        if len(arguments) != len(self.operands):
            raise self.error(
                "expected as many non-induction variable region arguments as the number of "
                "input/output operands"
            )
        for argument, operand in zip(arguments, self.operands, strict=True):
            if argument.type is not (element := scalar_type(operand.type)):
                raise self.error(
                    f"expected type of bb argument #{argument.index} ('{argument.type}') to match "
                    f"element or self type of the corresponding operand ('{element}')"
                )


_NO_STRUCTURED_PARENT = "expected parent op with LinalgOp interface"


class Yield(Op, name="linalg.yield", traits=[Pure, ReturnLike]):
    """Ends the body of a structured op, with an element for each destination."""

    values: Sequence[Value] = variadic(default=())
    syntax = "$values attr-dict (`:` type($values)^)?"

    @verifier()
    def _is_in_a_body(self) -> None:
        parent = self.parent_op
        if not isinstance(parent, Structured):
            has_one_region = parent is not None and len(parent.regions) == 1
            raise self.error(
                _NO_STRUCTURED_PARENT
                if has_one_region
                else "expected single non-empty parent region"
            )


_LoopNumber = I64Prop.where(
    "64-bit signless integer attribute whose minimum value is 0", lambda loop: loop >= 0
)


class Index(Op, name="linalg.index", traits=[Pure]):
    """The counter of one loop of the structured op around it."""

    dim: int = prop(_LoopNumber)
    result: Value = output(IndexConstraint)
    syntax = "$dim attr-dict `:` type($result)"

    @verifier()
    def _names_a_loop(self) -> None:
        parent = self.parent_op
        if not isinstance(parent, Structured):
            raise self.error(_NO_STRUCTURED_PARENT)
        if self.dim >= (loops := len(parent.iterator_kinds())):
            raise self.error(
                f"expected dim ({self.dim}) to be lower than the number of loops ({loops}) of "
                "the enclosing LinalgOp"
            )
