"""The graph: operations in blocks in regions, and the values between them.

Read the fields freely. Change them through the methods, which keep use lists and parents right.
Methods of `Operation` are final so that compiled callers skip the lookup in an op's own class.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Final, TypeVar, final, overload

from mypy_extensions import mypyc_attr

from passopt import registry
from passopt.ir.attribute import Attribute, Type
from passopt.ir.attributes import DictionaryAttr
from passopt.ir.definition import UNREGISTERED, OpDefinition, Signature
from passopt.ir.diagnostics import Diagnostic, DiagnosticError, Severity, report
from passopt.ir.locations import UNKNOWN_LOCATION, Location, resolve
from passopt.support.source import Source

OpT = TypeVar("OpT", bound="Operation")

# Ops are numbered with gaps, so that most insertions leave the numbering valid.
_ORDER_GAP: Final = 1 << 16


@final
class Use:
    """Operand `index` of `op`: a link in the list of its value's uses, newest first."""

    def __init__(self, op: Operation, index: int) -> None:
        self.op = op
        self.index = index
        self.prev: Use | None = None
        self.next: Use | None = None


class Value:
    """An op's result or a block's argument."""

    def __init__(self, type: Type, offset: int = 0) -> None:
        self.type = type
        self.offset = offset  # of its name in the source
        self.first_use: Use | None = None

    @property
    def defining_op(self) -> Operation | None:
        return None

    @property
    def block(self) -> Block | None:
        """The block that defines this value."""
        return None

    @property
    def location(self) -> Location:
        return UNKNOWN_LOCATION

    @property
    def is_used(self) -> bool:
        return self.first_use is not None

    @property
    def has_one_use(self) -> bool:
        return self.first_use is not None and self.first_use.next is None

    def defined_by(self, kind: type[OpT]) -> OpT | None:
        """The op that defines this value, if it is of this class."""
        op: Any = self.defining_op
        found: OpT | None = op if isinstance(op, kind) else None
        return found

    def uses(self) -> list[Use]:
        found: list[Use] = []
        use = self.first_use
        while use is not None:
            found.append(use)
            use = use.next
        return found

    def users(self) -> list[Operation]:
        return list(dict.fromkeys([use.op for use in self.uses()]))

    def replace_all_uses_with(self, other: Value) -> None:
        while other is not self and (use := self.first_use) is not None:
            _unlink(use, self)
            _link(use, other)
            use.op.operands[use.index] = other


def _link(use: Use, value: Value) -> None:
    first = use.next = value.first_use
    if first is not None:
        first.prev = use
    value.first_use = use


def _unlink(use: Use, value: Value) -> None:
    before, after = use.prev, use.next
    if before is None:
        value.first_use = after
    else:
        before.next = after
    if after is not None:
        after.prev = before
    use.prev = use.next = None


@final
class OpResult(Value):
    """A value that an op gives."""

    def __init__(self, type: Type, op: Operation, index: int) -> None:
        self.type = type
        self.offset = 0
        self.first_use = None
        self.op = op
        self.index = index

    @property
    def defining_op(self) -> Operation | None:
        return self.op

    @property
    def block(self) -> Block | None:
        return self.op.parent

    @property
    def location(self) -> Location:
        return self.op.location

    def __repr__(self) -> str:
        return f"<result {self.index} of {self.op.name} : {self.type}>"


@final
class BlockArgument(Value):
    """A value that a block receives from a branch, or from the op around it."""

    def __init__(self, type: Type, owner: Block, index: int, origin: Location | Source) -> None:
        self.type = type
        self.offset = 0
        self.first_use = None
        self.owner = owner
        self.index = index
        self.origin = origin

    @property
    def block(self) -> Block | None:
        return self.owner

    @property
    def location(self) -> Location:
        return resolve(self.origin, self.offset)

    def __repr__(self) -> str:
        return f"<block argument {self.index} : {self.type}>"


@mypyc_attr(allow_interpreted_subclasses=True)
class Operation:
    """An instance of any op. Those of registered dialects belong to a subclass of `define.Op`."""

    __slots__ = (
        "attributes", "definition", "external_resources", "next", "offset", "operand_uses",
        "operands", "order", "origin", "parent", "prev", "properties", "regions", "results",
        "signature", "successors",
    )  # fmt: skip

    definition: OpDefinition
    operands: list[Value]
    operand_uses: tuple[Use, ...]
    results: tuple[OpResult, ...]
    # In the order of `definition.properties`. An unregistered op has its whole `<...>` as one.
    properties: tuple[Attribute | None, ...]
    attributes: DictionaryAttr
    successors: tuple[Block, ...]
    regions: tuple[Region, ...]

    parent: Block | None
    prev: Operation | None
    next: Operation | None
    order: int  # rises along the block while `parent.is_ordered`
    origin: Location | Source
    offset: int
    signature: Signature | None  # a cache; `signature_of` checks it
    # A top op keeps its file's `external_resources`: group -> key -> literal.
    external_resources: dict[str, dict[str, str]] | None

    @property
    def name(self) -> str:
        return self.definition.name

    @property
    def location(self) -> Location:
        return resolve(self.origin, self.offset)

    @location.setter
    def location(self, location: Location) -> None:
        self.origin = location

    @property
    def parent_op(self) -> Operation | None:
        return parent_op(self)

    @final
    def has_trait(self, trait: object) -> bool:
        return trait in self.definition.traits

    @final
    def get_attribute(self, name: str) -> Attribute | None:
        """A property or an attribute, by its name in the generic form."""
        index = self.definition.property_index.get(name, -1)
        if index >= 0:
            return self.properties[index]
        if self.definition.flags & UNREGISTERED:
            properties = self.properties[0]
            if isinstance(properties, DictionaryAttr) and name in properties.names:
                return properties.get(name)
        return self.attributes.get(name)

    @final
    def set_attribute(self, name: str, value: Attribute | None) -> None:
        """Set a property or an attribute, or remove it with None."""
        index = self.definition.property_index.get(name, -1)
        if index >= 0:
            self.properties = (*self.properties[:index], value, *self.properties[index + 1 :])
            return
        if self.definition.flags & UNREGISTERED:
            properties = self.properties[0]
            if isinstance(properties, DictionaryAttr) and name in properties.names:
                self.properties = (properties.with_entry(name, value),)
                return
        self.attributes = self.attributes.with_entry(name, value)

    @final
    def set_operand(self, index: int, value: Value) -> None:
        use = self.operand_uses[index]
        _unlink(use, self.operands[index])
        _link(use, value)
        self.operands[index] = value

    @final
    def set_operands(self, values: Iterable[Value]) -> None:
        operands = list(values)
        for use in self.operand_uses:
            _unlink(use, self.operands[use.index])
        self.operands = operands
        self.operand_uses = _use_all(self, operands)

    @final
    def set_successors(self, blocks: Sequence[Block]) -> None:
        for block in self.successors:
            block.branches.pop(self, None)
        self.successors = tuple(blocks)
        for block in self.successors:
            block.branches[self] = block.branches.get(self, 0) + 1

    @final
    def replace_all_uses_with(self, values: Sequence[Value]) -> None:
        if len(values) != len(self.results):
            raise ValueError(f"'{self.name}' has {len(self.results)} results, not {len(values)}")
        for result in self.results:
            result.replace_all_uses_with(values[result.index])

    @final
    def is_used(self) -> bool:
        for result in self.results:
            if result.first_use is not None:
                return True
        return False

    @final
    def is_before(self, other: Operation) -> bool:
        """Whether this op comes first. Both must be in one block."""
        block = self.parent
        if block is None or block is not other.parent:
            raise ValueError("the ops are not in the same block")
        if not block.is_ordered:
            block.renumber()
        return self.order < other.order

    @final
    def is_ancestor_of(self, other: Operation) -> bool:
        """Whether `other` is this op or lies inside it."""
        op: Operation | None = other
        while op is not None and op is not self:
            op = parent_op(op)
        return op is not None

    @overload
    def walk(self, *, post_order: bool = False) -> list[Operation]: ...
    @overload
    def walk(self, kind: type[OpT], *, post_order: bool = False) -> list[OpT]: ...
    @final
    def walk(self, kind: Any = None, *, post_order: bool = False) -> list[Any]:
        """This op and all inside it. It is a snapshot, so the loop may change the IR."""
        found: list[Operation] = []
        _walk(self, found, post_order)
        return found if kind is None else [op for op in found if isinstance(op, kind)]

    @final
    def detach(self) -> None:
        """Take the op out of its block, keeping its operands and uses."""
        block, before, after = self.parent, self.prev, self.next
        if block is None:
            return
        if before is None:
            block.first = after
        else:
            before.next = after
        if after is None:
            block.last = before
        else:
            after.prev = before
        self.parent = self.prev = self.next = None

    @final
    def erase(self) -> None:
        """Delete the op and all inside it. Only what is deleted may still use its results."""
        self.require_unused()
        self.detach()
        for op in self.walk():
            op.drop_references()

    @final
    def drop_references(self) -> None:
        """Cut a deleted op loose from the values and blocks that it uses."""
        self.set_operands(_NOTHING)
        if self.successors:
            self.set_successors(_NOTHING)
        self.results = _NOTHING  # they point back, and the cycle collector may be off

    @final
    def require_unused(self) -> None:
        for result in self.results:
            use = result.first_use
            while use is not None:
                if not self.is_ancestor_of(use.op):
                    raise ValueError(f"cannot erase '{self.name}': '{use.op.name}' still uses it")
                use = use.next

    @final
    def error(self, message: str, prefix: bool = True) -> DiagnosticError:
        """An error at this op, to raise. With `prefix` it starts `'dialect.name' op`."""
        text = f"'{self.definition.name}' op {message}" if prefix else message
        return DiagnosticError(Diagnostic("error", text, self.origin, self.offset, self))

    @final
    def report(self, severity: Severity, message: str) -> None:
        """Emit a warning or a remark at this op."""
        report(Diagnostic(severity, message, self.origin, self.offset, self))

    def __str__(self) -> str:
        text: str = registry.load(registry.PRINTER)(self)
        return text.rstrip("\n")

    def __repr__(self) -> str:
        return f"<{self.name} at {self.location}>"


def initialize_op(
    op: Operation,
    definition: OpDefinition,
    operands: list[Value],
    result_types: list[Type],
    properties: tuple[Attribute | None, ...],
    attributes: DictionaryAttr,
    origin: Location | Source,
    offset: int,
) -> None:
    """Fill in a freshly allocated op, which takes over the list of operands."""
    op.definition = definition
    op.operands = operands
    op.operand_uses = _use_all(op, operands)
    if len(result_types) == 1:
        op.results = (OpResult(result_types[0], op, 0),)
    elif result_types:
        op.results = tuple([OpResult(type_, op, i) for i, type_ in enumerate(result_types)])
    else:
        op.results = _NOTHING
    op.properties = properties
    op.attributes = attributes
    op.successors = _NOTHING
    op.regions = _NOTHING
    op.parent = op.prev = op.next = None
    op.order = 0
    op.origin = origin
    op.offset = offset
    op.signature = None
    op.external_resources = None


_NOTHING: Final[tuple[Any, ...]] = ()


def _use_all(op: Operation, operands: list[Value]) -> tuple[Use, ...]:
    uses = tuple(Use(op, 0) for _ in operands)
    for index in range(len(uses)):
        use = uses[index]
        use.index = index
        _link(use, operands[index])
    return uses


def adopt_regions(op: Operation, regions: Sequence[Region]) -> None:
    op.regions = tuple(regions)
    for region in op.regions:
        region.parent = op


def parent_op(op: Operation) -> Operation | None:
    block = op.parent
    if block is None:
        return None
    region = block.parent
    return None if region is None else region.parent


def _walk(op: Operation, found: list[Operation], post_order: bool) -> None:
    if not post_order:
        found.append(op)
    for region in op.regions:
        for block in region.blocks:
            child = block.first
            while child is not None:
                _walk(child, found, post_order)
                child = child.next
    if post_order:
        found.append(op)


@final
class Block:
    """Arguments and a list of ops, in a region."""

    def __init__(self, argument_types: Iterable[Type] | None = None) -> None:
        self.arguments: list[BlockArgument] = []
        self.first: Operation | None = None
        self.last: Operation | None = None
        self.parent: Region | None = None
        self.branches: dict[Operation, int] = {}  # each op that goes here, and by how many edges
        self.is_ordered = True
        if argument_types is not None:
            for type_ in argument_types:
                self.add_argument(type_)

    @property
    def parent_op(self) -> Operation | None:
        return None if self.parent is None else self.parent.parent

    @property
    def terminator(self) -> Operation:
        """The last op, of a block that is known to have one."""
        if self.last is None:
            raise ValueError("the block is empty")
        return self.last

    @property
    def argument_types(self) -> tuple[Type, ...]:
        return tuple(argument.type for argument in self.arguments)

    def successors(self) -> tuple[Block, ...]:
        return _NOTHING if self.last is None else self.last.successors

    def predecessors(self) -> list[Block]:
        """One entry for each edge, so a block may appear twice."""
        found: list[Block] = []
        for op, edges in self.branches.items():
            if op.parent is not None:
                found += [op.parent] * edges
        return found

    @overload
    def ops(self) -> list[Operation]: ...
    @overload
    def ops(self, kind: type[OpT]) -> list[OpT]: ...
    def ops(self, kind: Any = None) -> list[Any]:
        """The ops directly in this block. It is a snapshot, so the loop may change the IR."""
        found: list[Operation] = []
        op = self.first
        while op is not None:
            if kind is None or isinstance(op, kind):
                found.append(op)
            op = op.next
        return found

    def __iter__(self) -> Iterator[Operation]:
        return iter(self.ops())

    def add_argument(
        self, type: Type, origin: Location | Source = UNKNOWN_LOCATION
    ) -> BlockArgument:
        argument = BlockArgument(type, self, len(self.arguments), origin)
        self.arguments.append(argument)
        return argument

    def erase_argument(self, index: int) -> None:
        if self.arguments[index].is_used:
            raise ValueError(f"cannot erase block argument {index}: it is still used")
        del self.arguments[index]
        for position, argument in enumerate(self.arguments):
            argument.index = position

    def append(self, op: Operation) -> None:
        self.insert(op, None)

    def insert(self, op: Operation, before: Operation | None) -> None:
        """Put `op` before an op of this block, or last. It leaves any block that it was in."""
        if before is not None and before.parent is not self:
            raise ValueError(f"'{before.name}' is not in this block")
        if op is before:
            return
        if op.parent is not None:
            op.detach()
        after = self.last if before is None else before.prev
        op.parent, op.prev, op.next = self, after, before
        if after is None:
            self.first = op
        else:
            after.next = op
        if before is None:
            self.last = op
            op.order = 0 if after is None else after.order + _ORDER_GAP
            return
        before.prev = op
        if after is None:
            op.order = before.order - _ORDER_GAP
        else:
            op.order = (after.order + before.order) >> 1
            self.is_ordered = self.is_ordered and op.order != after.order

    def renumber(self) -> None:
        for position, op in enumerate(self.ops()):
            op.order = position * _ORDER_GAP
        self.is_ordered = True


@final
class Region:
    """A list of blocks in an op. Control enters at the first."""

    def __init__(self, *blocks: Block) -> None:
        self.blocks: list[Block] = []
        self.parent: Operation | None = None
        self._last_index = 0
        for block in blocks:
            self.append(block)

    @property
    def entry(self) -> Block:
        return self.blocks[0]

    def contains(self, block: Block | None) -> bool:
        """Whether the block lies in this region, however deeply. Try it on `value.block`."""
        while block is not None and block.parent is not self:
            owner = block.parent_op
            block = None if owner is None else owner.parent
        return block is not None

    def append(self, block: Block) -> None:
        self.insert(len(self.blocks), block)

    def insert(self, index: int, block: Block) -> None:
        if block.parent is not None:
            raise ValueError("the block is already in a region")
        block.parent = self
        self.blocks.insert(index, block)

    def index(self, block: Block) -> int:
        """Edits cluster, so the search spreads out from the block that was found last."""
        blocks, start = self.blocks, self._last_index
        for distance in range(max(start + 1, len(blocks) - start)):
            for position in (start + distance, start - distance):
                if 0 <= position < len(blocks) and blocks[position] is block:
                    self._last_index = position
                    return position
        raise ValueError("the block is not in this region")

    def remove(self, block: Block) -> None:
        del self.blocks[self.index(block)]
        block.parent = None
