"""The families of named ops, whose maps and body follow from their names. `table.py` fills them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Any, ClassVar, Final

from passopt.asm.parser import Parser
from passopt.asm.printer import Printer
from passopt.asm.syntax import Syntax
from passopt.define.fields import prop
from passopt.define.op import verifier
from passopt.dialects.linalg import bodies
from passopt.dialects.linalg.attributes import TypeFn, TypeFnAttr, TypeFnProp, window_steps
from passopt.dialects.linalg.generic import WithOutputs
from passopt.dialects.linalg.indexing import Iterators, Maps, loops_in, scalar_type, shape_of
from passopt.dialects.linalg.subscripts import iterators_of, maps_of
from passopt.dialects.linalg.syntax import (
    merged,
    parse_operands,
    print_dictionary,
    print_operands,
    print_results,
)
from passopt.ir.affine_maps import AffineMap
from passopt.ir.attributes import ArrayAttr
from passopt.ir.core import Block, Operation, OpResult, Region, Value, adopt_regions
from passopt.ir.definition import SEGMENT_SIZES, SIGNATURE
from passopt.ir.effects import effect_kinds
from passopt.ir.shaped import BaseMemRefType, TensorType, element_type_of
from passopt.ir.state import OpState
from passopt.support.limits import Malformed

# mlir-opt keeps the maps of a named op in this attribute, which its generic form shows.
MEMOIZED_MAPS: Final = "linalg.memoized_indexing_maps"
_UNSIGNED: Final = TypeFnAttr(TypeFn.cast_unsigned)


class NamedSyntax(Syntax):
    """`{attributes} ins(...) outs(...) -> types`. The body is made from the operands' types."""

    elided: tuple[str, ...] = (SEGMENT_SIZES, MEMOIZED_MAPS)

    def parse(self, parser: Parser, state: OpState) -> None:
        self.parse_with_body(parser, state, state.definition.op_class.recipe)

    def parse_with_body(self, parser: Parser, state: OpState, body: bodies.Body) -> None:
        start, definition = parser.position, state.definition
        parse_operands(parser, state)
        parser.attribute_dictionary(state)
        state.result_types = parser.arrow_types()
        if len(state.operands) != bodies.arity(body):
            raise parser.syntax_error(
                "[parseNamedStructuredOpRegion] ods-gen generated region expects "
                f"{bodies.arity(body)} args, got {len(state.operands)}"
            )
        cast = definition.property_index.get("cast")
        unsigned = cast is not None and state.property_at(cast) is _UNSIGNED
        try:
            state.add_region(
                _body_for(body, state.operands, unsigned or definition.op_class.unsigned)
            )
        except Malformed as problem:
            raise parser.syntax_error(str(problem), start) from None

    def print(self, printer: Printer, op: Any) -> None:
        named: Operation = op
        shown = merged(named.definition, named.properties, named.attributes, *self.elided)
        print_dictionary(printer, " ", shown)
        print_operands(printer, named)
        print_results(printer, named)


def _body_for(body: bodies.Body, operands: list[Value], unsigned: bool) -> Region:
    return bodies.build_body(body, tuple([scalar_type(value.type) for value in operands]), unsigned)


class Named(WithOutputs):
    """A structured op whose constructor and custom form make its body."""

    recipe: ClassVar[bodies.Body]
    unsigned: ClassVar[bool] = False  # whether the body always converts integers as unsigned
    syntax = NamedSyntax()

    def body_recipe(self) -> bodies.Body:
        return type(self).recipe

    def build(self) -> None:
        body, unsigned = (
            self.body_recipe(),
            self.unsigned or self.get_attribute("cast") is _UNSIGNED,
        )
        if len(self.operands) != bodies.arity(body):
            raise TypeError(f"'{self.name}' takes {bodies.arity(body)} operands")
        adopt_regions(self, [_body_for(body, self.operands, unsigned)])


class Pointwise(Named):
    """Has the rank of its destination. An operand of rank zero is used at every point."""

    def operand_maps(self) -> Maps:
        has_axes = tuple([bool(shape_of(operand.type)) for operand in self.operands])
        return _pointwise_maps(len(self.iterator_kinds()), has_axes)


@cache
def _pointwise_maps(rank: int, has_axes: tuple[bool, ...]) -> Maps:
    return tuple(AffineMap.identity(rank) if has else AffineMap(rank, 0, ()) for has in has_axes)


class Copy(Pointwise, name="linalg.copy"):
    """Copies each element, converting it to the type of the output."""

    cast: TypeFn | None = prop(TypeFnProp, default=None)
    recipe = bodies.converted_input


class Fill(Pointwise, name="linalg.fill"):
    """Sets every element of the output to a scalar."""

    recipe = bodies.first_input

    @property
    def value(self) -> Value:
        return self.operands[0]

    @verifier(SIGNATURE)
    def _value_is_an_element(self) -> None:
        if len(self.inputs) != 1 or len(self.operands) != 2:
            raise self.error("expected op with 1 input and 1 output", prefix=False)
        value, element = self.value.type, element_type_of(self.operands[1].type)
        if isinstance(value, (TensorType, BaseMemRefType)):
            raise self.error("expected op with scalar input", prefix=False)
        if value is not element:
            raise self.error(
                f"expected fill value type ('{value}') to match output element type ('{element}')"
            )


class Subscripted(Named):
    """Has a fixed rank, and maps in the notation of `subscripts.py`."""

    subscripts: ClassVar[str]

    def operand_maps(self) -> Maps:
        return maps_of(self.subscripts)

    def iterator_kinds(self) -> Iterators:
        return iterators_of(self.subscripts)


class Memoized(Subscripted):
    """Shows its maps in the generic form, as mlir-opt does once it has verified the op."""

    @verifier(after_regions=True)
    def _show_maps(self) -> None:
        """The attribute is only ever written: mlir-opt would trust one that is out of date."""
        maps = ArrayAttr(self.operand_maps())
        if self.attributes.get(MEMOIZED_MAPS) is not maps:
            self.attributes = self.attributes.with_entry(MEMOIZED_MAPS, maps)


_NOT_BINARY = "expected op with 2 inputs and 1 output"


class Contraction(Named):
    """Adds the products of the elements of two inputs to the output."""

    recipe = bodies.sum_of_products

    @verifier(SIGNATURE, after_regions=True)
    def _maps_are_projections(self) -> None:
        if len(self.inputs) != 2 or len(self.operands) != 3:
            raise self.error(_NOT_BINARY, prefix=False)
        if None in map(loops_in, self.operand_maps()):
            raise self.error("expected indexing maps to be projected permutations", prefix=False)

    @verifier(after_regions=True)
    def _body_is_a_sum_of_products(self) -> None:
        if not _adds_a_product(self.scalar_body()):
            raise self.error("expected add/mul op in the body", prefix=False)


def _before_casts(value: Value) -> Value:
    while isinstance(value, OpResult) and len(value.op.operands) == 1:
        if effect_kinds(value.op) or value.op.operands[0] is value:
            break
        value = value.op.operands[0]
    return value


def _binary_op(value: Value) -> tuple[str, list[Value]]:
    """The name and the operands of the op with two that gives this value, seen through casts."""
    op = _before_casts(value).defining_op
    if op is None or len(op.operands) != 2:
        return "", []
    return op.definition.name, [_before_casts(op.operands[0]), _before_casts(op.operands[1])]


def _adds_a_product(block: Block) -> bool:
    assert block.last is not None
    lhs, rhs, accumulator = block.arguments
    addition, terms = _binary_op(block.last.operands[0])
    if accumulator not in terms:
        return False
    terms.remove(accumulator)
    multiplication, factors = _binary_op(terms[0])
    is_product = factors in ([lhs, rhs], [rhs, lhs])
    return is_product and bodies.SUM_OF_PRODUCT.get(multiplication) == addition


class Convolution(Memoized):
    """Slides a window, the second input, over the first. A pooling only uses its shape."""

    @verifier(SIGNATURE)
    def _has_an_image_and_a_window(self) -> None:
        if len(self.inputs) < 2 or len(self.destinations()) != 1:
            raise self.error(_NOT_BINARY, prefix=False)


class Strided(Convolution):
    """A convolution with `strides` between windows and `dilations` within. Both default to one."""

    strides: Sequence[int] | None
    dilations: Sequence[int] | None

    def operand_maps(self) -> Maps:
        return maps_of(self.subscripts, self.strides, self.dilations)

    @verifier(SIGNATURE)
    def _window_moves(self) -> None:
        ones = [1] * self.subscripts.count("[")
        pairs = zip(self.strides or ones, self.dilations or ones, strict=True)
        sums = {stride + dilation for stride, dilation in pairs if not (stride and dilation)}
        if sums - {1}:
            raise self.error("unexpected input index map for convolutions", prefix=False)
        if sums:
            raise self.error("unexpected loop dimension for convolution op", prefix=False)


@cache
def strided(rank: int) -> type[Strided]:
    """The family whose windows have this many dimensions."""
    steps = window_steps(rank)

    class StridedOfRank(Strided):
        strides: Sequence[int] | None = prop(steps, default=None)
        dilations: Sequence[int] | None = prop(steps, default=None)

    return StridedOfRank
