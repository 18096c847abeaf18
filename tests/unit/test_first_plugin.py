"""A first plugin, and what its author is told about the mistakes that are easy to make."""

import pytest
from driving import opt

from passopt import api

PLUGIN = """\
from passopt import api

class Grid(api.DialectType, name="toy.grid"):
    shape: tuple[int, ...]

class Size(api.Op, name="toy.size", traits=[api.Pure]):
    grid: api.Value = api.operand(Grid)
    axis: int = api.prop(api.I64Prop)
    result: api.Value = api.output(api.i64)
    syntax = "$axis `of` $grid attr-dict `:` type($grid)"

    @api.verifier()
    def has_the_axis(self):
        if self.axis >= len(self.grid.type.shape):
            raise self.error("has no such axis")

@api.pattern(Size)
def known(op, rw):
    rw.replace(op, rw.constant(op.grid.type.shape[op.axis], api.i64))

PLUGIN = api.Plugin(Grid, Size, api.Rewrites("toy", known), api_version=1)
"""
PROGRAM = """
func.func @f(%g: !toy.grid<[2, 3]>, %empty: !toy.grid<[]>) -> i64 {
  %n = toy.size 1 of %g : !toy.grid<[2, 3]>
  return %n : i64
}"""


def run(folder, plugin=PLUGIN, program=PROGRAM):
    (folder / "toy.py").write_text(plugin)
    return opt(folder, program, f"--load-dialect-plugin={folder / 'toy.py'}", "--canonicalize")


def test_types_stand_for_constraints_and_tuples_are_parameters(tmp_path):
    done = run(tmp_path)
    assert "%arg0: !toy.grid<[2, 3]>, %arg1: !toy.grid<[]>" in done.out
    assert "arith.constant 3 : i64" in done.out
    wrong = 'func.func @f(%x: i8) { %n = "toy.size"(%x) <{axis = 0}> : (i8) -> i64\n return }'
    assert "operand #0 must be !toy.grid, but got 'i8'" in run(tmp_path, program=wrong).err


def test_a_type_of_its_own_is_lowered_to_llvm(tmp_path):
    lowering = 'api.LLVMLowering("toy", known, types={Grid: lambda grid: api.index})'
    (tmp_path / "toy.py").write_text(PLUGIN.replace('api.Rewrites("toy", known)', lowering))
    done = opt(tmp_path, PROGRAM, f"--load-dialect-plugin={tmp_path / 'toy.py'}", "--lower-to-llvm")
    assert "llvm.func @f(%arg0: i64, %arg1: i64) -> i64" in done.out


def test_a_pass_of_patterns_that_never_end_says_so(tmp_path):
    plugin = PLUGIN.replace("rw.constant(op.grid.type.shape[op.axis], api.i64)", "Size(op.grid, 0)")
    (tmp_path / "toy.py").write_text(plugin.replace('Rewrites("toy"', 'rewrite_pass("spin"'))
    flags = f"--load-pass-plugin={tmp_path / 'toy.py'}", "--spin", "--mlir-print-ir-after-all"
    done = opt(tmp_path, PROGRAM, *flags)
    assert "'spin' was stopped before it converged; it mostly applied Known" in done.err
    assert "IR Dump After Spin (spin)" in done.err


def test_an_option_needs_an_annotation():
    with pytest.raises(TypeError, match="an option needs its type"):

        class Bad(api.Pass[api.Operation]):
            rounds = api.option("How often", default=1)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"toy.size"', '"size"', "a name has the form 'dialect.thing', but got 'size'\ntoy.py:6"),
        ('"toy.grid"', '"!toy.grid"', "a name has the form 'dialect.thing'"),
        ("operand(Grid)", "operand(int)", "expected a type, a class of types or a TypeConstraint"),
        ("prop(api.I64Prop)", "prop(int)", "prop takes a kind of property"),
        (" = api.prop(api.I64Prop)", "", "Size.axis is not a field"),
        ("api.operand(Grid)", "api.operand", "Size.grid is not a field"),
        ("api.Pure", "api.HasParent", "HasParent needs its arguments"),
        ("api.Pure", "api.LoopLike", "an interface is a base class"),
        ("syntax =", "assembly_format =", "call it `syntax`"),
        ("syntax =", "name =", "Size.name has no effect"),
        ("verifier()", "verifier", "with the parentheses"),
        ("@api.verifier()\n    def has_the_axis", "def verify", "mark it with `@verifier()`"),
        ("if self.axis >=", "return self.error('no')\n        if 0 >=", "must raise its error"),
        ("self.axis >=", "self.axes >=", "toy.py:14:9: note: raised in Size.has_the_axis"),
        ("$axis", "$axes", "error: FormatError: in the syntax of 'toy.size': there is no field"),
        ("tuple[int, ...]", "list[int]", "type list[int] needs its own `parse` and `body`"),
        ("@api.pattern(Size)", "", "does it lack `@pattern(MyOp)`?"),
        ("rw.replace(op", "return op.grid\n    (op", "Known must call `rw.replace`, not return"),
        ("pattern(Size)", "pattern", "write `@pattern(MyOp)`"),
        ('Rewrites("toy"', 'Rewrites("toys"', "names a dialect that is listed before it"),
        ('api.Rewrites("toy", known)', "known", "Known cannot be a member of a plugin; patterns"),
        ('Size, api.Rewrites("toy", known), ', "", "does its plugin list the op?"),
        ("from passopt", "import beside\nfrom passopt", "add their folder to PYTHONPATH"),
    ],
)
def test_a_mistake_is_named(tmp_path, old, new, message):
    assert old in PLUGIN
    done = run(tmp_path, PLUGIN.replace(old, new))
    assert done.status == 1
    assert message in done.err
