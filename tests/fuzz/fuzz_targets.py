"""What must hold of any input. Each target makes inputs of its own, and yields checks to call."""

import contextlib
import io
import math
import re
from enum import Enum
from functools import cache, partial
from types import SimpleNamespace

from fuzz_mutations import damage, misbuild, vary

from passopt import api, registry
from passopt.cli.arguments import Step
from passopt.cli.sharding import run_in_shards
from passopt.pm.fingerprint import fingerprint
from passopt.support.source import Source

LOCATED = {"generic": True, "debug_info": True, "local_scope": True}


class BadIR(AssertionError):
    pass


@contextlib.contextmanager
def quietly():
    sink = io.StringIO()
    with contextlib.redirect_stdout(sink), contextlib.redirect_stderr(sink):
        yield


def read(text):
    """The IR, or None for an orderly refusal."""
    try:
        return api.parse(text, allow_unregistered=True)
    except api.DiagnosticError as failure:
        assert str(failure)
        return None


def check_prints(module):
    """Each form reads back, and prints as it did."""
    for generic in (False, True):
        text = api.to_text(module, generic=generic, assume_verified=True)
        try:
            again = api.parse(text, allow_unregistered=True)
        except api.DiagnosticError as failure:
            raise BadIR(f"unreadable: {failure.diagnostics[0].message}") from None
        reprinted = api.to_text(again, generic=generic, assume_verified=True)
        for old, new in zip(text.split("\n"), reprinted.split("\n"), strict=False):
            assert old == new, f"unstable:\n{old}\n{new}"
    return True


def check_text(text):
    if module := read(text):
        check_prints(module)


def _option_text(option, rng):
    if option.is_pipeline:
        return "" if option.is_list else rng.choice(["canonicalize", "cse"])
    if option.kind is bool:
        return rng.choice(["true", "false"])
    if issubclass(option.kind, Enum):
        return rng.choice(option.kind_name.removesuffix(",...").split("|"))
    return rng.choice(["0", "1", "2", "16", "32", "-1"]) if option.kind is int else ""


def pass_text(name, rng):
    """The pass, half of the time with options."""
    entry = registry.PASSES.get(name) or registry.PIPELINES.get(name)
    share = rng.choice([0, 0.5])
    chosen = [each for each in entry.options() if rng.random() < share]
    pairs = [(each.name, _option_text(each, rng)) for each in chosen]
    options = " ".join(
        f"{key}={value}" for key, value in pairs if value and key != "test-convergence"
    )
    return f"{name}{{{options}}}" if options else name


@cache
def _manager(pipeline):
    """`check_pass` verifies the result itself, to tell bad IR from a refusal."""
    has_steps = pipeline.partition("{")[0] in registry.PIPELINES
    manager = api.PassManager("builtin.module", implicit_nesting=True, verify_each=has_steps)
    return manager.add_pipeline(pipeline)


def check_pass(module, pipeline):
    """It may refuse, but not crash or leave bad IR. Returns whether it changed the module."""
    before = fingerprint(module)
    try:
        _manager(pipeline).run(module)
    except api.DiagnosticError as failure:
        for each in failure.diagnostics:
            if each.failure is not None:
                raise each.failure from None
        return None
    if fingerprint(module) == before:
        return False
    try:
        api.verify(module)
    except api.DiagnosticError as failure:
        raise BadIR(f"invalid: {failure.diagnostics[0].message}") from None
    check_prints(module)
    return True


def _has_big_vectors(text):
    """Lowering unrolls them, which is slow and no bug."""
    shapes = re.findall(r"vector<([][\dx]+)", text)
    return any(math.prod(map(int, re.findall(r"\d+", shape))) > 256 for shape in shapes)


def passes(seeds, rng):
    """Every pass, on a valid program or on what an earlier pass made of it."""
    text = seeds.pick(rng)
    for _ in range(rng.choice([0, 2, 4, 8, 8])):
        edited = vary(text, rng)
        if (yield "", edited, partial(read, edited)):
            text = edited
    module = yield "", text, partial(read, text)
    if not module:
        return
    if not (yield "", text, partial(check_prints, module)) or _has_big_vectors(text):
        return
    names = registry.PASSES.names() + registry.PIPELINES.names()
    work = api.clone(module)
    for name in rng.sample(names, len(names)):
        pipeline = pass_text(name, rng)
        changed = yield pipeline, text, partial(check_pass, work, pipeline)
        if changed and rng.random() < 0.1 and len(work.walk()) < 60:
            module, text = work, api.to_text(work)
        if changed is not False:
            work = api.clone(module)


def parser(seeds, rng):
    """Damaged text in both forms, and ops with the wrong parts."""
    custom = seeds.pick(rng)
    if not (module := (yield "", custom, partial(read, custom))):
        return
    generic = api.to_text(module, generic=True, debug_info=rng.random() < 0.2)
    for _ in range(8):
        wrong = api.clone(module)
        misbuild(wrong, rng)
        misbuilt = api.to_text(wrong, generic=True, assume_verified=True)
        for text in (damage(custom, rng), damage(generic, rng), vary(custom, rng), misbuilt):
            yield "", text, partial(check_text, text)


def _outcome(text):
    try:
        return api.to_text(api.parse(text, allow_unregistered=True), **LOCATED)
    except api.DiagnosticError as failure:
        return [(each.message, each.location) for each in failure.diagnostics]


def check_line_memo(text):
    if len(text) < 4000:  # only then is the memo off without padding
        assert _outcome(" " * 5000 + "\n" + text) == _outcome("\n" + text), "the memo differs"


def line_memo(seeds, rng):
    """A program, then one much like it."""
    text = seeds.pick(rng)
    if module := (yield "", text, partial(read, text)):
        text = api.to_text(module, generic=rng.random() < 0.2, local_scope=True)
        for edit in (damage, damage, vary, vary):
            both = f"{text}\n{edit(text, rng)}"
            yield "", both, partial(check_line_memo, both)


def check_shards(text, pipeline):
    flags = {"explicit_nesting": False, "run_reproducer": False, "verify_each": True}
    unknown = '"some.' in text or "#some." in text
    settings = SimpleNamespace(
        steps=[Step(None, pipeline)], allow_unregistered_dialect=unknown, **flags
    )
    if chunks := run_in_shards(Source(text), settings, 2):
        module = api.parse(text, allow_unregistered=unknown)
        api.run_pipeline(module, pipeline)
        assert "".join(chunks) == api.to_text(module) + "\n", "shards differ"


def shards(seeds, rng):
    """Several programs as one module, perhaps damaged."""
    bodies = []
    while len(bodies) < 5:
        text = seeds.pick(rng)
        if text.startswith("module {\n") and "\n  %" not in text and ' "' not in text:
            bodies.append(re.sub(r"@\w+", rf"\g<0>_{len(bodies)}", text[9:-1]))
    text = f"module {{\n{''.join(bodies)}}}\n"
    if module := (yield "", text, partial(read, text)):
        printed = api.to_text(module, debug_info=rng.random() < 0.1)
        names = registry.PASSES.names()
        for each in (text, printed, printed, damage(printed, rng), damage(printed, rng)):
            pipeline = rng.choice(["", "canonicalize,cse", pass_text(rng.choice(names), rng)])
            yield pipeline, each, partial(check_shards, each, pipeline)


TARGETS = {"passes": passes, "parser": parser, "line_memo": line_memo, "shards": shards}
