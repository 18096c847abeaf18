"""From memref to llvm: reading and writing elements."""

from typing import Any

from passopt.conversions.llvm import descriptors
from passopt.conversions.llvm.descriptors import ALIGNED, OFFSET, SIZES, element_address
from passopt.conversions.llvm.emitter import Emitter, lowering
from passopt.dialects import llvm, memref
from passopt.ir.attributes import DYNAMIC, ArrayAttr, StringAttr
from passopt.ir.core import Operation, Value
from passopt.ir.layouts import has_identity_layout, row_major_strides
from passopt.ir.shaped import MemRefType, UnrankedMemRefType
from passopt.ir.types import FloatType, IntegerType, i1
from passopt.rewrite.type_converter import Unconvertible

_ATOMIC_KINDS = {
    "addf": "fadd", "addi": "add", "assign": "xchg", "andi": "_and", "ori": "_or", "xori": "_xor",
    "maxs": "max", "maxu": "umax", "mins": "min", "minu": "umin",
    "maximumf": "fmaximum", "minimumf": "fminimum", "maxnumf": "fmax", "minnumf": "fmin",
}  # fmt: skip


@lowering(memref.Load)
def lower_load(op: memref.Load, b: Emitter) -> Operation:
    address = element_address(b, op.memref, op.indices, in_bounds=True)
    type_ = b.types.convert(op.results[0].type)
    return llvm.Load(address, type_, op.alignment, nontemporal=op.nontemporal)


@lowering(memref.Store)
def lower_store(op: memref.Store, b: Emitter) -> Operation:
    address = element_address(b, op.memref, op.indices, in_bounds=True)
    return llvm.Store(b[op.value], address, op.alignment, nontemporal=op.nontemporal)


@lowering(memref.Prefetch)
def lower_prefetch(op: memref.Prefetch, b: Emitter) -> Any:
    address = element_address(b, op.memref, op.indices)
    return llvm.intrinsic("prefetch")(address, int(op.is_write), op.locality, int(op.is_data))


@lowering(memref.AtomicRMW)
def lower_atomic(op: memref.AtomicRMW, b: Emitter) -> Operation:
    if op.kind.name not in _ATOMIC_KINDS:
        raise Unconvertible(f"llvm has no atomic '{op.kind.name}'")
    kind, address = _ATOMIC_KINDS[op.kind.name], element_address(b, op.memref, op.indices)
    return llvm.AtomicRMW(llvm.AtomicKind[kind], address, b[op.value], llvm.Ordering.acq_rel)


@lowering(memref.GenericAtomicRMW)
def lower_atomic_loop(op: memref.GenericAtomicRMW, b: Emitter) -> Value:
    """Compute the new value and try to swap it in, until no other thread has come between."""
    rw, start, body = b.rw, op.parent, op.regions[0].entry
    type_ = b.types.convert(op.results[0].type)
    if not isinstance(type_, IntegerType | FloatType) or type_.width not in (8, 16, 32, 64, 128):
        raise Unconvertible(f"llvm cannot exchange a '{type_}' atomically")
    rest = rw.split_block(op)
    loop = rw.create_block(rest, [type_])
    rw.at_end(start)
    address = element_address(b, op.memref, op.indices)
    rw.insert(llvm.Branch(loop, [b.load(address, type_)]))
    rw.at_end(loop).replace_value(body.arguments[0], loop.arguments)
    for inner in body.ops()[:-1]:
        rw.move(inner)
    values = [loop.arguments[0], b[body.terminator.operands[0]]]
    if isinstance(type_, FloatType):  # only integers and pointers can be exchanged
        values = [b.value(llvm.Bitcast(each, IntegerType(type_.width))) for each in values]
    orderings = llvm.Ordering.acq_rel, llvm.Ordering.monotonic
    outcome = b.value(llvm.CmpXchg(address, values[0], values[1], *orderings))
    found, succeeded = b.extract(outcome, 0), b.extract(outcome, 1)
    found = found if found.type is type_ else b.value(llvm.Bitcast(found, type_))
    rw.insert(llvm.CondBranch(succeeded, rest, loop, (), [found]))
    return found


def _assume(b: Emitter, true: Value, tag: str, *values: Value) -> None:
    b.rw.insert(llvm.intrinsic("assume")(true, [values], ArrayAttr([StringAttr(tag)])))


@lowering(memref.AssumeAlignment)
def lower_assume_alignment(op: memref.AssumeAlignment, b: Emitter) -> Value:
    address = descriptors.first_element(b, op.memref)
    _assume(b, b.integer(1, i1), "align", address, b.index(op.alignment))
    return b[op.memref]


@lowering(memref.DistinctObjects)
def lower_distinct_objects(op: memref.DistinctObjects, b: Emitter) -> list[Value]:
    if len(op.operands) > 1:
        addresses = [descriptors.first_element(b, each) for each in op.operands]
        true = b.integer(1, i1)
        for position, first in enumerate(addresses):
            for second in addresses[position + 1 :]:
                _assume(b, true, "separate_storage", first, second)
    return [b[each] for each in op.operands]


@lowering(memref.Copy)
def lower_copy(op: memref.Copy, b: Emitter) -> tuple[()]:
    is_flat = all(_is_contiguous(each.type) for each in op.operands)
    (_copy_bytes if is_flat else _copy_through_runtime)(op, b)
    return ()


def _is_contiguous(type_: Any) -> bool:
    if not isinstance(type_, MemRefType) or has_identity_layout(type_):
        return isinstance(type_, MemRefType)
    if DYNAMIC in type_.shape or 0 in type_.shape:
        return False
    rows = zip(
        type_.shape,
        descriptors.layout_of(type_).strides,
        row_major_strides(type_.shape),
        strict=True,
    )
    misfits = [position for position, (_, stride, dense) in enumerate(rows) if stride != dense]
    return not misfits or set(type_.shape[: misfits[-1] + 1]) == {1}


def _copy_bytes(op: memref.Copy, b: Emitter) -> None:
    type_: Any = op.source.type
    element, count = b.types.convert(type_.element_type), b.index(1)
    for dimension in range(type_.rank):
        count = b.mul(count, b.extract(b[op.source], SIZES, dimension))
    size = b.mul(count, b.size_of(element))
    source, target = (
        b.gep(b.extract(b[each], ALIGNED), element, b.extract(b[each], OFFSET))
        for each in op.operands
    )
    b.memcpy(target, source, size)


def _copy_through_runtime(op: memref.Copy, b: Emitter) -> None:
    type_: Any = op.source.type
    saved = b.value(llvm.intrinsic("stacksave")(llvm.ptr))
    both = [_as_unranked(each, b) for each in op.operands]
    one = b.index(1)
    addresses = [b.on_stack(each, one) for each in both]
    b.call("memrefCopy", [b.size_of(b.types.convert(type_.element_type)), *addresses])
    b.rw.insert(llvm.intrinsic("stackrestore")(saved))


def _as_unranked(value: Value, b: Emitter) -> Value:
    type_ = value.type
    if not isinstance(type_, MemRefType):
        return b[value]
    fields = [b.integer(type_.rank, b.types.index), b.on_stack(b[value])]
    return descriptors.pack(b, fields, UnrankedMemRefType(type_.element_type, type_.memory_space))
