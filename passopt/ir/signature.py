"""Finding an op's signature."""

from typing import Final

from passopt.ir.core import Operation
from passopt.ir.definition import Signature

_SIGNATURES: Final[dict[object, Signature]] = {}


def signature_of(op: Operation) -> Signature:
    """The same object for ops that differ only in their values, blocks and location."""
    signature = op.signature
    if signature is not None and _describes(signature, op):
        return signature
    operand_types = tuple(operand.type for operand in op.operands)
    result_types = tuple(result.type for result in op.results)
    regions, successors = len(op.regions), len(op.successors)
    key: object = (
        op.definition, op.properties, op.attributes,
        operand_types, result_types, regions, successors,
    )  # fmt: skip
    signature = _SIGNATURES.get(key)
    if signature is None:
        signature = _SIGNATURES[key] = Signature(
            op.properties, op.attributes, operand_types, result_types, regions, successors
        )
    op.signature = signature
    op.properties = signature.properties
    return signature


def _describes(signature: Signature, op: Operation) -> bool:
    operand_types, result_types = signature.operand_types, signature.result_types
    if (
        signature.properties is not op.properties
        or signature.attributes is not op.attributes
        or len(operand_types) != len(op.operands)
        or len(result_types) != len(op.results)
        or signature.successor_count != len(op.successors)
        or signature.region_count != len(op.regions)
    ):
        return False
    for index in range(len(operand_types)):
        if operand_types[index] is not op.operands[index].type:
            return False
    for result in op.results:
        if result_types[result.index] is not result.type:
            return False
    return True
