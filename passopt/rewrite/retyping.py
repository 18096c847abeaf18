"""Conversion patterns that keep an op as it is, but for its types."""

from __future__ import annotations

from typing import Any

from passopt.define.functions import FunctionLike
from passopt.define.op import Op
from passopt.ir.attributes import NO_ATTRIBUTES
from passopt.ir.core import Region
from passopt.ir.definition import GROUPS
from passopt.ir.fields import get_operand_field, set_operand_field
from passopt.ir.state import OpState
from passopt.rewrite.conversion_rewriter import ConversionRewriter
from passopt.rewrite.patterns import pattern
from passopt.rewrite.type_converter import Unconvertible


@pattern(Op, benefit=0)
def retype(op: Op, rw: ConversionRewriter) -> None:
    """Convert the types of any op that does not care what they are.

    That is functions, calls, returns, branches, loops, conditionals and the like.
    """
    if rw.types.is_legal(op):
        return
    fields = [_converted_field(op, index, rw) for index in range(len(op.definition.operands))]
    state = OpState(op.definition, op.origin, op.offset)
    state.operands, state.result_types = list(op.operands), rw.result_types(op)
    for _ in op.regions:
        state.add_region(Region())
    new = state.create()
    new.properties, new.attributes = op.properties, op.attributes
    new.set_successors(op.successors)
    for index, values in enumerate(fields):
        set_operand_field(index, new, values)
    if isinstance(new, FunctionLike):
        _convert_signature(new, rw)
    rw.insert(new)
    for region, twin in zip(op.regions, new.regions, strict=True):
        rw.move_blocks(region, twin)
        for block in twin.blocks:
            rw.convert_block(block)
    rw.replace(op, new)


def _converted_field(op: Op, index: int, rw: ConversionRewriter) -> Any:
    field, held = op.definition.operands[index], get_operand_field(index, op)
    if field.arity == GROUPS:
        return [rw.converted(group) for group in held]
    if isinstance(held, list):
        return rw.converted(held)
    if held is not None and not field.constraint.accepts(rw[held].type):
        raise Unconvertible(f"'{field.field}' cannot be of type '{rw[held].type}'")
    return None if held is None else rw[held]


def _convert_signature(function: FunctionLike, rw: ConversionRewriter) -> None:
    """Each part of an argument or a result gets the attributes of the whole."""
    old = function.function_type
    function.function_type = rw.types.signature(old)
    for name, types in (("arg_attrs", old.inputs), ("res_attrs", old.results)):
        rows = zip(getattr(function, name) or (), types, strict=False)
        spread = [each for each, type_ in rows for _ in rw.types.expand(type_)]
        setattr(function, name, spread if set(spread) - {NO_ATTRIBUTES} else None)
