"""Making vectors from elements, and taking them apart."""

from __future__ import annotations

from collections.abc import Sequence

from passopt.define.directives import mixed
from passopt.define.fields import (
    SameType,
    TypedOutput,
    TypeFrom,
    operand,
    output,
    outputs,
    prop,
    typed_output,
    variadic,
)
from passopt.define.op import Op, verifier
from passopt.define.property_kinds import DenseI64Prop
from passopt.define.ranges import Bounded
from passopt.define.slices import Mixed, dynamic_part, static_part
from passopt.define.traits import Pure
from passopt.define.type_constraints import Index
from passopt.dialects.vector.constraints import (
    AnyRankVector,
    FixedVector,
    SameElementType,
    vector_with,
    wrong_result_type,
)
from passopt.dialects.vector.shapes import POISON_INDEX, inner_type, vector_type
from passopt.ir.attribute import Type
from passopt.ir.attributes import DYNAMIC
from passopt.ir.core import Value
from passopt.ir.definition import SIGNATURE
from passopt.ir.shaped import VectorType, element_type_of


def _check_position(op: Extract | Insert, part: Value, whole: VectorType, role: str) -> None:
    if isinstance(part.type, VectorType) and part.type.rank == 0:
        raise op.error(f"expected a scalar instead of a 0-d vector as the {role}", prefix=False)
    if op.static_position.count(DYNAMIC) != len(op.dynamic_position):
        raise op.error(
            "mismatch between dynamic and static positions (kDynamic marker but no corresponding "
            "dynamic position) -- this can only happen due to an incorrect fold/rewrite"
        )
    if len(op.static_position) > whole.rank:
        noun = "vector" if isinstance(op, Extract) else "dest vector"
        raise op.error(f"expected position attribute of rank no greater than {noun} rank")


def _check_bounds(op: Extract | Insert, whole: VectorType, limit: str) -> None:
    for axis, place in enumerate(op.static_position):
        if place != DYNAMIC and not POISON_INDEX <= place < whole.shape[axis]:
            raise op.error(
                f"expected position attribute #{axis + 1} to be a non-negative integer smaller "
                f"than the corresponding {limit}"
            )


def _unwrapped(type_: Type) -> Type:
    """A vector of one element may stand for that element."""
    return type_.element_type if isinstance(type_, VectorType) and type_.shape == (1,) else type_


class Extract(
    Op,
    name="vector.extract",
    traits=[Pure, SameElementType("source", "result", "operand and result")],
):
    """The element or the smaller vector at a position. An index of -1 gives poison."""

    source: Value = operand(AnyRankVector)
    dynamic_position: Sequence[Value] = variadic(Index)
    static_position: tuple[int, ...] = prop(DenseI64Prop)
    result: TypedOutput = typed_output()
    syntax = """
        $source `` custom<DynamicIndexList>($dynamic_position, $static_position) attr-dict `:`
        type($result) `from` type($source)
    """

    @staticmethod
    def at(source: Value, position: Mixed) -> Extract:
        result = inner_type(vector_type(source), len(position))
        return Extract(source, dynamic_part(position), static_part(position), result)

    @property
    def position(self) -> list[int | Value]:
        return mixed(self.static_position, self.dynamic_position)

    @verifier(SIGNATURE)
    def _position_is_inside(self) -> None:
        source = vector_type(self.source)
        _check_position(self, self.result, source, "result type")
        _check_bounds(self, source, "vector dimension or poison (-1)")

    @verifier(SIGNATURE, after_regions=True)
    def _result_is_what_is_left(self) -> None:
        expected = inner_type(vector_type(self.source), len(self.static_position))
        found = self.result.type
        if expected is not found and _unwrapped(expected) is not found:
            if expected is not _unwrapped(found):
                raise wrong_result_type(self, expected)


_Dest = SameType(AnyRankVector)


class Insert(
    Op,
    name="vector.insert",
    traits=[Pure, SameElementType("value", "result", "source operand and result")],
):
    """A vector with the element or the smaller vector at a position replaced."""

    value: Value = operand(name="valueToStore")
    dest: Value = operand(_Dest)
    dynamic_position: Sequence[Value] = variadic(Index)
    static_position: tuple[int, ...] = prop(DenseI64Prop)
    result: Value = output(_Dest)
    syntax = """
        $value `,` $dest custom<DynamicIndexList>($dynamic_position, $static_position) attr-dict
        `:` type($value) `into` type($dest)
    """

    @staticmethod
    def at(value: Value, dest: Value, position: Mixed) -> Insert:
        return Insert(value, dest, dynamic_part(position), static_part(position))

    @property
    def position(self) -> list[int | Value]:
        return mixed(self.static_position, self.dynamic_position)

    @verifier(SIGNATURE)
    def _position_is_inside(self) -> None:
        dest, part, count = vector_type(self.dest), self.value.type, len(self.static_position)
        _check_position(self, self.value, dest, "source operand")
        if isinstance(part, VectorType):
            if part.rank + count != dest.rank:
                raise self.error(
                    "expected position attribute rank + source rank to match dest vector rank"
                )
        elif count != dest.rank:
            raise self.error("expected position attribute rank to match the dest vector rank")
        _check_bounds(self, dest, "dest vector dimension")


def _element_types(type_: Type) -> tuple[Type, ...]:
    return (element_type_of(type_),) * (type_.element_count if isinstance(type_, VectorType) else 1)


def _elements_of(field: str) -> TypeFrom:
    rule = f"shaped type '{field}' matches 'elements' element count and types"
    return TypeFrom(field, _element_types, rule)


class ToElements(Op, name="vector.to_elements", traits=[Pure]):
    """Every element, in row-major order."""

    source: Value = operand(AnyRankVector)
    elements: Sequence[Value] = outputs(_elements_of("source"))
    syntax = "$source attr-dict `:` type($source)"


class FromElements(Op, name="vector.from_elements", traits=[Pure]):
    """A vector of these elements, in row-major order."""

    elements: Sequence[Value] = variadic(_elements_of("dest"))
    dest: TypedOutput = typed_output(FixedVector)
    syntax = "$elements attr-dict `:` type($dest)"


_Steps = vector_with(Index).where(
    "vector of index values of ranks 1", lambda type_: type_.rank == 1
)


class Step(Op, name="vector.step", traits=[Pure]):
    """The indices 0, 1, 2 and so on."""

    result: TypedOutput = typed_output(_Steps)
    syntax = "attr-dict `:` type($result)"


class VScale(Bounded, name="vector.vscale", traits=[Pure]):
    """The number that the target multiplies each scalable dimension by."""

    result: Value = output(Index)
    syntax = "attr-dict"

    def result_names(self) -> Sequence[str]:
        return ["vscale"]

    def result_range(self, depth: int) -> tuple[int, int]:
        return 1, 1 << 16  # the longest vectors of any target have fewer bits than this
