"""The page of every registered pass and pipeline."""

import inspect
from typing import Any

from markup import NOTICE, code, prose, table

from passopt import api, registry
from passopt.pm.options import Option
from passopt.pm.passes import summary_of

INTRODUCTION = """\
Each is a flag, as in `--canonicalize='max-iterations=2 top-down=false'`, and a name in
[pipeline text](../command-line.md#pipelines). In Python, an option is a keyword of the class, with
`_` for `-`. `--mlir-pass-statistics` shows the statistics."""


def anchor(kind: Any) -> str:
    is_any = kind.op_class in (api.Operation, api.Op)
    return "any op" if is_any else code(kind.anchor() or kind.op_class.__name__)


def option_row(option: Option) -> list[str]:
    default = "" if option.default in ((), "") else code(option.text(option.default))
    return [code(option.name), code(option.kind_name), default, prose(option.description)]


def section(entry: Any, facts: list[str]) -> str:
    parts = [f"### {entry.name}", prose(inspect.cleandoc(entry.__doc__))]
    parts.append("\n".join(f"- {fact}" for fact in facts))
    if options := entry.options():
        parts.append(table(["Option", "Takes", "Default", "Meaning"], [*map(option_row, options)]))
    return "\n\n".join(parts)


def describe_pass(kind: Any) -> str:
    facts = [f"Runs on: {anchor(kind)}", f"Class: `{kind.__module__}.{kind.__name__}`"]
    for key, field in kind._statistics.items():
        name = code(field.name or key.replace("_", "-")) if field.zero is int else "for each name"
        facts.append(f"Statistic {name}: {prose(field.description)}")
    return section(kind, facts)


def describe_pipeline(pipeline: Any) -> str:
    manager = api.PassManager(implicit_nesting=True)
    pipeline(manager)
    steps = [each for entry in manager for each in getattr(entry, "entries", [entry])]
    return section(pipeline, ["Runs: " + ", ".join(map(link, steps))])


def link(entry: Any) -> str:
    return f"[{entry.name}](#{entry.name})"


def page() -> str:
    pipelines, passes = (
        [each.get(name) for name in each.names()] for each in (registry.PIPELINES, registry.PASSES)
    )
    index = [[link(entry), prose(summary_of(entry))] for entry in pipelines + passes]
    parts = ["# Passes and pipelines", NOTICE, INTRODUCTION, table(["Name", "Does"], index)]
    parts += ["## Pipelines", *map(describe_pipeline, pipelines)]
    parts += ["## Passes", *map(describe_pass, passes)]
    return "\n\n".join(parts) + "\n"
