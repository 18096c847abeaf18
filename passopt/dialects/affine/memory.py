"""Memory accesses whose subscripts are affine."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from passopt.asm.parser import Parser
from passopt.asm.printer import Printer
from passopt.asm.scopes import OperandName
from passopt.asm.syntax import Syntax
from passopt.define.fields import TypedOutput, operand, output, prop, typed_output, variadic
from passopt.define.op import Op, verifier
from passopt.define.property_kinds import AffineMapProp, BoolProp
from passopt.define.trait import Trait
from passopt.define.type_constraints import AnyMemRef, AnyVector, Index
from passopt.dialects.affine.inlining import AffineEffects, AffineOp, inputs_stay_valid
from passopt.dialects.affine.syntax import Subscripts, parse_subscripts, print_subscripts
from passopt.dialects.affine.validity import check_access_indices, is_valid_dimension
from passopt.dialects.memref.common import Locality, PrefetchHints, element_of_memref, memref_type
from passopt.ir.affine_maps import AffineMap
from passopt.ir.attributes import DictionaryAttr
from passopt.ir.core import Value
from passopt.ir.definition import SIGNATURE, Check
from passopt.ir.effects import READ, WRITE
from passopt.ir.shaped import MemRefType, element_type_of
from passopt.ir.state import OpState
from passopt.ir.types import index

_AffineIndices = Trait("AffineIndices", Check(check_access_indices, after_regions=True))


class Access(AffineOp, traits=[_AffineIndices]):
    """A subclass declares `memref`, `map`, and as its last operands, `indices`."""

    directives = {"Subscripts": Subscripts(), "Hints": PrefetchHints()}

    def stays_valid(self, values: Mapping[Value, Value]) -> bool:
        access = self.get_attribute("map")
        assert isinstance(access, AffineMap)
        indices = self.operands[len(self.operands) - access.inputs :]
        return inputs_stay_valid(indices, access.dimensions, values)

    def check_subscripts(self, memref: Value, access: AffineMap, indices: Sequence[Value]) -> None:
        if len(access.results) != memref_type(memref).rank:
            raise self.error("affine map num results must equal memref rank")
        if access.inputs != len(indices):
            raise self.error("expects as many subscripts as affine map inputs")


class Read(Access, AffineEffects):
    memref: Value = operand(AnyMemRef, effects=READ)
    map: AffineMap = prop(AffineMapProp)
    indices: Sequence[Value] = variadic(Index)


class Write(Access, AffineEffects):
    value: Value = operand()
    memref: Value = operand(AnyMemRef, effects=WRITE)
    map: AffineMap = prop(AffineMapProp)
    indices: Sequence[Value] = variadic(Index)


class Load(Read, name="affine.load"):
    """One element of a buffer."""

    result: Value = output(element_of_memref())
    syntax = "$memref `` custom<Subscripts>($map, $indices) attr-dict `:` type($memref)"

    @verifier(SIGNATURE)
    def _fits_the_memref(self) -> None:
        if self.result.type is not memref_type(self.memref).element_type:
            raise self.error("result type must match element type of memref")
        self.check_subscripts(self.memref, self.map, self.indices)


class Store(Write, name="affine.store"):
    """Writes one element of a buffer."""

    value: Value = operand(element_of_memref())
    syntax = "$value `,` $memref `` custom<Subscripts>($map, $indices) attr-dict `:` type($memref)"

    @verifier(SIGNATURE)
    def _fits_the_memref(self) -> None:
        if self.value.type is not memref_type(self.memref).element_type:
            raise self.error("value to store must have the same type as memref element type")
        self.check_subscripts(self.memref, self.map, self.indices)


def _check_elements(op: Op, memref: Value, vector: Value) -> None:
    if element_type_of(memref.type) is not element_type_of(vector.type):
        raise op.error("requires memref and vector types of the same elemental type")


class VectorLoad(Read, name="affine.vector_load"):
    """A vector of neighbouring elements."""

    result: TypedOutput = typed_output(AnyVector)
    syntax = """
        $memref `` custom<Subscripts>($map, $indices) attr-dict `:` type($memref) `,` type($result)
    """

    @verifier(SIGNATURE)
    def _fits_the_memref(self) -> None:
        self.check_subscripts(self.memref, self.map, self.indices)
        _check_elements(self, self.memref, self.result)


class VectorStore(Write, name="affine.vector_store"):
    """Writes a vector to neighbouring elements."""

    value: Value = operand(AnyVector)
    syntax = """
        $value `,` $memref `` custom<Subscripts>($map, $indices) attr-dict `:`
        type($memref) `,` type($value)
    """

    @verifier(SIGNATURE)
    def _fits_the_memref(self) -> None:
        self.check_subscripts(self.memref, self.map, self.indices)
        _check_elements(self, self.memref, self.value)


class Prefetch(Access, name="affine.prefetch"):
    """A hint that an element will be needed soon."""

    memref: Value = operand(AnyMemRef)
    map: AffineMap = prop(AffineMapProp)
    indices: Sequence[Value] = variadic(Index)
    is_write: bool = prop(BoolProp, name="isWrite")
    locality: int = prop(Locality, name="localityHint")
    is_data: bool = prop(BoolProp, name="isDataCache")
    syntax = """
        $memref `` custom<Subscripts>($map, $indices) `,`
        custom<Hints>($is_write, $locality, $is_data) attr-dict `:` type($memref)
    """

    @verifier(SIGNATURE)
    def _fits_the_memref(self) -> None:
        if len(self.map.results) != memref_type(self.memref).rank:
            raise self.error("affine.prefetch affine map num results must equal memref rank")
        if self.map.inputs != len(self.indices):
            raise self.error("too few operands")


class _DmaSyntax(Syntax):
    """Subscripted buffers, then plain indices, then the types of the buffers."""

    def parse(self, parser: Parser, state: OpState) -> None:
        parts: tuple[str, ...] = state.definition.op_class.buffers
        buffers: list[tuple[OperandName, list[OperandName]]] = []
        for part in parts:
            buffer = parser.operand()
            access, indices = parse_subscripts(parser)
            parser.expect(",")
            buffers.append((buffer, indices))
            state.add_attributes(DictionaryAttr.of({f"{part}_map": access}))
        counts = parser.operands()
        parser.attribute_dictionary(state)
        parser.expect(":")
        values = parser.resolve_all([buffer for buffer, _ in buffers], parser.types())
        for value, (_, indices) in zip(values, buffers, strict=True):
            state.operands += [value, *parser.resolve_each(indices, index)]
        state.operands += parser.resolve_each(counts, index)

    def print(self, printer: Printer, op: "Dma") -> None:
        accesses, counts = op.split()
        printer.write(" ")
        for buffer, access, indices in accesses:
            printer.value(buffer)
            print_subscripts(printer, access, indices)
            printer.write(", ")
        printer.values(counts)
        others = op.attributes.to_dict()
        for part in op.buffers:
            del others[f"{part}_map"]
        if others:
            printer.write(" " + printer.out.text(DictionaryAttr.of(others)))
        printer.write(" : ")
        printer.types_of(buffer for buffer, _, _ in accesses)


class Dma(AffineOp):
    """Each buffer is followed by its subscripts, whose map is the attribute `<buffer>_map`."""

    buffers: ClassVar[tuple[str, ...]]
    count_operands: ClassVar[tuple[int, ...]]  # how many may follow the buffers

    values: Sequence[Value] = variadic()
    syntax = _DmaSyntax()

    def split(self) -> tuple[list[tuple[Value, AffineMap, list[Value]]], list[Value]]:
        """Each buffer with its map and subscripts, and the operands after them."""
        accesses, rest = [], self.operands
        for part in self.buffers:
            access = self.attributes.get(f"{part}_map")
            if not isinstance(access, AffineMap):
                raise self.error(f"requires an affine map attribute named '{part}_map'")
            if len(rest) <= access.inputs:
                raise self.error("incorrect number of operands")
            accesses.append((rest[0], access, rest[1 : 1 + access.inputs]))
            rest = rest[1 + access.inputs :]
        return accesses, rest

    @verifier()
    def _operands_are_in_order(self) -> None:
        accesses, counts = self.split()
        nouns = {"src": "source", "dst": "destination", "tag": "tag"}
        for part, (buffer, _, indices) in zip(self.buffers, accesses, strict=True):
            if not isinstance(buffer.type, MemRefType):
                raise self.error(f"expected DMA {nouns[part]} to be of memref type")
            which = f"{part} " if len(accesses) > 1 else ""
            if any(value.type is not index for value in indices):
                name = self.full_name.removeprefix("affine.")
                raise self.error(f"{which}index to {name} must have 'index' type")
            if not all(is_valid_dimension(value, self) for value in indices):
                raise self.error(f"{which}index must be a valid dimension or symbol identifier")
        if len(counts) not in self.count_operands:
            raise self.error("incorrect number of operands")
        if any(value.type is not index for value in counts):
            raise self.error("expected the number of elements and the strides to be of index type")


class DmaStart(Dma, name="affine.dma_start"):
    """Starts a copy of some elements, optionally with a stride, that signals a tag when done."""

    buffers = ("src", "dst", "tag")
    count_operands = (1, 3)


class DmaWait(Dma, name="affine.dma_wait"):
    """Waits until the copy with this tag is done."""

    buffers = ("tag",)
    count_operands = (1,)
