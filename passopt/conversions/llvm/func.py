"""From func to llvm. Several results travel as one struct, and a memref as its fields."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from passopt.asm.reader import parse_attribute
from passopt.conversions.llvm import c_interface, descriptors
from passopt.conversions.llvm.emitter import Emitter, LLVMLowering, lowering
from passopt.dialects import func, llvm
from passopt.ir.attribute import Attribute, Type
from passopt.ir.attributes import NO_ATTRIBUTES, TRUE, DictionaryAttr
from passopt.ir.core import Operation, Value
from passopt.ir.shaped import BaseMemRefType, UnrankedMemRefType

_NO_MEMORY_EFFECTS = """#llvm.memory_effects<
    other = none, argMem = none, inaccessibleMem = none, errnoMem = none,
    targetMem0 = none, targetMem1 = none>"""


def _takes_bare_pointers(function: Operation | None, b: Emitter) -> bool:
    is_marked = function is not None and function.get_attribute("llvm.bareptr") is not None
    return is_marked or bool(b.types.option("use_bare_ptr_memref_call_conv"))


@lowering(func.Func)
def lower_function(op: func.Func, b: Emitter) -> None:
    bare, signature = _takes_bare_pointers(op, b), op.function_type
    is_variadic = op.get_attribute("func.varargs") is TRUE
    wants_wrapper = not bare and op.get_attribute(c_interface.REQUEST) is not None
    if wants_wrapper and is_variadic:
        raise op.error("C interface for variadic functions is not supported yet.", prefix=False)
    groups = [b.types.arguments(each, bare) for each in signature.inputs]
    inputs = tuple(part for group in groups for part in group)
    type_ = llvm.FuncType(b.types.result(signature.results, bare), inputs, is_variadic)
    new = b.rw.insert(c_interface.function_like(op, op.sym_name, type_))
    _set_llvm_properties(op, new)
    arg_attrs = [
        _with_converted_types(attributes, b) if len(group) == 1 else NO_ATTRIBUTES
        for attributes, group in zip(op.arg_attrs or (), groups, strict=False)
        for _ in group
    ]
    new.arg_attrs = arg_attrs or None
    if len(signature.results) == 1:
        new.res_attrs = op.res_attrs
    if op.body.blocks:
        b.rw.move_blocks(op.body, new.body)
        b.rw.convert_block(new.body.entry, partial(b.types.arguments, bare_pointers=bare))
    if wants_wrapper:
        c_interface.add_wrapper(op, new, b)
    b.rw.erase(op)


def _set_llvm_properties(op: func.Func, new: llvm.Func) -> None:
    linkage = op.get_attribute("llvm.linkage")
    if linkage is not None:
        if not isinstance(linkage, llvm.LinkageAttr):
            message = "Contains llvm.linkage attribute not of type LLVM::LinkageAttr"
            raise op.error(message, prefix=False)
        new.set_attribute("linkage", linkage)
    if op.get_attribute("llvm.readnone") is not None:
        new.memory = parse_attribute(_NO_MEMORY_EFFECTS)


def _with_converted_types(attributes: DictionaryAttr, b: Emitter) -> DictionaryAttr:
    """Such as that of `llvm.byval`."""
    entries: dict[str, Attribute] = {
        name: b.types.convert(value) if isinstance(value, Type) and name[:5] == "llvm." else value
        for name, value in attributes.to_dict().items()
    }
    return DictionaryAttr.of(entries)


@lowering(func.Constant)
def lower_function_value(op: func.Constant, b: Emitter) -> Operation:
    address = llvm.AddressOf(op.value, llvm.ptr)
    address.attributes = op.attributes
    return address


@lowering(func.Call, func.CallIndirect)
def lower_call(op: func.Call | func.CallIndirect, b: Emitter) -> Sequence[Value]:
    callee = op.callee if isinstance(op, func.Call) else None
    bare = _takes_bare_pointers((callee and b.types.symbols.lookup(op, callee)) or None, b)
    for operand in op.operands:
        b.types.arguments(operand.type, bare)
    result = b.types.result([each.type for each in op.results], bare)
    arguments = [part for each in op.operands for part in _parameters(each, bare, b)]
    call = b.rw.insert(llvm.Call(callee, arguments, [result] if op.results else ()))
    call.attributes = op.attributes
    call.no_inline = isinstance(op, func.Call) and op.no_inline
    values = list(call.results)
    if len(op.results) > 1:
        values = [b.extract(call.results[0], each.index) for each in op.results]
    return [_received(values[each.index], each.type, bare, b) for each in op.results]


def _parameters(value: Value, bare: bool, b: Emitter) -> list[Value]:
    if not isinstance(value.type, BaseMemRefType):
        return [b[value]]
    if bare:
        return [b.extract(b[value], descriptors.ALIGNED)]
    return descriptors.unpack(b, b[value], value.type)


def _received(value: Value, type_: Type, bare: bool, b: Emitter) -> Value:
    if isinstance(type_, UnrankedMemRefType):
        return descriptors.copy_unranked(b, value, to_heap=False)
    return (
        descriptors.pack(b, [value], type_) if bare and isinstance(type_, BaseMemRefType) else value
    )


@lowering(func.Return)
def lower_return(op: func.Return, b: Emitter) -> Operation:
    bare = _takes_bare_pointers(op.parent_op, b)
    result = b.types.result([each.type for each in op.operands], bare)
    values: list[Any] = [_returned(each, bare, b) for each in op.operands]
    new = llvm.Return(b.pack(result, values)) if len(values) > 1 else llvm.Return(*values)
    new.attributes = op.attributes
    return new


def _returned(value: Value, bare: bool, b: Emitter) -> Value:
    if isinstance(value.type, UnrankedMemRefType):
        return descriptors.copy_unranked(b, b[value], to_heap=True)
    is_pointer = bare and isinstance(value.type, BaseMemRefType)
    return b.extract(b[value], descriptors.ALLOCATED) if is_pointer else b[value]


LOWERING = LLVMLowering("func", lower_function, lower_function_value, lower_call, lower_return)
