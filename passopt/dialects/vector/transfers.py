"""Reading and writing a vector at a place in a memref or a tensor, with padding and permutation."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from passopt.define.destinations import DestinationStyle
from passopt.define.fields import (
    TypedOutput,
    TypeFrom,
    operand,
    optional_operand,
    outputs,
    prop,
    typed_output,
    variadic,
)
from passopt.define.op import verifier
from passopt.define.property_kinds import AffineMapProp, BoolProp, array_of
from passopt.define.shaped_ops import shaped_type
from passopt.define.traits import NoMemoryEffect
from passopt.define.type_constraints import AnyRankedTensor, Index, instance_of
from passopt.dialects.vector.constraints import AnyMask, AnyRankVector
from passopt.dialects.vector.masks import Maskable
from passopt.dialects.vector.memory import check_index_count
from passopt.dialects.vector.reshapes import minor_bits
from passopt.dialects.vector.shapes import (
    bit_width,
    shape_of,
    vector_type,
)
from passopt.dialects.vector.transfer_maps import minor_identity, transfer_axes, transfer_mask_type
from passopt.dialects.vector.transfer_syntax import NO_MASKS, TransferSyntax, updated_types
from passopt.ir.affine import AffineConstant, AffineInput
from passopt.ir.affine_maps import AffineMap
from passopt.ir.attribute import Type
from passopt.ir.core import Value
from passopt.ir.definition import SIGNATURE
from passopt.ir.effects import READ, WRITE, Effect
from passopt.ir.shaped import MemRefType, RankedTensorType, ShapedType, VectorType, is_foreign
from passopt.ir.types import ScalarType

_Shaped = instance_of(ShapedType, "shaped of any type values")
_InBounds = array_of(BoolProp, "1-bit boolean array attribute")


class _TransferFields:
    """Both ops declare these, each in its own order."""

    __slots__ = ()
    base: Value
    indices: Sequence[Value]
    permutation_map: AffineMap
    in_bounds: tuple[bool, ...]
    mask: Value | None


class Transfer(Maskable, DestinationStyle, _TransferFields, traits=[NoMemoryEffect]):
    """What reads and writes share. A dimension that is not `in_bounds` may run past the base."""

    @property
    def vector(self) -> Value:
        """What is read or written."""
        raise NotImplementedError

    @property
    def axes(self) -> list[int | None]:
        return transfer_axes(self.permutation_map)

    @property
    def is_minor_identity(self) -> bool:
        map_ = self.permutation_map
        return map_ is minor_identity(map_.dimensions, len(map_.results))

    def expected_mask_type(self) -> VectorType:
        return transfer_mask_type(vector_type(self.vector), self.permutation_map)

    def can_speculate(self) -> bool:
        return self.is_on_tensors()

    def _check_types(self) -> None:
        base, vector, map_ = shaped_type(self.base), vector_type(self.vector), self.permutation_map
        if self.attributes.get("masked") is not None:
            raise self.error("masked attribute has been removed. Use in_bounds instead.")
        if not isinstance(base, (MemRefType, RankedTensorType)):
            raise self.error("requires source to be a memref or ranked tensor type")
        self._check_element(base.element_type, vector)
        if map_.symbols:
            raise self.error("requires permutation_map without symbols")
        if map_.dimensions != base.rank:
            raise self.error(
                "requires a permutation_map with input dims of the same rank as the source type"
            )
        if self.mask is not None and self.mask.type is not (mask := self.expected_mask_type()):
            raise self.error(
                f"inferred mask type ('{mask}') and mask operand type ('{self.mask.type}') "
                "don't match"
            )
        if len(self.in_bounds) != len(map_.results):
            raise self.error(
                f"expects the in_bounds attr of same rank as permutation_map results: {map_} vs "
                f"inBounds of size: {len(self.in_bounds)}"
            )

    def _check_element(self, element: Type, vector: VectorType) -> None:
        nested = isinstance(element, VectorType)
        unit = minor_bits(element) if isinstance(element, VectorType) else bit_width(element)
        if unit and minor_bits(vector) % unit:
            noun = "minor 1-D vector of the source" if nested else "source element type"
            raise self.error(
                "requires the bitwidth of the minor 1-D vector to be an integral multiple of the "
                f"bitwidth of the {noun}"
            )
        rank = vector.rank - len(shape_of(element))
        if rank < 0:
            raise self.error("requires source vector element and vector result ranks to match.")
        if len(self.permutation_map.results) != rank:
            raise self.error(
                "requires a permutation_map with result dims of the same rank as the vector type"
            )
        if nested and self.mask is not None:
            raise self.error(NO_MASKS)

    def _check_permutation(self) -> None:
        results = self.permutation_map.results
        for position, result in enumerate(results):
            if not isinstance(result, AffineInput):
                if result is not AffineConstant(0):
                    raise self.error(
                        "requires a projected permutation_map (at most one dim or the zero "
                        "constant can appear in each result)"
                    )
            elif results.index(result) != position:
                raise self.error(
                    "requires a permutation_map that is a permutation (found one dim used more "
                    "than once)"
                )


class TransferRead(Transfer, name="vector.transfer_read"):
    """Reads a vector. Lanes that are outside the base, or masked off, take `padding`."""

    base: Value = operand(_Shaped)
    indices: Sequence[Value] = variadic(Index)
    padding: Value = operand()
    mask: Value | None = optional_operand(AnyMask)
    permutation_map: AffineMap = prop(AffineMapProp)
    in_bounds: tuple[bool, ...] = prop(_InBounds)
    result: TypedOutput = typed_output(AnyRankVector)
    syntax = TransferSyntax(writes=False)
    takes_passthru = True

    @property
    def vector(self) -> Value:
        return self.results[0]

    def destinations(self) -> Sequence[Value]:
        return ()

    def memory_effects(self) -> Iterable[Effect]:
        return [Effect(READ, self.base)] if isinstance(self.base.type, MemRefType) else []

    @verifier(SIGNATURE)
    def _types_agree(self) -> None:
        check_index_count(self, self.base, self.indices)
        self._check_types()
        element, padding = shaped_type(self.base).element_type, self.padding.type
        if isinstance(element, VectorType):
            if padding is not element:
                raise self.error("requires source element type and padding type to match.")
        elif not isinstance(padding, ScalarType) and not is_foreign(padding):
            raise self.error("requires valid padding vector elemental type")
        elif padding is not element:
            raise self.error("requires formal padding and source of the same elemental type")
        self._check_permutation()


class TransferWrite(Transfer, name="vector.transfer_write"):
    """Writes the lanes that are inside the base and not masked off. A tensor is given anew."""

    value: Value = operand(AnyRankVector, name="valueToStore")
    base: Value = operand(_Shaped)
    indices: Sequence[Value] = variadic(Index)
    mask: Value | None = optional_operand(AnyMask)
    permutation_map: AffineMap = prop(AffineMapProp)
    in_bounds: tuple[bool, ...] = prop(_InBounds)
    updated: Sequence[Value] = outputs(TypeFrom("base", updated_types, "", AnyRankedTensor))
    syntax = TransferSyntax(writes=True)

    @property
    def vector(self) -> Value:
        return self.operands[0]

    def destinations(self) -> Sequence[Value]:
        return self.operands[1:2]

    def first_destination(self) -> int:
        return 1

    def memory_effects(self) -> Iterable[Effect]:
        return [Effect(WRITE, self.base)] if isinstance(self.base.type, MemRefType) else []

    @verifier(SIGNATURE)
    def _types_agree(self) -> None:
        check_index_count(self, self.base, self.indices)
        if AffineConstant(0) in self.permutation_map.results:
            raise self.error("should not have broadcast dimensions")
        self._check_types()
        self._check_permutation()
