"""The fields that an op class declares. Each gives an accessor, and most a constructor argument.

`name=` is the field's name in the generic form and in messages, where that differs.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal

from passopt.define.type_constraints import Types, as_constraint
from passopt.ir.attribute import Type
from passopt.ir.constraint import AttrConstraint, TypeConstraint
from passopt.ir.core import OpResult
from passopt.ir.definition import GROUPS, MANY, ONE, OPTIONAL

REQUIRED: Any = object()  # in place of a default

AnyType = TypeConstraint("any type", lambda _: True)


class SameType:
    """A constraint, and a promise: every field that names this object has one type."""

    def __init__(self, constraint: Types = AnyType, message: str = "") -> None:
        self.constraint = as_constraint(constraint)
        self.message = message


class TypeFrom:
    """The field's type is `derive(the type of the field called source)`.

    A variadic field counts as a tuple of types, and a property as the type of its attribute.
    `summary` words the rule for the verifier; without one it only fills in what is left out.
    """

    def __init__(
        self,
        source: str,
        derive: Callable[[Any], Type | tuple[Type, ...]] | None = None,
        summary: str = "",
        constraint: Types = AnyType,
    ) -> None:
        self.source = source
        self.derive = derive
        self.summary = summary
        self.constraint = as_constraint(constraint)


Constraint = Types | SameType | TypeFrom
Role = Literal["operand", "result", "property", "region", "successor"]


class Declaration:
    """One field as written in a class body. `describe` makes the op's definition from these."""

    def __init__(
        self,
        role: Role,
        arity: int,
        constraint: Any = None,
        name: str = "",
        default: Any = REQUIRED,
        *,
        in_constructor: bool = True,
        effects: int = 0,
        stores_default: bool = True,
        group_sizes: str = "",
        blocks: tuple[int, int] = (0, -1),
    ) -> None:
        if role in ("operand", "result") and not isinstance(constraint, (SameType, TypeFrom)):
            constraint = as_constraint(constraint)
        self.role = role
        self.arity = arity
        self.constraint = constraint
        self.name = name
        self.default = default
        self.in_constructor = in_constructor
        self.effects = effects
        self.stores_default = stores_default
        self.group_sizes = group_sizes
        self.blocks = blocks


def operand(constraint: Constraint = AnyType, *, name: str = "", effects: int = 0) -> Any:
    """One `Value`. `effects` are what the op does to its memory: READ, WRITE or FREE."""
    return Declaration("operand", ONE, constraint, name, effects=effects)


def optional_operand(
    constraint: Constraint = AnyType, *, name: str = "", default: None = REQUIRED
) -> Any:
    """A `Value | None`."""
    return Declaration("operand", OPTIONAL, constraint, name, default)


def variadic(
    constraint: Constraint = AnyType,
    *,
    name: str = "",
    default: tuple[()] = REQUIRED,
    effects: int = 0,
) -> Any:
    """A `Sequence[Value]` of operands."""
    return Declaration("operand", MANY, constraint, name, default, effects=effects)


def operand_groups(
    constraint: Constraint = AnyType, *, sizes: str, name: str = "", default: tuple[()] = REQUIRED
) -> Any:
    """A `Sequence[Sequence[Value]]`, whose lengths are kept in a property called `sizes`."""
    return Declaration("operand", GROUPS, constraint, name, default, group_sizes=sizes)


def output(constraint: Constraint, *, name: str = "", init: Literal[False] = False) -> Any:
    """A result whose type follows from the constraint, so it is no constructor argument."""
    return Declaration("result", ONE, constraint, name, in_constructor=init)


def outputs(constraint: TypeFrom, *, name: str = "", init: Literal[False] = False) -> Any:
    """A `Sequence[Value]` of results whose types follow from another field."""
    return Declaration("result", MANY, constraint, name, in_constructor=init)


def typed_output(constraint: Constraint = AnyType, *, name: str = "", effects: int = 0) -> Any:
    """A result whose type the constructor takes. Annotate it as `TypedOutput`."""
    return Declaration("result", ONE, constraint, name, effects=effects)


def typed_outputs(
    constraint: Constraint = AnyType, *, name: str = "", default: tuple[()] = REQUIRED
) -> Any:
    """Results whose types the constructor takes. Annotate them as `TypedOutputs`."""
    return Declaration("result", MANY, constraint, name, default)


def prop(
    kind: AttrConstraint, *, name: str = "", default: Any = REQUIRED, stores_default: bool = True
) -> Any:
    """A property, read and written as the Python value that `kind` gives it.

    With `default=None` it is optional. Any other default is left out of the custom form, and
    out of the generic form too unless `stores_default`.
    """
    if not isinstance(kind, AttrConstraint):
        raise TypeError(
            "prop takes a kind of property, such as I64Prop, StringProp or "
            f"dialect_attribute(MyAttribute), but got {kind!r}"
        )
    return Declaration("property", ONE, kind, name, default, stores_default=stores_default)


def region(
    *, name: str = "", min_blocks: int = 0, max_blocks: int = -1, init: Literal[False] = False
) -> Any:
    """A `Region`. The constructor gives it `min_blocks` empty blocks."""
    blocks = (min_blocks, max_blocks)
    return Declaration("region", ONE, None, name, in_constructor=init, blocks=blocks)


def regions(
    *, name: str = "", min_blocks: int = 0, max_blocks: int = -1, default: tuple[()] = REQUIRED
) -> Any:
    """A `Sequence[Region]`. It must be the last of the regions."""
    return Declaration("region", MANY, None, name, default, blocks=(min_blocks, max_blocks))


def successor(*, name: str = "") -> Any:
    """A `Block` that control may go to."""
    return Declaration("successor", ONE, None, name)


def successors(*, name: str = "", default: tuple[()] = REQUIRED) -> Any:
    """A `Sequence[Block]`. It must be the last of the successors."""
    return Declaration("successor", MANY, None, name, default)


class TypedOutput:
    """Tells a type checker that the constructor takes a type, and the accessor gives a value."""

    if TYPE_CHECKING:

        def __get__(self, op: object, owner: object) -> OpResult: ...
        def __set__(self, op: object, value: Type) -> None: ...


class TypedOutputs:
    """As `TypedOutput`, for several results."""

    if TYPE_CHECKING:

        def __get__(self, op: object, owner: object) -> Sequence[OpResult]: ...
        def __set__(self, op: object, value: Iterable[Type]) -> None: ...
