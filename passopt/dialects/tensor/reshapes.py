"""The same elements under another type."""

from passopt.define.fields import TypedOutput, operand, typed_output
from passopt.define.op import verifier
from passopt.define.reassociations import Collapse, Expansion, Regrouping, collapsed_shape
from passopt.define.shaped_ops import ShapeCast, ShapedCast, check_shape_length, shaped_type
from passopt.define.traits import Pure
from passopt.define.type_constraints import AnyTensor, SignlessIntegerOrIndex
from passopt.dialects.tensor.common import Named, tensor_type
from passopt.ir.attribute import Type
from passopt.ir.attributes import DYNAMIC
from passopt.ir.core import Value
from passopt.ir.definition import SIGNATURE
from passopt.ir.shaped import RankedTensorType, ShapedType, element_type_of, shapes_compatible
from passopt.ir.types import FloatType, IntegerType, ScalarType


class Cast(ShapeCast, name="tensor.cast"):
    """The same tensor, with more or less of its shape known."""

    source: Value = operand(AnyTensor)
    result: TypedOutput = typed_output(AnyTensor)

    @staticmethod
    def can_cast(source: Type, target: Type) -> bool:
        same_elements = element_type_of(source) is element_type_of(target)
        return same_elements and shapes_compatible([source, target])


_OfBits = AnyTensor.where(
    "tensor of signless integer or unsigned integer or signed integer or floating-point values",
    lambda tensor: isinstance(tensor.element_type, (IntegerType, FloatType)),
)


class Bitcast(ShapedCast, name="tensor.bitcast"):
    """The same bits, as elements of another type of equal width."""

    source: Value = operand(_OfBits)
    result: TypedOutput = typed_output(_OfBits)

    @staticmethod
    def can_cast(source: Type, target: Type) -> bool:
        first, second = element_type_of(source), element_type_of(target)
        assert isinstance(first, ScalarType) and isinstance(second, ScalarType)
        return first.width == second.width and shapes_compatible([source, target])


_Shape = AnyTensor.where(
    "1D tensor of signless integer or index values",
    lambda tensor: tensor.rank == 1 and SignlessIntegerOrIndex.accepts(tensor.element_type),
)


def may_hold_as_many(first: ShapedType, second: ShapedType) -> bool:
    are_static = first.has_static_shape and second.has_static_shape
    return not are_static or first.element_count == second.element_count


class Reshape(Named, name="tensor.reshape", traits=[Pure]):
    """The same elements, with a shape that is read from another tensor."""

    source: Value = operand(AnyTensor)
    shape: Value = operand(_Shape)
    result: TypedOutput = typed_output(AnyTensor)
    result_name = "reshape"
    syntax = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)"

    @verifier(SIGNATURE)
    def _types_agree(self) -> None:
        source, result = shaped_type(self.source), shaped_type(self.result)
        if source.element_type is not result.element_type:
            raise self.error(
                "element types of source and destination tensor types should be the same"
            )
        if not may_hold_as_many(source, result):
            raise self.error(
                "source and destination tensor should have the same number of elements"
            )
        check_shape_length(self, self.shape, "tensor")


class _Regrouping(Named, Regrouping):
    source: Value = operand(AnyTensor)
    result: TypedOutput = typed_output(AnyTensor)

    @verifier(SIGNATURE)
    def _is_ranked(self) -> None:
        if not (shaped_type(self.source).has_rank and shaped_type(self.result).has_rank):
            raise self.error("requires ranked tensors")

    def _check_groups(self, collapsed: RankedTensorType, expanded: RankedTensorType) -> None:
        groups = self.reassociation
        if expanded.rank < collapsed.rank:
            raise self.error(
                f"expected the expanded type, '{expanded}' to have a higher (or same) rank than "
                f"the collapsed type, '{collapsed}'."
            )
        if collapsed.rank != len(groups):
            raise self.error(
                f"expected collapsed rank ({collapsed.rank}) to equal the number of reassociation "
                f"maps ({len(groups)})."
            )
        named = 1 + max((position for group in groups for position in group), default=0)
        if groups and named != expanded.rank:
            raise self.error(
                "expected reassociation map #0 to have size equal to the expanded rank "
                f"({expanded.rank}), but it is  {named}."
            )
        count = 0
        for number, group in enumerate(groups):
            if list(group) != list(range(count, count + len(group))):
                raise self.error(
                    f"expected reassociation map #{number} to be valid and contiguous."
                )
            count += len(group)
        self._check_collapsed(collapsed, expanded)

    def _check_collapsed(self, collapsed: RankedTensorType, expanded: RankedTensorType) -> None:
        shape = collapsed_shape(expanded.shape, self.reassociation)
        for number, (size, given) in enumerate(zip(shape, collapsed.shape, strict=True)):
            if size != given:
                needed = f"static value of {size}" if size != DYNAMIC else _BECAUSE_DYNAMIC
                raise self.error(f"expected dimension {number} of collapsed type to be {needed}")
        if collapsed.element_type is not expanded.element_type:
            expected = RankedTensorType(shape, expanded.element_type)
            raise self.error(f"expected collapsed type to be '{expected}', but got '{collapsed}'")


_BECAUSE_DYNAMIC = (
    "dynamic since one or more of the corresponding dimensions in the expanded type is dynamic"
)


class ExpandShape(Expansion, _Regrouping, name="tensor.expand_shape"):
    """The same elements, with dimensions split."""

    result_name = "expanded"

    @verifier(SIGNATURE)
    def _result_is_the_expansion(self) -> None:
        self.check_output_sizes("dims")
        self._check_groups(tensor_type(self.source), tensor_type(self.result))


class CollapseShape(Collapse, _Regrouping, name="tensor.collapse_shape"):
    """The same elements, with dimensions merged."""

    result_name = "collapsed"

    @verifier(SIGNATURE)
    def _result_is_the_collapse(self) -> None:
        if not all(self.reassociation):
            raise self.error("reassociation indices must not be empty")
        self._check_groups(tensor_type(self.result), tensor_type(self.source))
