"""Control-flow rewrites on a plugin's ops, and on inputs long enough to take the linear paths."""

from collections.abc import Sequence

import pytest

from passopt import api
from passopt.rewrite.region_branches import RegionBranchPatterns


class Again(api.Op, name="twice.again", traits=[api.Pure, api.ReturnLike]):
    values: Sequence[api.Value] = api.variadic()


class Loop(api.CountedLoop, name="twice.loop"):
    """Two lists of operands, so that pruning one has to update their sizes."""

    limits: Sequence[api.Value] = api.variadic()
    inits: Sequence[api.Value] = api.variadic()
    outputs: api.TypedOutputs = api.typed_outputs()
    body: api.Region = api.region()

    def initial_values(self):
        return self.inits


def test_a_plugins_loop_opts_in_to_pruning(register):
    register(api.Dialect("twice", Again, Loop), api.Rewrites("twice", RegionBranchPatterns(Loop)))
    module = api.parse("""
    func.func @f(%x: i8) -> (i8, i8) {
      %r:3 = "twice.loop"(%x, %x, %x, %x) <{operandSegmentSizes = array<i32: 1, 3>}> ({
      ^bb0(%i: index, %fixed: i8, %a: i8, %twin: i8):
        %sum = arith.addi %fixed, %twin : i8
        "twice.again"(%fixed, %sum, %sum) : (i8, i8, i8) -> ()
      }) : (i8, i8, i8, i8) -> (i8, i8, i8)
      return %r#0, %r#2 : i8, i8
    }""")
    api.run_pipeline(module, "canonicalize")
    text = str(module)
    assert '"twice.loop"(%arg0, %arg0) <{operandSegmentSizes = array<i32: 1, 1>}>' in text
    assert "arith.addi %arg0, %arg2" in text
    assert "return %arg0, %0" in text


def function(step, count, end):
    body = "\n".join(step.replace("$i", str(i)).replace("$j", str(i + 1)) for i in range(count))
    return f"""
    func.func private @next(i32) -> i32
    func.func private @ready() -> i1
    func.func @f(%v0: i32, %c: i1) -> i32 {{
      {body}
      {end}
    }}"""


def canonical(text, top_down=True):
    module = api.parse(text)
    api.run_pipeline(module, f"canonicalize{{top-down={int(top_down)} test-convergence}}")
    return str(module)


def call(value):
    return f"func.call @next({value}) : (i32) -> i32"


@pytest.mark.parametrize("top_down", [True, False])
@pytest.mark.parametrize(
    "step",
    [
        f"%w$i = {call('%v$i')}\ncf.br ^b$i(%w$i : i32)\n^b$i(%v$j: i32):",
        f"%v$j = scf.execute_region -> i32 {{ cf.br ^b\n^b:\n%w = {call('%v$i')}\n"
        "scf.yield %w : i32 }",
    ],
    ids=["blocks", "regions"],
)
def test_a_long_chain_becomes_one_block(step, top_down):
    straight = function(f"%v$j = {call('%v$i')}", 600, "return %v600 : i32")
    assert canonical(function(step, 600, "return %v600 : i32"), top_down) == canonical(straight)


@pytest.mark.parametrize("top_down", [True, False])
def test_a_long_row_of_ifs_becomes_one(top_down):
    def guarded(result, body, value, otherwise):
        return f"""{result} = scf.if %c -> i32 {{ {body}\nscf.yield {value} : i32 }}
                   else {{ scf.yield {otherwise} : i32 }}"""

    row = function(guarded("%v$j", f"%w = {call('%v$i')}", "%w", "%v$i"), 40, "return %v40 : i32")
    calls = "\n".join(f"%v{i + 1} = {call(f'%v{i}')}" for i in range(40))
    one = function(guarded("%r", calls, "%v40", "%v0"), 1, "return %r : i32")
    assert canonical(row, top_down) == canonical(one)


def test_a_long_ladder_of_empty_blocks_is_skipped():
    def exits(target, ladder):
        step = f"""%v$j = {call("%v$i")}
                   %k$i = func.call @ready() : () -> i1
                   cf.cond_br %k$i, {target}(%v$j : i32), ^next$i
                   ^next$i:"""
        return function(step, 50, f"return %v0 : i32\n{ladder}\n^e50(%r: i32):\nreturn %r : i32")

    ladder = "\n".join(f"^e{i}(%a{i}: i32):\ncf.br ^e{i + 1}(%a{i} : i32)" for i in range(50))
    assert canonical(exits("^e$i", ladder)) == canonical(exits("^e50", ""))
