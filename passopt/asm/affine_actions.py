"""Actions for the rules of `grammars/ir.lark` that make affine expressions, maps and sets."""

from __future__ import annotations

from passopt.asm.parser import Parser
from passopt.asm.scopes import OperandName
from passopt.ir.affine import AffineConstant, AffineExpr, AffineInput, combine
from passopt.ir.affine_maps import AffineMap, IntegerSet
from passopt.support.integers import fits_int64, parse_integer
from passopt.support.limits import Malformed


def affine_inputs(
    parser: Parser, dimensions: list[str] | None, symbols: list[str] | None
) -> tuple[int, int]:
    parser.affine_names = {}
    for is_symbol, names in ((False, dimensions), (True, symbols)):
        for position, name in enumerate(names or []):
            if name in parser.affine_names:
                raise Malformed(f"redefinition of identifier '{name}'")
            parser.affine_names[name] = AffineInput(position, is_symbol)
    return len(dimensions or []), len(symbols or [])


def affine_map(
    parser: Parser, inputs: tuple[int, int], results: list[AffineExpr] | None
) -> AffineMap:
    return AffineMap(inputs[0], inputs[1], tuple(results or []))


def affine_set(
    parser: Parser, inputs: tuple[int, int], rows: list[tuple[AffineExpr, bool]] | None
) -> IntegerSet:
    rows = rows or [(AffineConstant(0), True)]
    constraints, equalities = tuple([row[0] for row in rows]), tuple([row[1] for row in rows])
    return IntegerSet(inputs[0], inputs[1], constraints, equalities)


def affine_constraint(
    parser: Parser, lhs: AffineExpr, comparison: str, rhs: AffineExpr
) -> tuple[AffineExpr, bool]:
    return rhs - lhs if comparison[0] == "<" else lhs - rhs, comparison[0] == "="


def affine_add(parser: Parser, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    return lhs + rhs


def affine_subtract(parser: Parser, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    return lhs - rhs


def affine_negate(parser: Parser, operand: AffineExpr) -> AffineExpr:
    return -operand


def affine_multiply(parser: Parser, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    if not lhs.is_symbolic and not rhs.is_symbolic:
        raise parser.error(
            "non-affine expression: at least one of the multiply operands has to be either a "
            "constant or symbolic",
            parser.child_offset(1),
        )
    return lhs * rhs


def affine_divide(parser: Parser, lhs: AffineExpr, operator: str, rhs: AffineExpr) -> AffineExpr:
    if not rhs.is_symbolic:
        raise parser.error(
            f"non-affine expression: right operand of {operator} has to be either a constant or "
            "symbolic",
            parser.child_offset(1),
        )
    return combine(operator, lhs, rhs)


def affine_constant(parser: Parser, digits: str) -> AffineExpr:
    value = parse_integer(digits)
    if not fits_int64(value):
        raise Malformed("constant too large for index")
    return AffineConstant(value)


def affine_name(parser: Parser, name: str) -> AffineExpr:
    found = parser.affine_names.get(name)
    if found is None:
        raise Malformed("use of undeclared identifier")
    return found


def affine_dimension_operand(parser: Parser, operand: OperandName) -> AffineExpr:
    return _input_for(parser, operand, False)


def affine_symbol_operand(parser: Parser, operand: OperandName) -> AffineExpr:
    return _input_for(parser, operand, True)


def _input_for(parser: Parser, operand: OperandName, is_symbol: bool) -> AffineExpr:
    """A value keeps the role and the position of its first appearance."""
    operands = parser.affine_operands
    if operands is None:
        raise Malformed("unexpected ssa identifier")
    found = operands.inputs.get(operand.name)
    if found is None:
        group = operands.symbols if is_symbol else operands.dimensions
        found = operands.inputs[operand.name] = AffineInput(len(group), is_symbol)
        group.append(operand)
    return found
