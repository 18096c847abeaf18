"""Making tensors: from nothing, from scalars, from a function of the index, or from others."""

from collections.abc import Sequence
from functools import reduce

from passopt.define import traits
from passopt.define.directives import check_mixed, mixed
from passopt.define.fields import (
    TypedOutput,
    TypeFrom,
    operand,
    prop,
    region,
    typed_output,
    variadic,
)
from passopt.define.op import Op, verifier
from passopt.define.property_kinds import DenseI64Prop, I64Prop, UnitProp
from passopt.define.shaped_ops import DynamicallySized, check_dynamic_sizes
from passopt.define.type_constraints import AnyRankedTensor, AnyTensor, Index
from passopt.dialects.tensor.common import Named, tensor_type
from passopt.ir.attribute import Type
from passopt.ir.attributes import DYNAMIC, size_text
from passopt.ir.constants import constant_int, constant_value
from passopt.ir.core import Region, Value
from passopt.ir.definition import OUTLINE, SIGNATURE
from passopt.ir.layouts import add_sizes
from passopt.ir.shaped import RankedTensorType, element_type_of, sizes_compatible
from passopt.ir.types import index


class SizedTensor(DynamicallySized):
    """Makes a tensor, and takes a value for each size that its type leaves open."""

    result: TypedOutput = typed_output(AnyRankedTensor)
    sizes: Sequence[Value] = variadic(Index, default=())

    @verifier(SIGNATURE)
    def _has_each_size(self) -> None:
        check_dynamic_sizes(self, tensor_type(self.result), self.sizes)


class Empty(SizedTensor, name="tensor.empty", traits=[traits.Pure]):
    """A tensor of some shape, whose contents are unspecified."""

    syntax = "`(` $sizes `)` attr-dict `:` type($result)"


class Splat(Named, name="tensor.splat", traits=[traits.Pure]):
    """A tensor whose elements are all one value."""

    value: Value = operand(
        TypeFrom("result", element_type_of, "operand type matches element type of result")
    )
    result: TypedOutput = typed_output(AnyRankedTensor, name="aggregate")
    sizes: Sequence[Value] = variadic(Index, default=())
    result_name = "splat"
    syntax = "$value (`[` $sizes^ `]`)? attr-dict `:` type($result)"

    @verifier(SIGNATURE)
    def _has_each_size(self) -> None:
        check_dynamic_sizes(self, tensor_type(self.result), self.sizes)


_Static = AnyTensor.where(
    "statically shaped tensor of any type values", lambda tensor: tensor.has_static_shape
)


def _element_types(tensor: RankedTensorType) -> Type | tuple[Type, ...]:
    # No op has so many operands, and the verifier says so without counting out the types.
    is_absurd = tensor.element_count > 1 << 24
    return tensor.element_type if is_absurd else (tensor.element_type,) * tensor.element_count


class FromElements(Named, name="tensor.from_elements", traits=[traits.Pure]):
    """A tensor with these elements, in row-major order."""

    result: TypedOutput = typed_output(_Static)
    elements: Sequence[Value] = variadic(TypeFrom("result", _element_types))
    result_name = "from_elements"
    syntax = "$elements attr-dict `:` type($result)"

    @verifier(SIGNATURE)
    def _has_each_element(self) -> None:
        type_ = tensor_type(self.result)
        is_typed = all(value.type is type_.element_type for value in self.operands)
        if not is_typed or len(self.operands) != type_.element_count:
            raise self.error("failed to verify that operand types match result element type")


class Yield(
    Op,
    name="tensor.yield",
    traits=[traits.Pure, traits.ReturnLike, traits.HasParent("tensor.generate", "tensor.pad")],
):
    """Gives the element at the index that its block was called with."""

    value: Value = operand()
    syntax = "$value attr-dict `:` type($value)"


class _FromIndex(Named, traits=[traits.ImplicitTerminator("tensor.yield")]):
    """Its region maps an index to an element of the result."""

    def build(self) -> None:
        for _ in tensor_type(self.results[0]).shape:
            self.regions[0].entry.add_argument(index)

    def yielded(self) -> Value:
        last = self.regions[0].entry.last
        assert isinstance(last, Yield)
        return last.value


class Generate(
    SizedTensor, _FromIndex, name="tensor.generate", traits=[traits.RecursiveMemoryEffects]
):
    """A tensor whose elements the region computes from their indices."""

    body: Region = region(min_blocks=1, max_blocks=1)
    result_name = "generated"
    syntax = "$sizes $body attr-dict `:` type($result)"

    @verifier(OUTLINE, after_regions=True)
    def _body_gives_an_element(self) -> None:
        type_, arguments = tensor_type(self.result), self.body.entry.argument_types
        if any(argument is not index for argument in arguments):
            raise self.error("all body arguments must be index", prefix=False)
        if len(arguments) != type_.rank:
            raise self.error("must have one body argument per input dimension", prefix=False)
        if self.yielded().type is not type_.element_type:
            raise self.error(
                "body must be terminated with a `yield` operation of the tensor element type"
            )


def padded_shape(shape: Sequence[int], low: Sequence[int], high: Sequence[int]) -> list[int]:
    return list(map(add_sizes, shape, map(add_sizes, low, high)))


class Pad(_FromIndex, name="tensor.pad", traits=[traits.Pure]):
    """A tensor with a border around it, whose elements the region gives."""

    source: Value = operand(AnyRankedTensor)
    result: TypedOutput = typed_output(AnyRankedTensor)
    static_low: Sequence[int] = prop(DenseI64Prop)
    static_high: Sequence[int] = prop(DenseI64Prop)
    low: Sequence[Value] = variadic(Index, default=())
    high: Sequence[Value] = variadic(Index, default=())
    nofold: bool = prop(UnitProp, default=False)
    body: Region = region(name="region", min_blocks=1, max_blocks=1)
    result_name = "padded"
    syntax = """
        $source (`nofold` $nofold^)?
        `low` `` custom<DynamicIndexList>($low, $static_low)
        `high` `` custom<DynamicIndexList>($high, $static_high)
        $body attr-dict `:` type($source) `to` type($result)
    """

    def mixed_low(self) -> list[int | Value]:
        return mixed(self.static_low, self.low)

    def mixed_high(self) -> list[int | Value]:
        return mixed(self.static_high, self.high)

    def crops(self) -> bool:
        """Whether some padding is known to be negative."""
        return any((constant_int(size) or 0) < 0 for size in self.mixed_low() + self.mixed_high())

    def uniform_padding(self) -> Value | None:
        """The value of the whole border, if it cannot depend on the index."""
        value = self.yielded()
        is_uniform = value.block is not self.body.entry or constant_value(value) is not None
        return value if is_uniform else None

    @verifier(SIGNATURE)
    def _result_has_the_border(self) -> None:
        source, result = tensor_type(self.source), tensor_type(self.result)
        if not source.rank == len(self.static_low) == len(self.static_high):
            raise self.error(
                f"failed to infer expectedType from sourceType '{source}', specified resultType "
                f"is '{result}'",
                prefix=False,
            )
        shape = padded_shape(source.shape, self.static_low, self.static_high)
        pairs = zip(shape, result.shape, strict=False)
        if result.rank != source.rank or any(size not in (DYNAMIC, given) for size, given in pairs):
            raise self.error(
                f"specified type '{result}' does not match the inferred type "
                f"'{_spelled(shape, source.element_type)}'",
                prefix=False,
            )
        check_mixed(self, "low padding", source.rank, self.static_low, self.low)
        check_mixed(self, "high padding", source.rank, self.static_high, self.high)

    @verifier(OUTLINE, after_regions=True)
    def _body_gives_an_element(self) -> None:
        result, arguments = tensor_type(self.result), self.body.entry.argument_types
        if len(arguments) != result.rank:
            raise self.error(f"expected the block to have {result.rank} arguments", prefix=False)
        for number, argument in enumerate(arguments, 1):
            if argument is not index:
                raise self.error(f"expected block argument {number} to be an index")
        if self.yielded().type is not result.element_type:
            raise self.error("expected yield type to match shape element type")


def _spelled(shape: Sequence[int], element: Type) -> str:
    """A tensor type for a message. Negative padding can make a size negative."""
    return f"tensor<{''.join(size_text(size) + 'x' for size in shape)}{element}>"


class Concat(Named, name="tensor.concat", traits=[traits.Pure]):
    """Tensors joined end to end along one dimension."""

    inputs: Sequence[Value] = variadic(AnyRankedTensor)
    dim: int = prop(I64Prop)
    result: TypedOutput = typed_output(AnyRankedTensor)
    result_name = "concat"
    syntax = "`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)"

    def joined_type(self) -> RankedTensorType:
        """The type of the result, with every size that follows from the inputs."""
        types = list(map(tensor_type, self.inputs))
        shape = []
        for position, sizes in enumerate(zip(*(type_.shape for type_ in types), strict=True)):
            known = set(sizes) - {DYNAMIC}
            if position == self.dim:
                shape.append(reduce(add_sizes, sizes))
            elif len(known) > 1:
                raise self.error(
                    "static concatenation size mismatch along non-concatenated dimension "
                    f"{position}"
                )
            else:
                shape.append(known.pop() if known else DYNAMIC)
        return RankedTensorType(shape, types[0].element_type)

    @verifier(SIGNATURE)
    def _result_is_the_join(self) -> None:
        result, types = tensor_type(self.result), list(map(tensor_type, self.inputs))
        if not types:
            raise self.error("requires at least one input")
        if any(type_.rank != result.rank for type_ in types):
            raise self.error("rank of concatenated inputs must match result rank")
        if any(type_.element_type is not result.element_type for type_ in types):
            raise self.error("inputs and result element type must match")
        if not 0 <= self.dim < result.rank:
            raise self.error("concatenation dim must be less than the tensor rank")
        joined = self.joined_type()
        if not all(map(sizes_compatible, joined.shape, result.shape)):
            raise self.error(
                f"result type '{result}'does not match inferred shape '{joined}' static sizes"
            )
