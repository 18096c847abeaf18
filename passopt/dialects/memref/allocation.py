"""Where buffers come from: the heap, the stack and globals."""

from collections.abc import Hashable, Mapping, Sequence
from itertools import product
from typing import Any

from passopt.asm.parser import Parser
from passopt.asm.printer import Printer
from passopt.asm.syntax import Directive
from passopt.define import slots, traits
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
from passopt.define.interfaces import RegionBranchLike, SymbolUser
from passopt.define.op import Op, verifier
from passopt.define.property_kinds import (
    AnyAttr,
    FlatSymbolRefProp,
    StringProp,
    SymbolNameProp,
    UnitProp,
    type_of,
)
from passopt.define.shaped_ops import DynamicallySized, check_dynamic_sizes
from passopt.define.type_constraints import AnyBaseMemRef, AnyMemRef, Index
from passopt.dialects.memref.common import Alignment, memref_type
from passopt.ir.affine_maps import AffineMap
from passopt.ir.attribute import Attribute, Type
from passopt.ir.attributes import DYNAMIC, UNIT, StridedLayout
from passopt.ir.core import Region, Value
from passopt.ir.definition import ALLOCATION_SCOPE, SIGNATURE, UNREGISTERED
from passopt.ir.effects import ALLOCATE, FREE
from passopt.ir.elements import ElementsAttr
from passopt.ir.layouts import has_identity_layout
from passopt.ir.shaped import MemRefType, RankedTensorType
from passopt.ir.state import OpState
from passopt.ir.symbols import SymbolTables


def symbols_needed(type_: MemRefType) -> int | None:
    """How many values the layout leaves open, or None if it is another dialect's."""
    match type_.layout:
        case AffineMap(symbols=count):
            return count
        case StridedLayout(strides, offset):
            return (*strides, offset).count(DYNAMIC)
    return 0 if type_.layout is None else None


class Allocation(DynamicallySized):
    memref: TypedOutput = typed_output(AnyMemRef, effects=ALLOCATE)
    sizes: Sequence[Value] = variadic(Index, default=())
    symbols: Sequence[Value] = variadic(Index, default=())
    alignment: int | None = prop(Alignment, default=None)
    syntax = "`(` $sizes `)` (`` `[` $symbols^ `]`)? attr-dict `:` type($memref)"

    def result_names(self) -> Sequence[str]:
        return (self.full_name.removeprefix("memref."),)

    @verifier(SIGNATURE)
    def _has_a_value_for_each_unknown(self) -> None:
        type_ = memref_type(self.memref)
        check_dynamic_sizes(self, type_, self.sizes)
        expected = symbols_needed(type_)
        if expected is not None and len(self.symbols) != expected:
            raise self.error(
                "symbol operand count does not equal memref symbol count: "
                f"expected {expected}, got {len(self.symbols)}"
            )


class Alloc(Allocation, name="memref.alloc"):
    """A buffer on the heap."""


# A larger buffer is not worth a value for each element.
_MOST_PARTS = 16


class Alloca(Allocation, slots.Allocation, name="memref.alloca"):
    """A buffer on the stack, which lasts until the closest allocation scope ends."""

    def slot_type(self) -> Type | None:
        type_ = memref_type(self.memref)
        return type_.element_type if set(type_.shape) <= {1} else None

    def initial_value(self, slot: slots.Slot, rw: Any) -> Value:
        from passopt.dialects import ub

        poison: Value = rw.value(ub.Poison(slot.type))
        return poison

    def parts(self) -> Mapping[Hashable, Type] | None:
        type_ = memref_type(self.memref)
        if not type_.has_static_shape or not 1 < type_.element_count <= _MOST_PARTS:
            return None
        return dict.fromkeys(product(*map(range, type_.shape)), type_.element_type)

    def allocate_part(self, key: Hashable, type: Type, rw: Any) -> Value:
        part: Value = rw.value(Alloca(MemRefType((), type)))
        return part

    @verifier()
    def _has_a_scope(self) -> None:
        scope = self.parent_op
        while scope and not scope.definition.flags & (ALLOCATION_SCOPE | UNREGISTERED):
            scope = scope.parent_op
        if scope is None:
            raise self.error("requires an ancestor op with AutomaticAllocationScope trait")


class Dealloc(Op, name="memref.dealloc"):
    """Frees a heap buffer."""

    memref: Value = operand(AnyBaseMemRef, effects=FREE)
    syntax = "$memref attr-dict `:` type($memref)"


_Flat = AnyMemRef.where("1D memref of any type values", lambda memref: memref.rank == 1)


class Realloc(Op, name="memref.realloc"):
    """A buffer of another size with the same leading contents. The old one is freed."""

    source: Value = operand(_Flat, effects=FREE)
    result: TypedOutput = typed_output(_Flat, effects=ALLOCATE)
    size: Value | None = optional_operand(Index, default=None)
    alignment: int | None = prop(Alignment, default=None)
    syntax = "$source (`(` $size^ `)`)? attr-dict `:` type($source) `to` type($result)"

    @verifier(SIGNATURE)
    def _only_the_size_changes(self) -> None:
        source, result = memref_type(self.source), memref_type(self.result)
        both = f"specified for source memref type '{source}' and result memref type '{result}'"
        needs_size = result.shape[0] == DYNAMIC
        for is_wrong, message in (
            (
                not has_identity_layout(source),
                f"unsupported layout for source memref type '{source}'",
            ),
            (
                not has_identity_layout(result),
                f"unsupported layout for result memref type '{result}'",
            ),
            (source.memory_space is not result.memory_space, f"different memory spaces {both}"),
            (source.element_type is not result.element_type, f"different element types {both}"),
            (needs_size and not self.size, f"missing dimension operand for result type '{result}'"),
            (
                self.size and not needs_size,
                f"unnecessary dimension operand for result type '{result}'",
            ),
        ):
            if is_wrong:
                raise self.error(message, prefix=False)


class AllocaScopeReturn(
    Op,
    name="memref.alloca_scope.return",
    traits=[traits.HasParent("memref.alloca_scope"), traits.Pure, traits.ReturnLike],
):
    """Leaves an allocation scope with its results."""

    values: Sequence[Value] = variadic(default=())
    syntax = "attr-dict ($values^ `:` type($values))?"


class _ScopeResults(Directive):
    def parse(self, parser: Parser, state: OpState, known: list[Any]) -> list[Any]:
        return [parser.arrow_types()]

    def print(self, printer: Printer, arguments: list[Any]) -> None:
        if arguments[0]:
            printer.write(f" -> ({printer.out.join(tuple(arguments[0]))})")


class AllocaScope(
    RegionBranchLike,
    name="memref.alloca_scope",
    traits=[
        traits.AutomaticAllocationScope,
        traits.ImplicitTerminator("memref.alloca_scope.return"),
        traits.RecursiveMemoryEffects,
        traits.NoRegionArguments,
    ],
):
    """Runs its region, then frees the stack buffers made in it."""

    outputs: TypedOutputs = typed_outputs(default=())
    body: Region = region(name="bodyRegion", min_blocks=1, max_blocks=1)
    directives = {"Results": _ScopeResults()}
    syntax = "custom<Results>(type($outputs)) $body attr-dict"


class _TypeAndContents(Directive):
    """`memref<2xi8>`, then `= uninitialized`, or `= dense<...>` without its own type."""

    def parse(self, parser: Parser, state: OpState, known: list[Any]) -> list[Any]:
        type_ = parser.type()
        if not isinstance(type_, MemRefType) or not type_.has_static_shape:
            message = f"type should be static shaped memref, but got '{type_}'"
            raise parser.syntax_error(message, state.offset)
        if not parser.accept("="):
            return [type_, None]
        if parser.accept("uninitialized"):
            return [type_, UNIT]
        if not parser.can_start("elements"):
            return [type_, parser.attribute()]
        tensor = RankedTensorType(type_.shape, type_.element_type)
        return [type_, parser.parse("elements").with_type(parser, tensor)]

    def print(self, printer: Printer, arguments: list[Any]) -> None:
        type_, contents = arguments
        printer.attribute(type_)
        if contents is not None:
            literal = "uninitialized" if contents is UNIT else contents.literal(printer.out)
            printer.write(f" = {literal}")


class Global(Op, name="memref.global", traits=[traits.Symbol]):
    """A named buffer. Without `initial_value` it is external; with UNIT, uninitialised."""

    sym_name: str = prop(SymbolNameProp)
    type: MemRefType = prop(type_of(AnyMemRef, "memref type attribute"))
    initial_value: Attribute | None = prop(AnyAttr, default=None)
    sym_visibility: str | None = prop(StringProp, default=None)
    constant: bool = prop(UnitProp, default=False)
    alignment: int | None = prop(Alignment, default=None)
    directives = {"TypeAndContents": _TypeAndContents()}
    syntax = """
        ($sym_visibility^)? (`constant` $constant^)? $sym_name `:`
        custom<TypeAndContents>($type, $initial_value) attr-dict
    """

    @verifier(SIGNATURE)
    def _contents_fit(self) -> None:
        type_, contents = self.type, self.initial_value
        if not type_.has_static_shape:
            raise self.error(f"type should be static shaped memref, but got '{type_}'")
        if contents is None or contents is UNIT:
            return
        if not isinstance(contents, ElementsAttr):
            raise self.error(
                f"initial value should be a unit or elements attribute, but got {contents}"
            )
        if contents.shaped_type.element_type is not type_.element_type:
            raise self.error(
                f"initial value element expected to be of type '{type_.element_type}', but was of "
                f"type '{contents.shaped_type.element_type}'"
            )
        if contents.shaped_type.shape != type_.shape:
            expected, found = (", ".join(map(str, t.shape)) for t in (type_, contents.shaped_type))
            raise self.error(f"initial value shape expected to be {expected} but was {found}")


_Static = AnyMemRef.where(
    "statically shaped memref of any type values", lambda memref: memref.has_static_shape
)


class GetGlobal(SymbolUser, name="memref.get_global", traits=[traits.Pure]):
    """The buffer of a global."""

    symbol: str = prop(FlatSymbolRefProp, name="name")
    result: TypedOutput = typed_output(_Static)
    syntax = "$symbol `:` type($result) attr-dict"

    def verify_symbol_uses(self, tables: SymbolTables) -> None:
        target = tables.lookup(self, self.symbol)
        if not isinstance(target, Global):
            raise self.error(f"'{self.symbol}' does not reference a valid global memref")
        if target.type is not self.result.type:
            raise self.error(
                f"result type '{self.result.type}' does not match type '{target.type}' of the "
                f"global memref @{self.symbol}"
            )
