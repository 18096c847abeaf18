"""Defining passes and pipelines."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Callable
from functools import cache
from types import SimpleNamespace
from typing import (
    TYPE_CHECKING,
    Any,
    ClassVar,
    Generic,
    Literal,
    Self,
    TypeVar,
    dataclass_transform,
    get_args,
    get_type_hints,
)

from passopt.ir.core import Operation
from passopt.ir.diagnostics import DiagnosticError
from passopt.pm.analysis import Analyses, Preserved
from passopt.pm.options import Option

if TYPE_CHECKING:
    from passopt.pm.manager import OpPassManager

OpT = TypeVar("OpT", bound=Operation)


class PassFailure(DiagnosticError):
    """Raise this to fail a pass that has nothing to say, or has reported it already."""


class _OptionField:
    def __init__(self, description: str, default: Any, name: str, within: range | None) -> None:
        self.description = description
        self.default = default
        self.name = name
        self.within = within

    def __set_name__(self, owner: type, key: str) -> None:
        self.owner = owner
        self.scope = vars(sys.modules[owner.__module__])

    def resolve(self, key: str) -> Option:
        """Only this annotation is evaluated: others may name what only type checkers import."""
        alone = SimpleNamespace(__annotations__={key: self.owner.__annotations__[key]})
        kind = get_type_hints(alone, self.scope, dict(vars(self.owner)))[key]
        return Option(key, kind, self.default, self.description, self.name, self.within)


class _StatisticField:
    def __init__(self, description: str, name: str, zero: Callable[[], Any]) -> None:
        self.description = description
        self.name = name
        self.zero = zero


def option(description: str, *, default: Any, name: str = "", within: range | None = None) -> Any:
    """A field that the constructor and pipeline text can set. `dry_run` is written `dry-run`."""
    return _OptionField(description, default, name, within)


def statistic(description: str, *, name: str = "", init: Literal[False] = False) -> Any:
    """A counter that starts at zero, for `--mlir-pass-statistics`."""
    return _StatisticField(description, name, int)


def statistics(description: str, *, init: Literal[False] = False) -> Any:
    """A `Counter[str]` that starts empty. Each of its keys is a row of the report."""
    return _StatisticField(description, "", Counter)


def summary_of(documented: object) -> str:
    return (documented.__doc__ or "").strip().partition("\n")[0]


@dataclass_transform(
    kw_only_default=True, eq_default=False, field_specifiers=(option, statistic, statistics)
)
class Pass(Generic[OpT]):
    """`class Tidy(Pass[func.Func], name="tidy")`. The docstring's first line is its help text.

    The type argument is what it runs on: one kind of op, an interface, or `Operation` for any.
    Dumps and reports show the class's name, unless the class is given a `display_name`.
    """

    name: ClassVar[str] = ""
    op_class: ClassVar[type[Operation]] = Operation
    # The dialects whose ops it makes. They are loaded before any pass is initialized.
    dependent_dialects: ClassVar[tuple[str, ...]] = ()
    # False for a pass that carries anything but statistics from one op to the next.
    runs_in_parallel: ClassVar[bool] = True

    _display_name: ClassVar[str] = ""
    _is_local: ClassVar[bool] = False
    _options: ClassVar[dict[str, _OptionField]] = {}
    _statistics: ClassVar[dict[str, _StatisticField]] = {}

    def __init_subclass__(cls, name: str = "", display_name: str = "", local: bool = False) -> None:
        super().__init_subclass__()
        cls._is_local = local
        cls.name = name or cls.__name__
        cls._display_name = display_name or cls.__name__
        for base in vars(cls).get("__orig_bases__", ()):
            for argument in get_args(base):
                if isinstance(argument, type) and issubclass(argument, Operation):
                    cls.op_class = argument
        for key, field in list(vars(cls).items()):
            if isinstance(field, (_OptionField, _StatisticField)) and hasattr(Pass, key):
                raise TypeError(f"{cls.__name__}.{key} would hide Pass.{key}; use `name=`")
            if isinstance(field, _OptionField):
                if key not in cls.__annotations__:
                    raise TypeError(f"an option needs its type: `{key}: int = option(...)`")
                cls._options = cls._options | {key: field}
                setattr(cls, key, field.default)
            elif isinstance(field, _StatisticField):
                cls._statistics = cls._statistics | {key: field}

    def __new__(cls, *arguments: Any, **options: Any) -> Self:
        """State is set up here, so that a subclass's constructor has nothing to remember."""
        self = super().__new__(cls)
        self._start(self)
        for each in cls.options():
            if each.is_pipeline and each.field not in options and each.default != ():
                setattr(self, each.field, each.accept(each.default))
        return self

    def __init__(self, **options: Any) -> None:
        declared = {each.field: each for each in self.options()}
        for key, value in options.items():
            if key not in declared:
                raise TypeError(f"{type(self).__name__}() has no option '{key}'")
            setattr(self, key, declared[key].accept(value))

    def _start(self, original: Self) -> None:
        self._original = original
        self._clones: list[Self] = []
        self._initialized_for: frozenset[str] | None = None
        for key, field in self._statistics.items():
            setattr(self, key, field.zero())

    def initialize(self) -> None:
        """Prepare, once for each set of loaded dialects. A `DiagnosticError` stops the run."""

    def run(self, op: OpT, analyses: Analyses) -> Preserved:
        """Transform the op, touching nothing outside it. To fail, raise `op.error(...)`."""
        raise NotImplementedError(f"{type(self).__name__} has no method `run(op, analyses)`")

    def can_run_on(self, op_class: type[Operation]) -> bool:
        """Whether this may be scheduled on a kind of op."""
        return issubclass(op_class, self.op_class)

    def run_pipeline(self, manager: OpPassManager, op: Operation, analyses: Analyses) -> None:
        """From `run`: run other passes on the op being worked on, or on one inside it."""
        if analyses.runner is None:
            raise ValueError("a dynamic pipeline needs the analyses that `run` was given")
        analyses.runner.run_dynamic(manager, op, analyses)

    @property
    def is_local(self) -> bool:
        """Whether it does the same to a function in a module that has only what that names."""
        return self._is_local

    @property
    def display_name(self) -> str:
        return self._display_name

    @property
    def original(self) -> Self:
        """The pass that this was cloned from, or itself."""
        return self._original

    def clone(self) -> Self:
        """A copy with the same options. It counts from zero, into its original's report too."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin._start(self._original)
        self._original._clones.append(twin)
        for each in self.options():
            if each.is_pipeline and each.field in vars(self):
                value = getattr(self, each.field)
                copy = tuple(item.copy() for item in value) if each.is_list else value.copy()
                setattr(twin, each.field, copy)
        return twin

    def ensure_initialized(self, loaded_dialects: frozenset[str]) -> None:
        if self._initialized_for != loaded_dialects:
            self.initialize()
            self._initialized_for = loaded_dialects

    @classmethod
    def anchor(cls) -> str | None:
        """The name of the op that this pass runs on, if there is only one."""
        return vars(cls.op_class).get("full_name") or None

    @classmethod
    @cache
    def options(cls) -> list[Option]:
        found = [field.resolve(key) for key, field in cls._options.items()]
        return sorted(found, key=lambda each: each.name)

    def pipelines(self) -> list[OpPassManager]:
        """The managers that are values of its options."""
        found: list[OpPassManager] = []
        for each in self.options():
            if each.is_pipeline:
                value = getattr(self, each.field)
                found += value if each.is_list else [value]
        return found

    @classmethod
    def statistic_fields(cls) -> list[str]:
        return list(cls._statistics)

    def counts(self) -> Counter[tuple[str, str]]:
        """The statistics of this pass and its clones, by field, and by key if the field has any."""
        total: Counter[tuple[str, str]] = Counter()
        for each in (self, *self._clones):
            for field in self._statistics:
                value = getattr(each, field)
                rows = value if isinstance(value, Counter) else {"": value}
                total.update({(field, key): count for key, count in rows.items()})
        return total

    def add_counts(self, counts: Counter[tuple[str, str]]) -> None:
        for (field, key), count in counts.items():
            if isinstance(getattr(self, field), Counter):
                getattr(self, field)[key] += count
            else:
                setattr(self, field, getattr(self, field) + count)

    def statistics(self) -> list[tuple[str, str, int]]:
        """Each counter's name, description and value."""
        fields = self._statistics
        return sorted(
            (key or fields[field].name or field.replace("_", "-"), fields[field].description, count)
            for (field, key), count in self.counts().items()
        )

    def __str__(self) -> str:
        """As in a pipeline string. A list that was never set, and is empty, leaves a gap."""
        texts = [
            f"{each.name}={each.text(value)}" if value != () or each.field in vars(self) else ""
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

    def __call__(self, manager: OpPassManager, **options: Any) -> None:
        self.build(manager, **options)


def pipeline(name: str) -> Callable[[Callable[..., None]], Pipeline]:
    """Make a named pipeline of a function that adds passes to a manager."""
    return lambda build: Pipeline(name, build)
