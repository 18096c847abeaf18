"""Calls and branches of any dialect, through their interfaces."""

from __future__ import annotations

from typing import Any

from passopt.define.functions import FunctionLike
from passopt.define.interfaces import BranchLike, CallLike
from passopt.interp.errors import RunError, UndefinedBehaviour, Unsupported
from passopt.interp.semantics import Registers, Step, semantics
from passopt.interp.translator import Translator
from passopt.interp.values import defined, poison_among
from passopt.ir.attributes import SymbolRefAttr
from passopt.ir.constants import Constants, from_numbers
from passopt.ir.core import Value


@semantics(CallLike)
def call(op: CallLike, t: Translator) -> Step:
    machine, target, arguments = t.machine, op.call_target(), op.call_arguments()
    get, results = t.fetch(arguments), t.span(op.results)
    types = tuple([argument.type for argument in arguments])
    signature = types, tuple([result.type for result in op.results])

    def checked(callee: Any) -> FunctionLike:
        if not isinstance(callee, FunctionLike):
            raise Unsupported("its callee is not a known function")
        if not callee.is_declaration and callee.body.entry.argument_types != types:
            raise Unsupported("its callee takes other arguments")
        if isinstance(target, Value) and callee.function_type.parameters != signature:
            raise UndefinedBehaviour("its callee has another type")
        return callee

    is_direct = isinstance(target, SymbolRefAttr)
    known = checked(machine.lookup(op, target)) if isinstance(target, SymbolRefAttr) else None
    is_outside = known is not None and known.is_declaration
    slot = 0 if is_direct else t.slot(target)

    def step(r: Registers) -> None:
        callee = known or checked(defined(r[slot]))
        if is_outside or (known is None and callee.is_declaration):
            r[results] = machine.world.call(machine, op, callee.sym_name, get(r), types)
            return
        try:
            r[results] = machine.call(callee, get(r))
        except RunError as failure:
            if failure.op is not None:
                failure.called_from(op)
            raise

    return step


@semantics(BranchLike)
def branch(op: BranchLike, t: Translator) -> Step:
    """Asks the op where it goes, with the operands that it does not forward as constants."""
    forwarded = {place for i in range(len(op.successors)) for place in op.forwarded_span(i)}
    deciding = [value for place, value in enumerate(op.operands) if place not in forwarded]
    if len(op.successors) == 1 and not deciding:
        return lambda r: 0
    get = t.fetch(deciding)

    def step(r: Registers) -> int:
        if poison := poison_among(get(r)):
            raise poison.misuse("it branches on poison")
        pairs = zip(deciding, get(r), strict=True)
        known = {v: c for v, n in pairs if type(n) is int and (c := from_numbers(v.type, [n]))}
        taken = op.taken_successor(Constants(known))
        if taken is None:
            raise Unsupported("its operands do not decide where it goes")
        return taken

    return step
