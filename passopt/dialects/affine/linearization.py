"""The folds and patterns of `affine.delinearize_index` and `affine.linearize_index`.

A basis here has one size for each digit. The first is None where the op leaves it out.
"""

from collections.abc import Sequence
from itertools import accumulate
from operator import mul
from typing import NamedTuple

from passopt.define.directives import mixed
from passopt.define.slices import dynamic_part, static_part
from passopt.dialects import affine
from passopt.dialects.affine import DelinearizeIndex, LinearizeIndex, Size
from passopt.dialects.affine.validity import DIMENSION, role_of
from passopt.ir.affine import AffineConstant, AffineExpr, symbol
from passopt.ir.affine_maps import AffineMap
from passopt.ir.attributes import DYNAMIC, IntegerAttr
from passopt.ir.constants import Constants, Folded, constant_int
from passopt.ir.core import Value
from passopt.ir.types import index
from passopt.rewrite.patterns import fold, in_place_fold, pattern
from passopt.rewrite.rewriter import Rewriter
from passopt.support.integers import INT64_MAX, to_signed


def _fields(basis: Sequence[Size]) -> tuple[Sequence[int], Sequence[Value]]:
    sizes = [size for size in basis if size is not None]
    return static_part(sizes), dynamic_part(sizes)


def _delinearize(rw: Rewriter, whole: Value, basis: Sequence[Size]) -> list[Value]:
    return list(rw.insert(DelinearizeIndex(whole, [index] * len(basis), *_fields(basis))).results)


def _linearize(digits: Sequence[Value], basis: Sequence[Size], disjoint: bool) -> LinearizeIndex:
    return LinearizeIndex(digits, *_fields(basis), disjoint)


def _number(size: Size) -> int | None:
    return None if size is None else constant_int(size)


@in_place_fold(DelinearizeIndex, LinearizeIndex)
def make_basis_static(op: DelinearizeIndex | LinearizeIndex) -> bool:
    """A size that is not positive stays a value, since the op could not hold it."""
    before = mixed(op.static_basis, op.dynamic_basis)
    after = [number if (number := constant_int(size) or 0) > 0 else size for size in before]
    if after != before:
        op.static_basis, op.dynamic_basis = _fields(after)
    return after != before


@fold(DelinearizeIndex)
def fold_delinearize(op: DelinearizeIndex, known: Constants) -> Folded:
    if len(op.results) == 1:
        return op.linear_index
    rest = known.integer(op.linear_index)
    if rest is None or op.dynamic_basis or not op.results:
        return None
    digits = []
    for size in reversed(op.static_basis[1 - len(op.results) :]):
        rest, digit = divmod(rest, size)
        digits.append(digit)
    return [IntegerAttr(digit, index) for digit in (rest, *reversed(digits))]


@fold(LinearizeIndex)
def fold_linearize(op: LinearizeIndex, known: Constants) -> Folded:
    if len(op.multi_index) == 1:
        return op.multi_index[0]
    total = 0
    for value, size in zip(op.multi_index, op.basis(), strict=True):
        digit = known.integer(value)
        if digit is None or isinstance(size, Value):
            return None
        total = total * (size or 0) + digit
    return IntegerAttr(to_signed(total, 64), index)


def _disjoint_source(op: DelinearizeIndex) -> LinearizeIndex | None:
    source = op.linear_index.defined_by(LinearizeIndex)
    return source if source is not None and source.disjoint else None


def _replace_tail(
    op: DelinearizeIndex, source: LinearizeIndex, digits: int, results: int, rw: Rewriter
) -> list[Value]:
    """The results before the last few, from the digits of the source before its last few."""
    head = _linearize(source.multi_index[:-digits], source.basis()[:-digits], True)
    head.location = source.location
    return _delinearize(rw, rw.value(head), op.basis()[:-results])


@pattern(DelinearizeIndex)
def cancel_delinearize_of_linearize_disjoint_exact_tail(op: DelinearizeIndex, rw: Rewriter) -> None:
    source = _disjoint_source(op)
    if source is None:
        return
    ours, theirs = op.basis(), source.basis()
    count = 0
    for mine, other in zip(reversed(ours), reversed(theirs), strict=False):
        if mine is None or mine != other:
            break
        count += 1
    if count and ours == theirs:
        rw.replace(op, source.multi_index)
    elif count:
        rw.replace(op, [*_replace_tail(op, source, count, count, rw), *source.multi_index[-count:]])


@pattern(DelinearizeIndex)
def drop_unit_extent_basis(op: DelinearizeIndex, rw: Rewriter) -> None:
    basis = op.basis()
    kept = [size for size in basis if _number(size) != 1]
    if len(kept) < len(basis):
        zero = rw.constant(0, index)
        digits = iter(_delinearize(rw, op.linear_index, kept) if kept else ())
        rw.replace(op, [zero if _number(size) == 1 else next(digits) for size in basis])


@pattern(DelinearizeIndex)
def split_delinearize_spanning_last_linearize_arg(op: DelinearizeIndex, rw: Rewriter) -> None:
    """If the last few results together are the source's last digit, take them from that alone."""
    source = _disjoint_source(op)
    if source is None or not source.static_basis or source.static_basis[-1] == DYNAMIC:
        return
    sizes = [*reversed(op.static_basis), DYNAMIC]
    products = list(accumulate(sizes[: sizes.index(DYNAMIC)], mul))
    last = source.static_basis[-1]
    count = products.index(last) + 1 if last in products else 0
    if count > 1:
        head = _replace_tail(op, source, 1, count, rw)
        rw.replace(op, head + _delinearize(rw, source.multi_index[-1], op.basis()[-count:]))


class _Run(NamedTuple):
    """Neighbouring digits of a linearisation that are neighbouring results of one source."""

    source: DelinearizeIndex
    digits: slice
    results: slice
    basis: list[Size]


def _run_at(op: LinearizeIndex, start: int) -> _Run | None:
    digits, basis = op.multi_index, op.basis()
    source = digits[start].defined_by(DelinearizeIndex)
    if source is None:
        return None
    first, sizes = source.results.index(digits[start]), source.basis()
    # The size of an outermost digit does not matter, or is vouched for by `disjoint`.
    is_free = first == 0 and (start == 0 or (op.disjoint and sizes[0] is None))
    if sizes[first] != basis[start] and not is_free:
        return None
    ours = zip(digits[start + 1 :], basis[start + 1 :], strict=True)
    theirs = zip(source.results[first + 1 :], sizes[first + 1 :], strict=True)
    length = 1
    for mine, other in zip(ours, theirs, strict=False):
        if mine != other:
            break
        length += 1
    span = slice(start, start + length)
    return _Run(source, span, slice(first, first + length), basis[span]) if length > 1 else None


def _product(sizes: list[Size]) -> tuple[AffineExpr, list[Value]] | None:
    """As a map over symbols, unless `affine.apply` could not hold it."""
    product: AffineExpr = AffineConstant(1)
    symbols: list[Value] = []
    for size in sizes:
        if isinstance(size, Value) and constant_int(size) is None:
            product *= symbol(len(symbols))
            symbols.append(size)
        elif (number := _number(size)) is not None and number < 1:
            return None
        else:
            product *= number or 1
    is_valid = product.divisor <= INT64_MAX and DIMENSION not in map(role_of, symbols)
    return (product, symbols) if is_valid else None


@pattern(LinearizeIndex)
def cancel_linearize_of_delinearize_portion(op: LinearizeIndex, rw: Rewriter) -> None:
    """Make one digit of each run that would only be taken apart and put together again."""
    runs: dict[DelinearizeIndex, _Run] = {}
    position = 0
    while position < len(op.multi_index):
        run = _run_at(op, position)
        if run is None or run.source in runs or _product(run.basis) is None:
            position += 1
        else:
            runs[run.source] = run
            position = run.digits.stop
    if not runs:
        return
    digits, basis = list(op.multi_index), op.basis()
    merged = [(run, *_merge(run, op, rw.fork())) for run in runs.values()]
    for run, digit, size, _ in reversed(merged):
        digits[run.digits], basis[run.digits] = [digit], [size]
    rw.replace(op, _linearize(digits, basis, op.disjoint))
    for run, _, _, results in merged:
        if results:
            rw.replace(run.source, results)


def _merge(run: _Run, user: LinearizeIndex, rw: Rewriter) -> tuple[Value, Size, list[Value]]:
    """The run as one digit, its size, and the values that the source's results become, if any."""
    source, basis = run.source, run.source.basis()
    # An outermost size that only the user has may be defined after the source.
    is_late = isinstance(run.basis[0], Value) and run.basis[0] != basis[run.results.start]
    size = _merged_size(run.basis, rw.before(user if is_late else source))
    if len(run.basis) == len(basis):
        return source.linear_index, size, []
    parts = [None, *run.basis[1:]] if is_late else run.basis
    basis[run.results] = [None if is_late else size]
    results = _delinearize(rw.before(source), source.linear_index, basis)
    at = run.results.start
    digit = results[at]
    results[at : at + 1] = _delinearize(rw, digit, parts)
    return digit, size, results


def _merged_size(sizes: list[Size], rw: Rewriter) -> Size:
    product = _product(sizes)
    if product is None or sizes[0] is None:
        return None
    if isinstance(product[0], AffineConstant):
        return product[0].value
    return rw.value(affine.Apply(AffineMap.of(product[0]), product[1]))


@pattern(LinearizeIndex)
def drop_linearize_leading_zero(op: LinearizeIndex, rw: Rewriter) -> None:
    digits = op.multi_index
    if len(digits) > 1 and constant_int(digits[0]) == 0:
        rw.replace(op, _linearize(digits[1:], op.basis()[1:], op.disjoint))


@pattern(LinearizeIndex)
def drop_linearize_unit_components_if_disjoint_or_zero(op: LinearizeIndex, rw: Rewriter) -> None:
    kept = [
        (digit, size)
        for digit, size in zip(op.multi_index, op.basis(), strict=True)
        if _number(size) != 1 or not (op.disjoint or constant_int(digit) == 0)
    ]
    if len(kept) < len(op.multi_index):
        digits, basis = [digit for digit, _ in kept], [size for _, size in kept]
        rw.replace(op, _linearize(digits, basis, op.disjoint) if kept else rw.constant(0, index))
