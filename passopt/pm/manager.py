"""Pass managers: lists of passes, nested as the ops that they run on are."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Self

from passopt import registry
from passopt.ir.core import Operation
from passopt.ir.diagnostics import error
from passopt.pm.options import PipelineValue
from passopt.pm.passes import Pass

ANY = "any"

Anchor = str | type[Operation]


def anchor_name(anchor: Anchor) -> str:
    name: str = anchor if isinstance(anchor, str) else vars(anchor)["full_name"]
    return registry.SHORT_OP_NAMES.get(name, name)


class OpPassManager(PipelineValue):
    """Passes to run on one kind of op, and managers for the ops directly inside it.

    With `implicit_nesting`, a pass for another kind of op is nested instead of refused.
    """

    def __init__(self, anchor: Anchor = ANY, *, implicit_nesting: bool = False) -> None:
        self.anchor = anchor_name(anchor)
        self.implicit_nesting = implicit_nesting
        self.entries: list[Pass[Any] | OpPassManager] = []
        self.was_nested_implicitly = False
        self._as_written = ("", "")  # an option's text, and how the manager printed at the time

    def nest(self, anchor: Anchor) -> OpPassManager:
        """Append a manager for the child ops of this kind, and return it."""
        nested = OpPassManager(anchor, implicit_nesting=self.implicit_nesting)
        self.entries.append(nested)
        return nested

    def nest_any(self) -> OpPassManager:
        """Append a manager for each child op that all of its passes can run on."""
        return self.nest(ANY)

    def add(self, *passes: Pass[Any]) -> Self:
        for each in passes:
            if not isinstance(each, Pass):
                raise TypeError(f"expected an instance of a pass, but got {each!r}")
            wanted = each.anchor()
            if wanted is None or self.anchor in (wanted, ANY):
                self.entries.append(each)
            elif self.implicit_nesting:
                self.nest(wanted).add(each).was_nested_implicitly = True
            else:
                raise error(
                    f"Can't add pass '{each.display_name}' restricted to '{wanted}' on a "
                    f"PassManager intended to run on '{self.anchor}', did you intend to nest?"
                )
        return self

    def add_pipeline(self, text: str) -> Self:
        """Append what pipeline text names. The text may be wrapped in this manager's anchor."""
        _reader().add_pipeline(self, text)
        return self

    def clear(self) -> None:
        self.entries.clear()

    def copy(self) -> Self:
        """A manager like this one, with a clone of each pass."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin.entries = [each.clone() if isinstance(each, Pass) else each.copy() for each in self]
        return twin

    def passes(self) -> Iterator[Pass[Any]]:
        """Every pass at any depth, including those in the options of others."""
        for entry in self.entries:
            if isinstance(entry, Pass):
                yield entry
            for nested in entry.pipelines() if isinstance(entry, Pass) else [entry]:
                yield from nested.passes()

    @classmethod
    def from_option(cls, text: str, anchored: bool, implicit_nesting: bool) -> Self:
        """An item of a list names its anchor. A lone value runs on whatever op it is given."""
        manager = cls(implicit_nesting=implicit_nesting)
        if anchored:
            vars(manager).update(vars(_reader().read_anchored(text, implicit_nesting)))
        else:
            _reader().add_pipeline(manager, text, may_be_wrapped=False)
            manager._as_written = text, str(manager)
        return manager

    def as_option(self, anchored: bool) -> str:
        text, meaning = self._as_written
        if anchored:
            return str(self)
        return text if str(self) == meaning else ",".join(map(str, self.entries))

    def dump(self) -> str:
        """The text of `--dump-pass-pipeline`."""
        return f"Pass Manager with {len(self)} passes:\n{self._indented('')}\n"

    def _indented(self, indent: str) -> str:
        inner = indent + "  "
        rows = [f"{inner}{e}" if isinstance(e, Pass) else e._indented(inner) for e in self.entries]
        return f"{indent}{self.anchor}(\n" + ",\n".join(rows) + f"\n{indent})"

    def __iter__(self) -> Iterator[Pass[Any] | OpPassManager]:
        return iter(self.entries)

    def __len__(self) -> int:
        return len(self.entries)

    def __str__(self) -> str:
        """Pipeline text that parses back to the same manager."""
        return f"{self.anchor}({','.join([str(entry) for entry in self.entries])})"


def _reader() -> Any:
    """The reader of pipeline text builds managers, so it cannot be imported before them."""
    from passopt.pm import pipeline_text

    return pipeline_text
