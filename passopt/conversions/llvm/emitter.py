"""What a lowering to llvm builds with, and how it is declared."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from passopt import registry
from passopt.conversions.llvm.types import LLVMTypes
from passopt.dialects import func, llvm
from passopt.ir.attribute import Type
from passopt.ir.attributes import IntegerAttr
from passopt.ir.core import Operation, Value
from passopt.ir.definition import SYMBOL_TABLE
from passopt.ir.shaped import element_type_of
from passopt.ir.symbols import SymbolTables
from passopt.ir.types import index
from passopt.rewrite.conversion_rewriter import ConversionRewriter
from passopt.rewrite.patterns import Member, Pattern
from passopt.rewrite.rewriter import Rewriter
from passopt.rewrite.type_converter import Unconvertible


class Settings(LLVMTypes):
    """The types of one conversion, with the options of the pass that runs it."""

    def __init__(self, index_bitwidth: int, options: Any) -> None:
        super().__init__(index_bitwidth)
        self._options = options
        self.symbols = SymbolTables()
        self.declared: set[tuple[Operation, str]] = set()

    def option(self, name: str, default: Any = False) -> Any:
        return getattr(self._options, name, default)


class Emitter:
    """Builds llvm ops at a rewriter's position. `b[value]` is what an operand has become."""

    def __init__(self, rewriter: Rewriter, types: Settings) -> None:
        self.rw: Any = rewriter  # in a pattern, a `ConversionRewriter`
        self.types = types
        self.value: Callable[[Operation], Value] = rewriter.value

    def __getitem__(self, value: Value) -> Value:
        converted: Value = self.rw[value]
        return converted

    def index(self, number: int | Value) -> Value:
        """A constant of the type that stands for `index`. A value is passed through."""
        if isinstance(number, Value):
            return number
        return self.value(llvm.Constant(IntegerAttr(number, index), self.types.index))

    def integer(self, number: int, type_: Any) -> Value:
        return self.value(llvm.Constant(IntegerAttr(number, type_), type_))

    def poison(self, type_: Type) -> Value:
        return self.value(llvm.Poison(type_))

    def extract(self, container: Value, *position: int) -> Value:
        return self.value(llvm.ExtractValue.at(container, *position))

    def insert(self, container: Value, member: Value, *position: int) -> Value:
        return self.value(llvm.InsertValue(container, member, position))

    def pack(self, type_: Type, members: Sequence[Value]) -> Value:
        whole = self.poison(type_)
        for position, member in enumerate(members):
            whole = self.insert(whole, member, position)
        return whole

    def add(self, a: Value, b: Value) -> Value:
        return self.value(llvm.Add(a, b))

    def sub(self, a: Value, b: Value) -> Value:
        return self.value(llvm.Sub(a, b))

    def mul(self, a: Value, b: Value) -> Value:
        return self.value(llvm.Mul(a, b))

    def resize(self, value: Value, type_: Any, signed: bool = True) -> Value:
        """An integer, or a vector of them, at another width."""
        ends: list[Any] = [element_type_of(value.type), element_type_of(type_)]
        source, target = ends
        if source is target:
            return value
        widen = llvm.SExt if signed else llvm.ZExt
        kind: Any = widen if source.width < target.width else llvm.Trunc
        return self.value(kind(value, type_))

    def gep(self, base: Value, element: Type, *indices: int | Value) -> Value:
        return self.value(llvm.GEP.of(base, element, indices))

    def load(self, address: Value, type_: Type) -> Value:
        return self.value(llvm.Load(address, type_))

    def store(self, value: Value, address: Value) -> None:
        self.rw.insert(llvm.Store(value, address))

    def alloca(self, element: Type, count: Value) -> Value:
        return self.value(llvm.Alloca(count, element, llvm.ptr))

    def on_stack(self, value: Value, one: Value | None = None) -> Value:
        """The address of a copy."""
        address = self.alloca(value.type, one or self.index(1))
        self.store(value, address)
        return address

    def size_of(self, element: Type, count: int | Value = 1) -> Value:
        """In bytes, as an offset from the null pointer, which leaves the layout to LLVM."""
        end = self.gep(self.value(llvm.Zero(llvm.ptr)), element, count)
        return self.value(llvm.PtrToInt(end, self.types.index))

    def memcpy(self, target: Value, source: Value, size: Value) -> None:
        self.rw.insert(llvm.intrinsic("memcpy")(target, source, size, False))

    def module(self) -> Operation:
        """The closest symbol table."""
        owner: Operation | None = self.rw.block.parent_op
        while owner is not None and not owner.definition.flags & SYMBOL_TABLE:
            owner = owner.parent_op
        if owner is None:
            raise Unconvertible("it is not inside a module")
        return owner

    def is_defined(self, name: str) -> bool:
        module = self.module()
        found = self.types.symbols.table(module).get(name)
        return found is not None or (module, name) in self.types.declared

    def define(self, symbol: Any) -> None:
        """Put a function or a global first in the module."""
        module = self.module()
        self.types.declared.add((module, symbol.sym_name))
        self.rw.fork().before(module).at_start(module.regions[0].entry).insert(symbol)

    def declare(self, name: str, inputs: Sequence[Type], result: Type = llvm.void) -> None:
        if not self.is_defined(name):
            self.define(llvm.Func.of(name, llvm.FuncType(result, tuple(inputs))))

    def call(self, name: str, arguments: Sequence[Value], result: Type = llvm.void) -> Any:
        """Call an outside function, declaring it if need be. Gives its result, or None."""
        self.declare(name, [each.type for each in arguments], result)
        # The program may declare it too, and llvm.call cannot reach a func.func.
        callee = self.types.symbols.table(self.module()).get(name)
        kind = func.Call if isinstance(callee, func.Func) else llvm.Call
        call = self.rw.insert(kind(name, arguments, () if result is llvm.void else [result]))
        return call.results[0] if call.results else None


def lowering(*roots: type, benefit: int = 1) -> Callable[[Callable[[Any, Emitter], Any]], Pattern]:
    """Make a conversion pattern of `function(op, emitter)`.

    It returns what replaces the op: an op, a value or several. With None it has seen to that.
    """

    def make(function: Callable[[Any, Emitter], Any]) -> Pattern:
        def apply(op: Operation, rw: ConversionRewriter) -> None:
            assert isinstance(rw.types, Settings)
            new = function(op, Emitter(rw, rw.types))
            if new is not None:
                rw.replace(op, new)

        return Pattern(roots, apply, function.__name__.title().replace("_", ""), benefit)

    return make


class LLVMLowering:
    """A dialect's part of `convert-to-llvm`. `needs` are the dialects whose ops it makes.

    `types` maps a class of types to a function that gives an llvm or a builtin type for one.
    """

    def __init__(
        self,
        dialect: str,
        *members: Member,
        needs: Sequence[str] = (),
        types: Mapping[type[Type], Callable[[Any], Type]] | None = None,
    ) -> None:
        self.types = types or {}
        self.dialect = dialect
        self.members = members
        self.needs = needs

    def install(self) -> Callable[[], None]:
        """Register it, as a member of a plugin. Returns what takes it back."""
        registry.LLVM_LOWERINGS.add(self.dialect, self)
        return lambda: registry.LLVM_LOWERINGS.remove(self.dialect)
