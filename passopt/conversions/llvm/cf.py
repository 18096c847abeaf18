"""From cf to llvm."""

from itertools import count

from passopt.conversions.llvm.emitter import Emitter, LLVMLowering, lowering
from passopt.define.interfaces import BranchLike
from passopt.dialects import cf, llvm
from passopt.ir.core import Operation, Value
from passopt.ir.elements import DenseNumbersAttr
from passopt.ir.shaped import RankedTensorType
from passopt.ir.types import i8
from passopt.support.strings import to_bytes


def _passed(op: BranchLike, b: Emitter) -> list[list[Value]]:
    """What the branch passes to each successor, whose arguments are converted to take it."""
    for block in op.successors:
        b.rw.convert_block(block)
    return [b.rw.converted(values) for values in op.successor_operands()]


def _with_attributes(op: Operation, new: Operation) -> Operation:
    """Those that name a property of the new op, such as `loop_annotation`, become it."""
    for name, value in op.attributes.to_dict().items():
        new.set_attribute(name, value)
    return new


@lowering(cf.Branch)
def lower_branch(op: cf.Branch, b: Emitter) -> Operation:
    return _with_attributes(op, llvm.Branch(op.dest, _passed(op, b)[0]))


@lowering(cf.CondBranch)
def lower_conditional_branch(op: cf.CondBranch, b: Emitter) -> Operation:
    if_true, if_false = _passed(op, b)
    blocks = op.true_dest, op.false_dest
    branch = llvm.CondBranch(b[op.condition], *blocks, if_true, if_false, op.weights or None)
    return _with_attributes(op, branch)


@lowering(cf.Switch)
def lower_switch(op: cf.Switch, b: Emitter) -> Operation:
    default, *cases = _passed(op, b)
    return llvm.Switch(b[op.flag], op.default_dest, default, op.case_values, op.case_dests, cases)


@lowering(cf.Assert)
def lower_assert(op: cf.Assert, b: Emitter) -> None:
    start, condition = op.parent, b[op.condition]
    assert start is not None and start.parent is not None
    rest = b.rw.split_block(op)
    failure = b.rw.create_block(start.parent)
    print_text(b, "assert_msg", op.message, "puts")
    b.call("abort", [])
    b.rw.insert(llvm.Unreachable())
    b.rw.at_end(start).replace(op, llvm.CondBranch(condition, rest, failure))


def print_text(b: Emitter, stem: str, text: str, function: str) -> None:
    """Pass a C string to a function. It is kept in a global whose name starts with `stem`."""
    names = (f"{stem}_{number}" if number >= 0 else stem for number in count(-1))
    name = next(each for each in names if not b.is_defined(each))
    data = to_bytes(text) + b"\0"
    type_, value = (
        llvm.ArrayType(len(data), i8),
        DenseNumbersAttr(RankedTensorType([len(data)], i8), data),
    )
    b.define(llvm.Global(name, type_, llvm.Linkage.private, value, constant=True))
    b.call(function, [b.gep(b.value(llvm.AddressOf(name, llvm.ptr)), type_, 0)])


LOWERING = LLVMLowering("cf", lower_branch, lower_conditional_branch, lower_switch, lower_assert)
