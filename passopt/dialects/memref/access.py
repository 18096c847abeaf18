"""Reading and writing buffers."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, ClassVar

from passopt.asm.parser import Parser
from passopt.asm.printer import Printer
from passopt.asm.scopes import OperandName
from passopt.asm.syntax import Syntax
from passopt.define import traits
from passopt.define.fields import TypeFrom, operand, output, prop, region, variadic
from passopt.define.op import Op, verifier
from passopt.define.property_kinds import BoolProp
from passopt.define.slots import Allocation, Slot, SlotUser
from passopt.define.type_constraints import (
    AnyBaseMemRef,
    AnyFloat,
    AnyMemRef,
    Index,
    SignlessInteger,
    container_of,
)
from passopt.dialects.arith.attributes import AtomicKind, AtomicKindProp
from passopt.dialects.memref.common import (
    Alignment,
    Locality,
    PrefetchHints,
    element_of_memref,
    memref_type,
)
from passopt.ir.constants import constant_int
from passopt.ir.core import Region, Value
from passopt.ir.definition import SIGNATURE
from passopt.ir.effects import READ, WRITE, effect_kinds
from passopt.ir.shaped import MemRefType
from passopt.ir.state import OpState
from passopt.ir.types import FloatType, index


class _ElementAccess(SlotUser):
    """Reaches one element. Its last operands are the buffer and the indices."""

    _buffer: ClassVar[int]  # its position

    def can_promote(self, slot: Slot, pointers: Sequence[Value]) -> Sequence[Value] | None:
        return () if list(pointers) == [slot.pointer] and self._reaches(slot.pointer) else None

    def parts_used(self, slot: Allocation) -> Sequence[Hashable] | None:
        buffer, key = slot.results[0], self._key()
        sizes = zip(key, memref_type(buffer).shape, strict=False)
        is_inside = all(number is not None and 0 <= number < size for number, size in sizes)
        return [key] if is_inside and self._reaches(buffer) else None

    def use_parts(self, slot: Allocation, parts: Mapping[Hashable, Value], rw: Any) -> None:
        with rw.modifying(self):
            self.set_operands([*self.operands[: self._buffer], parts[self._key()]])

    def _key(self) -> tuple[int | None, ...]:
        return tuple(map(constant_int, self.operands[self._buffer + 1 :]))

    def _reaches(self, buffer: Value) -> bool:
        """Whether it uses the buffer as its memory, and in no other way."""
        return self.operands[self._buffer] is buffer and self.operands.count(buffer) == 1


class Load(_ElementAccess, name="memref.load"):
    """One element of a buffer."""

    memref: Value = operand(AnyMemRef, effects=READ)
    indices: Sequence[Value] = variadic(Index, default=())
    nontemporal: bool = prop(BoolProp, default=False, stores_default=False)
    alignment: int | None = prop(Alignment, default=None)
    result: Value = output(element_of_memref("result type matches element type of 'memref'"))
    syntax = "$memref `[` $indices `]` attr-dict `:` type($memref)"
    _buffer = 0

    def reads(self, slot: Slot) -> bool:
        return self.memref is slot.pointer

    def promote(self, slot: Slot, held: Value | None, rw: Any) -> None:
        rw.replace(self, held)

    @verifier(SIGNATURE)
    def _indexes_each_dimension(self) -> None:
        rank, count = memref_type(self.memref).rank, len(self.indices)
        if count != rank:
            raise self.error(
                f"incorrect number of indices for load, expected {rank} but got {count}"
            )


class Store(_ElementAccess, name="memref.store"):
    """Writes one element of a buffer."""

    value: Value = operand(element_of_memref("type of 'value' matches element type of 'memref'"))
    memref: Value = operand(AnyMemRef, effects=WRITE)
    indices: Sequence[Value] = variadic(Index, default=())
    nontemporal: bool = prop(BoolProp, default=False, stores_default=False)
    alignment: int | None = prop(Alignment, default=None)
    syntax = "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)"
    _buffer = 1

    def writes(self, slot: Slot) -> bool:
        return self.memref is slot.pointer

    def written_value(self, slot: Slot, before: Value | None, rw: Any) -> Value:
        return self.value

    @verifier(SIGNATURE)
    def _indexes_each_dimension(self) -> None:
        if len(self.indices) != memref_type(self.memref).rank:
            raise self.error("store index operand count not equal to memref rank")


class Copy(
    Op, name="memref.copy", traits=[traits.SameOperandsElementType, traits.SameOperandsShape]
):
    """Copies every element to a buffer of the same shape."""

    source: Value = operand(AnyBaseMemRef, effects=READ)
    target: Value = operand(AnyBaseMemRef, effects=WRITE)
    syntax = "$source `,` $target attr-dict `:` type($source) `to` type($target)"


class Prefetch(Op, name="memref.prefetch"):
    """A hint that an element will be needed soon."""

    memref: Value = operand(AnyMemRef, effects=WRITE)
    indices: Sequence[Value] = variadic(Index)
    is_write: bool = prop(BoolProp, name="isWrite")
    locality: int = prop(Locality, name="localityHint")
    is_data: bool = prop(BoolProp, name="isDataCache")
    directives = {"Hints": PrefetchHints()}
    syntax = """
        $memref `[` $indices `]` `,` custom<Hints>($is_write, $locality, $is_data) attr-dict `:`
        type($memref)
    """

    @verifier(SIGNATURE)
    def _indexes_each_dimension(self) -> None:
        if len(self.indices) != memref_type(self.memref).rank:
            raise self.error("too few indices")


_Atom = SignlessInteger | AnyFloat
_Atoms = container_of(MemRefType, "memref", _Atom)
_SUBSCRIPTS = "expects the number of subscripts to be equal to memref rank"


class AtomicRMW(Op, name="memref.atomic_rmw"):
    """Combines an element with a value in one step, and gives what the element was."""

    kind: AtomicKind = prop(AtomicKindProp)
    value: Value = operand(element_of_memref("value type matches element type of memref", _Atom))
    memref: Value = operand(_Atoms, effects=READ | WRITE)
    indices: Sequence[Value] = variadic(Index, default=())
    result: Value = output(TypeFrom("value", None, "all of {value, result} have same type", _Atom))
    syntax = """
        $kind $value `,` $memref `[` $indices `]` attr-dict `:`
        `(` type($value) `,` type($memref) `)` `->` type($result)
    """

    @verifier(SIGNATURE)
    def _kind_suits_the_type(self) -> None:
        if len(self.indices) != memref_type(self.memref).rank:
            raise self.error(_SUBSCRIPTS)
        kind = self.kind
        if kind is not AtomicKind.assign:
            if kind.is_for_floats != isinstance(self.value.type, FloatType):
                needed = "a floating-point" if kind.is_for_floats else "an integer"
                raise self.error(f"with kind '{kind.name}' expects {needed} type")


class AtomicYield(
    Op,
    name="memref.atomic_yield",
    traits=[traits.HasParent("memref.generic_atomic_rmw"), traits.Pure, traits.ReturnLike],
):
    """Gives the element's new value."""

    value: Value = operand()
    syntax = "$value attr-dict `:` type($value)"

    @verifier()
    def _has_the_element_type(self) -> None:
        parent = self.parent_op
        if parent and self.value.type is not parent.results[0].type:
            raise self.error(
                f"types mismatch between yield op: '{self.value.type}' and its parent: "
                f"'{parent.results[0].type}'"
            )


class GenericAtomicRMW(
    Op, name="memref.generic_atomic_rmw", traits=[traits.ImplicitTerminator("memref.atomic_yield")]
):
    """Replaces an element, in one step, with what the region makes of it."""

    memref: Value = operand(_Atoms, effects=READ | WRITE)
    indices: Sequence[Value] = variadic(Index, default=())
    result: Value = output(element_of_memref("result type matches element type of memref", _Atom))
    body: Region = region(name="atomic_body", min_blocks=1)
    syntax = "$memref `[` $indices `]` `:` type($memref) $body attr-dict"

    def build(self) -> None:
        self.body.entry.add_argument(self.result.type)

    @verifier()
    def _body_is_a_function_of_the_element(self) -> None:
        body = self.body.entry
        if len(body.arguments) != 1:
            raise self.error("expected single number of entry block arguments")
        if body.arguments[0].type is not self.result.type:
            raise self.error("expected block argument of the same type result type")
        if len(self.indices) != memref_type(self.memref).rank:
            raise self.error(_SUBSCRIPTS)
        for op in body:
            if effect_kinds(op):
                raise op.error(
                    "body of 'memref.generic_atomic_rmw' should contain only operations with no "
                    "side effects",
                    prefix=False,
                )


class _DmaStartSyntax(Syntax):
    """`%source[%i], %target[%j], %count, %tag[%k], %stride, %per_stride : three types`"""

    def parse(self, parser: Parser, state: OpState) -> None:
        names: list[OperandName] = []
        buffers: list[int] = []
        for part in ("source", "target", "count", "tag"):
            if names:
                parser.expect(",")
            names.append(parser.operand())
            if part != "count":
                buffers.append(len(names) - 1)
                names += parser.operands("[")
        strides = parser.operands() if parser.accept(",") else []
        if len(strides) not in (0, 2):
            raise parser.syntax_error("expected two stride related operands", state.offset)
        parser.attribute_dictionary(state)
        parser.expect(":")
        types = parser.types()
        if len(types) != 3:
            raise parser.syntax_error("fewer/more types expected", state.offset)
        by_position = dict(zip(buffers, types, strict=True))
        for position, name in enumerate(names + strides):
            state.operands.append(parser.resolve(name, by_position.get(position, index)))

    def print(self, printer: Printer, op: "DmaStart") -> None:
        buffers = [value for value in op.operands if isinstance(value.type, MemRefType)]
        position = 0
        while position < len(op.operands):
            value = op.operands[position]
            printer.write(", " if position else " ")
            printer.value(value)
            position += 1
            if isinstance(value.type, MemRefType):
                printer.value_list(op.operands[position : position + value.type.rank], "[")
                position += value.type.rank
        printer.attribute_dictionary(op)
        printer.write(" : ")
        printer.types_of(buffers)


class DmaStart(Op, name="memref.dma_start"):
    """Starts a copy between buffers, which signals a tag when it is done.

    The operands are the source and its indices, the target and its indices, the number of
    elements, the tag and its indices, and optionally a stride and the elements per stride.
    """

    values: Sequence[Value] = variadic()
    syntax = _DmaStartSyntax()

    @verifier(SIGNATURE)
    def _operands_are_in_order(self) -> None:
        types = [value.type for value in self.operands]
        needed = 4
        if len(types) < needed:
            raise self.error("expected at least 4 operands")
        for part in ("source", "destination", "num elements", "tag"):
            first = types.pop(0)
            if part == "num elements":
                if first is not index:
                    raise self.error("expected num elements to be of index type")
                continue
            if not isinstance(first, MemRefType):
                raise self.error(f"expected {part} to be of memref type")
            needed += first.rank
            if len(self.operands) < needed:
                raise self.error(f"expected at least {needed} operands")
            if any(types.pop(0) is not index for _ in first.shape):
                raise self.error(f"expected {part} indices to be of index type")
        if len(types) not in (0, 2):
            raise self.error("incorrect number of operands")
        if any(type_ is not index for type_ in types):
            raise self.error("expected stride and num elements per stride to be of type index")


class DmaWait(Op, name="memref.dma_wait"):
    """Waits until the copy with this tag is done."""

    tag: Value = operand(AnyMemRef)
    indices: Sequence[Value] = variadic(Index)
    count: Value = operand(Index)
    syntax = "$tag `[` $indices `]` `,` $count attr-dict `:` type($tag)"

    @verifier(SIGNATURE)
    def _indexes_each_dimension(self) -> None:
        rank = memref_type(self.tag).rank
        if len(self.indices) != rank:
            raise self.error(
                "expected tagIndices to have the same number of elements as the tagMemRef rank, "
                f"expected {rank}, but got {len(self.indices)}"
            )
