"""The verifier: structure and each op's own checks.

Rules are checked in mlir-opt's order, so that the first error is the same one: an op on the way
in, its regions, the isolated ops among them, the op again on the way out, and dominance last.
"""

from __future__ import annotations

from typing import Any, Final

from passopt.ir.core import Block, Operation, Region
from passopt.ir.definition import (
    ANYTHING,
    GRAPH_REGIONS,
    ISOLATED,
    NO_TERMINATOR,
    OUTLINE,
    SIGNATURE,
    TERMINATOR,
    UNREGISTERED,
    Check,
    Signature,
)
from passopt.ir.diagnostics import Diagnostic, DiagnosticError, describe_op, error
from passopt.ir.dialect import dialect_of
from passopt.ir.signature import signature_of
from passopt.ir.visibility import check_dominance
from passopt.support.limits import MAX_NESTING, TOO_DEEP, Malformed

# Where checks may keep what they have worked out, for as long as the IR cannot change.
SHARED_FACTS: Final[dict[object, Any]] = {}


def verify(op: Operation, recursive: bool = True) -> None:
    """Raise `DiagnosticError` unless the op is valid. Each isolated op reports its first error."""
    try:
        _verify_root(op, recursive, 0)
    finally:
        SHARED_FACTS.clear()


def _verify_root(op: Operation, recursive: bool, depth: int) -> None:
    _verify_op(op, recursive, depth)
    if op.regions:
        check_dominance(op, recursive)


def _verify_op(op: Operation, recursive: bool, depth: int) -> None:
    definition = op.definition
    signature = signature_of(op)
    if not signature.passed_checks:
        _check_dialect_attributes(op)
    _run(definition.checks, op, signature, signature.passed_checks, False)
    signature.passed_checks = True
    if op.regions:
        _verify_regions(op, recursive, depth)
    _run(definition.region_checks, op, signature, signature.passed_region_checks, True)
    signature.passed_region_checks = True
    if definition.flags & UNREGISTERED:
        dialect = dialect_of(definition.name)
        if dialect is not None and not dialect.allows_unknown_ops:
            raise op.error(
                f"unregistered operation '{definition.name}' found in dialect "
                f"('{definition.dialect}') that does not allow unknown operations",
                prefix=False,
            )


def _check_dialect_attributes(op: Operation) -> None:
    for position, name in enumerate(op.attributes.names):
        dialect = dialect_of(name)
        if dialect is not None:
            dialect.check_attribute(op, name, op.attributes.values[position])


def _run(
    checks: list[Check], op: Operation, signature: Signature, passed_before: bool, late: bool
) -> None:
    """Run the checks, but for those that passed on an op that is the same in all they read."""
    outline: object = None
    outline_passed = False
    for check in checks:
        if check.reads == OUTLINE and outline is None:
            outline = _outline(op, late)
            passed = signature.passed_outlines
            outline_passed = passed is not None and outline in passed
        reusable = passed_before if check.reads == SIGNATURE else outline_passed
        if check.reads == ANYTHING or not reusable:
            try:
                if check.run(op) is not None:
                    raise TypeError(f"a verifier of '{op.name}' must raise its error, not return")
            except Malformed as problem:
                raise op.error(str(problem), prefix=False) from None
    if outline is not None and not outline_passed:
        if signature.passed_outlines is None:
            signature.passed_outlines = set()
        signature.passed_outlines.add(outline)


def _outline(op: Operation, late: bool) -> object:
    """The argument types of successors and blocks, and each block's last op's signature."""
    parts: list[object] = [late]
    for block in op.successors:
        for argument in block.arguments:
            parts.append(argument.type)
        parts.append(None)
    for region in op.regions:
        parts.append(len(region.blocks))
        for block in region.blocks:
            for argument in block.arguments:
                parts.append(argument.type)
            parts.append(None if block.last is None else signature_of(block.last))
    return tuple(parts)


def _verify_regions(op: Operation, recursive: bool, depth: int) -> None:
    if depth > MAX_NESTING:
        raise error(TOO_DEEP, op.origin, op.offset)
    for index, region in enumerate(op.regions):
        if op.definition.flags & GRAPH_REGIONS and len(region.blocks) > 1:
            raise op.error(f"expects graph region #{index} to have 0 or 1 blocks")
        if region.blocks and region.blocks[0].branches:
            raise error("entry block of region may not have predecessors", op.origin, op.offset)
    if not recursive:
        return
    isolated: list[Operation] = []
    for region in op.regions:
        for block in region.blocks:
            _verify_block(block, region, op, isolated, depth)
    problems: list[Diagnostic] = []
    for child in isolated:
        try:
            _verify_root(child, True, depth + 1)
        except DiagnosticError as failure:
            problems.extend(failure.diagnostics)
    if problems:
        raise DiagnosticError(*problems)


def _verify_block(
    block: Block, region: Region, owner: Operation, isolated: list[Operation], depth: int
) -> None:
    """Verify a block and its ops, but set aside the isolated ones."""
    needs_terminator = (
        len(region.blocks) > 1 or owner.definition.flags & (NO_TERMINATOR | UNREGISTERED) == 0
    )
    last = block.last
    if last is None:
        if needs_terminator:
            raise error("empty block: expect at least a terminator", owner.origin, owner.offset)
        return
    op = block.first
    while op is not None:
        if op.successors and op is not last:
            message = "operation with block successors must terminate its parent block"
            raise op.error(message, prefix=False)
        op = op.next
    op = block.first
    while op is not None:
        if op.regions and op.definition.flags & ISOLATED:
            isolated.append(op)
        else:
            _verify_op(op, True, depth + 1)
        op = op.next
    for successor in last.successors:
        if successor.parent is not region:
            raise last.error("branching to block of a different region")
    if needs_terminator and not last.definition.flags & (TERMINATOR | UNREGISTERED):
        raise last.error(f"block with no terminator, has {describe_op(last)}", prefix=False)
