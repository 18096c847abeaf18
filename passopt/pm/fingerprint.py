"""Telling whether IR has changed."""

from passopt.ir.core import Operation


def fingerprint(root: Operation) -> list[object]:
    """Equal for as long as nothing in the op changes. Replacing a part by its like is a change."""
    parts: list[object] = []
    for op in root.walk():
        describe_into(parts, op)
    return parts


def describe_into(parts: list[object], op: Operation) -> None:
    """Append what there is to know of one op, apart from the ops inside it."""
    parts += (op, op.properties, op.attributes, op.origin, op.offset, op.successors, *op.operands)
    for result in op.results:
        parts.append(result.type)
    for region in op.regions:
        parts.append(region)
        for block in region.blocks:
            parts += (block, block.first)
            for argument in block.arguments:
                parts += (argument, argument.type, argument.origin)
