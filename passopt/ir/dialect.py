"""Dialects, and finding an op, a type or an attribute by name."""

from __future__ import annotations

from types import ModuleType
from typing import Any

from passopt import registry
from passopt.ir.attribute import Attribute, Type
from passopt.ir.core import Operation
from passopt.ir.definition import UNREGISTERED, OpDefinition


class Dialect:
    """A namespace of ops, types and attributes.

    Each member is such a class, or a module that stands for all those in it of this dialect.
    """

    def __init__(self, name: str, *members: type | ModuleType) -> None:
        self.name = name
        self.ops: dict[str, Any] = {}  # each by its full name
        self.types: dict[str, Any] = {}
        self.attributes: dict[str, Any] = {}
        for member in members:
            if isinstance(member, ModuleType):
                for value in vars(member).values():
                    self._add(value)
            elif not self._add(member):
                raise TypeError(f"{member!r} is not an op, type or attribute named '{name}.*'")

    def _add(self, member: Any) -> bool:
        name = vars(member).get("full_name", "") if isinstance(member, type) else ""
        if not name.startswith(self.name + "."):
            return False
        kinds = ((Operation, self.ops), (Type, self.types), (Attribute, self.attributes))
        table = next(table for kind, table in kinds if issubclass(member, kind))
        if table.setdefault(name, member) is not member:
            raise registry.DuplicateName(f"dialect '{self.name}' defines '{name}' twice")
        return True


def find_dialect(name: str) -> Dialect | None:
    dialect: Dialect | None = registry.DIALECTS.get(name)
    return dialect


def find_op(name: str) -> OpDefinition | None:
    """The definition of a registered op."""
    dialect = find_dialect(name.partition(".")[0])
    op_class = None if dialect is None else dialect.ops.get(name)
    return None if op_class is None else op_class.describe()


_UNREGISTERED_OPS: dict[str, OpDefinition] = {}


def definition_of(name: str) -> OpDefinition:
    """The definition of any op. For an unregistered one, it says that nothing is known."""
    definition = find_op(name) or _UNREGISTERED_OPS.get(name)
    if definition is None:
        definition = _UNREGISTERED_OPS[name] = OpDefinition(name, Operation, UNREGISTERED)
        definition.default_properties = (None,)
    return definition
