"""The folds and patterns for chains of `expand_shape` and `collapse_shape`."""

from collections.abc import Sequence
from functools import reduce
from math import prod

from passopt.define.reassociations import Collapse, Expansion, Groups, Regrouping
from passopt.define.shaped_ops import ShapeCast, shaped_type
from passopt.define.slices import Mixed, dynamic_part, static_part
from passopt.dialects import arith
from passopt.dialects.shaped.groups import bridge, factor, nest
from passopt.dialects.shaped.sizes import with_constants
from passopt.ir.attributes import DYNAMIC
from passopt.ir.constants import Constants, Folded
from passopt.ir.core import Value
from passopt.ir.layouts import has_identity_layout
from passopt.ir.shaped import MemRefType
from passopt.ir.types import index
from passopt.rewrite.patterns import Fold, Pattern, Rewrite
from passopt.rewrite.rewriter import Rewriter


def _fold_round_trip(op: Regrouping, known: Constants) -> Folded:
    if op.source.type is op.result.type:
        return op.source
    first = op.source.defined_by(Regrouping)
    if first is None or type(first) is type(op) or first.source.type is not op.result.type:
        return None
    shape = shaped_type(op.result).shape
    if shape.count(DYNAMIC) < 2:
        return first.source
    if first.reassociation != op.reassociation:
        return None
    # Two dynamic sizes that were merged may be split again in other proportions.
    groups = op.reassociation if isinstance(op, Expansion) else ()
    is_determined = all(sum(shape[i] == DYNAMIC for i in group) < 2 for group in groups)
    return first.source if is_determined else None


def _are_contiguous(*values: Value) -> bool:
    types = [value.type for value in values]
    return all(has_identity_layout(each) for each in types if isinstance(each, MemRefType))


def _product(rw: Rewriter, sizes: Sequence[int | Value]) -> int | Value:
    values, number = dynamic_part(sizes), prod(size for size in sizes if isinstance(size, int))
    if not values:
        return number
    product = reduce(lambda a, b: rw.value(arith.MulI(a, b)), values)
    return product if number == 1 else rw.value(arith.MulI(product, rw.constant(number, index)))


class Regroupings:
    """The rewrites of one dialect's pair of ops."""

    def __init__(
        self, expand: type[Expansion], collapse: type[Collapse], cast: type[ShapeCast]
    ) -> None:
        self._expand, self._collapse, self._cast = expand, collapse, cast

    def rewrites(self) -> list[Rewrite]:
        both = (self._expand, self._collapse)
        return [
            Fold(both, _fold_round_trip),
            Pattern(both, self._compose_alike, "ComposeReassociativeReshapeOps"),
            Pattern((self._collapse,), self._collapse_of_expand, "ComposeCollapseOfExpandOp"),
            Pattern((self._expand,), self._expand_of_collapse, "ComposeExpandOfCollapseOp"),
        ]

    def _replace(
        self, rw: Rewriter, op: Regrouping, source: Value, groups: Groups, sizes: Mixed = ()
    ) -> None:
        """Go from `source` to the op's result in one step. Only an expansion needs the `sizes`."""
        type_ = shaped_type(op.result)
        if type_.rank > shaped_type(source).rank:
            new = self._expand(source, groups, type_, static_part(sizes), dynamic_part(sizes))
            rw.replace(op, new)
        else:
            rw.replace(op, self._collapse(source, groups, type_))

    def _compose_alike(self, op: Regrouping, rw: Rewriter) -> None:
        first = op.source.defined_by(type(op))
        if first is None or len(first.reassociation) == len(op.reassociation):
            return
        if _are_contiguous(first.source, op.source, op.result):
            coarse, fine = sorted([first.reassociation, op.reassociation], key=len)
            sizes = op.output_sizes() if isinstance(op, Expansion) else ()
            self._replace(rw, op, first.source, nest(fine, coarse), sizes)

    def _collapse_of_expand(self, op: Collapse, rw: Rewriter) -> None:
        first = op.source.defined_by(self._expand)
        if first is None or first.source.type is op.result.type:
            return
        coarse, fine = sorted([first.reassociation, op.reassociation], key=len)
        groups = factor(fine, coarse)
        if groups is None or not _are_contiguous(first.source, op.source):
            return
        if len(coarse) == len(fine):
            rw.replace(op, self._cast(first.source, op.result.type))
            return
        sizes = with_constants(first.output_sizes())
        merged = op.reassociation if len(op.reassociation) > len(coarse) else ()
        products = [_product(rw, [sizes[position] for position in group]) for group in merged]
        self._replace(rw, op, first.source, groups, products)

    def _expand_of_collapse(self, op: Expansion, rw: Rewriter) -> None:
        first = op.source.defined_by(self._collapse)
        if first is None or not _are_contiguous(first.source, op.source):
            return
        before = shaped_type(first.source).shape, first.reassociation
        after = shaped_type(op.result).shape, op.reassociation
        if len(before[0]) != len(after[0]):
            wide, narrow = (before, after) if len(before[0]) > len(after[0]) else (after, before)
            if (groups := bridge(*wide, *narrow)) is not None:
                self._replace(rw, op, first.source, groups, op.output_sizes())
