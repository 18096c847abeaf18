"""Building index arithmetic that is already composed and simplified, for any lowering to use.

    s0, s1, s2 = map(symbol, range(3))
    offset = folded_apply(rw, s0 + s1 * s2, [base, index, 4])   # a number, or a value
    value = as_value(rw, offset)

An expression stands for the map that has just the inputs it needs. Operands are the dimensions
and then the symbols, and each is a value or a number.
"""

from collections.abc import Sequence

from passopt.dialects import affine
from passopt.dialects.affine.composition import Applied, canonicalize, compose, concatenate
from passopt.ir.affine import AffineConstant, AffineExpr, AffineInput
from passopt.ir.affine_maps import AffineMap
from passopt.ir.core import Value
from passopt.ir.types import index
from passopt.rewrite.rewriter import Rewriter

Index = int | Value


def as_value(rw: Rewriter, item: Index) -> Value:
    return rw.constant(item, index) if isinstance(item, int) else item


def composed_apply(rw: Rewriter, of: AffineMap | AffineExpr, operands: Sequence[Index]) -> Value:
    """Insert an `affine.apply` that takes in those which give its operands."""
    return rw.value(affine.Apply(*compose(*_without_numbers(of, operands))))


def folded_apply(rw: Rewriter, of: AffineMap | AffineExpr, operands: Sequence[Index]) -> Index:
    """As `composed_apply`, but with no new op if the result is a number or an operand."""
    return _folded(rw, affine.Apply, *compose(*_without_numbers(of, operands)))


def folded_results(rw: Rewriter, of: AffineMap, operands: Sequence[Index]) -> list[Index]:
    """`folded_apply` for each result of a map."""
    return [folded_apply(rw, of.with_results([result]), operands) for result in of.results]


def folded_min(rw: Rewriter, of: AffineMap, operands: Sequence[Index]) -> Index:
    """The smallest result of a map: a number, an operand, or a new `affine.min`."""
    return _folded(rw, affine.Min, *_compose_each(*_without_numbers(of, operands)))


def folded_max(rw: Rewriter, of: AffineMap, operands: Sequence[Index]) -> Index:
    return _folded(rw, affine.Max, *_compose_each(*_without_numbers(of, operands)))


def _compose_each(affine_map: AffineMap, operands: list[Value]) -> Applied:
    parts = [compose(affine_map.with_results([result]), operands) for result in affine_map.results]
    return canonicalize(*concatenate([canonicalize(*part) for part in parts]))


def _folded(
    rw: Rewriter, kind: type[affine.MapApplication], affine_map: AffineMap, operands: list[Value]
) -> Index:
    results = affine_map.results
    numbers = [result.value for result in results if isinstance(result, AffineConstant)]
    if len(numbers) == len(results):
        return max(numbers) if kind is affine.Max else min(numbers)
    if len(results) == 1 and isinstance(results[0], AffineInput):
        return operands[affine_map.index_of(results[0])]
    return rw.value(kind(affine_map, operands))


def _without_numbers(of: AffineMap | AffineExpr, operands: Sequence[Index]) -> Applied:
    affine_map = of if isinstance(of, AffineMap) else AffineMap.of(of)
    if len(operands) < affine_map.inputs:
        raise ValueError(f"{affine_map} takes {affine_map.inputs} operands, not {len(operands)}")
    kept: tuple[list[Value], list[Value]] = ([], [])  # dimensions, then symbols
    inputs: list[AffineExpr] = []
    for leaf, operand in zip(affine_map.leaves(), operands, strict=False):
        if isinstance(operand, int):
            inputs.append(AffineConstant(operand))
        else:
            inputs.append(AffineInput(len(kept[leaf.is_symbolic]), leaf.is_symbolic))
            kept[leaf.is_symbolic].append(operand)
    return affine_map.substituted(inputs, len(kept[0]), len(kept[1])), kept[0] + kept[1]
