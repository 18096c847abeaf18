"""Dialects, and finding an op, a type or an attribute by name."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from importlib import import_module
from types import ModuleType
from typing import Any

from passopt import registry
from passopt.ir.attribute import Attribute, Type
from passopt.ir.core import Operation
from passopt.ir.definition import UNREGISTERED, OpDefinition

Member = type | ModuleType | Mapping[str, Callable[[], type]] | str


class Dialect:
    """A namespace of ops, types and attributes.

    A member is such a class, or a module that stands for all those in it of this dialect. Two more
    kinds keep a big dialect quick to load:

    - A mapping from full names to functions that make their classes, on first use.
    - The path of a member, `"module"` or `"module:object"`. Paths are imported in order, and only
      while a name that is asked for has not been found.
    """

    # Whether an op that the dialect does not define may still stand in the IR, in generic form.
    allows_unknown_ops = False

    def __init__(self, name: str, *members: Member) -> None:
        self.name = name
        self._tables: dict[type, dict[str, Any]] = {Operation: {}, Type: {}, Attribute: {}}
        self._makers: dict[str, Callable[[], type]] = {}
        self._paths: list[str] = []
        for member in members:
            self._include(member)

    @property
    def ops(self) -> dict[str, Any]:
        """All the op classes, by full name."""
        return self._all(Operation)

    @property
    def types(self) -> dict[str, Any]:
        return self._all(Type)

    @property
    def attributes(self) -> dict[str, Any]:
        return self._all(Attribute)

    def find(self, kind: type, name: str) -> Any:
        """The class of `Operation`, `Type` or `Attribute` with this full name, or None."""
        table = self._tables[kind]
        while name not in table:
            if name in self._makers:
                self._add(self._makers.pop(name)())
            elif self._paths:
                self._import_next()
            else:
                return None
        return table[name]

    def check_attribute(self, op: Operation, name: str, value: Attribute) -> None:
        """Raise `op.error(...)` to refuse an attribute whose name has this dialect's prefix."""

    def check_parameter(
        self, function: Operation, name: str, value: Attribute, type_: Type, is_result: bool
    ) -> None:
        """As `check_attribute`, for one on an argument or a result of a function."""

    def _all(self, kind: type) -> dict[str, Any]:
        while self._paths:
            self._import_next()
        while self._makers:
            self._add(self._makers.popitem()[1]())
        return self._tables[kind]

    def _import_next(self) -> None:
        path = self._paths.pop(0)
        self._include(registry.load(path) if ":" in path else import_module(path))

    def _include(self, member: Member) -> None:
        if isinstance(member, ModuleType):
            for value in vars(member).values():
                self._add(value)
        elif isinstance(member, str):
            self._paths.append(member)
        elif isinstance(member, Mapping):
            self._makers.update(member)
        elif not self._add(member):
            raise TypeError(f"{member!r} is not an op, type or attribute named '{self.name}.*'")

    def _add(self, member: Any) -> bool:
        name = vars(member).get("full_name", "") if isinstance(member, type) else ""
        if not name.startswith(self.name + "."):
            return False
        table = next(table for kind, table in self._tables.items() if issubclass(member, kind))
        if table.setdefault(name, member) is not member:
            raise registry.DuplicateName(f"dialect '{self.name}' defines '{name}' twice")
        return True


def find_dialect(name: str) -> Dialect | None:
    if name not in registry.DIALECTS:
        registry.load(registry.INSTALLED_PLUGINS)()
    dialect: Dialect | None = registry.DIALECTS.get(name)
    return dialect


def dialect_of(name: str) -> Dialect | None:
    """The registered dialect that the prefix of an op's or an attribute's name stands for."""
    prefix, dot, _ = name.partition(".")
    return find_dialect(prefix) if dot else None


def find_op(name: str) -> OpDefinition | None:
    """The definition of a registered op."""
    dialect = dialect_of(name)
    op_class = None if dialect is None else dialect.find(Operation, name)
    return None if op_class is None else op_class.describe()


_UNREGISTERED_OPS: dict[str, OpDefinition] = {}


def definition_of(name: str) -> OpDefinition:
    """The definition of any op. For an unregistered one, it says that nothing is known."""
    definition = find_op(name) or _UNREGISTERED_OPS.get(name)
    if definition is None:
        definition = _UNREGISTERED_OPS[name] = OpDefinition(name, Operation, UNREGISTERED)
        definition.default_properties = (None,)
    return definition
