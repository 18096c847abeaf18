"""From vector to llvm: printing, through the functions of MLIR's runner library."""

from passopt.conversions.llvm.cf import print_text
from passopt.conversions.llvm.emitter import Emitter, lowering
from passopt.dialects import arith, llvm, vector
from passopt.dialects.vector.attributes import Punctuation
from passopt.ir.attribute import Type
from passopt.ir.core import Value
from passopt.ir.shaped import VectorType
from passopt.ir.types import (
    FloatType,
    IntegerType,
    bf16,
    f16,
    f32,
    f64,
    i16,
    i32,
    i64,
    index,
    is_unsigned_integer,
)
from passopt.rewrite.type_converter import Unconvertible

_PRINTERS: dict[Type, str] = {
    f32: "printF32",
    f64: "printF64",
    f16: "printF16",
    bf16: "printBF16",
    index: "printU64",
}
# `printApFloat` knows the other formats by their numbers in LLVM's `APFloat::Semantics`.
_SEMANTICS: dict[Type, int] = {
    FloatType(name): number
    for first, names in (
        (7, "f8E5M2 f8E5M2FNUZ f8E4M3 f8E4M3FN f8E4M3FNUZ f8E4M3B11FNUZ f8E3M4"),
        (15, "f8E8M0FNU f6E3M2FN f6E2M3FN f4E2M1FN"),
    )
    for number, name in enumerate(names.split(), first)
}


@lowering(vector.Print)
def lower_print(op: vector.Print, b: Emitter) -> None:
    if op.source is not None:
        _print_scalar(b, op.source)
    if op.text is not None:
        print_text(b, "vector_print_str", op.text, "printString")
    elif op.punctuation is not Punctuation.no_punctuation:
        b.call(f"print{op.punctuation.name.title()}", [])
    b.rw.erase(op)


def _print_scalar(b: Emitter, source: Value) -> None:
    type_, value = source.type, b[source]
    if type_ in _PRINTERS:
        is_half = type_ in (f16, bf16)  # C has no such types, so they go as their bits
        b.call(_PRINTERS[type_], [b.value(llvm.Bitcast(value, i16)) if is_half else value])
    elif type_ in _SEMANTICS:
        b.call("printApFloat", [b.integer(_SEMANTICS[type_], i32), b.resize(value, i64, False)])
    elif isinstance(type_, IntegerType) and type_.width <= 64:
        is_unsigned = is_unsigned_integer(type_)
        if type_.width < 64:
            extend = arith.ExtUI if is_unsigned or type_.width == 1 else arith.ExtSI
            value = b.value(extend(value, i64))
        b.call("printU64" if is_unsigned else "printI64", [value])
    elif isinstance(type_, VectorType):
        raise Unconvertible("convert-vector-to-scf has to take the vector apart first")
    else:
        raise Unconvertible(f"the runner's library cannot print '{type_}'")
