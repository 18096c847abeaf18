"""The `_mlir_ciface_` functions, which take and return structs by pointer, as C does."""

from __future__ import annotations

from passopt.conversions.llvm import descriptors
from passopt.conversions.llvm.emitter import Emitter
from passopt.dialects import func, llvm
from passopt.ir.attributes import NO_ATTRIBUTES
from passopt.ir.core import Value
from passopt.ir.shaped import BaseMemRefType
from passopt.ir.symbols import set_visibility, visibility

REQUEST = "llvm.emit_c_interface"
_CONSUMED = ("llvm.linkage", "llvm.readnone", "func.varargs")


def function_like(op: func.Func, name: str, type_: llvm.FuncType) -> llvm.Func:
    """A declaration with the op's visibility and attributes."""
    new = llvm.Func.of(name, type_)
    set_visibility(new, visibility(op))
    for key, value in op.attributes.to_dict().items():
        if key not in _CONSUMED:
            new.set_attribute(key, value)
    return new


def add_wrapper(op: func.Func, lowered: llvm.Func, b: Emitter) -> None:
    """Let C call a definition, or make a declaration call what C defines."""
    result = lowered.llvm_type.result
    by_pointer = isinstance(result, llvm.StructType)
    inputs = [
        llvm.ptr if isinstance(each, BaseMemRefType) else b.types.convert(each)
        for each in op.function_type.inputs
    ]
    type_ = (
        llvm.FuncType(llvm.void, (llvm.ptr, *inputs))
        if by_pointer
        else llvm.FuncType(result, tuple(inputs))
    )
    wrapper = b.rw.insert(function_like(op, f"_mlir_ciface_{op.sym_name}", type_))
    if op.arg_attrs:
        wrapper.arg_attrs = [*[NO_ATTRIBUTES] * by_pointer, *op.arg_attrs]
    if not by_pointer:
        wrapper.res_attrs = op.res_attrs
    if lowered.is_declaration:
        lowered.linkage = llvm.Linkage.private
        _call_out(op, lowered, wrapper, by_pointer, b)
    else:
        _call_in(op, lowered, wrapper, by_pointer, b)


def _enter(function: llvm.Func, b: Emitter) -> list[Value]:
    return list(b.rw.create_block(function.body, function.llvm_type.inputs).arguments)


def _call_in(
    op: func.Func, lowered: llvm.Func, wrapper: llvm.Func, by_pointer: bool, b: Emitter
) -> None:
    given, arguments = _enter(wrapper, b), []
    for value, type_ in zip(given[by_pointer:], op.function_type.inputs, strict=True):
        if isinstance(type_, BaseMemRefType):
            arguments += descriptors.unpack(b, b.load(value, b.types.convert(type_)), type_)
        else:
            arguments.append(value)
    results = b.rw.insert(llvm.Call.of(lowered, arguments)).results
    if by_pointer:
        b.store(results[0], given[0])
    b.rw.insert(llvm.Return() if by_pointer else llvm.Return(*results))


def _call_out(
    op: func.Func, lowered: llvm.Func, wrapper: llvm.Func, by_pointer: bool, b: Emitter
) -> None:
    given, result = _enter(lowered, b), lowered.llvm_type.result
    arguments = [b.alloca(result, b.index(1))] if by_pointer else []
    for type_ in op.function_type.inputs:
        parts = [given.pop(0) for _ in b.types.arguments(type_)]
        if isinstance(type_, BaseMemRefType):
            parts = [b.on_stack(descriptors.pack(b, parts, type_))]
        arguments += parts
    results = b.rw.insert(llvm.Call.of(wrapper, arguments)).results
    b.rw.insert(llvm.Return(b.load(arguments[0], result)) if by_pointer else llvm.Return(*results))
