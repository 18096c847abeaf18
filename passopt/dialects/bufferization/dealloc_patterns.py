"""The patterns that spare a program copies of buffers, and work in freeing them."""

from functools import reduce
from operator import or_

from passopt.dialects import arith, bufferization, memref
from passopt.dialects.memref.common import IsView
from passopt.ir.constants import constant_int
from passopt.ir.core import Operation, Value
from passopt.ir.effects import ALLOCATE, FREE, UNKNOWN, own_effects
from passopt.ir.types import i1
from passopt.rewrite.patterns import pattern
from passopt.rewrite.rewriter import Rewriter


def _declared_effects(op: Operation, value: Value | None = None) -> int:
    """The kinds of effect that the op says it has: on one value, or else on anything."""
    effects = [each for each in own_effects(op) if value is None or each.value is value]
    return reduce(or_, (each.kinds for each in effects if each.kinds != UNKNOWN), 0)


def _frees_of(buffer: Value) -> list[Operation]:
    return [user for user in buffer.users() if _declared_effects(user, buffer) & FREE]


def _frees_anything(op: Operation) -> bool:
    return any(_declared_effects(inner) & FREE for inner in op.walk())


def _origin(view: Value) -> Value:
    seen: set[Operation] = set()  # in a graph region, views may form a cycle
    while (op := view.defining_op) is not None and op.has_trait(IsView) and op not in seen:
        seen.add(op)
        view = op.operands[0]
    return view


@pattern(bufferization.Clone)
def simplify_clones(op: bufferization.Clone, rw: Rewriter) -> None:
    """If one of the two buffers is freed next in this block, the other can stand for both."""
    source, type_ = op.source, op.result.type
    if source.type is not type_ and not memref.Cast.can_cast(source.type, type_):
        return
    frees = _frees_of(op.result), _frees_of(_origin(source))
    here = [free for each in frees for free in each if free.parent is op.parent]
    if max(map(len, frees)) > 1 or len(here) != 1 or here[0].results:
        return
    following = op.next
    while following is not None and not _frees_anything(following):
        following = following.next
    if following is here[0]:
        rw.replace(op, source if source.type is type_ else memref.Cast(source, type_))
        rw.erase(here[0])


def _update(rw: Rewriter, op: bufferization.Dealloc, pairs: list[tuple[Value, Value]]) -> None:
    """Make these the op's buffers and their conditions."""
    if pairs != _pairs(op):
        with rw.modifying(op):
            op.memrefs = [buffer for buffer, _ in pairs]
            op.conditions = [condition for _, condition in pairs]


def _pairs(op: bufferization.Dealloc) -> list[tuple[Value, Value]]:
    return list(zip(op.memrefs, op.conditions, strict=True))


@pattern(bufferization.Dealloc)
def dealloc_remove_duplicate_dealloc_memrefs(op: bufferization.Dealloc, rw: Rewriter) -> None:
    conditions: dict[Value, Value] = {}
    for buffer, condition in _pairs(op):
        if conditions.setdefault(buffer, condition) is not condition:
            conditions[buffer] = rw.value(arith.OrI(conditions[buffer], condition))
    _update(rw, op, list(conditions.items()))


@pattern(bufferization.Dealloc)
def dealloc_remove_duplicate_retained_memrefs(op: bufferization.Dealloc, rw: Rewriter) -> None:
    retained = list(dict.fromkeys(op.retained))
    if len(retained) < len(op.retained):
        new = rw.insert(bufferization.Dealloc(op.memrefs, op.conditions, retained))
        results = dict(zip(retained, new.results, strict=True))
        rw.replace(op, [results[buffer] for buffer in op.retained])


@pattern(bufferization.Dealloc)
def erase_empty_dealloc(op: bufferization.Dealloc, rw: Rewriter) -> None:
    if not op.memrefs:
        rw.replace(op, [rw.constant(0, i1)] * len(op.results))


@pattern(bufferization.Dealloc)
def erase_always_false_dealloc(op: bufferization.Dealloc, rw: Rewriter) -> None:
    _update(rw, op, [pair for pair in _pairs(op) if constant_int(pair[1]) != 0])


def _producer_effects(buffer: Value) -> int:
    return 0 if buffer.defining_op is None else _declared_effects(buffer.defining_op, buffer)


@pattern(bufferization.Dealloc)
def skip_extract_metadata_of_alloc(op: bufferization.Dealloc, rw: Rewriter) -> None:
    def allocation(buffer: Value) -> Value:
        parts = buffer.defined_by(memref.ExtractStridedMetadata)
        return parts.source if parts and _producer_effects(parts.source) & ALLOCATE else buffer

    _update(rw, op, [(allocation(buffer), condition) for buffer, condition in _pairs(op)])


@pattern(bufferization.Dealloc)
def remove_alloc_dealloc_pair_when_no_other_users(op: bufferization.Dealloc, rw: Rewriter) -> None:
    unused = {
        buffer: producer
        for buffer in op.memrefs
        if buffer.has_one_use and (producer := buffer.defining_op) is not None
        if _producer_effects(buffer) == _declared_effects(producer) == ALLOCATE
        if len(producer.results) == 1
    }
    _update(rw, op, [pair for pair in _pairs(op) if pair[0] not in unused])
    for producer in unused.values():
        rw.erase(producer)
