"""`linalg.generic`, and its special cases that work for any rank."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from passopt.define.fields import operand, outputs, prop, region, variadic
from passopt.define.op import verifier
from passopt.define.property_kinds import DenseI64Prop, StringProp
from passopt.define.traits import SameVariadicOperandSize
from passopt.define.type_constraints import AnyMemRef, AnyRankedTensor, AnyTensor
from passopt.dialects.linalg.attributes import IteratorsProp, IteratorType, MapsProp
from passopt.dialects.linalg.indexing import (
    Iterators,
    Maps,
    projection,
    reducing_all_but,
    scalar_type,
    shape_of,
)
from passopt.dialects.linalg.structured import AnyShaped, Structured, Yield, updates_of
from passopt.dialects.linalg.syntax import AxesSyntax, GenericSyntax, PayloadSyntax
from passopt.ir.affine_maps import AffineMap
from passopt.ir.core import Block, Region, Value
from passopt.ir.definition import OUTLINE, SIGNATURE

TensorOrMemRef = AnyMemRef | AnyRankedTensor


def _sizes_text(shape: Sequence[int]) -> str:
    return ", ".join(map(str, shape))


def _argument_names(op: Structured, destination: str) -> list[str]:
    inputs = op.first_destination()
    return ["in"] * inputs + [destination] * (len(op.operands) - inputs)


class WithOutputs(Structured):
    """A structured op with any number of inputs and of destinations."""

    inputs: Sequence[Value] = variadic()
    destination_values: Sequence[Value] = variadic(AnyShaped, name="outputs")
    tensors: Sequence[Value] = outputs(updates_of("destination_values", AnyRankedTensor))
    body: Region = region(name="region")

    def destinations(self) -> Sequence[Value]:
        return self.destination_values


class Generic(WithOutputs, name="linalg.generic"):
    """A nest of loops that spells out its maps, the kinds of its loops, and its body."""

    indexing_maps: Sequence[AffineMap] = prop(MapsProp)
    iterator_types: Sequence[IteratorType] = prop(IteratorsProp)
    doc: str | None = prop(StringProp, default=None)
    library_call: str | None = prop(StringProp, default=None)
    syntax = GenericSyntax()

    def build(self) -> None:
        self.body.append(Block())
        self.add_scalar_arguments(self.body.entry)

    def operand_maps(self) -> Maps:
        return tuple(self.indexing_maps)

    def iterator_kinds(self) -> Iterators:
        return tuple(self.iterator_types)

    def argument_names(self, region: Region) -> Sequence[str]:
        return _argument_names(self, "out")


class _AnyRank(Structured):
    result_name: ClassVar[str]

    def build(self) -> None:
        self.add_scalar_arguments(self.scalar_body())

    def destinations(self) -> Sequence[Value]:
        return self.operands[-1:]

    def result_names(self) -> Sequence[str]:
        return (self.result_name,)


class Map(_AnyRank, name="linalg.map"):
    """Computes each element of the destination from those of the inputs at the same place."""

    inputs: Sequence[Value] = variadic(TensorOrMemRef)
    init: Value = operand(TensorOrMemRef)
    tensors: Sequence[Value] = outputs(updates_of("init", AnyTensor))
    body: Region = region(name="mapper", min_blocks=1, max_blocks=1)
    syntax = PayloadSyntax("", accumulates=False)
    result_name = "mapped"

    def operand_maps(self) -> Maps:
        return (AffineMap.identity(len(shape_of(self.init.type))),) * len(self.operands)

    def argument_names(self, region: Region) -> Sequence[str]:
        return _argument_names(self, "init")

    @verifier(OUTLINE)
    def _inputs_are_like_the_output(self) -> None:
        arguments, shape = self.scalar_body().arguments, shape_of(self.init.type)
        if len(arguments) != len(self.operands):
            raise self.error(
                "expects number of operands to match the arity of mapper, but got: "
                f"{len(self.operands)} and {len(arguments)}"
            )
        for value, argument in zip(self.inputs, arguments, strict=False):
            if (element := scalar_type(value.type)) is not argument.type:
                raise self.error(
                    f"expected element type of input '{element}' to match bbArg type "
                    f"'{argument.type}'"
                )
        for value in self.inputs:
            if shape_of(value.type) != shape:
                raise self.error(
                    f"expected shape of input ({_sizes_text(shape_of(value.type))}) to match shape "
                    f"of output ({_sizes_text(shape)})"
                )


_IncreasingAxes = DenseI64Prop.where(
    "i64 dense array attribute should be in increasing order",
    lambda axes: list(axes) == sorted(set(axes)),
)


class Reduce(_AnyRank, name="linalg.reduce", traits=[SameVariadicOperandSize]):
    """Combines the elements of each input along some axes, into a destination without those."""

    inputs: Sequence[Value] = variadic(TensorOrMemRef)
    inits: Sequence[Value] = variadic(TensorOrMemRef)
    dimensions: Sequence[int] = prop(_IncreasingAxes)
    tensors: Sequence[Value] = outputs(updates_of("inits", AnyTensor))
    body: Region = region(name="combiner", min_blocks=1, max_blocks=1)
    syntax = PayloadSyntax("dimensions", accumulates=True)
    result_name = "reduced"

    def destinations(self) -> Sequence[Value]:
        return self.inits

    def _kept_axes(self) -> tuple[int, list[int]]:
        rank = len(shape_of(self.operands[0].type))
        return rank, [axis for axis in range(rank) if axis not in self.dimensions]

    def operand_maps(self) -> Maps:
        (rank, kept), count = self._kept_axes(), len(self.inits)
        return (AffineMap.identity(rank),) * count + (projection(rank, kept),) * count

    def iterator_kinds(self) -> Iterators:
        return reducing_all_but(*self._kept_axes())

    def argument_names(self, region: Region) -> Sequence[str]:
        return _argument_names(self, "init")

    @verifier(SIGNATURE)
    def _operands_are_alike(self) -> None:
        if not self.operands or len(self.operands) % 2:
            raise self.error("expects as many outputs as inputs, and at least one")
        for noun, values in (("input", self.inputs), ("output", self.inits)):
            for number, value in enumerate(values):
                if shape_of(value.type) != shape_of(values[0].type):
                    raise self.error(
                        f"expects all {noun}s to have the same shapes. Shape at {noun}-index "
                        f"{number} is not equal to the shape at {noun}-index 0."
                    )

    @verifier(SIGNATURE)
    def _outputs_lack_the_axes(self) -> None:
        (rank, kept), found = self._kept_axes(), shape_of(self.inits[0].type)
        if not all(0 <= axis < rank for axis in self.dimensions):
            raise self.error(f"dimensions for reduction should be in the range [0, {rank - 1}].")
        expected = tuple(shape_of(self.inputs[0].type)[axis] for axis in kept)
        if len(expected) != len(found):
            raise self.error(
                f"number of dimensions after reduction {len(expected)} doesn't match the init "
                f"rank {len(found)}"
            )
        if expected != found:
            raise self.error(
                f"init dimensions [{_sizes_text(found)}] doesn't match input dimensions after "
                f"reduction [{_sizes_text(expected)}]"
            )

    @verifier(OUTLINE)
    def _combiner_takes_elements(self) -> None:
        arguments = self.scalar_body().arguments
        if len(arguments) != len(self.operands):
            raise self.error("mismatching number of operands and block arguments")
        for value, argument in zip(self.operands, arguments, strict=True):
            if (element := scalar_type(value.type)) is not argument.type:
                noun = "input" if argument.index < len(self.inputs) else "output"
                raise self.error(
                    f"{noun} element type '{element}' does not match corresponding block argument "
                    f"type '{argument.type}'"
                )


class Rearrangement(_AnyRank):
    """Copies the input's elements to other places. There is a loop for each axis of the output."""

    input: Value = operand(TensorOrMemRef)
    init: Value = operand(TensorOrMemRef)
    tensors: Sequence[Value] = outputs(updates_of("init", AnyTensor))
    body: Region = region(name="region", min_blocks=1, max_blocks=1)

    def build(self) -> None:
        super().build()
        block = self.scalar_body()
        block.append(Yield(block.arguments[:1]))

    def axis_targets(self) -> list[int]:
        """For each axis of the input, the axis of the output that it becomes."""
        raise NotImplementedError

    def operand_maps(self) -> Maps:
        rank = len(shape_of(self.init.type))
        return projection(rank, self.axis_targets()), AffineMap.identity(rank)


class Transpose(Rearrangement, name="linalg.transpose"):
    """Axis `i` of the output is axis `permutation[i]` of the input."""

    permutation: Sequence[int] = prop(DenseI64Prop)
    syntax = AxesSyntax("permutation")
    result_name = "transposed"

    def axis_targets(self) -> list[int]:
        return sorted(range(len(self.permutation)), key=self.permutation.__getitem__)

    @verifier(SIGNATURE)
    def _shape_is_permuted(self) -> None:
        order, source, target = self.permutation, *(shape_of(v.type) for v in self.operands)
        if sorted(order) != list(range(len(order))):
            raise self.error("permutation is not valid")
        if len(source) != len(target):
            raise self.error(f"input rank {len(source)} does not match init rank {len(target)}")
        if len(order) != len(source):
            raise self.error(
                f"size of permutation {len(order)} does not match the argument rank {len(source)}"
            )
        for axis, origin in enumerate(order):
            if source[origin] != target[axis]:
                raise self.error(
                    f"dim(result, {axis}) = {target[axis]} doesn't match "
                    f"dim(input, permutation[{axis}]) = {source[origin]}"
                )


class Broadcast(Rearrangement, name="linalg.broadcast"):
    """Repeats the input along the axes of the output that `dimensions` lists."""

    dimensions: Sequence[int] = prop(DenseI64Prop)
    syntax = AxesSyntax("dimensions")
    result_name = "broadcasted"

    def axis_targets(self) -> list[int]:
        added = self.dimensions
        return [axis for axis in range(len(shape_of(self.init.type))) if axis not in added]

    @verifier(SIGNATURE)
    def _shape_gains_the_axes(self) -> None:
        added, source, target = self.dimensions, *(shape_of(v.type) for v in self.operands)
        if len(source) + len(added) != len(target):
            raise self.error(
                "input rank plus added dimensions does not match init rank. input rank: "
                f"{len(source)}, dimensions size: {len(added)}, init rank: {len(target)}"
            )
        for number, axis in enumerate(added):
            if not 0 <= axis < len(target):
                raise self.error(
                    f"dimension {number} is out of range. expected range: [0, {len(target) - 1}], "
                    f"got: {axis}"
                )
        for number, (size, axis) in enumerate(zip(source, self.axis_targets(), strict=False)):
            if size != target[axis]:
                raise self.error(
                    f"input dim {number} should match init dim {axis}. input: {size}, "
                    f"init: {target[axis]}"
                )
