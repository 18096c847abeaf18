"""All that a program can reach outside itself: text to print, and the runner library."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from passopt.interp.errors import UndefinedBehaviour, Unsupported
from passopt.interp.memory import MemRef
from passopt.interp.values import PoisonValue, defined
from passopt.ir.attribute import Type
from passopt.ir.core import Operation
from passopt.ir.shaped import BaseMemRefType
from passopt.ir.types import ComplexType, FloatType, ScalarType, bf16, f16, f32, f64, i8, i64, index
from passopt.support.integers import integer_text, to_unsigned

if TYPE_CHECKING:
    from passopt.interp.machine import Machine

PUNCTUATION = {"Open": "( ", "Close": " )", "Comma": ", ", "Newline": "\n"}
_SCALARS: dict[str, ScalarType] = {
    "I64": i64,
    "U64": index,
    "F16": f16,
    "BF16": bf16,
    "F32": f32,
    "F64": f64,
}
_MEMREF_PRINTER = r"printMemref(Shape|\dd)?(I8|I16|I32|I64|Ind|BF16|F16|F32|F64|C32|C64)"


def number_text(value: Any, type_: Type) -> str:
    """As C prints it."""
    if isinstance(type_, ComplexType):
        return "(" + ",".join([number_text(part, type_.element_type) for part in value]) + ")"
    if isinstance(type_, FloatType):
        number = type_.format.to_float(value)
        return "-nan" if math.isnan(number) and type_.format.is_negative(value) else f"{number:g}"
    if not isinstance(type_, ScalarType):
        raise Unsupported(f"'{type_}' cannot be printed")
    is_unsigned = type_ is index or type_.width == 1
    return integer_text(to_unsigned(value, type_.width) if is_unsigned else value)


class World:
    """Prints as mlir-runner's libraries do, and refuses any other outside call."""

    def __init__(self, write: Callable[[str], object]) -> None:
        self.write = write

    def print_number(self, value: Any, type_: Type) -> None:
        if isinstance(value, PoisonValue):
            raise value.misuse("it prints poison")
        self.write(number_text(value, type_))

    def print_layout(self, memref: MemRef) -> None:
        self.write(
            f"base@ = {memref.buffer.address:#x} rank = {len(memref.shape)} "
            f"offset = {memref.offset} sizes = {list(memref.shape)} "
            f"strides = {list(memref.strides)}"
        )

    def call(
        self,
        machine: Machine,
        op: Operation,
        name: str,
        arguments: Sequence[Any],
        types: Sequence[Type],
    ) -> Sequence[Any]:
        """Run a function that has no body, or an op that is not registered."""
        kind = name.removeprefix("print") if name.startswith("print") and not op.results else ""
        only = types[0] if len(types) == 1 else None
        printer = re.fullmatch(_MEMREF_PRINTER, name) if kind.startswith("Memref") else None
        if kind in PUNCTUATION and not types:
            self.write(PUNCTUATION[kind])
        elif kind in _SCALARS and isinstance(only, ScalarType):
            if only.width != _SCALARS[kind].width:
                raise UndefinedBehaviour(f"'{name}' does not take '{only}'")
            self.print_number(arguments[0], _SCALARS[kind])
        elif printer and isinstance(only, BaseMemRefType):
            memref = defined(arguments[0])
            machine.spend(math.prod(memref.shape))
            self._print_memref(memref, only.element_type, printer[1] or "")
        else:
            return self.call_unknown(machine, op, name, arguments, types)
        return ()

    def call_unknown(
        self,
        machine: Machine,
        op: Operation,
        name: str,
        arguments: Sequence[Any],
        types: Sequence[Type],
    ) -> Sequence[Any]:
        if name == op.name:
            raise Unsupported("it is not registered")
        raise Unsupported(f"'@{name}' has no body, and only the runner's printing is built in")

    def fill_global(self, machine: Machine, op: Any, memref: MemRef) -> None:
        """Give its contents to a global that is defined elsewhere."""
        raise Unsupported(f"'@{op.sym_name}' is defined outside this module")

    def _print_memref(self, memref: MemRef, element: Type, variant: str) -> None:
        elements = [] if variant == "Shape" else memref.elements()
        self.write("Memref " if variant.endswith("d") else "Unranked Memref ")
        self.print_layout(memref)
        if variant != "Shape":
            self.write(" data = \n")
            self._print_rows(iter(elements), memref.shape or (1,), 0, element)
        self.write("\n")

    def _print_rows(
        self, elements: Iterator[Any], shape: Sequence[int], axis: int, element: Type
    ) -> None:
        if axis == len(shape):
            value = next(elements)
            if element is i8 and isinstance(value, int):  # to C++ it is a character
                self.write(bytes([value & 0xFF]).decode(errors="surrogateescape"))
            else:
                self.print_number(value, element)
            return
        self.write("[")
        for row in range(shape[axis] * (0 not in shape)):
            if row:
                self.write(", " + "\n" * (axis < len(shape) - 1) + " " * (axis + 1))
            self._print_rows(elements, shape, axis + 1, element)
        self.write("]")
