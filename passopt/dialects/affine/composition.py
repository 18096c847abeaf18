"""Simplifying a map together with the values that it is applied to."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Final, final

from passopt.dialects.affine.validity import DIMENSION, SYMBOL, role_of
from passopt.ir.affine import (
    ADD,
    MAX_REWRITTEN_SIZE,
    AffineBinary,
    AffineConstant,
    AffineExpr,
    AffineInput,
    dimension,
    inputs_of,
    sum_of,
    symbol,
    with_operands,
)
from passopt.ir.affine_flat import simplify_map
from passopt.ir.affine_maps import AffineMap
from passopt.ir.attributes import DenseArrayAttr
from passopt.ir.constants import constant_int
from passopt.ir.core import Operation, OpResult, Value
from passopt.support.integers import INT64_MAX

Applied = tuple[AffineMap, list[Value]]

APPLY: Final = "affine.apply"
_DELINEARIZE: Final = "affine.delinearize_index"

# What matters about an operand: its role, where it first occurs, and its value if it is constant.
_Facts = tuple[int, int, int | None]


def canonicalize(affine_map: AffineMap, operands: Sequence[Value]) -> Applied:
    """Make symbols of the inputs that can be, and drop those that are unused, equal or constant."""
    facts: list[_Facts] = []
    firsts: dict[Value, int] = {}
    for value in operands:
        role = role_of(value)
        number = constant_int(value) if role == SYMBOL else None
        facts.append((role, firsts.setdefault(value, len(facts)), number))
    result, kept = _canonical(affine_map, tuple(facts))
    return result, [operands[position] for position in kept]


@cache
def _canonical(affine_map: AffineMap, facts: tuple[_Facts, ...]) -> tuple[AffineMap, list[int]]:
    """The new map, and the position that each of its operands had."""
    affine_map, order = _by_role(affine_map, [each[0] for each in facts])
    used = inputs_of(affine_map.results)
    kept: list[list[int]] = [[], []]  # dimensions, then symbols
    inputs: list[AffineExpr] = []
    for index, leaf in enumerate(affine_map.leaves()):
        _, first, number = facts[order[index]]
        if leaf not in used:
            inputs.append(leaf)
        elif number is not None and abs(number) <= INT64_MAX:
            inputs.append(AffineConstant(number))
        else:
            is_symbolic = leaf.is_symbolic
            if first not in kept[is_symbolic]:
                kept[is_symbolic].append(first)
            inputs.append(AffineInput(kept[is_symbolic].index(first), is_symbolic))
    return affine_map.substituted(inputs, len(kept[0]), len(kept[1])), kept[0] + kept[1]


def _by_role(affine_map: AffineMap, roles: list[int]) -> tuple[AffineMap, list[int]]:
    """Move each input to the kind that its role asks for, after those that stay."""
    count = affine_map.dimensions
    dimensions = [each for each in range(count) if roles[each] != SYMBOL]
    dimensions += [each for each in range(count, len(roles)) if roles[each] == DIMENSION]
    symbols = [each for each in range(count, len(roles)) if roles[each] != DIMENSION]
    symbols += [each for each in range(count) if roles[each] == SYMBOL]
    order = dimensions + symbols
    leaves = AffineMap(len(dimensions), len(symbols), ()).leaves()
    inputs = [leaves[order.index(position)] for position in range(len(roles))]
    moved = affine_map.substituted(inputs, len(dimensions), len(symbols))
    return (moved, order) if moved.is_well_formed else (affine_map, list(range(len(roles))))


def compose(affine_map: AffineMap, operands: Sequence[Value]) -> Applied:
    """Take in the maps of the `affine.apply` ops that give its operands, and simplify."""
    if is_given_by(operands, APPLY) or is_given_by(operands, _DELINEARIZE):
        affine_map, operands = _Composer(affine_map, operands).run()
    affine_map, values = canonicalize(affine_map, operands)
    return simplify_map(affine_map), values


def is_given_by(operands: Sequence[Value], name: str) -> bool:
    for value in operands:
        if isinstance(value, OpResult) and value.op.definition.name == name:
            return True
    return False


def concatenate(parts: Sequence[Applied]) -> Applied:
    """One map with the results of all."""
    dimensions: list[Value] = []
    symbols: list[Value] = []
    results: list[AffineExpr] = []
    for part, operands in parts:
        results += part.shifted(len(dimensions), len(symbols)).results
        dimensions += operands[: part.dimensions]
        symbols += operands[part.dimensions :]
    return AffineMap(len(dimensions), len(symbols), tuple(results)), dimensions + symbols


@final
class _Composer:
    """New inputs go after the others of their kind, and None marks those that were replaced."""

    def __init__(self, affine_map: AffineMap, operands: Sequence[Value]) -> None:
        self.map = affine_map
        self.dimensions: list[Value | None] = list(operands[: affine_map.dimensions])
        self.symbols: list[Value | None] = list(operands[affine_map.dimensions :])

    def run(self) -> Applied:
        # In a graph region an op can depend on itself, so the steps are counted.
        for _ in range(MAX_REWRITTEN_SIZE):
            if not self._step():
                break
        dimensions, symbols = _present(self.dimensions), _present(self.symbols)
        inputs = _renumbered(self.dimensions, False) + _renumbered(self.symbols, True)
        return self.map.substituted(inputs, len(dimensions), len(symbols)), dimensions + symbols

    def _step(self) -> bool:
        for index, value in enumerate(self.dimensions + self.symbols):
            if isinstance(value, OpResult):
                name = value.op.definition.name
                if name == APPLY and self._take_in(index, value.op):
                    return True
                if name == _DELINEARIZE and value is value.op.results[-1] and self._join(value.op):
                    return True
        return False

    def _take_in(self, index: int, apply: Operation) -> bool:
        inner = apply.get_attribute("map")
        assert isinstance(inner, AffineMap)
        inner, operands = canonicalize(inner, apply.operands)
        composed = _replace_input(self.map, index, inner)
        if composed is None:
            return False
        self._forget(index)
        self.map = composed
        self.dimensions += operands[: inner.dimensions]
        self.symbols += operands[inner.dimensions :]
        return True

    def _forget(self, index: int) -> None:
        if index < len(self.dimensions):
            self.dimensions[index] = None
        else:
            self.symbols[index - len(self.dimensions)] = None

    def _join(self, delinearize: Operation) -> bool:
        """Put an index in place of each sum of all its digits times their strides."""
        leaves = self.map.leaves()
        leaf_of = dict(zip(self.dimensions + self.symbols, leaves, strict=True))
        digits = [leaf_of[result] for result in delinearize.results if result in leaf_of]
        if len(delinearize.operands) > 1 or len(digits) < len(delinearize.results):
            return False
        terms = _weighted_digits(delinearize, digits)
        is_symbolic = any(digit.is_symbolic for digit in digits)
        is_symbolic = is_symbolic and role_of(delinearize.operands[0]) != DIMENSION
        whole = symbol(len(self.symbols)) if is_symbolic else dimension(len(self.dimensions))
        results = tuple([_replace_sums(result, terms, whole) for result in self.map.results])
        if results == self.map.results:
            return False
        used = inputs_of(results)
        for digit in digits:
            if digit not in used:
                self._forget(leaves.index(digit))
        (self.symbols if is_symbolic else self.dimensions).append(delinearize.operands[0])
        self.map = AffineMap(len(self.dimensions), len(self.symbols), results)
        return True


def _present(values: list[Value | None]) -> list[Value]:
    return [value for value in values if value is not None]


def _renumbered(values: list[Value | None], is_symbolic: bool) -> list[AffineExpr]:
    inputs: list[AffineExpr] = []
    count = 0
    for value in values:
        inputs.append(AffineInput(count, is_symbolic))
        count += value is not None
    return inputs


@cache
def _replace_input(outer: AffineMap, index: int, inner: AffineMap) -> AffineMap | None:
    """With the one result of `inner` for an input, unless that is too large or not affine."""
    if _is_too_large(outer) or _is_too_large(inner):
        return None
    shifted = inner.shifted(outer.dimensions, outer.symbols)
    inputs = outer.leaves()
    inputs[index] = shifted.results[0]
    composed = outer.substituted(inputs, shifted.dimensions, shifted.symbols)
    return composed if composed.is_well_formed and not _is_too_large(composed) else None


def _is_too_large(affine_map: AffineMap) -> bool:
    return any(result.size > MAX_REWRITTEN_SIZE for result in affine_map.results)


def _weighted_digits(delinearize: Operation, digits: list[AffineExpr]) -> list[AffineExpr]:
    basis = delinearize.get_attribute("static_basis")
    assert isinstance(basis, DenseArrayAttr)
    sizes = list(basis.values)
    terms: list[AffineExpr] = []
    stride = 1
    for digit in reversed(digits):
        terms.append(digit * stride)
        stride *= sizes.pop() if sizes else 1
    return terms


def _replace_sums(expr: AffineExpr, terms: list[AffineExpr], whole: AffineExpr) -> AffineExpr:
    if not isinstance(expr, AffineBinary):
        return expr
    rest: list[AffineExpr] = []
    chain: AffineExpr = expr
    while isinstance(chain, AffineBinary) and chain.operator == ADD:
        rest.append(chain.rhs)
        chain = chain.lhs
    rest.append(chain)
    if len(rest) > 1 and all(term in rest for term in terms):
        for term in terms:
            rest.remove(term)
        return sum_of([whole, *reversed(rest)])
    lhs, rhs = _replace_sums(expr.lhs, terms, whole), _replace_sums(expr.rhs, terms, whole)
    return with_operands(expr, lhs, rhs)
