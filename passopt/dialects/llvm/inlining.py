"""What inlining an `llvm.call` takes, beyond copying the body. It loads on first use."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from passopt.dialects import llvm
from passopt.dialects.llvm import alias_scopes
from passopt.dialects.llvm.attributes import attribute_class, is_a
from passopt.dialects.llvm.calls import subprogram
from passopt.dialects.llvm.enums import Linkage, TailCall
from passopt.dialects.llvm.functions import enclosing_function
from passopt.dialects.llvm.layout import agreed, layout_at
from passopt.ir.attribute import Type
from passopt.ir.attributes import (
    NO_ATTRIBUTES,
    UNIT,
    DictionaryAttr,
    IntegerAttr,
    StringAttr,
)
from passopt.ir.constants import constant_value
from passopt.ir.core import Block, Operation, Value
from passopt.ir.definition import ALLOCATION_SCOPE, ISOLATED, UNREGISTERED
from passopt.ir.locations import CallSiteLoc, FusedLoc

_STAYS_A_CALL = {
    StringAttr(name) for name in ("noduplicate", "presplitcoroutine", "returns_twice", "strictfp")
}
# The linker may pick another body for these.
_REPLACEABLE = (Linkage.weak, Linkage.linkonce)
_LIFETIME = ("llvm.intr.lifetime.start", "llvm.intr.lifetime.end")


def is_allowed(call: llvm.Call, callee: Operation) -> bool:
    if not isinstance(callee, llvm.Func) or call.no_inline or callee.no_inline or call.bundles:
        return False
    if callee.llvm_type.is_variadic or callee.personality or callee.linkage in _REPLACEABLE:
        return False
    if callee.passthrough and not _STAYS_A_CALL.isdisjoint(callee.passthrough.elements):
        return False
    for attributes in callee.arg_attrs or ():
        copied = attributes.get("llvm.byval")
        if attributes.get("llvm.inalloca") or (copied and _size(callee, copied) is None):
            return False
    return True


def _size(op: Operation, type_: Any) -> int | None:
    return agreed(op, lambda layout: layout.size(type_))


def pass_arguments(call: llvm.Call, callee: llvm.Func, rw: Any) -> list[Value]:
    """The arguments, with a copy of each that is passed `byval`."""
    dictionaries = callee.arg_attrs or [NO_ATTRIBUTES] * len(call.inputs)
    arguments = [
        _by_value(call, callee, value, attributes, rw) if attributes.get("llvm.byval") else value
        for value, attributes in zip(call.inputs, dictionaries, strict=True)
    ]
    if not any(attributes.get("llvm.noalias") for attributes in dictionaries):
        return arguments
    pairs = zip(arguments, dictionaries, strict=True)
    return [alias_scopes.mark_parameter(*pair, rw.before(call)) for pair in pairs]


def _by_value(
    call: llvm.Call, callee: llvm.Func, argument: Value, attributes: DictionaryAttr, rw: Any
) -> Value:
    type_, asked = attributes.get("llvm.byval"), attributes.get("llvm.align")
    assert isinstance(type_, Type)
    natural = layout_at(callee).alignment(type_)
    alignment = max(natural, asked.value if isinstance(asked, IntegerAttr) else 1)
    effects: Any = callee.memory
    # With no write at all, nothing can tell the original from a copy.
    if effects is not None and {effects.argMem, effects.other} <= {"none", "read"}:
        source = argument.defined_by(llvm.Alloca)
        if source is not None and alignment > max(natural, source.alignment or 1):
            source.alignment = alignment
        if source is not None or alignment == natural:
            return argument
    rw.before(call).at_start(_frame_entry(call))
    one = llvm.Constant.integer(1).result
    copy: Value = rw.value(llvm.Alloca(one, type_, argument.type, alignment))
    size = llvm.Constant.integer(_size(callee, type_) or 0).result
    rw.before(call).insert(llvm.Memcpy(copy, argument, size, False))
    return copy


def _frame_entry(op: Operation) -> Block:
    """The first block of the closest op that frees what is allocated on the stack inside it."""
    scopes = ISOLATED | ALLOCATION_SCOPE | UNREGISTERED
    while (parent := op.parent_op) and not parent.definition.flags & scopes and parent.parent:
        op = parent
    assert op.parent is not None and op.parent.parent is not None
    return op.parent.parent.entry


def adapt(call: llvm.Call, ops: Sequence[Operation], rw: Any) -> None:
    """Make the ops that came in mean what they meant in their own function."""
    alias_scopes.carry_over(call, ops, rw)
    allocas = [op for op in ops if isinstance(op, llvm.Alloca)]
    if allocas:
        _move_allocas(call, ops[0], allocas, rw)
    passes_memory = any(isinstance(value.type, llvm.PointerType) for value in call.inputs)
    for op in ops:
        # `tail` promises not to touch the stack of the function that the call stands in.
        if passes_memory and isinstance(op, llvm.Call) and op.tail_call is TailCall.tail:
            op.tail_call = TailCall.none
        if op.successors and op.get_attribute("loop_annotation"):
            _relocate_loop(op, call)


def _move_allocas(call: llvm.Call, first: Operation, allocas: list[llvm.Alloca], rw: Any) -> None:
    """Those of a fixed size go to the caller's entry. The room of the rest is given back."""
    entry, start, end = _frame_entry(call), first.parent, call.parent
    assert end is not None
    exits: list[Operation] = [call] if start is end else list(end.branches)
    sized = [op for op in allocas if isinstance(constant_value(op.count), IntegerAttr)]
    fixed = [op for op in sized if op.parent is start]
    if len(sized) < len(allocas) or (len(fixed) < len(sized) and _may_repeat(call, entry)):
        save = llvm.intrinsic("stacksave")(llvm.ptr)
        save.location = call.location
        rw.before(first).insert(save)
        for op in exits:
            rw.before(op).insert(llvm.intrinsic("stackrestore")(save.result))
    for alloca in fixed:
        count: Any = constant_value(alloca.count)
        if count.value and not any(user.name in _LIFETIME for user in alloca.result.users()):
            for op in (alloca, *exits):
                marker = llvm.intrinsic("lifetime.start" if op is alloca else "lifetime.end")
                rw.before(op).insert(marker(alloca.result)).location = alloca.location
    for alloca in reversed(fixed):
        constant = llvm.Constant(constant_value(alloca.count) or UNIT, alloca.count.type)
        alloca.count = rw.before(alloca).at_start(entry).value(constant)
        rw.after(constant).move(alloca)


def _may_repeat(call: Operation, entry: Block) -> bool:
    """Whether the call may run more than once in the frame that starts at `entry`."""
    home = call.parent
    if home is None or home.parent is not entry.parent:
        return True
    pending, seen = list(home.successors()), set()
    while pending and home not in seen:
        block = pending.pop()
        if block not in seen:
            seen.add(block)
            pending += block.successors()
    return home in seen


def _relocate_loop(branch: Operation, call: llvm.Call) -> None:
    """LLVM wants the locations in a loop's annotation to lie in the function that holds it."""
    caller = enclosing_function(call)
    scope = None if caller is None else subprogram(caller)
    annotation: Any = branch.get_attribute("loop_annotation")
    if scope is None or not is_a(annotation, "loop_annotation"):
        return
    keys = dict(zip(annotation.__match_args__, annotation.parameters, strict=True))
    for key in ("startLoc", "endLoc"):
        keys[key] = keys[key] and FusedLoc((CallSiteLoc(keys[key], call.location),), scope)
    branch.set_attribute("loop_annotation", attribute_class("loop_annotation")(**keys))
