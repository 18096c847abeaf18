"""The pass manager that a command line asks for."""

from __future__ import annotations

from types import SimpleNamespace

from passopt.cli.arguments import Step
from passopt.ir.core import Operation
from passopt.pm import pipeline_text
from passopt.pm.execution import PassManager
from passopt.pm.manager import ANY
from passopt.pm.runner import mismatched_root
from passopt.support.source import Source


def build_manager(
    op: Operation, source: Source, settings: SimpleNamespace, jobs: int
) -> PassManager:
    manager = PassManager(
        op.name,
        implicit_nesting=True,
        verify_each=settings.verify_each,
        jobs=jobs,
        report_errors=True,
    )
    steps: list[Step] = settings.steps
    if settings.run_reproducer:
        steps = _with_stored_pipeline(manager, op, source, steps)
    for step in steps:
        if step.name is not None:
            pipeline_text.add_flag(manager, step.name, step.text)
        elif _add_text(manager, step.text, op, settings.explicit_nesting) == ANY and not steps[1:]:
            manager.anchor = ANY
    manager.implicit_nesting = not settings.explicit_nesting
    return manager


def _add_text(manager: PassManager, text: str, op: Operation, is_explicit: bool) -> str | None:
    """Returns the anchor that the text is wrapped in, if any."""
    anchor: str | None
    if is_explicit:
        anchored = pipeline_text.read_anchored(text)
        manager.entries += anchored.entries
        anchor = anchored.anchor
    else:
        anchor = pipeline_text.add_pipeline(manager, text)
    # Whoever wraps a pipeline in a module means the top op.
    if anchor and anchor not in (ANY, op.name) and (is_explicit or anchor == "builtin.module"):
        raise mismatched_root(anchor, op)
    return anchor


def _with_stored_pipeline(
    manager: PassManager, op: Operation, source: Source, steps: list[Step]
) -> list[Step]:
    """Pass flags add to a reproducer's pipeline, and pipeline text replaces it."""
    from passopt.instrument.reproducer import take_recipe

    recipe = take_recipe(op, source)
    if recipe.verify_each is not None:
        manager.verify_each = recipe.verify_each
    if recipe.disable_threading:
        manager.jobs = 1
    if recipe.pipeline is None or any(step.name is None for step in steps):
        return steps
    return [Step(None, recipe.pipeline), *steps]
