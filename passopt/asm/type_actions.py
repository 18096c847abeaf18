"""Actions for the rules of `grammars/ir.lark` that make types."""

from __future__ import annotations

from passopt.asm.attribute_parser import AttributeParser
from passopt.ir import types
from passopt.ir.affine_maps import AffineMap
from passopt.ir.attribute import Attribute, Type
from passopt.ir.attributes import DYNAMIC, StridedLayout
from passopt.ir.opaque import OpaqueAttr
from passopt.ir.shaped import (
    MemRefType,
    RankedTensorType,
    UnrankedMemRefType,
    UnrankedTensorType,
    VectorType,
)
from passopt.support.integers import fits_int64, parse_integer
from passopt.support.limits import Malformed


def integer_type(parser: AttributeParser, name: str) -> Type:
    sign, _, width = name.partition("i")
    return types.IntegerType(parse_integer(width), sign + "i")


def float_type(parser: AttributeParser, name: str) -> Type:
    return types.FloatType(name)


def index_type(parser: AttributeParser) -> Type:
    return types.index


def none_type(parser: AttributeParser) -> Type:
    return types.none


def complex_type(parser: AttributeParser, element: Type) -> Type:
    return types.ComplexType(element)


def tuple_type(parser: AttributeParser, members: list[Type] | None) -> Type:
    return types.TupleType(tuple(members or []))


def type_list(parser: AttributeParser, members: list[Type] | None) -> list[Type]:
    return members or []


def function_type(parser: AttributeParser, inputs: list[Type], results: list[Type]) -> Type:
    return types.FunctionType(tuple(inputs), tuple(results))


def _size(text: str) -> int:
    if text == "?":
        return DYNAMIC
    size = parse_integer(text) if text.isdigit() else -1
    if size < 0 or not fits_int64(size):
        raise Malformed("invalid dimension")
    return size


def _sizes(dimensions: str | None) -> list[str]:
    return [] if dimensions is None else [size.strip() for size in dimensions.split("x")[:-1]]


def vector_type(parser: AttributeParser, dimensions: str | None, element: Type) -> Type:
    sizes = _sizes(dimensions)
    if "?" in sizes:
        raise Malformed("expected static shape")
    shape = tuple([_size(size.strip("[ ]")) for size in sizes])
    return VectorType(shape, element, tuple([size.startswith("[") for size in sizes]))


def tensor_type(
    parser: AttributeParser, dimensions: str | None, element: Type, encoding: Attribute | None
) -> Type:
    sizes = _sizes(dimensions)
    if sizes != ["*"]:
        return RankedTensorType(tuple([_size(size) for size in sizes]), element, encoding)
    if encoding is not None:
        raise Malformed("cannot apply encoding to unranked tensor")
    return UnrankedTensorType(element)


def memref_type(
    parser: AttributeParser, dimensions: str | None, element: Type, extras: list[Attribute] | None
) -> Type:
    sizes = _sizes(dimensions)
    layout: Attribute | None = None
    space: Attribute | None = None
    for extra in extras or []:
        if isinstance(extra, (AffineMap, StridedLayout)):
            if sizes == ["*"]:
                raise Malformed("cannot have affine map for unranked memref type")
            if space is not None:
                raise Malformed("expected memory space to be last in memref type")
            layout = extra
        elif space is None:
            space = extra
        elif layout is None and isinstance(space, OpaqueAttr) and sizes != ["*"]:
            layout, space = space, extra  # so the first was a layout of an unknown dialect
        else:
            raise Malformed("multiple memory spaces specified in memref type")
    if sizes == ["*"]:
        return UnrankedMemRefType(element, space)
    return MemRefType(tuple([_size(size) for size in sizes]), element, layout, space)
