"""Keeping what a function knew about aliasing, once its body stands in a caller."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Any

from passopt.define.interfaces import BranchLike
from passopt.dialects import llvm
from passopt.dialects.llvm.attributes import attribute_class, is_a
from passopt.ir.attribute import Attribute
from passopt.ir.attributes import UNIT, ArrayAttr, DictionaryAttr, DistinctAttr
from passopt.ir.constants import constant_value
from passopt.ir.core import BlockArgument, Operation, Value

_PARAMETER = "llvm.inlined_parameter"
_ALSO_TAKE_VALUES = (llvm.Store, llvm.AtomicRMW, llvm.CmpXchg)
_VIEWS = (llvm.GEP, llvm.AddrSpaceCast)


def mark_parameter(argument: Value, attributes: DictionaryAttr, rw: Any) -> Value:
    """A copy that tells this parameter from others with the same argument, until `carry_over`."""
    copy: Operation = rw.insert(llvm.intrinsic("ssa.copy")(argument))
    copy.set_attribute(_PARAMETER, attributes)
    return copy.results[0]


def carry_over(call: llvm.Call, ops: Sequence[Operation], rw: Any) -> None:
    accesses = [op for op in ops if "noalias_scopes" in op.definition.property_index]
    _renew(ops)
    copies = _marks_before(ops[0] if ops else call)
    if copies:
        _scope_parameters(call, copies, accesses, rw)
    for copy in copies:
        rw.replace(copy, copy.operands[0])
    for name in ("alias_scopes", "noalias_scopes", "access_groups"):
        if isinstance(inherited := call.get_attribute(name), ArrayAttr):
            for op in accesses:
                _extend(op, name, inherited.elements)


def _marks_before(first: Operation) -> list[Operation]:
    marks: list[Operation] = []
    op = first.prev
    while op is not None and op.get_attribute(_PARAMETER):
        marks.append(op)
        op = op.prev
    return marks[::-1]


def _extend(op: Operation, name: str, added: Sequence[Attribute]) -> None:
    own = op.get_attribute(name)
    if added:
        kept = own.elements if isinstance(own, ArrayAttr) else ()
        op.set_attribute(name, ArrayAttr([*kept, *added]))


def _renew(ops: Sequence[Operation]) -> None:
    """What does not alias within one call may well alias between two."""

    @cache
    def renewed(attribute: Any) -> Attribute:
        if isinstance(attribute, ArrayAttr):
            return ArrayAttr([renewed(each) for each in attribute.elements])
        domain = [renewed(attribute.domain)] if is_a(attribute, "alias_scope") else []
        fresh: Attribute = type(attribute)(DistinctAttr(UNIT), *domain, attribute.description)
        return fresh

    for op in ops:
        for name in ("alias_scopes", "noalias_scopes", "scope"):
            if op.definition.dialect == "llvm" and name in op.definition.property_index:
                scopes = op.get_attribute(name)
                op.set_attribute(name, scopes and renewed(scopes))


def _scope_parameters(
    call: llvm.Call, copies: list[Operation], accesses: list[Operation], rw: Any
) -> None:
    """Give each `noalias` parameter a scope, and say which accesses are inside and outside it."""
    domain = attribute_class("alias_scope_domain")(DistinctAttr(UNIT), call.callee)
    scopes: dict[Value, Attribute] = {}
    for copy in copies:
        attributes: Any = copy.get_attribute(_PARAMETER)
        if attributes.get("llvm.noalias"):
            scope = attribute_class("alias_scope")(DistinctAttr(UNIT), domain)
            scopes[copy.results[0]] = scope
            rw.before(copy).insert(llvm.intrinsic("experimental.noalias.scope.decl")(scope))
    parameters = {copy.results[0] for copy in copies}
    private = {pointer for pointer in scopes if not _escapes(pointer)}
    for op in accesses:
        pointers = [op.address] if isinstance(op, _ALSO_TAKE_VALUES) else op.operands
        roots = _roots([each for each in pointers if isinstance(each.type, llvm.PointerType)])
        if not all(root in parameters or _is_own_object(root) for root in roots):
            continue
        # A callee reaches more than its arguments: whatever has been let out.
        apart = private if isinstance(op, llvm.Call) else scopes
        _extend(op, "noalias_scopes", [scopes[p] for p in scopes if p in apart and p not in roots])
        if not isinstance(op, llvm.Call) and roots <= scopes.keys():
            _extend(op, "alias_scopes", [scopes[p] for p in scopes if p in roots])


def _is_own_object(pointer: Value) -> bool:
    return pointer.defined_by(llvm.Alloca) is not None or constant_value(pointer) is not None


def _roots(pointers: list[Value]) -> set[Value]:
    """The pointers that these may be based on, as far back as can be seen."""
    seen, roots = set(pointers), set()
    while pointers:
        pointer = pointers.pop()
        sources = _sources(pointer)
        if not sources:
            roots.add(pointer)
        pointers += [source for source in sources if source not in seen]
        seen.update(sources)
    return roots


def _sources(pointer: Value) -> Sequence[Value]:
    op = pointer.defining_op
    if isinstance(op, _VIEWS):
        return op.operands[:1]
    if isinstance(op, llvm.Select):
        return op.operands[1:]
    if not isinstance(pointer, BlockArgument):
        return ()
    found: list[Value] = []
    for branch in pointer.owner.branches:
        if not isinstance(branch, BranchLike):
            return ()
        for block, values in zip(branch.successors, branch.successor_operands(), strict=True):
            found += [values[pointer.index]] if block is pointer.owner else []
    return found


def _escapes(pointer: Value) -> bool:
    """Whether anything is done with the pointer but to step from it and to access memory."""
    pending = [pointer]
    while pending:
        for use in pending.pop().uses():
            op = use.op
            if isinstance(op, _VIEWS):
                pending.append(op.results[0])
            elif not isinstance(op, llvm.Transfer) and not (
                isinstance(op, llvm.Access) and use.index == len(op.operands) - 1
            ):
                return True
    return False
