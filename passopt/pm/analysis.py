"""Analyses: facts about an op, computed on demand and kept until a pass changes it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar, overload

from mypy_extensions import mypyc_attr

from passopt.ir.core import Operation

if TYPE_CHECKING:
    from passopt.pm.runner import Runner

Result = TypeVar("Result")
Compute = Callable[[Operation, "Analyses"], Result]


@mypyc_attr(native_class=False)  # each has a docstring of its own
class Analysis(Generic[Result]):
    """A function of an op whose result is cached. Reports show it by `name`."""

    def __init__(self, compute: Compute[Result], name: str = "") -> None:
        self.compute = compute
        self.name = name or compute.__name__
        self.is_stale: Callable[[Result, Preserved], bool] = lambda _, kept: self not in kept
        self.__doc__ = compute.__doc__

    def stale_if(
        self, test: Callable[[Result, Preserved], bool]
    ) -> Callable[[Result, Preserved], bool]:
        """Decorate a function that decides, after a pass changed the IR, if a result must go."""
        self.is_stale = test
        return test


@overload
def analysis(compute: Compute[Result], /) -> Analysis[Result]: ...
@overload
def analysis(*, name: str) -> Callable[[Compute[Result]], Analysis[Result]]: ...
def analysis(compute: Any = None, /, *, name: str = "") -> Any:
    """Make an analysis of a function. Ask for it with `analyses.get(...)`."""
    return Analysis(compute) if compute else lambda function: Analysis(function, name)


@mypyc_attr(native_class=False)
class Preserved:
    """What still holds after a pass. `Preserved.ALL` says that the pass changed nothing."""

    ALL: ClassVar[Preserved]
    NONE: ClassVar[Preserved]

    def __init__(self, *analyses: Analysis[Any]) -> None:
        self.analyses = analyses

    def __contains__(self, wanted: Analysis[Any]) -> bool:
        return self is Preserved.ALL or wanted in self.analyses


Preserved.ALL = Preserved()
Preserved.NONE = Preserved()


class Analyses:
    """The cached analyses of one op: a node in a tree that mirrors the IR."""

    def __init__(
        self, op: Operation, runner: Runner | None = None, parent: Analyses | None = None
    ) -> None:
        self.op = op
        self.runner = runner
        self._parent = parent
        self._children: dict[Operation, Analyses] = {}
        # Each result, with the analyses of this op that it was computed from, which precede it.
        self._results: dict[Analysis[Any], tuple[Any, set[Analysis[Any]]]] = {}
        self._computing: list[set[Analysis[Any]]] = []

    def get(self, wanted: Analysis[Result], op: Operation | None = None) -> Result:
        """The result for this op, or for one inside it, computed if need be."""
        if op is not None:
            return self.nest(op).get(wanted)
        if self._computing:
            self._computing[-1].add(wanted)
        if wanted not in self._results:
            self._compute(wanted)
        result: Result = self._results[wanted][0]
        return result

    def cached(self, wanted: Analysis[Result], op: Operation | None = None) -> Result | None:
        """The result for this op, or for one around or inside it, only if it is at hand."""
        node = self if op is None else self._find(op)
        entry = None if node is None else node._results.get(wanted)
        return None if entry is None else entry[0]

    def nest(self, op: Operation) -> Analyses:
        """The analyses of an op inside this one."""
        path = self._path_to(op)
        if path is None:
            raise ValueError(f"'{op.name}' is not inside the '{self.op.name}' being worked on")
        node = self
        for step in path:
            if step not in node._children:
                node._children[step] = Analyses(step, self.runner, node)
            node = node._children[step]
        return node

    def invalidate(self, preserved: Preserved) -> None:
        """Drop, here and below, what is stale, and what was computed from something stale."""
        pending = [] if preserved is Preserved.ALL else [self]
        while pending:
            node = pending.pop()
            results, node._results = node._results, {}
            for each, (result, sources) in results.items():
                if sources <= node._results.keys() and not each.is_stale(result, preserved):
                    node._results[each] = result, sources
            pending += node._children.values()

    def clear(self) -> None:
        self._results.clear()
        self._children.clear()

    def _compute(self, wanted: Analysis[Any]) -> None:
        watchers = self.runner.instrumentations if self.runner else ()
        for watcher in watchers:
            watcher.before_analysis(wanted, self.op)
        sources: set[Analysis[Any]] = set()
        self._computing.append(sources)
        try:
            self._results[wanted] = wanted.compute(self.op, self), sources
        finally:
            self._computing.pop()
            for watcher in reversed(watchers):
                watcher.after_analysis(wanted, self.op)

    def _find(self, op: Operation) -> Analyses | None:
        path = self._path_to(op)
        node: Analyses | None = self
        if path is None:
            while node is not None and node.op is not op:
                node = node._parent
        for step in path or ():
            node = node and node._children.get(step)
        return node

    def _path_to(self, op: Operation) -> list[Operation] | None:
        """The ops from a child of this one down to `op`, or None if that is not inside."""
        path = []
        step: Operation | None = op
        while step is not self.op:
            if step is None:
                return None
            path.append(step)
            step = step.parent_op
        return path[::-1]
