"""Analyses: facts about an op, computed on demand and kept until a pass changes it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar, Generic, TypeVar

from passopt.ir.core import Operation

Result = TypeVar("Result")


class Analysis(Generic[Result]):
    def __init__(self, compute: Callable[[Operation, Analyses], Result]) -> None:
        self.compute = compute
        self.name = compute.__name__
        self.__doc__ = compute.__doc__


def analysis(compute: Callable[[Operation, Analyses], Result]) -> Analysis[Result]:
    """Make an analysis of a function. Ask for it with `analyses.get(...)`."""
    return Analysis(compute)


class Preserved:
    """What still holds after a pass. `Preserved.ALL` says that the pass changed nothing."""

    ALL: ClassVar[Preserved]
    NONE: ClassVar[Preserved]

    def __init__(self, *analyses: Analysis[Any]) -> None:
        self.analyses = analyses


Preserved.ALL = Preserved()
Preserved.NONE = Preserved()


class Analyses:
    """The cached analyses of one op."""

    def __init__(self, op: Operation) -> None:
        self.op = op
        self._results: dict[Analysis[Any], Any] = {}

    def get(self, wanted: Analysis[Result]) -> Result:
        if wanted not in self._results:
            self._results[wanted] = wanted.compute(self.op, self)
        result: Result = self._results[wanted]
        return result

    def invalidate(self, preserved: Preserved) -> None:
        if preserved is not Preserved.ALL:
            results = self._results
            self._results = {kept: results[kept] for kept in preserved.analyses if kept in results}
