"""Reading a call as `--run` takes it: `main`, or `f(1, [2.5, 3])`."""

from __future__ import annotations

import ast
import math
from typing import Any

from passopt.interp.values import PoisonValue
from passopt.ir.diagnostics import error

_NAMES = {"true": True, "false": False, "inf": math.inf, "nan": math.nan, "poison": PoisonValue()}


def parse_call(text: str) -> tuple[str, list[Any]]:
    name, bracket, rest = text.partition("(")
    try:
        call = ast.parse(f"f({rest if bracket else ')'}".strip(), mode="eval").body
        if not isinstance(call, ast.Call) or call.keywords or not isinstance(call.func, ast.Name):
            raise ValueError
        return name.strip(), [_literal(argument) for argument in call.args]
    except (SyntaxError, ValueError, TypeError, OverflowError, RecursionError, MemoryError):
        failure = error(f"cannot read the call '{text}'")
        raise failure.hint("write it as in --run='f(1, -2.5, true, [[1, 2], [3, 4]])'") from None


def _literal(node: ast.expr) -> Any:
    match node:
        case ast.Constant(value=int() | float() as number):
            return number
        case ast.Name(id=name) if name in _NAMES:
            return _NAMES[name]
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return -_literal(operand)
        case ast.List(elts=items):
            return [_literal(item) for item in items]
        case ast.Call(func=ast.Name(id="complex"), args=[real, imaginary]):
            return complex(_literal(real), _literal(imaginary))
    raise ValueError
