"""Affine expressions. The operators simplify as they build, to the forms that MLIR prints."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable
from math import gcd
from typing import Final, final

from passopt.ir.attribute import Interned
from passopt.support.integers import INT64_MAX

ADD: Final = "+"
MUL: Final = "*"
MOD: Final = "mod"
FLOORDIV: Final = "floordiv"
CEILDIV: Final = "ceildiv"

# Rewrites leave larger expressions alone and make none, since each composition can double the size.
MAX_REWRITTEN_SIZE: Final = 500
_LEAST: Final = -(1 << 63)


class AffineExpr(Interned):
    """Such as `d0 * 4 + s0`. Build one from `dimension` and `symbol` with operators."""

    is_symbolic: bool  # free of dimensions
    divisor: int  # the largest number known to divide every value
    is_well_formed: bool  # no dimension is a divisor, or multiplies another
    divides: bool  # it has a quotient or a remainder in it
    size: int  # the nodes of its tree, which can far outnumber its distinct parts

    def __add__(self, other: AffineExpr | int) -> AffineExpr:
        return combine(ADD, self, _expr(other))

    def __mul__(self, other: AffineExpr | int) -> AffineExpr:
        return combine(MUL, self, _expr(other))

    def __mod__(self, other: AffineExpr | int) -> AffineExpr:
        return combine(MOD, self, _expr(other))

    def __floordiv__(self, other: AffineExpr | int) -> AffineExpr:
        return combine(FLOORDIV, self, _expr(other))

    def ceildiv(self, other: AffineExpr | int) -> AffineExpr:
        return combine(CEILDIV, self, _expr(other))

    def __neg__(self) -> AffineExpr:
        return combine(MUL, self, AffineConstant(-1))

    def __sub__(self, other: AffineExpr | int) -> AffineExpr:
        return combine(ADD, self, -_expr(other))

    def __str__(self) -> str:
        return expression_text(self, _plain_name)

    def __repr__(self) -> str:
        return f"AffineExpr({expression_text(self, _plain_name)})"


@final
class AffineConstant(AffineExpr):
    __match_args__ = ("value",)
    value: int

    def __new__(cls, value: int) -> AffineConstant:
        return super().__new__(cls, value)

    def initialize(self) -> None:
        self.is_symbolic = self.is_well_formed = True
        self.divisor = abs(self.value)
        self.size = 1
        self.divides = False


@final
class AffineInput(AffineExpr):
    """A dimension or a symbol, by its position among its kind."""

    __match_args__ = ("position", "is_symbolic")
    position: int

    def __new__(cls, position: int, is_symbolic: bool) -> AffineInput:
        return super().__new__(cls, position, is_symbolic)

    def initialize(self) -> None:
        self.divisor = self.size = 1
        self.is_well_formed, self.divides = True, False


@final
class AffineBinary(AffineExpr):
    """An operation as given. Use the operators, or `combine`, to get the simplified form."""

    __match_args__ = ("operator", "lhs", "rhs")
    operator: str
    lhs: AffineExpr
    rhs: AffineExpr

    def __new__(cls, operator: str, lhs: AffineExpr, rhs: AffineExpr) -> AffineBinary:
        return super().__new__(cls, operator, lhs, rhs)

    def initialize(self) -> None:
        lhs, rhs = self.lhs, self.rhs
        self.is_symbolic = lhs.is_symbolic and rhs.is_symbolic
        self.size = lhs.size + rhs.size + 1
        self.divides = lhs.divides or rhs.divides or self.operator not in (ADD, MUL)
        is_affine = rhs.is_symbolic or self.operator == ADD
        is_affine = is_affine or (self.operator == MUL and lhs.is_symbolic)
        self.is_well_formed = is_affine and lhs.is_well_formed and rhs.is_well_formed
        if self.operator == MUL:
            self.divisor = lhs.divisor * rhs.divisor
        elif self.operator in (ADD, MOD):
            self.divisor = gcd(lhs.divisor, rhs.divisor)
        elif isinstance(rhs, AffineConstant) and rhs.value and lhs.divisor % rhs.value == 0:
            self.divisor = lhs.divisor // rhs.divisor
        else:
            self.divisor = 1


def dimension(position: int) -> AffineExpr:
    """The affine expression `d0`, `d1` and so on."""
    return AffineInput(position, False)


def symbol(position: int) -> AffineExpr:
    """The affine expression `s0`, `s1` and so on."""
    return AffineInput(position, True)


def _expr(value: AffineExpr | int) -> AffineExpr:
    return AffineConstant(value) if isinstance(value, int) else value


def split_constant(expr: AffineExpr, operator: str) -> tuple[AffineExpr, int] | None:
    """(e, c) if `expr` is `e <operator> c`."""
    if isinstance(expr, AffineBinary) and expr.operator == operator:
        rhs = expr.rhs
        if isinstance(rhs, AffineConstant):
            return expr.lhs, rhs.value
    return None


def _fits(number: int) -> bool:
    """The most negative 64-bit number is left out, because it has no literal."""
    return abs(number) <= INT64_MAX


def evaluate(operator: str, lhs: int, rhs: int) -> int | None:
    """The operation on numbers, or None where it is undefined or leaves 64 bits."""
    result = exactly(operator, lhs, rhs)
    return result if result is not None and _fits(result) else None


def exactly(operator: str, lhs: int, rhs: int) -> int | None:
    """The operation on numbers of any size, or None where it is undefined."""
    if operator == ADD:
        return lhs + rhs
    if operator == MUL:
        return lhs * rhs
    if rhs == 0 or (operator == MOD and rhs < 0):
        return None
    if operator == MOD:
        return lhs % rhs
    return lhs // rhs if operator == FLOORDIV else -(-lhs // rhs)


def combine(operator: str, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    simpler: AffineExpr | None = None
    if isinstance(lhs, AffineConstant) and isinstance(rhs, AffineConstant):
        value = evaluate(operator, lhs.value, rhs.value)
        simpler = None if value is None else AffineConstant(value)
    elif operator == ADD:
        simpler = _simplify_sum(lhs, rhs)
    elif operator == MUL:
        simpler = _simplify_product(lhs, rhs)
    elif isinstance(rhs, AffineConstant) and rhs.value != 0:
        if operator != MOD:
            simpler = _simplify_quotient(operator, lhs, rhs.value)
        elif rhs.value > 0:
            simpler = _simplify_remainder(lhs, rhs.value)
    if simpler is not None:
        return simpler
    if operator in (ADD, MUL) and _belongs_after(lhs, rhs):
        lhs, rhs = rhs, lhs
    return AffineBinary(operator, lhs, rhs)


def _belongs_after(lhs: AffineExpr, rhs: AffineExpr) -> bool:
    """Inputs commute into order: dimensions by position, then symbols by position."""
    if not isinstance(lhs, AffineInput) or not isinstance(rhs, AffineInput):
        return False
    if lhs.is_symbolic == rhs.is_symbolic:
        return lhs.position > rhs.position
    return lhs.is_symbolic


def _wants_swap(lhs: AffineExpr, rhs: AffineExpr) -> bool:
    return isinstance(lhs, AffineConstant) or (lhs.is_symbolic and not rhs.is_symbolic)


def _simplify_sum(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
    if _wants_swap(lhs, rhs):
        return rhs + lhs
    offset = split_constant(lhs, ADD)
    if isinstance(rhs, AffineConstant):
        if rhs.value == 0:
            return lhs
        if offset is not None:
            total = offset[1] + rhs.value
            return offset[0] + total if _fits(total) else None
    left, left_factor = split_constant(lhs, MUL) or (lhs, 1)
    right, right_factor = split_constant(rhs, MUL) or (rhs, 1)
    if left is right and _fits(left_factor + right_factor):
        return left * (left_factor + right_factor)
    if offset is not None:
        return offset[0] + rhs + offset[1]
    remainder = _as_remainder(lhs, right, right_factor)
    if remainder is None and _is_scaled_quotient(rhs):
        if isinstance(lhs, AffineBinary) and lhs.operator == ADD:
            tail = _simplify_sum(lhs.rhs, rhs)
            return None if tail is None else lhs.lhs + tail
    return remainder


def _is_scaled_quotient(expr: AffineExpr) -> bool:
    if not isinstance(expr, AffineBinary) or expr.operator != MUL:
        return False
    return isinstance(expr.lhs, AffineBinary) and expr.lhs.operator == FLOORDIV


def _as_remainder(value: AffineExpr, term: AffineExpr, factor: int) -> AffineExpr | None:
    """`x - (x floordiv q) * q` is `x mod q`. The subtrahend comes as `term * factor`."""
    modulus: AffineExpr = AffineConstant(-factor)
    if factor == -1 and isinstance(term, AffineBinary) and term.operator == MUL:
        modulus = term.rhs
        term = term.lhs
    elif factor >= 0:
        return None
    is_quotient = isinstance(term, AffineBinary) and term.parameters == (FLOORDIV, value, modulus)
    return value % modulus if is_quotient else None


def _simplify_product(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
    if not lhs.is_symbolic and not rhs.is_symbolic:
        return None
    if _wants_swap(lhs, rhs):
        return rhs * lhs
    scaled = split_constant(lhs, MUL)
    if not isinstance(rhs, AffineConstant):
        return None if scaled is None else scaled[0] * rhs * scaled[1]
    if rhs.value in (0, 1):
        return lhs if rhs.value else rhs
    if scaled is not None and _fits(scaled[1] * rhs.value):
        return scaled[0] * (scaled[1] * rhs.value)
    return None


def _simplify_quotient(operator: str, lhs: AffineExpr, by: int) -> AffineExpr | None:
    if by == 1:
        return lhs
    scaled = split_constant(lhs, MUL)
    if scaled is not None and scaled[1] % by == 0 and _fits(scaled[1] // by):
        return scaled[0] * (scaled[1] // by)
    if operator == FLOORDIV and isinstance(lhs, AffineBinary) and lhs.operator == ADD:
        if lhs.lhs.divisor % by == 0 or lhs.rhs.divisor % by == 0:
            return lhs.lhs // by + lhs.rhs // by
    return None


def _simplify_remainder(lhs: AffineExpr, modulus: int) -> AffineExpr | None:
    if lhs.divisor % modulus == 0:
        return AffineConstant(0)
    if isinstance(lhs, AffineBinary) and lhs.operator == ADD:
        if lhs.lhs.divisor % modulus == 0:
            return lhs.rhs % modulus
        if lhs.rhs.divisor % modulus == 0:
            return lhs.lhs % modulus
    inner = split_constant(lhs, MOD)
    if inner is not None and inner[1] > 0 and inner[1] % modulus == 0:
        return inner[0] % modulus
    return None


def substitute(expr: AffineExpr, replace: Callable[[AffineInput], AffineExpr]) -> AffineExpr:
    """Replace every dimension and symbol, and simplify."""
    if isinstance(expr, AffineBinary):
        return with_operands(expr, substitute(expr.lhs, replace), substitute(expr.rhs, replace))
    return replace(expr) if isinstance(expr, AffineInput) else expr


def with_operands(expr: AffineBinary, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    return expr if lhs is expr.lhs and rhs is expr.rhs else combine(expr.operator, lhs, rhs)


def inputs_of(expressions: Iterable[AffineExpr]) -> set[AffineExpr]:
    """The dimensions and symbols that occur in them."""
    found: set[AffineExpr] = set()
    pending = list(expressions)
    while pending:
        expr = pending.pop()
        if isinstance(expr, AffineBinary):
            pending += [expr.lhs, expr.rhs]
        elif isinstance(expr, AffineInput):
            found.add(expr)
    return found


def may_trap(expr: AffineExpr, positive: Container[AffineExpr] = ()) -> bool:
    """Whether it divides by anything but a positive number, or an input known to be one."""
    if not isinstance(expr, AffineBinary) or not expr.divides:
        return False
    by = expr.rhs
    is_safe = by in positive or (isinstance(by, AffineConstant) and by.value > 0)
    if expr.operator in (ADD, MUL) or is_safe:
        return may_trap(expr.lhs, positive) or may_trap(by, positive)
    return True


def summands(expr: AffineExpr) -> list[AffineExpr]:
    if isinstance(expr, AffineBinary) and expr.operator == ADD:
        return summands(expr.lhs) + summands(expr.rhs)
    return [expr]


def sum_of(terms: Iterable[AffineExpr]) -> AffineExpr:
    total: AffineExpr = AffineConstant(0)
    for term in terms:
        total = total + term
    return total


def _plain_name(leaf: AffineInput) -> str:
    return f"{'s' if leaf.is_symbolic else 'd'}{leaf.position}"


def expression_text(
    expr: AffineExpr, name: Callable[[AffineInput], str], tight: bool = False
) -> str:
    """`name` spells the inputs. In a `tight` place an operation needs parentheses."""
    if isinstance(expr, AffineInput):
        return name(expr)
    if isinstance(expr, AffineConstant):
        if expr.value == _LEAST:  # a literal has no sign, and this one's magnitude does not fit
            return f"({_LEAST + 1} - 1)" if tight else f"{_LEAST + 1} - 1"
        return str(expr.value)
    assert isinstance(expr, AffineBinary)
    lhs, rhs = expr.lhs, expr.rhs
    if expr.operator == ADD:
        text = expression_text(lhs, name) + _addend_text(rhs, name)
    elif expr.operator == MUL and rhs is AffineConstant(-1):
        text = "-" + expression_text(lhs, name, True)
    else:
        left, right = expression_text(lhs, name, True), expression_text(rhs, name, True)
        text = f"{left} {expr.operator} {right}"
    return f"({text})" if tight else text


def _addend_text(term: AffineExpr, name: Callable[[AffineInput], str]) -> str:
    if isinstance(term, AffineConstant) and _LEAST < term.value < 0:
        return f" - {-term.value}"
    base, factor = split_constant(term, MUL) or (term, 1)
    if factor == -1:
        is_sum = isinstance(base, AffineBinary) and base.operator == ADD
        return " - " + expression_text(base, name, is_sum)
    if _LEAST < factor < -1:
        return f" - {expression_text(base, name, True)} * {-factor}"
    return " + " + expression_text(term, name)
