"""Constant folding through an op's kernel, element by element."""

from __future__ import annotations

from typing import Any

from passopt.ir.attribute import Attribute
from passopt.ir.attributes import FloatAttr, IntegerAttr, normalize
from passopt.ir.constants import Constants, from_numbers
from passopt.ir.core import Operation, Value
from passopt.ir.elements import DenseNumbersAttr
from passopt.ir.shaped import element_type_of
from passopt.ir.types import FloatType, ScalarType
from passopt.rewrite.patterns import Kernel
from passopt.support.arithmetic import Poison, Undefined


def is_poison(constant: Attribute | None) -> bool:
    """An attribute stands for poison by having a true `is_poison`."""
    if constant is None or isinstance(constant, (IntegerAttr, FloatAttr)):
        return False
    return bool(getattr(constant, "is_poison", False))


def evaluate(
    op: Operation, known: Constants, function: Any, kernel: Kernel
) -> list[Value | Attribute] | None:
    """The op's results, if its operands are constants or one of them is poison."""
    columns: list[list[int]] = []
    count = 1
    for operand in op.operands:
        constant = known.get(operand)
        if constant is not None and is_poison(constant):
            return [constant for _ in op.results] if kernel.folds_poison else None
        numbers = _numbers(constant, operand)
        if numbers:
            columns.append(numbers)
            count = max(count, len(numbers))
    if len(columns) != len(op.operands):
        return None
    folds = kernel.folds
    outputs: list[list[int]] = [[] for _ in op.results]
    for position in range(count):
        inputs = [column[position % len(column)] for column in columns]
        output = _apply(function, inputs) if folds is None or folds(op, *inputs) else None
        if output is None:
            return None
        for index, number in enumerate(output if isinstance(output, tuple) else (output,)):
            outputs[index].append(number)
    constants: list[Value | Attribute] = []
    for result in op.results:
        constant = from_numbers(result.type, outputs[result.index])
        if constant is None:
            return None
        constants.append(constant)
    return constants


def _apply(function: Any, inputs: list[int]) -> Any:
    try:
        return function(*inputs)
    except Poison as poison:
        return poison.refinement
    except Undefined:
        return None


def _numbers(constant: Attribute | None, operand: Value) -> list[int] | None:
    element = element_type_of(operand.type)
    if isinstance(constant, FloatAttr):
        return [constant.bits] if constant.type is element else None
    if isinstance(constant, DenseNumbersAttr):
        is_alike = constant.shaped_type.element_type is element and isinstance(element, ScalarType)
        return constant.numbers() if is_alike else None
    if isinstance(constant, IntegerAttr) and isinstance(element, ScalarType):
        return None if isinstance(element, FloatType) else [normalize(constant.value, element)]
    return None
