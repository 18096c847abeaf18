"""A page for each registered dialect, and their table in `dialects.md`."""

import inspect
import re
import sys
from pathlib import Path
from typing import Any

from markup import NOTICE, code, prose

from passopt import registry
from passopt.define.op import Op
from passopt.ir.definition import GROUPS, MANY, ONE, OPTIONAL, OpDefinition, ValueField
from passopt.ir.dialect import Dialect

FOLDER = Path(__file__).parent
OVERVIEW = FOLDER.parent / "dialects.md"
COUNTS_HEADER = "| Dialect | Ops | Types | Attributes | Is about |\n|---|--:|--:|--:|---|\n"
ARITIES = {ONE: "", OPTIONAL: "optional ", MANY: "any number of ", GROUPS: "groups of "}


def built_in_dialects() -> list[Dialect]:
    return [registry.DIALECTS.get(name) for name in registry.DIALECTS.names()]


def summary(dialect: Dialect) -> str:
    return (sys.modules[f"passopt.dialects.{dialect.name}"].__doc__ or "").splitlines()[0]


def values(fields: list[ValueField]) -> list[str]:
    return [f"`{f.field}` ({ARITIES[f.arity]}{prose(f.constraint.summary)})" for f in fields]


def properties(definition: OpDefinition) -> list[str]:
    return [
        f"`{field.field}`"
        + f" (written `{field.name}`)" * (field.name != field.field)
        + ", required" * field.required
        for field in definition.properties
        if field.field
    ]


def interfaces(op_class: Any) -> list[str]:
    shared = [base for base in op_class.__mro__ if base.__module__.startswith("passopt.define.")]
    return [base.__name__ for base in shared if base is not Op]


def python_name(op_class: Any) -> str:
    """How to get the class from its dialect's package."""
    dialect, _, name = op_class.full_name.partition(".")
    if getattr(sys.modules[f"passopt.dialects.{dialect}"], op_class.__name__, None) is op_class:
        return str(op_class.__name__)
    if name.startswith("intr."):
        return f'intrinsic("{name.removeprefix("intr.")}")'
    module = sys.modules[op_class.__module__]
    if getattr(module, op_class.__name__, None) is op_class:
        return f"{module.__name__.rpartition('.')[2]}.{op_class.__name__}"
    return f'DIALECT.ops["{op_class.full_name}"]'


def describe_op(op_class: Any) -> str:
    definition: OpDefinition = op_class.describe()
    syntax = op_class.syntax
    traits = sorted({*map(repr, definition.traits), *interfaces(op_class)})
    facts = {
        "Class": [code(python_name(op_class))],
        "Format": [code(syntax)] if isinstance(syntax, str) else [] if syntax else ["generic only"],
        "Operands": values(definition.operands),
        "Results": values(definition.results),
        "Properties": properties(definition),
        "Regions": [code(field.field) for field in definition.regions],
        "Successors": [code(field.field) for field in definition.successors],
        "Traits": list(map(code, traits)),
    }
    lines = [f"- {label}: {'; '.join(items)}" for label, items in facts.items() if items]
    doc = prose(inspect.cleandoc(op_class.__doc__))
    return f"### {definition.name}\n\n{doc}\n\n" + "\n".join(lines)


def describe_parametric(sigil: str, name: str, kind: Any) -> str:
    parameters = ", ".join(map(code, kind.__match_args__))
    doc = prose((kind.__doc__ or "").partition("\n")[0])
    return f"- `{sigil}{name}`{f' ({parameters})' * bool(parameters)}{f': {doc}' * bool(doc)}"


def page(dialect: Dialect) -> str:
    parts = [
        f"# The {dialect.name} dialect",
        NOTICE,
        f"{summary(dialect)} The classes are in `passopt.dialects.{dialect.name}`. "
        "[Dialects](../dialects.md) explains fields, formats and traits.",
    ]
    for title, sigil, table in (
        ("Types", "!", dialect.types),
        ("Attributes", "#", dialect.attributes),
    ):
        if table:
            rows = [describe_parametric(sigil, name, table[name]) for name in sorted(table)]
            parts += [f"## {title}", "\n".join(rows)]
    if dialect.ops:
        parts += ["## Ops", *(describe_op(dialect.ops[name]) for name in sorted(dialect.ops))]
    return "\n\n".join(parts) + "\n"


def counts_row(dialect: Dialect) -> str:
    intrinsics = sum(".intr." in name for name in dialect.ops)
    ops = f"{len(dialect.ops) - intrinsics}" + f", and {intrinsics} intrinsics" * bool(intrinsics)
    link = f"[{dialect.name}](reference/{dialect.name}.md)"
    cells = [link, ops, len(dialect.types) or "", len(dialect.attributes) or "", summary(dialect)]
    return f"| {' | '.join(map(str, cells)).rstrip('.')} |\n"


def files() -> dict[Path, str]:
    """Each file, with the text that it should have."""
    dialects = built_in_dialects()
    before, _, rest = OVERVIEW.read_text("utf-8").partition(COUNTS_HEADER)
    after = re.sub(r"\A(\|.*\n)*", "", rest)
    overview = before + COUNTS_HEADER + "".join(map(counts_row, dialects)) + after
    return {OVERVIEW: overview} | {FOLDER / f"{each.name}.md": page(each) for each in dialects}
