"""Finding the data layout that holds at an op."""

from passopt.dialects.dlti.attributes import LayoutSpec
from passopt.ir.attribute import Attribute
from passopt.ir.attributes import IntegerAttr
from passopt.ir.core import Operation
from passopt.ir.types import index


def specs_around(op: Operation) -> tuple[LayoutSpec, ...]:
    """The layouts of the op and of those around it, outermost first."""
    found: list[LayoutSpec] = []
    scope: Operation | None = op
    while scope is not None:
        found += [each for each in scope.attributes.values if isinstance(each, LayoutSpec)]
        scope = scope.parent_op
    return tuple(reversed(found))


def merged(specs: tuple[LayoutSpec, ...]) -> dict[Attribute, Attribute]:
    return {entry.key: entry.value for spec in specs for entry in spec.entries}


def index_bitwidth(op: Operation) -> int:
    width = merged(specs_around(op)).get(index)
    return width.value if isinstance(width, IntegerAttr) else index.width
