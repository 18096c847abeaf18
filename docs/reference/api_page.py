"""The page of `passopt.api`. It reads source, since compiled code has lost its docstrings."""

import ast
from functools import cache
from pathlib import Path
from typing import Any

from markup import NOTICE, code, prose, table

import passopt
from passopt import api

INTRODUCTION = """\
These are the names in `passopt.api`, which programs and plugins may rely on, as they may on
[the dialects' classes](../dialects.md) and [the passes'](passes.md). Each is imported on first use.
A class is shown with all its public members. Those that no other page of the manual mentions are
there for passopt's own use too, and may change."""

# A module belongs to the first section that has a prefix of it.
SECTIONS = {
    "Types, attributes and locations": "ir.affine ir.attribute ir.elements ir.locations ir.shaped "
    "ir.types",
    "Diagnostics": "ir.diagnostics support.limits",
    "Defining a dialect": "define ir.constraint ir.definition ir.dialect",
    "Instrumentation": "debug instrument ir.actions pm.instrumentation",
    "Operations": "ir",
    "Parsing and printing": "asm",
    "Analyses": "analyses pm.analysis",
    "Passes, pipelines and plugins": "pm",
    "Conversion": "conversions rewrite.conversion rewrite.retyping rewrite.type_converter",
    "Rewriting": "rewrite support.arithmetic transforms",
    "Running programs": "interp",
}


def section_of(module: str) -> str:
    path = module.removeprefix("passopt.")
    return next(title for title, start in SECTIONS.items() if path.startswith((*start.split(),)))


@cache
def definitions(module: str) -> dict[str, Any]:
    """The classes and functions at the top of a module. Of overloads, the last counts."""
    path = Path(passopt.__file__).parents[1].joinpath(*module.split(".")).with_suffix(".py")
    tree = ast.parse(path.read_bytes())
    return {each.name: each for each in tree.body if hasattr(each, "name")}


def source_of(kind: type) -> Any:
    return definitions(kind.__module__)[kind.__name__]


def signature(function: ast.FunctionDef, name: str = "") -> str:
    returns = ast.unparse(function.returns) if function.returns else "None"
    arrow = "" if returns == "None" or name else f" -> {returns}"
    arguments = ast.unparse(function.args)
    for receiver in ("self", "cls"):
        arguments = arguments.removeprefix(receiver).removeprefix(", ")
    if any(ast.unparse(each) == "property" for each in function.decorator_list):
        return f"{function.name}: {returns}"
    return f"{name or function.name}({arguments}){arrow}"


def doc(node: Any) -> str:
    return prose(ast.get_docstring(node) or "")


def own_members(node: ast.ClassDef, title: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for each in node.body:
        if isinstance(each, ast.AnnAssign):
            name = ast.unparse(each.target)
            found[name] = code(f"{name}: {ast.unparse(each.annotation)}")
        elif isinstance(each, ast.FunctionDef):
            is_constructor = each.name in ("__init__", "__new__")
            usage = code(signature(each, title if is_constructor else ""))
            line = f"{usage}: {' '.join(doc(each).split())}".removesuffix(": ")
            found.setdefault(title if is_constructor else each.name, line)
    return found


def attributes(node: ast.ClassDef) -> list[str]:
    """Those that its methods assign."""
    return [
        each.attr
        for each in ast.walk(node)
        if isinstance(each, ast.Attribute) and isinstance(each.ctx, ast.Store)
        if ast.unparse(each.value) == "self"
    ]


def describe_class(kind: Any, node: ast.ClassDef) -> list[str]:
    """It is shown with what it inherits from classes that have no entry, and without overrides."""
    ours = [base for base in kind.__mro__[1:] if base.__module__.startswith("passopt.")]
    listed = [base for base in ours if api._HOMES.get(base.__name__) == base.__module__]
    unlisted = [base for base in ours if not any(issubclass(each, base) for each in listed)]
    nodes = [node, *map(source_of, unlisted)]
    inherited = {
        name
        for each in map(source_of, [base for base in ours if base not in unlisted])
        for name in [*own_members(each, ""), *attributes(each)]
    }

    def is_new(name: str) -> bool:
        return not name.startswith("_") and name not in inherited

    lines: dict[str, str] = {}
    for each in nodes:
        for name, line in own_members(each, node.name).items():
            lines.setdefault(name, line)
    names = {name for each in nodes for name in attributes(each) if is_new(name)} - lines.keys()
    names |= {*getattr(kind, "__members__", ())}
    shown = [line for name, line in lines.items() if is_new(name)]
    shown += ["Attributes: " + ", ".join(map(code, sorted(names)))] if names else []
    derives = f"Derives from {code(listed[0].__name__)}." if listed else ""
    return [doc(node), derives, "\n".join(f"- {line}" for line in shown)]


def describe(node: Any) -> str:
    value = getattr(api, node.name)
    if isinstance(node, ast.ClassDef):
        parts = describe_class(value, node)
    elif isinstance(value, api.Analysis):
        parts = [f"An analysis that gives a {code(ast.unparse(node.returns))}.", doc(node)]
    else:
        parts = [
            "A pattern." if isinstance(value, api.Pattern) else code(signature(node)),
            doc(node),
        ]
    return "\n\n".join(filter(None, [f"### {node.name}", *parts]))


def constants(names: list[str]) -> str:
    """Those that are neither classes nor functions. A constraint is shown with what it accepts."""
    groups: dict[str, list[str]] = {}
    for name in names:
        value = getattr(api, name)
        accepts = f" ({prose(value.summary)})" if hasattr(value, "summary") else ""
        kind = type(value).__name__
        is_alias = type(value).__module__ in ("types", "typing", "collections.abc")
        groups.setdefault("Type alias" if is_alias else code(kind), []).append(code(name) + accepts)
    return table(["Kind", "Constants"], [[kind, ", ".join(each)] for kind, each in groups.items()])


def section(title: str) -> list[str]:
    homes = {name: home for name, home in api._HOMES.items() if section_of(home) == title}
    nodes = {name: definitions(homes[name]).get(name) for name in sorted(homes, key=str.lower)}
    plain = [name for name, node in nodes.items() if node is None]
    described = [describe(node) for node in nodes.values() if node is not None]
    return [f"## {title}", *([constants(plain)] if plain else []), *described]


def page() -> str:
    titles = sorted(SECTIONS)
    links = [f"- [{each}](#{each.lower().replace(',', '').replace(' ', '-')})" for each in titles]
    parts = ["# The Python API", NOTICE, INTRODUCTION, "\n".join(links)]
    return "\n\n".join(parts + [part for title in titles for part in section(title)]) + "\n"
