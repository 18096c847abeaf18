"""The rewriter of a conversion.

A replaced op stays in the IR, with its uses, until the conversion ends. So a pattern always sees
its op, and the ops that feed it, with the types that they were written with.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import final

from passopt.ir.attribute import Type
from passopt.ir.core import Block, Operation, OpResult, Value
from passopt.ir.diagnostics import quoted
from passopt.rewrite.casts import make_cast, reconcile
from passopt.rewrite.rewriter import Listener, Rewriter
from passopt.rewrite.type_converter import TypeConverter, Unconvertible


@final
class ConversionRewriter(Rewriter):
    """`rw[value]` is what a value has become, in its converted type."""

    def __init__(self, types: TypeConverter, *listeners: Listener) -> None:
        super().__init__(*listeners)
        self.types = types
        self.replaced: set[Operation] = set()
        self._doomed: list[Operation] = []
        self._replacements: dict[Value, list[Value]] = {}
        self._bridges: dict[object, list[Value]] = {}  # by the values and the wanted types
        self._joined: dict[object, list[Value]] = {}  # by the values alone
        self._casts: dict[Operation, Type] = {}  # each with the type that was converted

    def __getitem__(self, value: Value) -> Value:
        return self.as_types(value, (self.types.convert(value.type),))[0]

    def parts(self, value: Value) -> list[Value]:
        """What a value has become, if its type may stand for any number of others."""
        return self.as_types(value, self.types.expand(value.type))

    def converted(self, values: Iterable[Value]) -> list[Value]:
        """The parts of all the values, in one list."""
        return [part for value in values for part in self.parts(value)]

    def result_types(self, op: Operation) -> list[Type]:
        return self.types.expand_all([result.type for result in op.results])

    def as_types(self, value: Value, wanted: tuple[Type, ...]) -> list[Value]:
        """What stands for a value now, cast to these types unless it has them."""
        latest = self._latest(value)
        return latest if _have_types(latest, wanted) else self._bridge(latest, wanted, value)

    def _latest(self, value: Value) -> list[Value]:
        parts = self._replacements.get(value)
        while parts is not None and len(parts) == 1:
            value = parts[0]
            parts = self._replacements.get(value)
        if parts is None:
            return [value]
        return [latest for part in parts for latest in self._latest(part)]

    def replace(self, op: Operation, new: Operation | Value | Sequence[Value]) -> None:
        """As in any rewriter, but the new values may be of the converted types."""
        if isinstance(new, Operation):
            values: list[Value] = list((self.insert(new) if new.parent is None else new).results)
        else:
            values = [new] if isinstance(new, Value) else list(new)
        if len(values) == len(op.results) and all(self._is_single(each) for each in op.results):
            self.replace_each(op, [[value] for value in values])
            return
        counts = [len(self.types.expand(result.type)) for result in op.results]
        if sum(counts) != len(values):
            raise ValueError(f"'{op.name}' needs {sum(counts)} values, not {len(values)}")
        self.replace_each(op, [[values.pop(0) for _ in range(count)] for count in counts])

    def _is_single(self, value: Value) -> bool:
        try:
            return len(self.types.expand(value.type)) == 1
        except Unconvertible:
            return True

    def replace_each(self, op: Operation, groups: Sequence[Sequence[Value]]) -> None:
        """Replace each result with any number of values."""
        for result in op.results:
            self.replace_value(result, groups[result.index])
        self.erase(op)

    def replace_value(self, value: Value, parts: Sequence[Value]) -> None:
        for part in parts:
            if isinstance(part, OpResult) and part.op.parent is None:
                self.insert(part.op)
        self._replacements[value] = list(parts)
        self.changes += 1

    def erase(self, op: Operation) -> None:
        """All that uses the op must be replaced or erased too, before the conversion ends."""
        self.replaced.update(op.walk() if op.regions else [op])
        self._doomed.append(op)
        self.changes += 1

    def convert_block(
        self, block: Block, expand: Callable[[Type], Sequence[Type]] | None = None
    ) -> None:
        """Give a block arguments of the converted types, or of those that `expand` gives."""
        old = block.arguments
        groups = [tuple((expand or self.types.expand)(argument.type)) for argument in old]
        if groups == [(argument.type,) for argument in old]:
            return
        block.arguments = []
        for argument in old:
            parts = [block.add_argument(each, argument.location) for each in groups[argument.index]]
            self.replace_value(argument, parts)

    def inline_block(self, block: Block, arguments: Sequence[Value] = ()) -> None:
        """The values may be of the converted types. The block's ops still see the original ones."""
        values = list(arguments)
        for argument in block.arguments[: len(values)]:
            value = values[argument.index]
            if value.type is not argument.type:
                values[argument.index] = self.as_types(value, (argument.type,))[0]
        super().inline_block(block, values)

    def _bridge(
        self, values: list[Value], wanted: tuple[Type, ...], original: Value
    ) -> list[Value]:
        """One cast serves all uses, so it goes right after the values are defined."""
        key: object = (*(values or [original]), *wanted)
        bridged = self._bridges.get(key)
        if bridged is None:
            cast = make_cast(values, wanted)
            cast.location = original.location
            last = _last_defined(values or [original])
            block, source = last.block, last.defining_op
            if block is None:
                raise ValueError("a conversion pattern used a value that is in no block")
            block.insert(cast, block.first if source is None else source.next)
            self._casts[cast] = original.type
            bridged = self._bridges[key] = list(cast.results)
            if wanted != (original.type,) and values:
                self._joined[(*values,)] = bridged
        return bridged

    def _in_own_type(self, value: Value) -> Value:
        """Parts that have been put together once are not put together again."""
        latest = self._latest(value)
        if _have_types(latest, (value.type,)):
            return latest[0]
        return self._bridge(self._joined.get((*latest,), latest), (value.type,), value)[0]

    def commit(self) -> None:
        """Carry out the replacements, and bridge what still has to be."""
        for value in self._replacements:
            if any(use.op not in self.replaced for use in value.uses()):
                value.replace_all_uses_with(self._in_own_type(value))
        for op in self._doomed:
            for result in op.results:
                user = next((u.op for u in result.uses() if u.op not in self.replaced), None)
                if user is not None and user not in self._casts:
                    failure = op.error(
                        f"was erased, but its result of type {quoted(result.type)} is used"
                    )
                    raise failure.note("see the user here", user.origin, user.offset)
        for op in reversed(self._doomed):
            op.detach()
        for op in self.replaced:
            op.drop_references()
        rewriter = Rewriter()
        for cast in reconcile([cast for cast in self._casts if cast.parent is not None]):
            wanted = tuple([result.type for result in cast.results])
            inputs, original = list(cast.operands), self._casts[cast]
            made = self.types.materialize(rewriter.before(cast), inputs, wanted, original)
            if made is not None:
                rewriter.replace(cast, made)


def _have_types(values: list[Value], types: tuple[Type, ...]) -> bool:
    if len(values) != len(types):
        return False
    for index in range(len(values)):
        if values[index].type is not types[index]:
            return False
    return True


def _last_defined(values: list[Value]) -> Value:
    last = values[0]
    for value in values[1:]:
        op, other = value.defining_op, last.defining_op
        if op is not None and (
            other is None or op.parent is not other.parent or other.is_before(op)
        ):
            last = value
    return last
