"""Patterns, folds and kernels, and the tables that hold them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from types import ModuleType
from typing import Any, final

from mypy_extensions import mypyc_attr

from passopt import registry
from passopt.ir.attribute import Attribute, Type
from passopt.ir.constants import Constants, Folded
from passopt.ir.core import Operation
from passopt.ir.definition import OpDefinition
from passopt.rewrite.terms import Matcher


@mypyc_attr(allow_interpreted_subclasses=True)
class Rewrite:
    """Something to do with ops of the `roots`: classes of ops, families or interfaces."""

    def __init__(self, roots: tuple[type, ...], function: Callable[..., Any]) -> None:
        self.roots = roots
        self.function = function


@final
class Pattern(Rewrite):
    """Calls `function(op, rewriter)`. That of a rule gets what its `matcher` bound as well."""

    def __init__(
        self,
        roots: tuple[type, ...],
        function: Callable[..., None],
        name: str,
        benefit: int = 1,
        matcher: Matcher | None = None,
    ) -> None:
        super().__init__(roots, function)
        self.name = name
        self.benefit = benefit
        self.matcher = matcher


@final
class Fold(Rewrite):
    """Calls `function(op, known)`, or for a rule, `function(what its matcher bound)`."""

    def __init__(
        self, roots: tuple[type, ...], function: Callable[..., Any], matcher: Matcher | None = None
    ) -> None:
        super().__init__(roots, function)
        self.matcher = matcher


@final
class InPlaceFold(Rewrite):
    """Calls `function(op)`. If it `lingers`, passes that only ask folds apply it too."""

    def __init__(self, roots: tuple[type, ...], function: Callable[..., Any], lingers: bool):
        super().__init__(roots, function)
        self.lingers = lingers


@final
class Kernel(Rewrite):
    """`function(op)` gives the op's arithmetic. `folds(op, *numbers)` may veto a fold."""

    def __init__(
        self,
        roots: tuple[type, ...],
        function: Callable[[Any], Callable[..., Any]],
        folds: Callable[..., bool] | None = None,
        folds_poison: bool = True,
    ) -> None:
        super().__init__(roots, function)
        self.folds = folds
        self.folds_poison = folds_poison


def _require_classes(decorator: str, roots: tuple[object, ...]) -> None:
    if not all(isinstance(root, type) for root in roots):
        raise TypeError(f"write `@{decorator}(MyOp)`, with the classes of the ops that it is for")


def pattern(
    *roots: type, name: str = "", benefit: int = 1
) -> Callable[[Callable[[Any, Any], None]], Pattern]:
    """Make a pattern of `function(op, rewriter)`. It has applied if the rewriter changed anything.

    `combine_ifs` is named `CombineIfs`. Higher benefits are tried first, and equal ones in order.
    """
    _require_classes("pattern", roots)

    def make(function: Callable[[Any, Any], None]) -> Pattern:
        title = name or function.__name__.title().replace("_", "")
        return Pattern(roots, function, title, benefit)

    return make


def fold(*roots: type) -> Callable[[Callable[[Any, Constants], Folded]], Fold]:
    """As the method `Op.fold`, for a fold that is written apart from its op."""
    _require_classes("fold", roots)
    return lambda function: Fold(roots, function)


def in_place_fold(
    *roots: type, lingers: bool = False
) -> Callable[[Callable[[Any], bool]], InPlaceFold]:
    """Make a fold of `function(op)`, which changes only the op, and says whether it did."""
    _require_classes("in_place_fold", roots)
    return lambda function: InPlaceFold(roots, function, lingers)


def kernel(
    *roots: type, folds: Callable[..., bool] | None = None, folds_poison: bool = True
) -> Callable[[Callable[[Any], Callable[..., Any]]], Kernel]:
    """Give elementwise ops their arithmetic, for constant folding and for the interpreter.

    `function(op)` may read the op's types and properties, and returns a function from one number
    for each operand to one for the result, or to a tuple for several results. With
    `folds_poison`, the op folds to poison if an operand is poison.
    """
    _require_classes("kernel", roots)
    return lambda function: Kernel(roots, function, folds, folds_poison)


@mypyc_attr(allow_interpreted_subclasses=True)
class RewriteSource:
    """Stands for rewrites that are made when first needed."""

    def rewrites(self) -> list[Rewrite]:
        raise NotImplementedError


Member = Rewrite | RewriteSource | ModuleType
ConstantMaker = Callable[[Attribute, Type], Operation | None]


@final
class Table:
    """Rewrites in order. A module stands for all those that it defines or imports."""

    def __init__(self, members: Iterable[Member]) -> None:
        self._members: list[object] = list(members)
        for member in self._members:
            if not isinstance(member, (Rewrite, RewriteSource, ModuleType)):
                raise TypeError(f"{member!r} is not a rewrite; does it lack `@pattern(MyOp)`?")
        self._all: list[Rewrite] | None = None
        self._by_root: dict[type, list[int]] = {}

    def all(self) -> list[Rewrite]:
        if self._all is None:
            found: dict[Rewrite, None] = {}
            for member in self._members:
                for part in vars(member).values() if isinstance(member, ModuleType) else [member]:
                    if isinstance(part, RewriteSource):
                        found.update(dict.fromkeys(part.rewrites()))
                    elif isinstance(part, Rewrite):
                        found[part] = None
            self._all = list(found)
            for position, rewrite in enumerate(self._all):
                for root in rewrite.roots:
                    self._by_root.setdefault(root, []).append(position)
        return self._all

    def for_op(self, definition: OpDefinition) -> list[Rewrite]:
        rewrites = self.all()
        positions: set[int] = set()
        for base in definition.op_class.__mro__:
            positions.update(self._by_root.get(base, ()))
        return [rewrites[position] for position in sorted(positions)]


@final
class Rewrites:
    """A dialect's folds, kernels and canonicalisation patterns.

    `constants` makes the op for a constant that a fold gives, or None if it cannot. Without it
    they are arith's.
    """

    def __init__(self, dialect: str, *members: Member, constants: ConstantMaker | None = None):
        self.name = dialect
        self.table = Table(members)
        self.constants = constants

    def install(self) -> Callable[[], None]:
        """Register these, as a member of a plugin. Returns what takes them back."""
        if self.name not in registry.DIALECTS:
            raise ValueError(
                f"the first argument of Rewrites names a dialect that is listed before it, "
                f"but is {self.name!r}"
            )
        registry.REWRITES.add(self.name, self)
        return lambda: registry.REWRITES.remove(self.name)
