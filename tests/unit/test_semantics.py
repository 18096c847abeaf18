"""The semantic check: what it calls a mismatch, what it allows, and what it cannot say."""

from contextlib import suppress

import pytest
from random_programs import random_program

from passopt import api
from passopt.debug.semantics import SemanticCheck, SemanticError


def checked(before, after):
    """The check, after a pass that turns one module into another."""

    class Swap(api.Pass, name="swap"):
        def run(self, op, analyses):
            for old in op.body.ops():
                old.erase()
            for new in api.parse(after).body.ops():
                new.detach()
                op.body.append(new)
            return api.Preserved.NONE

    check = SemanticCheck(steps=20_000)
    with suppress(SemanticError):
        api.PassManager().add(Swap()).instrument(check).run(api.parse(before))
    return check


def function(body):
    """`;` parts the ops. The last word is the `i8` to return."""
    *ops, result = body.split(";")
    lines = "\n".join(ops)
    return f"""
    memref.global @g : memref<i8> = dense<0>
    func.func private @out(i8) -> i8
    func.func private @touch(memref<i8>)
    func.func @f(%a: i8, %b: i8, %x: f32, %m: memref<i8>, %n: memref<i8>) -> i8 {{
      %0 = arith.constant 0 : i8
      %1 = arith.constant 1.0 : f32
      %g = memref.get_global @g : memref<i8>
      {lines}
      return {result} : i8
    }}"""


STORE = "memref.store %a, %m[] : memref<i8>"
LOAD = "%r = memref.load %m[] : memref<i8>"
OUT = "%r = call @out(%a) : (i8) -> i8"
TOUCH = "call @touch(%m) : (memref<i8>) -> ()"
DIVIDE = "%r = arith.divui %a, %b : i8"
NONZERO = '%c = arith.cmpi ne, %a, %0 : i8; cf.assert %c, "zero"'
CLAMP = """%k = arith.constant 77 : i8; %c = arith.cmpi slt, %a, %k : i8;
%r = arith.select %c, %a, %b : i8; %r"""

# In each pair the second refines the first, and the reverse is this kind of mismatch.
ONE_WAY = {
    "poison": (
        "%r = arith.addi %a, %b overflow<nsw> : i8; %r",
        "%r = arith.addi %a, %b : i8; %r",
        "result",
    ),
    "unwritten": (
        "%s = memref.alloca() : memref<i8>; %r = memref.load %s[] : memref<i8>; %r",
        "%a",
        "result",
    ),
    "division": (f"{DIVIDE}; %a", "%a", "undefined behaviour"),
    "endless": (
        "%c = arith.cmpi eq, %a, %0 : i8; cf.br ^l; ^l: cf.cond_br %c, ^l, ^e; ^e:; %a",
        "%a",
        "termination",
    ),
    "freed": ("memref.dealloc %m : memref<i8>; %a", "%a", "memory"),
    "nnan": (
        "%c = arith.cmpf ord, %x, %x fastmath<nnan> : f32; %r = arith.extui %c : i1 to i8; %r",
        "%c = arith.cmpf ord, %x, %x : f32; %r = arith.extui %c : i1 to i8; %r",
        "result",
    ),
}


@pytest.mark.parametrize(("loose", "tight", "kind"), ONE_WAY.values(), ids=ONE_WAY)
def test_refinement_goes_one_way(loose, tight, kind):
    allowed = checked(function(loose), function(tight))
    assert not allowed.mismatches
    assert [verdict.obstacle for verdict in allowed.verdicts] == [""]
    (mismatch,) = checked(function(tight), function(loose)).mismatches
    assert mismatch[:3] == ("swap", "@f", kind)


WRONG = {
    "lost store": (f"{STORE}; %a", "%a", "memory"),
    "lost global": ("memref.store %a, %g[] : memref<i8>; %a", "%a", "memory"),
    "aliasing": (
        f"{STORE}; memref.store %b, %n[] : memref<i8>; {LOAD}; %r",
        f"{STORE}; memref.store %b, %n[] : memref<i8>; %a",
        "result",
    ),
    "lost call": (f"{OUT}; %a", "%a", "call"),
    "merged calls": (f"{OUT}; %s = call @out(%a) : (i8) -> i8; %s", f"{OUT}; %r", "call"),
    "result of a call": (f"{OUT}; %r", f"{OUT}; %a", "result"),
    "load across a call": (f"{TOUCH}; {LOAD}; %r", f"{LOAD}; {TOUCH}; %r", "result"),
    "printing": ("vector.print %a : i8; %a", "vector.print %b : i8; %a", "output"),
    "lost assertion": (f"{NONZERO}; %a", "%a", "assertion"),
    "new assertion": ("%a", f"{NONZERO}; %a", "assertion"),
    "rare constant": (CLAMP, CLAMP.replace("slt", "sle"), "result"),
}


@pytest.mark.parametrize(("before", "after", "kind"), WRONG.values(), ids=WRONG)
def test_kinds_of_mismatch(before, after, kind):
    assert [each.kind for each in checked(function(before), function(after)).mismatches] == [kind]


def floats(body, result="f32"):
    return f"func.func @f(%x: f32) -> {result} {{ %n = arith.negf %x : f32 \n {body} }}"


def test_what_floats_leave_open():
    def either(name):
        orders = (f"%r = arith.{name} {x} : f32 \n return %r : f32" for x in ("%x, %n", "%n, %x"))
        return checked(*map(floats, orders))

    for name in ("addf", "maxnumf"):  # the sign of a NaN differs, or that of a zero may
        assert [verdict.obstacle for verdict in either(name).verdicts] == [""]
    assert either("subf").mismatches


def test_a_result_that_is_always_unspecified_is_not_checked():
    before = floats("%r = arith.divf %x, %x fastmath<fast> : f32 \n return %r : f32")
    (verdict,) = checked(before, floats("return %x : f32")).verdicts
    assert "unspecified" in verdict.obstacle


def test_a_clone_may_share_its_source():
    clone = "%c = bufferization.clone %m : memref<i8> to memref<i8>"
    check = checked(function(f"{clone}; {STORE.replace('%m', '%c')}; %a"), function(f"{STORE}; %a"))
    assert not check.mismatches


def test_an_empty_tensor_with_a_vast_axis_is_described_quickly():
    def empty(rows):
        return f"""func.func @f() -> tensor<?x0xi8> {{
          %rows = arith.constant {rows} : index
          %t = tensor.empty(%rows) : tensor<?x0xi8>
          return %t : tensor<?x0xi8>
        }}"""

    (mismatch,) = checked(empty(1 << 60), empty(1)).mismatches
    assert mismatch.before == f"returns <empty, of the shape [{1 << 60}, 0]>"


def calling(argument, body, parameters="%a: i8"):
    return f"""
    func.func private @g({parameters}) -> i8 {{ {body} }}
    func.func @f(%x: i8) -> i8 {{
      %seven = arith.constant 7 : i8
      %r = call @g({argument}) : ({"i8" if argument else ""}) -> i8
      return %r : i8
    }}"""


SAME, SEVEN = "return %a : i8", "%c = arith.constant 7 : i8 \n return %c : i8"


def test_a_private_function_need_only_suit_its_callers():
    for after in (calling("%seven", SEVEN), calling("", SEVEN, "")):
        check = checked(calling("%seven", SAME), after)
        assert [(each.function, each.obstacle) for each in check.verdicts] == [
            ("@f", ""),
            ("@g", ""),
        ]
    (mismatch,) = checked(calling("%x", SAME), calling("%x", SEVEN)).mismatches
    assert mismatch.function == "@f"


@pytest.mark.parametrize(
    ("before", "after", "reason"),
    [
        (function("%a"), "", "the pass removed it"),
        (function("%a"), "func.func @f() { return }", "the pass changed its signature"),
        (function("%r = arith.divui %a, %0 : i8; %r"), function("%a"), "undefined on the inputs"),
        (function("cf.br ^l; ^l: cf.br ^l; ^e:; %a"), function("%a"), "runs too long"),
        (function("%a"), function("%r = llvm.add %a, %b : i8; %a"), "'llvm.add' op cannot be run"),
        (function("%a"), function(f"{OUT}; %a").replace("@out", "@new"), "added or changed"),
    ],
)
def test_unchecked_is_never_passed(before, after, reason):
    summary = checked(before, after).summary()
    assert "0 agreed on 0 inputs, 0 differed, 1 not checked" in summary
    assert reason in summary.partition("not checked: @f after swap: ")[2]


def test_a_function_pass_is_bisected_to_the_application():
    rules = api.Rules(
        "arith",
        """
        Double: muli(x, #2) => addi(x, x)
        Halve: divsi(x, #2) => shrsi(x, #1)
        """,
    )
    module = api.parse("""
    func.func @next(%x: i8) -> i8 { return %x : i8 }
    func.func @f(%x: i8) -> i8 {
      %two = arith.constant 2 : i8
      %y = call @next(%x) : (i8) -> i8
      %half = arith.divsi %y, %two : i8
      %whole = arith.muli %half, %two : i8
      return %whole : i8
    }""")
    manager = api.PassManager().instrument(check := SemanticCheck())
    manager.nest("func.func").add(api.rewrite_pass("cheapen", rules)())
    with pytest.raises(api.DiagnosticError, match=r"6:15: note: it went wrong at rewrite \d of 2"):
        manager.run(module)
    (mismatch,) = check.mismatches
    assert (*mismatch[:3], mismatch.pattern) == ("cheapen", "@f", "result", "Halve")


def test_lowering_an_empty_nest_of_loops_is_no_failure_to_end():
    module = api.parse("""
    func.func @f(%rows: index, %x: i8) {
      %m = memref.alloc(%rows) : memref<?x0xi8>
      linalg.fill ins(%x : i8) outs(%m : memref<?x0xi8>)
      return
    }""")
    manager = api.PassManager(implicit_nesting=True).add_pipeline("convert-linalg-to-loops")
    manager.instrument(check := SemanticCheck()).run(module)
    assert [verdict.obstacle for verdict in check.verdicts] == [""]


PIPELINES = [
    "canonicalize,sroa,mem2reg,cse,inline,sccp,canonicalize",
    "sccp,remove-dead-values,loop-invariant-code-motion,control-flow-sink,cse",
    "lower-affine,arith-expand,convert-scf-to-cf,sroa,mem2reg,sccp,canonicalize",
]


@pytest.mark.parametrize("pipeline", PIPELINES)
def test_our_passes_keep_the_meaning_of_random_programs(pipeline):
    check = SemanticCheck(inputs=8)
    for seed in range(12):
        manager = api.PassManager(implicit_nesting=True).add_pipeline(pipeline).instrument(check)
        manager.run(api.parse(random_program(seed)))
    assert sum(not verdict.obstacle for verdict in check.verdicts) > 0.6 * len(check.verdicts) > 20
