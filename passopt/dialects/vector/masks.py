"""Making masks, and running an op under one."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import ClassVar

from passopt.asm.parser import Parser
from passopt.asm.printer import Printer
from passopt.asm.syntax import Syntax
from passopt.define import traits
from passopt.define.fields import (
    TypedOutput,
    TypedOutputs,
    operand,
    optional_operand,
    prop,
    region,
    typed_output,
    typed_outputs,
    variadic,
)
from passopt.define.op import Op, verifier
from passopt.define.property_kinds import DenseI64Prop
from passopt.define.type_constraints import Index
from passopt.dialects.vector.constraints import AnyMask, AnyRankMask
from passopt.dialects.vector.shapes import dims_of, permuted, vector_type
from passopt.ir.attribute import Type
from passopt.ir.core import Operation, Region, Value
from passopt.ir.definition import SIGNATURE
from passopt.ir.shaped import VectorType
from passopt.ir.state import OpState


class ConstantMask(Op, name="vector.constant_mask", traits=[traits.Pure]):
    """True where every index is below the size given for its dimension."""

    sizes: tuple[int, ...] = prop(DenseI64Prop, name="mask_dim_sizes")
    result: TypedOutput = typed_output(AnyRankMask)
    syntax = "$sizes attr-dict `:` type($result)"

    @staticmethod
    def clamped(sizes: Sequence[int], type_: VectorType) -> ConstantMask:
        """From sizes that may be out of range, as those of `create_mask` may."""
        fitted = [min(size, whole) for size, whole in zip(sizes, type_.shape or (1,), strict=True)]
        return ConstantMask(tuple(fitted) if min(fitted) > 0 else (0,) * len(fitted), type_)

    def rearranged(self, axes: Iterable[int], type_: Type) -> ConstantMask:
        """A new mask with these of the dimensions."""
        return ConstantMask(tuple(permuted(self.sizes, axes)), type_)

    @verifier(SIGNATURE)
    def _sizes_fit(self) -> None:
        sizes, dims = self.sizes, dims_of(self.result.type)
        if not dims:
            if len(sizes) != 1:
                raise self.error("array attr must have length 1 for 0-D vectors", prefix=False)
            if sizes[0] not in (0, 1):
                raise self.error("mask dim size must be either 0 or 1 for 0-D vectors", False)
            return
        if len(sizes) != len(dims):
            raise self.error("must specify array attr of size equal vector result rank")
        for size, (whole, scales) in zip(sizes, dims, strict=True):
            if not 0 <= size <= whole:
                raise self.error("array attr of size out of bounds of vector result dimension size")
            if scales and size not in (0, whole):
                raise self.error("only supports 'none set' or 'all set' scalable dimensions")
        if any(sizes) and not all(sizes):
            raise self.error(
                "expected all mask dim sizes to be zeros, as a result of conjunction with zero "
                "mask dim"
            )


class CreateMask(Op, name="vector.create_mask", traits=[traits.Pure]):
    """As `constant_mask`, with sizes that are known at run time and may be out of range."""

    sizes: Sequence[Value] = variadic(Index)
    result: TypedOutput = typed_output(AnyRankMask)
    syntax = "$sizes attr-dict `:` type($result)"

    def rearranged(self, axes: Iterable[int], type_: Type) -> CreateMask:
        """A new mask with these of the dimensions."""
        return CreateMask(permuted(self.sizes, axes), type_)

    @verifier(SIGNATURE)
    def _sizes_each_dimension(self) -> None:
        rank = vector_type(self.result).rank
        if len(self.sizes) != max(rank, 1):
            raise self.error(
                "must specify an operand for each result vector dimension"
                if rank
                else "must specify exactly one operand for 0-D create_mask"
            )


class Maskable(Op):
    """An op that may stand in a `vector.mask`."""

    takes_passthru: ClassVar[bool] = False

    def expected_mask_type(self) -> VectorType:
        raise NotImplementedError

    @property
    def masking_op(self) -> Mask | None:
        parent = self.parent_op
        return parent if isinstance(parent, Mask) else None


class Yield(Op, name="vector.yield", traits=[traits.Pure, traits.ReturnLike]):
    """Gives the results of a `vector.mask`."""

    values: Sequence[Value] = variadic(default=())
    syntax = "attr-dict ($values^ `:` type($values))?"


class _MaskSyntax(Syntax):
    """`%mask, %passthru { one op, without names for its results } : mask type -> results`"""

    def parse(self, parser: Parser, state: OpState) -> None:
        mask = parser.operand()
        passthru = parser.operand() if parser.accept(",") else None
        body = parser.region(state)
        match body.entry.ops():
            case [masked, Yield() as end] if end.offset == state.offset:  # the parser added it
                end.set_operands(masked.results)
        state.add_region(body)
        parser.attribute_dictionary(state)
        parser.expect(":")
        type_ = parser.type()
        state.result_types = parser.arrow_types()
        state.add_operand(parser.resolve(mask, type_))
        if passthru is not None:
            if not state.result_types:
                message = "expects a result if passthru operand is provided"
                raise parser.syntax_error(message, state.offset)
            state.add_operand(parser.resolve(passthru, state.result_types[0]))

    def print(self, printer: Printer, op: Mask) -> None:
        printer.write(" ")
        printer.values(op.operands)
        printer.write(" { ")
        inner = op.body.entry.ops()[0]
        if printer.debug_info:  # mlir-opt gives this location an alias, though it never shows it
            printer.out.trailing_location(inner.location)
        printer.bare_operation(inner)
        printer.write(" }")
        printer.attribute_dictionary(op)
        printer.write(" : ")
        printer.attribute(op.mask.type)
        printer.arrow_types([result.type for result in op.results])


class Mask(
    Op,
    name="vector.mask",
    traits=[
        traits.ImplicitTerminator("vector.yield"),
        traits.RecursiveMemoryEffects,
        traits.NoRegionArguments,
    ],
):
    """Runs one op on the lanes that are set. The others take `passthru`, if there is one."""

    mask: Value = operand(AnyMask)
    passthru: Value | None = optional_operand()
    values: TypedOutputs = typed_outputs()
    body: Region = region(name="maskRegion", min_blocks=1, max_blocks=1)
    syntax = _MaskSyntax()

    @staticmethod
    def around(op: Maskable, mask: Value) -> Mask:
        """Takes the op out of any block that it is in."""
        masking = Mask(mask, None, [result.type for result in op.results])
        end = Yield(op.results)
        end.location = op.location
        masking.body.entry.append(op)
        masking.body.entry.append(end)
        return masking

    @property
    def masked_op(self) -> Operation | None:
        block = self.body.entry
        return None if block.first is block.last else block.first

    @property
    def yielded(self) -> Sequence[Value]:
        end = self.body.entry.last
        return end.operands if end else ()

    @verifier()
    def _holds_one_op(self) -> None:
        ops = self.body.entry.ops()
        if len(ops) > 2:
            raise self.error("expects only one operation to mask")
        if not ops or not isinstance(ops[-1], Yield):
            raise self.error("expects a terminator within the mask region")
        if len(self.yielded) != len(self.results):
            raise self.error("expects number of results to match mask region yielded values")
        if len(ops) == 2:
            self._check_results(ops[0])

    def _check_results(self, op: Operation) -> None:
        if not isinstance(op, Maskable):
            raise self.error("expects a MaskableOpInterface within the mask region")
        if len(op.results) != len(self.results):
            raise self.error(
                "expects number of results to match maskable operation number of results"
            )
        if list(op.results) != self.yielded:
            raise self.error(
                "expects all the results from the MaskableOpInterface to match all the values "
                "returned by the terminator"
            )
        types = [result.type for result in op.results]
        if types != [result.type for result in self.results]:
            raise self.error("expects result type to match maskable operation result type")
        if sum(isinstance(type_, VectorType) for type_ in types) > 1:
            raise self.error("multiple vector results not supported")

    # The masked op has to be valid before it can say which mask it needs.
    @verifier(after_regions=True)
    def _mask_suits_the_op(self) -> None:
        op, passthru = self.masked_op, self.passthru
        if not isinstance(op, Maskable):
            return
        if self.mask.type is not (expected := op.expected_mask_type()):
            raise self.error(f"expects a '{expected}' mask for the maskable operation")
        if passthru is None:
            return
        if not op.takes_passthru:
            raise self.error("doesn't expect a passthru argument for this maskable operation")
        if len(op.results) != 1:
            raise self.error("expects result when passthru argument is provided")
        if passthru.type is not op.results[0].type:
            raise self.error("expects passthru type to match result type")
