"""`--explain-pipeline`: the pipeline as it will run, drawn as a tree."""

from __future__ import annotations

import sys
from typing import Any

from rich.console import Console
from rich.text import Text
from rich.tree import Tree

from passopt.cli.reporting import wants_colour
from passopt.pm.manager import OpPassManager
from passopt.pm.passes import Pass, summary_of
from passopt.pm.schedule import Adaptor, Schedule
from passopt.support.streams import is_terminal, write_error


def explain(manager: OpPassManager) -> None:
    schedule = Schedule([manager])
    tree = Tree(_anchor_label(schedule))
    _add_steps(tree, schedule)
    console = Console(
        stderr=True,
        color_system="auto" if wants_colour() else None,
        width=None if is_terminal(sys.stderr) else 1000,
    )
    with console.capture() as captured:
        console.print(tree)
    write_error(captured.get())


def _add_steps(tree: Tree, schedule: Schedule) -> None:
    for step in schedule.steps:
        if isinstance(step, Adaptor):
            is_shared = len(step.schedules) > 1
            parent = tree.add(Text("[merged into one walk]", "yellow")) if is_shared else tree
            for nested in step.schedules:
                _add_steps(parent.add(_anchor_label(nested)), nested)
        else:
            branch = tree.add(_pass_label(step))
            for manager in step.pipelines():
                inner = Schedule([manager])
                _add_steps(branch.add(_anchor_label(inner, "run by the pass")), inner)


def _anchor_label(schedule: Schedule, *notes: str) -> Text:
    if any(source.was_nested_implicitly for source in schedule.sources):
        notes += ("nested implicitly",)
    if len(schedule.sources) > 1:
        notes += (f"{len(schedule.sources)} merged",)
    marks = f" [{', '.join(notes)}]" if notes else ""
    return Text.assemble((schedule.anchor, "bold"), (marks, "yellow"))


def _pass_label(current: Pass[Any]) -> Text:
    """With the options that differ from their defaults."""
    options = [
        f" {each.name}={each.text(value)}"
        for each in current.options()
        if not each.is_pipeline and (value := getattr(current, each.field)) != each.default
    ]
    summary = summary_of(current)
    return Text.assemble(
        (current.name, "cyan"), ("".join(options), "green"), (summary and f"  {summary}", "dim")
    )
