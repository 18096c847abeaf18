"""The custom form of `vector.transfer_read` and `vector.transfer_write`."""

from typing import Any

from passopt.asm.parser import Parser
from passopt.asm.printer import Printer
from passopt.asm.scopes import OperandName
from passopt.asm.syntax import Syntax
from passopt.dialects.vector.shapes import shape_of
from passopt.dialects.vector.transfer_maps import minor_identity, transfer_mask_type
from passopt.ir.affine_maps import AffineMap
from passopt.ir.attribute import Type
from passopt.ir.core import Value
from passopt.ir.shaped import MemRefType, RankedTensorType, ShapedType, VectorType
from passopt.ir.state import OpState
from passopt.ir.types import index

NO_MASKS = "does not support masks with vector element type"


def updated_types(base: Type) -> tuple[Type, ...]:
    """The results of a write."""
    return (base,) if isinstance(base, RankedTensorType) else ()


class TransferSyntax(Syntax):
    """`%base[%i], %padding, %mask : base, vector`, or `%value, %base[%i], %mask : vector, base`

    A minor identity map and an `in_bounds` that is all false are left out.
    """

    def __init__(self, writes: bool) -> None:
        self.writes = writes

    def parse(self, parser: Parser, state: OpState) -> None:
        if self.writes:
            extra = parser.operand()
            parser.expect(",")
        source, indices = parser.operand(), parser.operands("[")
        if not self.writes:
            parser.expect(",")
            extra = parser.operand()
        mask = parser.operand() if parser.accept(",") else None
        parser.attribute_dictionary(state)
        start = parser.position
        base, vector = self._types(parser, start)
        map_ = _complete_properties(parser, state, base, vector, start)
        if self.writes:
            state.add_operand(parser.resolve(extra, vector))
        state.add_operand(parser.resolve(source, base))
        state.add_operands(parser.resolve_each(indices, index))
        if not self.writes:
            state.add_operand(parser.resolve(extra, base.element_type))
        state.add_operands([_resolve_mask(parser, mask, base, vector, map_, start)] if mask else [])
        state.result_types = list(updated_types(base)) if self.writes else [vector]

    def _types(self, parser: Parser, start: int) -> tuple[ShapedType, VectorType]:
        parser.expect(":")
        types = parser.types()
        if len(types) != 2:
            raise parser.syntax_error("requires two types", start)
        base, vector = types[::-1] if self.writes else types
        is_base = isinstance(base, (MemRefType, RankedTensorType))
        if not isinstance(vector, VectorType) and (self.writes or is_base):
            raise parser.syntax_error("requires vector type", start)
        if not is_base:
            raise parser.syntax_error("requires memref or ranked tensor type", start)
        assert isinstance(base, ShapedType) and isinstance(vector, VectorType)
        return base, vector

    def print(self, printer: Printer, op: Any) -> None:
        position = int(self.writes) + 1
        indices = op.indices
        printer.write(" ")
        printer.values(op.operands[:position])
        printer.value_list(indices, "[")
        for value in op.operands[position + len(indices) :]:
            printer.write(", ")
            printer.value(value)
        implied = {"permutation_map": op.is_minor_identity, "in_bounds": not any(op.in_bounds)}
        printer.attribute_dictionary(op, [name for name in implied if implied[name]])
        printer.write(" : ")
        printer.types_of(op.operands[:2] if self.writes else (op.operands[0], op.results[0]))


def _complete_properties(
    parser: Parser, state: OpState, base: ShapedType, vector: VectorType, start: int
) -> AffineMap:
    slots = state.definition.property_index
    map_ = state.property_at(slots["permutation_map"])
    if not isinstance(map_, AffineMap):
        rank = vector.rank - len(shape_of(base.element_type))
        if not 0 <= rank <= base.rank:
            message = "expected a custom permutation_map when rank(source) != rank(destination)"
            raise parser.syntax_error(message, start)
        map_ = minor_identity(base.rank, rank)
        state.set("permutation_map", map_)
    if state.property_at(slots["in_bounds"]) is None:
        state.set("in_bounds", [False] * len(map_.results))
    return map_


def _resolve_mask(
    parser: Parser,
    name: OperandName,
    base: ShapedType,
    vector: VectorType,
    map_: AffineMap,
    start: int,
) -> Value:
    if isinstance(base.element_type, VectorType):
        raise parser.syntax_error(NO_MASKS, name.offset)
    if vector.rank != len(map_.results):
        message = "expected the same rank for the vector and the results of the permutation map"
        raise parser.syntax_error(message, start)
    return parser.resolve(name, transfer_mask_type(vector, map_))
