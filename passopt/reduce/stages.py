"""A pipeline as a flat list of passes, from which any can be taken."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from passopt.cli.arguments import Step
from passopt.ir.diagnostics import DiagnosticError
from passopt.pm.pipeline_text import Element, read_elements


class Stage(NamedTuple):
    """A pass with the anchors around it, or else a `step` that is not taken apart."""

    name: str
    anchors: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    step: Step | None = None


def to_stages(steps: Iterable[Step], split_text: bool = True) -> list[Stage]:
    stages: list[Stage] = []
    for step in steps:
        try:
            if step.name is None and split_text:
                stages += _flatten(read_elements(step.text), ())
                continue
        except DiagnosticError:  # it is for another tool, which may read it all the same
            pass
        stages.append(Stage(step.name or step.text, step=step))
    return stages


def _flatten(elements: Iterable[Element], anchors: tuple[str, ...]) -> Iterator[Stage]:
    for element in elements:
        if element.children is not None:
            yield from _flatten(element.children, (*anchors, element.name))
        else:
            options = [
                f"{key}={''.join(parts)}" if parts else key for key, parts in element.options
            ]
            yield Stage(element.name, anchors, tuple(options))


def to_steps(stages: Iterable[Stage]) -> tuple[Step, ...]:
    return tuple(
        step or Step(None, _text(list(run), 0)) for step, run in groupby(stages, lambda s: s.step)
    )


def _text(stages: Sequence[Stage], depth: int) -> str:
    parts = []
    for anchor, run in groupby(stages, lambda stage: stage.anchors[depth : depth + 1]):
        if anchor:
            parts.append(f"{anchor[0]}({_text(list(run), depth + 1)})")
        else:
            parts += [s.name + (f"{{{' '.join(s.options)}}}" if s.options else "") for s in run]
    return ",".join(parts)
