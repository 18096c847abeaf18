"""The scalar bodies of named ops, which their custom form leaves out.

A body is a function of a `Scalars` and one value for each operand. The ops that it makes are
named by strings, so their dialects load only when one is needed.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from passopt.dialects.linalg.attributes import ARITY
from passopt.ir.attribute import Attribute, Type
from passopt.ir.attributes import FloatAttr, IntegerAttr, TypedAttr
from passopt.ir.builder import create
from passopt.ir.clone import clone_region
from passopt.ir.core import Block, Region, Value
from passopt.ir.types import ComplexType, FloatType, IntegerType, f64, i32, index
from passopt.support.limits import Malformed

# The op for each function of two complex numbers, floats, integers or booleans, if there is one.
_BINARY = {
    "add": ("complex.add", "arith.addf", "arith.addi", "arith.ori"),
    "sub": ("complex.sub", "arith.subf", "arith.subi", ""),
    "mul": ("complex.mul", "arith.mulf", "arith.muli", "arith.andi"),
    "div": ("complex.div", "arith.divf", "arith.divsi", ""),
    "div_unsigned": ("", "", "arith.divui", ""),
    "max_signed": ("arith.maxsi", "arith.maximumf", "arith.maxsi", "arith.maxsi"),
    "min_signed": ("arith.minsi", "arith.minimumf", "arith.minsi", "arith.minsi"),
    "max_unsigned": ("", "", "arith.maxui", ""),
    "min_unsigned": ("", "", "arith.minui", ""),
    "powf": ("math.powf",) * 4,
}
_NUMBER_KINDS = (ComplexType, FloatType, IntegerType)
# The other functions of one float are the math ops of the same name.
_UNARY = {"abs": "math.absf", "negf": "arith.negf"}

# The ops that multiply, each with the one that adds numbers of the same kind.
SUM_OF_PRODUCT = dict(zip(_BINARY["mul"], _BINARY["add"], strict=True))


class Scalars:
    """Appends arithmetic to a block, with the ops that suit the types."""

    def __init__(self, block: Block, unsigned: bool) -> None:
        self.block = block
        self.unsigned = unsigned  # how `cast` takes integers

    def emit(self, name: str, type_: Type, *operands: Value, **properties: Attribute) -> Value:
        op = create(name, operands, [type_], properties)
        self.block.append(op)
        return op.results[0]

    def constant(self, value: TypedAttr) -> Value:
        return self.emit("arith.constant", value.type, value=value)

    def apply(self, function: str, *operands: Value) -> Value:
        """One of the functions in `ARITY`."""
        if function == "select":
            return self.emit("arith.select", operands[1].type, *operands)
        return (
            self._binary(function, *operands) if operands[1:] else self._unary(function, *operands)
        )

    def _unary(self, function: str, value: Value) -> Value:
        if not isinstance(value.type, FloatType):
            raise Malformed("unsupported non numeric type")
        if function == "reciprocal":
            return self._binary("div", self.constant(FloatAttr.of(1, value.type)), value)
        if function == "square":
            return self._binary("mul", value, value)
        return self.emit(_UNARY.get(function, f"math.{function}"), value.type, value)

    def _binary(self, function: str, lhs: Value, rhs: Value) -> Value:
        first, second = lhs.type, rhs.type
        if type(first) is not type(second) or not isinstance(first, _NUMBER_KINDS):
            raise Malformed(
                "Cannot build binary Linalg operation: expects allComplex, allFloatingPoint, or "
                f"allInteger, got '{first}' and '{second}'"
            )
        are_booleans = all(isinstance(t, IntegerType) and t.width == 1 for t in (first, second))
        name = _BINARY[function][-1 if are_booleans else _NUMBER_KINDS.index(type(first))]
        if not name:
            stem, _, unsigned = function.partition("_")
            problem = f"unsigned {stem} not on uint" if unsigned else f"{stem} with bools"
            raise Malformed(f"unsupported operation: {problem}")
        return self.emit(name, first, lhs, rhs)

    def cast(self, value: Value, target: Type) -> Value:
        """The value in another type. If no op converts it, the verifier will refuse its use."""
        if value.type is target:
            return value
        if isinstance(target, ComplexType):
            return self._cast_to_complex(value, target)
        name = _conversion(value.type, target, "u" if self.unsigned else "s")
        return self.emit(f"arith.{name}", target, value) if name else value

    def _cast_to_complex(self, value: Value, target: ComplexType) -> Value:
        source, element = value.type, target.element_type
        if not isinstance(element, FloatType) or not isinstance(source, _NUMBER_KINDS):
            return value
        if isinstance(source, ComplexType):
            parts = [self.emit(f"complex.{p}", source.element_type, value) for p in ("re", "im")]
            parts = [self.cast(part, element) for part in parts]
        else:
            parts = [self.cast(value, element), self.constant(FloatAttr.of(0, element))]
        return self.emit("complex.create", target, *parts)


def _conversion(source: Type, target: Type, sign: str) -> str:
    """The arith op between two scalar types, if there is one."""
    match source, target:
        case FloatType(), IntegerType():
            return f"fpto{sign}i"
        case IntegerType(), FloatType():
            return f"{sign}itofp"
        case IntegerType(have), IntegerType(want) if have != want:
            return "trunci" if have > want else f"ext{sign}i"
        case FloatType(width=have), FloatType(width=want) if have != want:
            return "truncf" if have > want else "extf"
    return "index_cast" if source is index and isinstance(target, IntegerType) else ""


Body = Callable[..., Value]


def arity(body: Body) -> int:
    """How many operands an op with this body has."""
    return body.__code__.co_argcount - 1


def build_body(body: Body, types: tuple[Type, ...], unsigned: bool) -> Region:
    """A new region whose arguments have these types. Raises `Malformed` if they do not suit."""
    return clone_region(_prototype(body, types, unsigned))


@cache
def _prototype(body: Body, types: tuple[Type, ...], unsigned: bool) -> Region:
    block = Block(types)
    block.append(create("linalg.yield", [body(Scalars(block, unsigned), *block.arguments)]))
    return Region(block)


@cache
def applying(function: str) -> Body:
    """The body that overwrites the output with a function of the inputs."""
    bodies: tuple[Body, ...] = (
        lambda s, a, out: s.apply(function, a),
        lambda s, a, b, out: s.apply(function, a, b),
        lambda s, a, b, c, out: s.apply(function, a, b, c),
    )
    return bodies[ARITY[function] - 1]


def pooling(function: str) -> Body:
    """The body that combines the output with the input. The window only has a shape."""
    return lambda s, a, window, out: s.apply(function, out, s.cast(a, out.type))


def first_input(s: Scalars, a: Value, out: Value) -> Value:
    return a


def converted_input(s: Scalars, a: Value, out: Value) -> Value:
    return s.cast(a, out.type)


def sum_of_products(s: Scalars, a: Value, b: Value, out: Value) -> Value:
    return s.apply("add", out, s.apply("mul", s.cast(a, out.type), s.cast(b, out.type)))


def quantized_sum_of_products(
    s: Scalars, a: Value, b: Value, a_zero: Value, b_zero: Value, out: Value
) -> Value:
    pairs = (a, a_zero), (b, b_zero)
    lhs, rhs = (s.apply("sub", s.cast(x, out.type), s.cast(zero, out.type)) for x, zero in pairs)
    return sum_of_products(s, lhs, rhs, out)


def uniform_random(s: Scalars, low: Value, high: Value, seed: Value, out: Value) -> Value:
    """A linear congruential generator, stepped once for the row and once for the column."""

    def number(value: int, type_: Type) -> Value:
        return s.cast(s.constant(IntegerAttr(value)), type_)

    def step(counter: Value, state: Value) -> Value:
        scaled = s.apply("mul", s.apply("add", counter, state), number(1103515245, i32))
        return s.apply("add", scaled, number(12345, i32))

    offset = number(2**31 - 1, f64)
    column, row = (s.cast(s.emit("linalg.index", index, dim=IntegerAttr(n)), i32) for n in (1, 0))
    drawn = s.apply("add", offset, s.cast(step(column, step(row, seed)), f64))
    scale = s.apply("mul", s.apply("sub", high, low), s.constant(FloatAttr.of(2.3283064e-10)))
    return s.cast(s.apply("add", s.apply("mul", drawn, scale), low), out.type)
