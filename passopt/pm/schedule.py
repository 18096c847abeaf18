"""A manager as it will run: adjacent nested managers merged, so each op is visited once."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from passopt.ir.definition import ISOLATED, OpDefinition
from passopt.ir.diagnostics import error
from passopt.ir.dialect import find_op
from passopt.pm.manager import ANY, OpPassManager
from passopt.pm.passes import Pass


class Schedule:
    """The steps to run on one op. `sources` are the managers that were merged into it."""

    def __init__(self, sources: Sequence[OpPassManager]) -> None:
        self.anchor = sources[0].anchor
        self.sources = sources
        self.steps: list[Pass[Any] | Adaptor] = []
        groups: list[list[OpPassManager]] = []  # of the nested managers since the last pass
        for entry in [entry for source in sources for entry in source]:
            if isinstance(entry, Pass):
                self.steps += [*map(Adaptor, groups), self._checked(entry)]
                groups = []
            elif groups and not any(_may_collide(entry, other) for other in groups[-1]):
                groups[-1].append(entry)
            else:
                groups.append([entry])
        self.steps += map(Adaptor, groups)

    def _checked(self, each: Pass[Any]) -> Pass[Any]:
        definition = None if self.anchor == ANY else find_op(self.anchor)
        if definition is not None and not each.can_run_on(definition.op_class):
            raise error(
                f"unable to schedule pass '{each.display_name}' on a PassManager intended to run "
                f"on '{self.anchor}'!"
            ).hint(f"nest it under the ops that it is for, as in 'any({each.name})'")
        return each

    @property
    def title(self) -> str:
        return f"'{self.anchor}' Pipeline"

    def passes(self) -> Iterator[Pass[Any]]:
        """Every pass at any depth, but not those that passes run themselves."""
        for step in self.steps:
            if isinstance(step, Pass):
                yield step
            else:
                for nested in step.schedules:
                    yield from nested.passes()

    def __str__(self) -> str:
        return f"{self.anchor}({','.join([str(step) for step in self.steps])})"


class Adaptor:
    """A step that runs, on each child of an op, the schedule that is for that child."""

    display_name = "mlir::detail::OpToOpPassAdaptor"

    def __init__(self, managers: Sequence[OpPassManager]) -> None:
        by_anchor: dict[str, list[OpPassManager]] = {}
        for manager in sorted(managers, key=lambda each: (each.anchor == ANY, each.anchor)):
            by_anchor.setdefault(manager.anchor, []).append(manager)
        self.schedules = [Schedule(sources) for sources in by_anchor.values()]

    @property
    def title(self) -> str:
        return f"Pipeline Collection : {[schedule.anchor for schedule in self.schedules]}"

    def schedule_for(self, definition: OpDefinition) -> Schedule | None:
        return next((s for s in self.schedules if _accepts(s.sources[0], definition)), None)

    def all_passes(self) -> list[Pass[Any]]:
        """Each pass once, including those in the options of others."""
        managers = [source for schedule in self.schedules for source in schedule.sources]
        return list(dict.fromkeys([each for manager in managers for each in manager.passes()]))

    def __str__(self) -> str:
        return ",".join([str(schedule) for schedule in self.schedules])


def _accepts(manager: OpPassManager, definition: OpDefinition | None) -> bool:
    if definition is None or manager.anchor != ANY:
        return definition is not None and definition.name == manager.anchor
    passes = [entry for entry in manager if isinstance(entry, Pass)]
    is_isolated = bool(definition.flags & ISOLATED)
    return is_isolated and all(each.can_run_on(definition.op_class) for each in passes)


def _may_collide(first: OpPassManager, second: OpPassManager) -> bool:
    """Whether an op could match both, and they cannot become one list."""
    general, other = (first, second) if first.anchor == ANY else (second, first)
    if general.anchor != ANY:
        return False
    return other.anchor == ANY or _accepts(general, find_op(other.anchor))
