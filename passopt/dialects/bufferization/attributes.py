"""The attributes that the dialect lets other ops, and the arguments of functions, carry."""

from passopt.ir.affine_maps import AffineMap
from passopt.ir.attribute import Attribute, Type
from passopt.ir.attributes import FALSE, TRUE, StridedLayout, StringAttr
from passopt.ir.core import Operation
from passopt.ir.dialect import Dialect
from passopt.ir.effects import ALLOCATE, FREE, UNKNOWN, own_effects
from passopt.ir.shaped import is_foreign

_ACCESSES = ("none", "read", "write", "read-write")


class Bufferization(Dialect):
    def check_attribute(self, op: Operation, name: str, value: Attribute) -> None:
        if name != "bufferization.manual_deallocation":
            raise op.error(_unsupported(f'"{name}"', "an op"), prefix=False)
        kinds = [effect.kinds for effect in own_effects(op) if effect.kinds != UNKNOWN]
        if not any(kind & (ALLOCATE | FREE) for kind in kinds):
            raise op.error(
                f"attribute '{name}' can be used only on ops that have an allocation and/or free "
                "side effect"
            )

    def check_parameter(
        self, function: Operation, name: str, value: Attribute, type_: Type, is_result: bool
    ) -> None:
        if not is_result and (problem := _argument_problem(function, name, value)):
            raise function.error(problem, prefix=False)


def _unsupported(name: str, place: str) -> str:
    return f"attribute '{name}' not supported as {place} attribute by the bufferization dialect"


def _argument_problem(function: Operation, name: str, value: Attribute) -> str:
    match name.partition(".")[2]:
        case "writable" if value not in (TRUE, FALSE):
            return f"'{name}' is expected to be a boolean attribute"
        case "writable":
            return (
                "" if function.regions[0].blocks else f"'{name}' is invalid on external functions"
            )
        case "access" if isinstance(value, StringAttr):
            return "" if value.value in _ACCESSES else f"invalid value for '{name}'"
        case "access":
            return f"'{name}' is expected to be a string attribute"
        case "buffer_layout":
            is_layout = isinstance(value, (AffineMap, StridedLayout)) or is_foreign(value)
            return "" if is_layout else f"'{name}' is expected to be a memref layout attribute"
    return _unsupported(name, "a region arg")
