"""Everything known about a kind of op, as plain data that compiled code reads directly."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, final

from passopt.ir.attribute import Attribute, Type
from passopt.ir.constraint import AttrConstraint, TypeConstraint

# Bits of `OpDefinition.flags`. Traits set them.
TERMINATOR: Final = 1 << 0
NO_TERMINATOR: Final = 1 << 1
ISOLATED: Final = 1 << 2
GRAPH_REGIONS: Final = 1 << 3
SYMBOL: Final = 1 << 4
SYMBOL_TABLE: Final = 1 << 5
SYMBOL_USER: Final = 1 << 6
COMMUTATIVE: Final = 1 << 7
CONSTANT_LIKE: Final = 1 << 8
KNOWN_EFFECTS: Final = 1 << 9
RECURSIVE_EFFECTS: Final = 1 << 10
SPECULATABLE: Final = 1 << 11
RETURN_LIKE: Final = 1 << 12
AFFINE_SCOPE: Final = 1 << 13
ALLOCATION_SCOPE: Final = 1 << 14
UNREGISTERED: Final = 1 << 15
NAMED_BY_OPERANDS: Final = 1 << 16
CONTEXTUAL_SYNTAX: Final = 1 << 17

# How many values a field holds.
ONE: Final = 0
OPTIONAL: Final = 1
MANY: Final = 2
GROUPS: Final = 3  # a list of lists, whose lengths are in a property

# What a check reads, which says when its verdict can be reused.
SIGNATURE: Final = 0
OUTLINE: Final = 1
ANYTHING: Final = 2

SEGMENT_SIZES: Final = "operandSegmentSizes"


@final
class ValueField:
    """Declared operands or results. `name` is the one that messages use."""

    def __init__(self, field: str, name: str, constraint: TypeConstraint, arity: int) -> None:
        self.field = field
        self.name = name
        self.constraint = constraint
        self.arity = arity
        self.effects = 0
        self.group_sizes = -1  # for GROUPS, the index of the property


@final
class PropertyField:
    """A declared property. `name` is the one in the generic form."""

    def __init__(self, field: str, name: str, kind: AttrConstraint, required: bool) -> None:
        self.field = field
        self.name = name
        self.kind = kind
        self.required = required
        self.default: Attribute | None = None  # what syntax leaves out
        self.stores_default = False
        self.absent_value: Any = None  # what the accessor gives when there is no attribute


@final
class BlockField:
    """Declared regions or successors. `max_blocks` is -1 for no limit."""

    def __init__(self, field: str, name: str, arity: int, min_blocks: int, max_blocks: int) -> None:
        self.field = field
        self.name = name
        self.arity = arity
        self.min_blocks = min_blocks
        self.max_blocks = max_blocks


@final
class TypeRule:
    """The type of one field follows from that of another, or from a typed property."""

    def __init__(
        self, target: str, source: str, message: str, derive: Callable[[Any], Any] | None
    ) -> None:
        self.target = target
        self.source = source
        self.message = message
        self.derive = derive  # None when the types are equal
        self._derived: dict[object, Any] = {}

    def apply(self, type_: object) -> Any:
        """Each side is a type, or a tuple of them if its field is variadic."""
        if self.derive is None:
            return type_
        derived = self._derived.get(type_)
        if derived is None:
            derived = self._derived[type_] = self.derive(type_)
        return derived


@final
class Check:
    """One rule of an op. `run` raises `op.error(...)` when it is broken."""

    def __init__(
        self, run: Callable[[Any], object], reads: int = ANYTHING, after_regions: bool = False
    ) -> None:
        self.run = run
        self.reads = reads
        self.after_regions = after_regions


@final
class OpDefinition:
    def __init__(self, name: str, op_class: Any, flags: int) -> None:
        self.name = name
        self.dialect = name.partition(".")[0]
        self.op_class = op_class
        self.allocate: Callable[[Any], Any] = op_class.__new__
        self.flags = flags
        self.traits: frozenset[object] = frozenset()

        self.operands: list[ValueField] = []
        self.results: list[ValueField] = []
        self.properties: list[PropertyField] = []
        self.regions: list[BlockField] = []
        self.successors: list[BlockField] = []
        self.type_rules: list[TypeRule] = []
        self.property_index: dict[str, int] = {}  # by the name in the generic form
        self.segments_index = -1  # of `operandSegmentSizes`, if the op needs it
        self.default_properties: tuple[Attribute | None, ...] = ()

        self.checks: list[Check] = []
        self.region_checks: list[Check] = []
        self.effects = 0  # those that are on no particular value
        self.fixed_effects = -1  # all kinds that it has, if they are the same for every such op

        self.syntax: Any = None  # the custom form, if any: an `asm.syntax.Syntax`
        self.default_dialect = ""  # whose ops drop their prefix inside this one
        self.implicit_terminator = ""  # the op that the custom form may leave out

        # The methods of `Op` by these names, where the op's class overrides them.
        self.result_names: Callable[[Any], Any] | None = None
        self.argument_names: Callable[[Any, Any], Any] | None = None
        self.memory_effects: Callable[[Any], Any] | None = None
        self.can_speculate: Callable[[Any], bool] | None = None
        self.fold: Callable[[Any, Any], Any] | None = None

        self.folds: Any = None  # a `rewrite.folding.Folds`, once an op of this kind has met one

    def __repr__(self) -> str:
        return f"OpDefinition({self.name})"


@final
class Signature:
    """An op apart from its place and from which values and blocks it uses.

    That is its kind, properties, attributes, operand and result types, and its numbers of regions
    and successors. Real programs have few distinct ones, so work that depends on nothing else is
    done once and kept here.
    """

    def __init__(
        self,
        properties: tuple[Attribute | None, ...],
        attributes: Attribute,
        operand_types: tuple[Type, ...],
        result_types: tuple[Type, ...],
        region_count: int,
        successor_count: int,
    ) -> None:
        self.properties = properties
        self.attributes = attributes
        self.operand_types = operand_types
        self.result_types = result_types
        self.region_count = region_count
        self.successor_count = successor_count
        self.passed_checks = False
        self.passed_region_checks = False
        self.passed_outlines: set[object] | None = None
        self.result_names: list[str] | None = None
