"""Each optimisation beside the plain path that it stands in for."""

import re
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given, strategies as st

from passopt import api
from passopt.cli.arguments import Step
from passopt.cli.sharding import run_in_shards
from passopt.dialects import func
from passopt.ir.dominance import dominator_tree
from passopt.support.graphs import immediate_dominators
from passopt.support.source import Source

SAMPLES = sorted(Path(__file__).parents[1].glob("lit/dialects/[a-z]*.mlir"))
SAMPLES = [path for path in SAMPLES if "-" not in path.stem and path.stem != "builtin"]
REWRITTEN = sorted(Path(__file__).parents[1].glob("lit/**/*canonicalize*.mlir"))
LOCATED = {"generic": True, "debug_info": True, "local_scope": True}


def thrice(path, **options):
    text = api.to_text(api.parse_file(path), local_scope=True, **options)
    return f"{text}\n" * 3


def with_and_without_the_line_memo(text):
    """The IR or the error, for each."""
    # Padding switches the memo on, and a line that ends in a comment is never remembered.
    for spelled in (text + " " * 5000, text.replace("\n", " //\n")):
        try:
            yield api.to_text(api.parse(spelled, allow_unregistered=True), **LOCATED)
        except api.DiagnosticError as failure:
            yield [(each.message, each.location) for each in failure.diagnostics]


@pytest.mark.parametrize("generic", [False, True])
@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_repeated_lines_parse_as_the_first(path, generic):
    remembered, plain = with_and_without_the_line_memo(thrice(path, generic=generic))
    assert remembered == plain and isinstance(plain, str)


@pytest.mark.parametrize(
    "lines",
    [
        [
            "%a = affine.load %m[%i, %j] : memref<2x2xi8>",
            "%b = affine.load %m[%i, %i] : memref<2x2xi8>",
        ],
        ["%a = arith.subi %i, %i : index", "%b = arith.subi %i, %j : index"],
        ['"t.op"(%i) {s = "%i"} : (index) -> ()', '"t.op"(%j) {s = "%j"} : (index) -> ()'],
        ["cf.br ^a", "^a:", "cf.br ^a", "^b:", "cf.br ^nowhere", "^c:"],
        ['"t.go"()[^a, ^b] : () -> ()', "^a:", '"t.go"()[^b, ^b] : () -> ()', "^b:"],
        ['"t.op"() {s = "^a"} : () -> ()', '"t.op"() {s = "^b"} : () -> ()'],
        ["%a = arith.constant 1", "%b = arith.constant 1", ": i8"],
        ["%a = arith.addi %i, %j : index", "%b = arith.addi %i, %j : index", 'loc("here")'],
        ["%a = arith.addi %i, %j : index", "%b = arith.addi %m, %j : index"],
        ["%a = arith.addi %i, %j : index", "%b = arith.addi %later, %j : index"],
        ["%a = arith.addi %i, %j : index", "%a = arith.addi %i, %j : index"],
        ["%a = arith.addi %i, %j : index", "%b#0 = arith.addi %i, %j : index"],
        ["%a = arith.addi %i, %j : index", "%longer_name = arith.addi %a#0, %j : index"],
        [
            '%a:2 = "t.op"() : () -> (i8, i8)',
            '%b:2 = "t.op"() : () -> (i8, i8)',
            '"t.op"(%b#1) : (i8) -> ()',
        ],
        [
            "call @f(%m, %i, %j) : (memref<2x2xi8>, index, index) -> ()",
            "scf.execute_region {",
            "call @f(%m, %i, %j) : (memref<2x2xi8>, index, index) -> ()",
            "scf.yield",
            "}",
        ],
    ],
)
def test_lines_that_only_look_alike(lines):
    body = "\n".join([*lines, "%z = arith.constant 0 : i1", "return"])
    text = f"func.func @f(%m: memref<2x2xi8>, %i: index, %j: index) {{\n{body}\n}}\n"
    remembered, plain = with_and_without_the_line_memo(text)
    assert remembered == plain


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_templates_print_what_the_first_op_did(path):
    text = api.to_text(api.parse(thrice(path)), local_scope=True)
    copies = re.split(r"(?m)^(?=  module )", text.removesuffix("}"))[1:]
    assert len(copies) == 3 and len(set(copies)) == 1


def functions(count):
    return "".join(
        f"""func.func @f{n}(%i: index) -> (i8, index) {{
  %table = memref.get_global @table : memref<2xi8>
  %v = affine.load %table[{n % 2}] : memref<2xi8>
  %a = affine.apply affine_map<(d0) -> (d0 * {2 + n * 7 % 5} + {n // 4})>(%i)
  %r:2 = call @f{(n + count // 2) % count}(%a) : (index) -> (i8, index)
  return %v, %r#1 : i8, index
}}
"""
        for n in range(count)
    )


TABLE = 'memref.global "private" constant @table : memref<2xi8> = dense<[3, 4]>\n'


def sharded(text, pipeline):
    flags = dict.fromkeys(
        ["allow_unregistered_dialect", "explicit_nesting", "run_reproducer"], False
    )
    settings = SimpleNamespace(steps=[Step(None, pipeline)], verify_each=True, **flags)
    chunks = run_in_shards(Source(text), settings, 3)
    return chunks and "".join(chunks)


@pytest.mark.parametrize("pipeline", ["", "canonicalize", "func(canonicalize,cse)"])
@pytest.mark.parametrize("printed", [False, True])
def test_shards_give_the_serial_output(pipeline, printed):
    text = functions(12) + TABLE
    text = api.to_text(api.parse(text)) if printed else text
    module = api.parse(text)
    api.run_pipeline(module, pipeline)
    assert sharded(text, pipeline) == api.to_text(module) + "\n"


@pytest.mark.parametrize(
    ("text", "pipeline"),
    [
        (functions(12) + TABLE, "symbol-dce"),
        (functions(12), ""),
        (functions(12) + TABLE + "func.func private @f0()\n", ""),
        (TABLE + functions(12).replace("@f11(%i: index)", "@f11(%i: index, %j: index)"), ""),
        (TABLE + functions(12) + "%c = arith.constant 1 : i8\n", ""),
        (f"module {{\n{TABLE}{functions(6)}}}\nmodule {{\n{TABLE}{functions(6)}}}\n", ""),
        (
            f"#a = 1\n{TABLE}{functions(12)}".replace("func.func @f2(", "#b = 2\nfunc.func @f2(")
            + "#b = 3\n",
            "",
        ),
        (TABLE + functions(12) + "func.func private @g() attributes {a = distinct[0]<>}\n", ""),
    ],
    ids=[
        "whole-module pass",
        "no symbol",
        "redefinition",
        "mismatch",
        "value",
        "modules",
        "alias",
        "distinct",
    ],
)
def test_shards_leave_any_doubt_to_the_serial_run(text, pipeline):
    assert sharded(text, pipeline) is None


@given(st.lists(st.lists(st.integers(1, 3), max_size=2), min_size=4, max_size=4))
def test_dominators_of_a_shape_that_was_seen_before(edges):
    jumps = [f"[{', '.join(f'^b{to}' for to in targets)}]" * bool(targets) for targets in edges]
    body = "".join(f'^b{n}: "some.jump"(){to} : () -> ()\n' for n, to in enumerate(jumps))
    module = api.parse(f"func.func @f() {{\n{body}}}", allow_unregistered=True)
    (region,) = module.walk()[1].regions
    tree = dominator_tree(region)
    for block, parent in zip(region.blocks[1:], immediate_dominators(edges)[1:], strict=True):
        assert (block in tree) == (parent >= 0)
        assert parent < 0 or tree[block].parent.block is region.blocks[parent]


@pytest.mark.parametrize("path", REWRITTEN, ids=lambda path: path.stem)
def test_settled_functions_have_nothing_left_to_rewrite(path):
    """A run of one round settles nothing, so ten of them are the plain path."""
    for piece in path.read_text("utf-8").split("// -----"):
        whole, by_rounds = (api.parse(piece, allow_unregistered=True) for _ in range(2))
        api.run_pipeline(whole, "canonicalize")
        api.run_pipeline(by_rounds, ",".join(["canonicalize{max-iterations=1}"] * 10))
        assert str(whole) == str(by_rounds)


@pytest.mark.parametrize("habit", [None, "prints", "counts", "adds an op", "makes no promise"])
def test_shards_run_a_plugins_pass_if_it_is_local(habit, capsys):
    class Mark(api.Pass[func.Func], name="mark", local=habit != "makes no promise"):
        def initialize(self):
            self.seen = 0

        def run(self, op, analyses):
            self.seen += habit == "counts"
            if habit == "prints":
                print("seen")
            op.set_attribute("mark", api.StringAttr(f"{op.sym_name} {self.seen}"))
            return api.Preserved.NONE

    class Extra(api.Op, name="extra.op"):
        pass

    module = api.parse(functions(12) + TABLE)
    with api.registry_scope():
        api.register(Mark, *[Extra] * (habit == "adds an op"))
        output = sharded(functions(12) + TABLE, "mark")
        assert not capsys.readouterr().out
        api.run_pipeline(module, "mark")
    assert output == (None if habit else api.to_text(module) + "\n")
