"""The builtin types with a shape: vectors, tensors and memrefs."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from typing import Final, final

from passopt.ir.affine_maps import AffineMap
from passopt.ir.attribute import Attribute, Renderer, Type
from passopt.ir.attributes import (
    DYNAMIC,
    DictionaryAttr,
    IntegerAttr,
    StridedLayout,
    StringAttr,
    size_text,
)
from passopt.ir.opaque import OpaqueAttr, OpaqueType
from passopt.ir.types import ComplexType, ScalarType
from passopt.support.limits import Malformed

_BUILTIN_MODULES: Final = "passopt.ir."


def is_foreign(attribute: Attribute) -> bool:
    """Whether this comes from another dialect, whose word we take that it may stand here."""
    if isinstance(attribute, (OpaqueType, OpaqueAttr)):
        return True
    return not type(attribute).__module__.startswith(_BUILTIN_MODULES)


def _is_foreign_element(type_: Type) -> bool:
    """A dialect's type stays out of vectors and memrefs by setting `is_element_type` to False."""
    return is_foreign(type_) and bool(getattr(type_, "is_element_type", True))


class ShapedType(Type):
    """The base of tensors, memrefs and vectors."""

    element_type: Type
    shape: tuple[int, ...]  # empty when unranked
    has_rank: bool

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def has_static_shape(self) -> bool:
        return self.has_rank and DYNAMIC not in self.shape

    @property
    def element_count(self) -> int:
        """Meaningful for a static shape only."""
        return prod(self.shape)

    def with_element_type(self, element_type: Type) -> ShapedType:
        parameters = list(self.parameters)
        parameters[type(self).__match_args__.index("element_type")] = element_type
        return type(self)(*parameters)

    def _set_rank(self, has_rank: bool, kind: str) -> None:
        self.has_rank = has_rank
        if not has_rank:
            self.shape = ()
        for size in self.shape:
            if size < 0 and size != DYNAMIC:
                raise Malformed(f"invalid {kind} dimension size")

    def _render(self, kind: str, extras: list[str], out: Renderer) -> str:
        sizes = "".join([size_text(size) + "x" for size in self.shape]) if self.has_rank else "*x"
        return f"{kind}<{sizes}{out.concatenate([out.text(self.element_type), *extras], ', ')}>"


@final
class VectorType(ShapedType):
    """`vector<4x[8]xf32>`, where the dimension in brackets is scalable."""

    __match_args__ = ("shape", "element_type", "scalable")
    scalable: tuple[bool, ...]  # one for each dimension

    def __new__(
        cls, shape: Sequence[int], element_type: Type, scalable: tuple[bool, ...] = ()
    ) -> VectorType:
        return super().__new__(cls, tuple(shape), element_type, scalable or (False,) * len(shape))

    def initialize(self) -> None:
        self.has_rank = True
        element = self.element_type
        if not isinstance(element, ScalarType) and not _is_foreign_element(element):
            raise Malformed("failed to verify 'elementType': VectorElementTypeInterface instance")
        if any(size <= 0 for size in self.shape):
            sizes = ", ".join([str(size) for size in self.shape])
            raise Malformed(f"vector types must have positive constant sizes but got {sizes}")

    def render(self, out: Renderer) -> str:
        sizes = [
            f"[{size}]x" if self.scalable[position] else f"{size}x"
            for position, size in enumerate(self.shape)
        ]
        return f"vector<{''.join(sizes)}{out.text(self.element_type)}>"


class TensorType(ShapedType):
    """A ranked or an unranked tensor."""

    def initialize(self) -> None:
        self._set_rank(isinstance(self, RankedTensorType), "tensor")
        element = self.element_type
        if not isinstance(element, (ScalarType, ComplexType, VectorType)):
            if not is_foreign(element):
                raise Malformed(f"invalid tensor element type: '{element}'")


@final
class RankedTensorType(TensorType):
    """`tensor<4x?xf32>`, with an optional encoding."""

    __match_args__ = ("shape", "element_type", "encoding")
    encoding: Attribute | None

    def __new__(
        cls, shape: Sequence[int], element_type: Type, encoding: Attribute | None = None
    ) -> RankedTensorType:
        return super().__new__(cls, tuple(shape), element_type, encoding)

    def render(self, out: Renderer) -> str:
        return self._render(
            "tensor", [] if self.encoding is None else [out.text(self.encoding)], out
        )


@final
class UnrankedTensorType(TensorType):
    """`tensor<*xf32>`"""

    __match_args__ = ("element_type",)

    def __new__(cls, element_type: Type) -> UnrankedTensorType:
        return super().__new__(cls, element_type)

    def render(self, out: Renderer) -> str:
        return self._render("tensor", [], out)


class BaseMemRefType(ShapedType):
    """A ranked or an unranked memref."""

    memory_space: Attribute | None  # None for the default one
    layout: Attribute | None  # None for the identity, and when unranked

    def initialize(self) -> None:
        self._set_rank(isinstance(self, MemRefType), "memref")
        element, space = self.element_type, self.memory_space
        if not isinstance(element, (ScalarType, ComplexType, VectorType, BaseMemRefType)):
            if not _is_foreign_element(element):
                raise Malformed("invalid memref element type")
        if space is not None and not isinstance(space, (IntegerAttr, StringAttr, DictionaryAttr)):
            if not is_foreign(space):
                raise Malformed("unsupported memory space Attribute")
        if not self.has_rank:
            self.layout = None
        layout = self.layout
        if isinstance(layout, StridedLayout) and len(layout.strides) != self.rank:
            raise Malformed("expected the number of strides to match the rank")
        if isinstance(layout, AffineMap) and layout.dimensions != self.rank:
            raise Malformed(
                "memref layout mismatch between rank and affine map: "
                f"{self.rank} != {layout.dimensions}"
            )

    def render(self, out: Renderer) -> str:
        extras = [
            extra.render_in_array(out)
            for extra in (self.layout, self.memory_space)
            if extra is not None
        ]
        return self._render("memref", extras, out)


def _unless_default(space: Attribute | None) -> Attribute | None:
    return None if isinstance(space, IntegerAttr) and space.value == 0 else space


@final
class MemRefType(BaseMemRefType):
    """`memref<4x?xf32>`, with a layout and a memory space if they are not the default."""

    __match_args__ = ("shape", "element_type", "layout", "memory_space")

    def __new__(
        cls,
        shape: Sequence[int],
        element_type: Type,
        layout: Attribute | None = None,
        memory_space: Attribute | None = None,
    ) -> MemRefType:
        if isinstance(layout, AffineMap) and layout.dimensions == len(shape) and layout.is_identity:
            layout = None
        return super().__new__(
            cls, tuple(shape), element_type, layout, _unless_default(memory_space)
        )


@final
class UnrankedMemRefType(BaseMemRefType):
    """`memref<*xf32>`"""

    __match_args__ = ("element_type", "memory_space")

    def __new__(
        cls, element_type: Type, memory_space: Attribute | None = None
    ) -> UnrankedMemRefType:
        return super().__new__(cls, element_type, _unless_default(memory_space))


def element_type_of(type_: Type) -> Type:
    """The element type, or the type itself if it has no shape."""
    return type_.element_type if isinstance(type_, ShapedType) else type_


def sizes_compatible(first: int, second: int) -> bool:
    return first == second or first == DYNAMIC or second == DYNAMIC


def shapes_compatible(types: list[Type]) -> bool:
    """Whether the types could all have one shape at run time. Scalars go with scalars only."""
    shaped = [type_ for type_ in types if isinstance(type_, ShapedType)]
    if len(shaped) != len(types):
        return not shaped
    if len({isinstance(type_, VectorType) and True in type_.scalable for type_ in shaped}) > 1:
        return False
    shapes = [type_.shape for type_ in shaped if type_.has_rank]
    if len({len(shape) for shape in shapes}) > 1:
        return False
    return all(len(set(sizes) - {DYNAMIC}) <= 1 for sizes in zip(*shapes, strict=True))
