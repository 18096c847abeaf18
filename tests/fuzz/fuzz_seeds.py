"""Small valid programs, cut from files so that every kind of op is as likely as any other."""

import re
from collections import defaultdict
from functools import lru_cache
from pathlib import Path

from passopt import api, registry

LIT_FILES = Path(__file__).parents[1] / "lit"
OP_NAME = re.compile(rf"(?<![#!\w.])(?:{'|'.join(registry.DIALECTS.names())})\.[\w.]+")
LARGEST_FILE, LARGEST_PROGRAM = 30_000, 4_000


class Seeds:
    def __init__(self, paths):
        self._texts = defaultdict(list)
        for path in paths:
            for file in sorted(path.rglob("*.mlir")) if path.is_dir() else [path]:
                for piece in file.read_text(errors="replace").split("// -----"):
                    self._add(re.sub(r"(?m)^\s*//.*\n", "", piece))
        self._names = sorted(self._texts)

    def _add(self, text):
        if len(text) <= LARGEST_FILE:
            for name in set(OP_NAME.findall(text)):
                self._texts[name].append(text)

    def pick(self, rng):
        """The text of a program that verifies."""
        while True:
            dialect = rng.choice(registry.DIALECTS.names())
            name = rng.choice([each for each in self._names if each.startswith(dialect)] or [""])
            module = name and _parsed(rng.choice(self._texts[name]))
            ops = [op for op in module.walk() if op.name == name] if module else []
            program = ops and _program_around(rng.choice(ops), module, rng)
            if program and len(text := api.to_text(program, local_scope=True)) <= LARGEST_PROGRAM:
                return text


@lru_cache(4096)
def _parsed(text):
    try:
        with api.handling(lambda report: None):
            return api.parse(text, allow_unregistered=True)
    except api.DiagnosticError:
        return None


def _program_around(op, module, rng):
    if op is module or (rng.random() < 0.3 and len(module.walk()) < 60):
        return module
    while op.parent_op is not module and (op.has_trait(api.Terminator) or rng.random() < 0.2):
        op = op.parent_op
    program = api.create("builtin.module", regions=[api.Region(api.Block())])
    program.regions[0].entry.append(api.clone(op) if op.parent_op is module else _slice(op, rng))
    try:
        api.verify(program)
    except api.DiagnosticError:
        return None
    return program


def _slice(op, rng):
    """A function of the op and some of what feeds it."""
    block, copies = api.Block(), {}

    def copy(op, depth):
        inside = op.walk()
        for value in (operand for each in inside for operand in each.operands):
            source = value.defining_op
            if value in copies or op.is_ancestor_of(value.block.parent_op):
                continue
            if source and not source.regions and depth and rng.random() < 0.8:
                copy(source, depth - 1)
            else:
                copies[value] = block.add_argument(value.type)
        block.append(api.clone(op, copies))

    copy(op, 3)
    results = block.last.results
    block.append(api.create("func.return", results))
    type_ = api.FunctionType(block.argument_types, tuple(result.type for result in results))
    attributes = {"sym_name": api.StringAttr("f"), "function_type": type_}
    return api.create("func.func", (), (), attributes, [api.Region(block)])
