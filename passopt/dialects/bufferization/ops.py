"""The ops of the bufferization dialect."""

from collections.abc import Iterable, Sequence

from passopt.define import traits
from passopt.define.destinations import DestinationStyle
from passopt.define.fields import (
    TypedOutput,
    TypedOutputs,
    TypeFrom,
    operand,
    optional_operand,
    outputs,
    prop,
    typed_output,
    typed_outputs,
    variadic,
)
from passopt.define.op import Op, verifier
from passopt.define.property_kinds import AnyAttr, UnitProp
from passopt.define.shaped_ops import DynamicallySized, check_dynamic_sizes, shaped_type
from passopt.define.type_constraints import I1, AnyBaseMemRef, AnyTensor, Index, instance_of
from passopt.ir.attribute import Attribute
from passopt.ir.core import Value
from passopt.ir.definition import SIGNATURE
from passopt.ir.effects import ALLOCATE, READ, WRITE, Effect
from passopt.ir.shaped import (
    BaseMemRefType,
    ShapedType,
    TensorType,
    shapes_compatible,
)
from passopt.ir.types import i1


class AllocTensor(DynamicallySized, name="bufferization.alloc_tensor"):
    """A tensor that will get a buffer of its own, with the contents of `copy` if that is given."""

    result: TypedOutput = typed_output(AnyTensor)
    sizes: Sequence[Value] = variadic(Index, default=())
    copy: Value | None = optional_operand(TypeFrom("result", constraint=AnyTensor), default=None)
    size_hint: Value | None = optional_operand(Index, default=None)
    memory_space: Attribute | None = prop(AnyAttr, default=None)
    syntax = """
        `(` $sizes `)` (`copy` `(` $copy^ `)`)? (`size_hint` `` `=` `` $size_hint^)? attr-dict `:`
        type($result)
    """

    @verifier(SIGNATURE)
    def _has_sizes_or_a_copy(self) -> None:
        if self.copy is None:
            check_dynamic_sizes(self, shaped_type(self.result), self.sizes)
        elif self.sizes:
            raise self.error("dynamic sizes not needed when copying a tensor", prefix=False)
        elif self.copy.type is not self.result.type:
            raise self.error("expected that `copy` and return type match", prefix=False)


class DeallocTensor(Op, name="bufferization.dealloc_tensor"):
    """Frees the buffer that a tensor will get."""

    tensor: Value = operand(AnyTensor)
    syntax = "$tensor attr-dict `:` type($tensor)"


class Clone(Op, name="bufferization.clone"):
    """A buffer with the same contents. Neither may be written afterwards, so they may be one."""

    source: Value = operand(AnyBaseMemRef, effects=READ)
    result: TypedOutput = typed_output(AnyBaseMemRef, effects=WRITE | ALLOCATE)
    syntax = "$source attr-dict `:` type($source) `to` type($result)"


# Not `I1`, which would stand for one result in the custom form.
_Flag = I1.where(I1.summary, lambda _: True)


class Dealloc(Op, name="bufferization.dealloc"):
    """Frees each buffer whose condition holds, unless it is the memory of a retained one.

    There is a result for each retained buffer: whether it was kept from being freed.
    """

    memrefs: Sequence[Value] = variadic(AnyBaseMemRef)
    conditions: Sequence[Value] = variadic(I1)
    retained: Sequence[Value] = variadic(AnyBaseMemRef, default=())
    kept: Sequence[Value] = outputs(
        TypeFrom("retained", lambda types: (i1,) * len(types or ()), constraint=_Flag)
    )
    syntax = """
        (` ` `(` $memrefs^ `:` type($memrefs) `)` `if` ` ` `(` $conditions `)`)?
        (`retain` ` ` `(` $retained^ `:` type($retained) `)`)? attr-dict
    """

    @verifier(SIGNATURE)
    def _lists_pair_up(self) -> None:
        if len(self.memrefs) != len(self.conditions):
            raise self.error("must have the same number of conditions as memrefs to deallocate")
        if len(self.retained) != len(self.results):
            raise self.error(
                "must have the same number of updated conditions (results) as retained operands"
            )


class MaterializeInDestination(DestinationStyle, name="bufferization.materialize_in_destination"):
    """Makes sure that a tensor's contents end up in a given buffer, or in another tensor's."""

    source: Value = operand(AnyTensor)
    dest: Value = operand(instance_of(ShapedType, "shaped of any type values"))
    outputs: TypedOutputs = typed_outputs(AnyTensor, default=())
    restrict: bool = prop(UnitProp, default=False)
    writable: bool = prop(UnitProp, default=False)
    syntax = """
        $source `in` (`restrict` $restrict^)? (`writable` $writable^)? $dest attr-dict `:`
        functional-type(operands, results)
    """

    def destinations(self) -> Sequence[Value]:
        return (self.dest,)

    def memory_effects(self) -> Iterable[Effect]:
        return [Effect(WRITE, self.dest)] if isinstance(self.dest.type, BaseMemRefType) else []

    @verifier(SIGNATURE)
    def _suits_the_destination(self) -> None:
        source, dest = shaped_type(self.source), shaped_type(self.dest)
        is_buffer, results = isinstance(dest, BaseMemRefType), [r.type for r in self.results]
        incompatible = "source/destination shapes are incompatible"
        for is_wrong, message in (
            (
                source.element_type is not dest.element_type,
                "failed to verify that all of {source, dest} have same element type",
            ),
            (
                not (is_buffer or isinstance(dest, TensorType)),
                "'dest' must be a tensor or a memref",
            ),
            (
                not is_buffer and len(results) != 1,
                "tensor 'dest' implies exactly one tensor result",
            ),
            (not is_buffer and results != [dest], "result and 'dest' types must match"),
            (is_buffer and results, "memref 'dest' implies zero results"),
            (self.restrict and not is_buffer, "'restrict' is valid only for memref destinations"),
            (
                self.writable != is_buffer,
                "'writable' must be specified if and only if the destination is of memref type",
            ),
            (source.has_rank != dest.has_rank, incompatible),
            (source.rank != dest.rank, "rank mismatch between source and destination shape"),
            (not shapes_compatible([source, dest]), incompatible),
        ):
            if is_wrong:
                raise self.error(message)


_TensorLike = instance_of(TensorType, "TensorLikeType instance")
_BufferLike = instance_of(BaseMemRefType, "BufferLikeType instance")


class _Crossing(Op):
    """Gives its one operand as the other kind of value."""

    @verifier(SIGNATURE)
    def _types_match(self) -> None:
        source, result = shaped_type(self.operands[0]), shaped_type(self.results[0])
        if source.shape != result.shape:
            raise self.error("shapes do not match", prefix=False)
        if source.element_type is not result.element_type:
            raise self.error("element types do not match", prefix=False)


class ToBuffer(_Crossing, name="bufferization.to_buffer", traits=[traits.Pure]):
    """The buffer that a tensor will get."""

    tensor: Value = operand(_TensorLike)
    buffer: TypedOutput = typed_output(_BufferLike)
    read_only: bool = prop(UnitProp, default=False)
    syntax = "$tensor (`read_only` $read_only^)? attr-dict `:` type($tensor) `to` type($buffer)"


class ToTensor(_Crossing, name="bufferization.to_tensor"):
    """A buffer's present contents, as a tensor."""

    buffer: Value = operand(_BufferLike, effects=READ)
    result: TypedOutput = typed_output(_TensorLike)
    restrict: bool = prop(UnitProp, default=False)
    writable: bool = prop(UnitProp, default=False)
    syntax = """
        $buffer (`restrict` $restrict^)? (`writable` $writable^)? attr-dict `:` type($buffer) `to`
        type($result)
    """
