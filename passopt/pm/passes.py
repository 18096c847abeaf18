"""Defining passes and pipelines."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import (
    Any,
    ClassVar,
    Generic,
    Literal,
    TypeVar,
    dataclass_transform,
    get_args,
    get_type_hints,
)

from passopt import registry
from passopt.ir.core import Operation
from passopt.ir.dialect import Dialect
from passopt.pm.analysis import Analyses, Preserved
from passopt.pm.options import Option

OpT = TypeVar("OpT", bound=Operation)


class _Field:
    def __init__(self, description: str, default: Any, name: str | None) -> None:
        self.description = description
        self.default = default
        self.name = name  # of a statistic; None for an option


def option(description: str, *, default: Any) -> Any:
    """A field that the constructor and pipeline text can set. `dry_run` is written `dry-run`."""
    return _Field(description, default, None)


def statistic(description: str, *, name: str = "", init: Literal[False] = False) -> Any:
    """A counter that starts at zero, for `--mlir-pass-statistics`."""
    return _Field(description, 0, name)


def summary_of(documented: object) -> str:
    return (documented.__doc__ or "").strip().partition("\n")[0]


@dataclass_transform(kw_only_default=True, eq_default=False, field_specifiers=(option, statistic))
class Pass(Generic[OpT]):
    """`class Tidy(Pass[func.Func], name="tidy")`. The docstring's first line is its help text.

    The type argument is what it runs on: one kind of op, an interface, or `Operation` for any.
    """

    name: ClassVar[str] = ""
    op_class: ClassVar[type[Operation]] = Operation
    _fields: ClassVar[dict[str, _Field]] = {}

    def __init_subclass__(cls, name: str = "") -> None:
        super().__init_subclass__()
        cls.name = name or cls.__name__
        for base in vars(cls).get("__orig_bases__", ()):
            for argument in get_args(base):
                if isinstance(argument, type) and issubclass(argument, Operation):
                    cls.op_class = argument
        own = {key: value for key, value in vars(cls).items() if isinstance(value, _Field)}
        cls._fields = cls._fields | own
        for key, field in own.items():
            setattr(cls, key, field.default)

    def __init__(self, **options: Any) -> None:
        for key, value in options.items():
            if key not in self._fields or self._fields[key].name is not None:
                raise TypeError(f"{type(self).__name__}() has no option '{key}'")
            setattr(self, key, value)

    def run(self, op: OpT, analyses: Analyses) -> Preserved:
        """Transform the op, touching nothing outside it. To fail, raise `op.error(...)`."""
        raise NotImplementedError

    @classmethod
    def anchor(cls) -> str | None:
        """The name of the op that this pass runs on, if there is only one."""
        return vars(cls.op_class).get("full_name") or None

    @classmethod
    @cache
    def options(cls) -> list[Option]:
        fields = {key: field for key, field in cls._fields.items() if field.name is None}
        hints = get_type_hints(cls) if fields else {}
        return [
            Option(key, hints[key], f.default, f.description) for key, f in sorted(fields.items())
        ]

    def statistics(self) -> list[tuple[str, str, int]]:
        """Each counter's name, description and value."""
        return sorted(
            (field.name or key.replace("_", "-"), field.description, getattr(self, key))
            for key, field in self._fields.items()
            if field.name is not None
        )

    def __str__(self) -> str:
        """As in a pipeline string."""
        texts = [
            "" if each.is_list and not value else f"{each.name}={each.text(value)}"
            for each in self.options()
            for value in [getattr(self, each.field)]
        ]
        return self.name + (f"{{{' '.join(texts)}}}" if texts else "")


class Pipeline:
    """A named function that adds passes to a manager. Its keyword arguments are its options."""

    def __init__(self, name: str, build: Callable[..., None]) -> None:
        self.name = name
        self.build = build
        self.__doc__ = build.__doc__

    def options(self) -> list[Option]:
        hints, defaults = get_type_hints(self.build), self.build.__kwdefaults__ or {}
        return [Option(key, hints[key], default) for key, default in sorted(defaults.items())]

    def __call__(self, manager: Any, **options: Any) -> None:
        self.build(manager, **options)


def pipeline(name: str) -> Callable[[Callable[..., None]], Pipeline]:
    return lambda build: Pipeline(name, build)


def register(*entries: type[Pass[Any]] | Pipeline | Dialect) -> None:
    """Add passes, pipelines and dialects to the global registry, so that text can name them."""
    for entry in entries:
        if isinstance(entry, Dialect):
            registry.DIALECTS.add(entry.name, entry)
            continue
        tables = [registry.PASSES, registry.PIPELINES]
        table = tables.pop(isinstance(entry, Pipeline))
        if entry.name in tables[0]:
            raise registry.DuplicateName(f"a {tables[0].kind} is already named '{entry.name}'")
        table.add(entry.name, entry)
