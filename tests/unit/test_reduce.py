"""`passopt-reduce`, run as a user would run it."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from passopt import api

REDUCE = [sys.executable, "-P", "-m", "passopt.reduce"]
MLIR_OPT = shutil.which("mlir-opt-22")

# Each pass misbehaves at a `divsi`, unless the file `fixed` is beside the plugin.
PLUGIN = """
import os, signal, sys, time
from passopt import api
from passopt.dialects import arith

IS_FIXED = os.path.exists(os.path.join(os.path.dirname(__file__), "fixed"))
seen = []

def spin(op):
    while True:
        pass

def refuse(op):
    raise op.error(f"cannot have {len(op.parent.ops())} neighbours in @f{len(op.parent.ops())}")

def need_a_loop(op):
    if op.parent_op.name == "scf.for":
        raise KeyError("in a loop")
    raise KeyError("elsewhere")

def need_a_place(op):
    if "here.c" in str(op.location):
        refuse(op)

class Remember(api.Pass[api.Operation], name="remember"):
    def run(self, op, analyses):
        seen.extend(op.walk(arith.DivSI))
        return 1 / (not seen) and api.Preserved.ALL

def make(name, act):
    class Bad(api.Pass[api.Operation], name=name):
        armed: bool = api.option("", default=True)
        level: int = api.option("", default=0)

        def run(self, op, analyses):
            for each in op.walk(arith.DivSI) if self.armed and not IS_FIXED else ():
                act(each)
            return api.Preserved.NONE
    return Bad

PLUGIN = api.Plugin(
    make("throw", lambda op: [][0]),
    make("throw-by-place", need_a_loop),
    make("throw-slowly", lambda op: time.sleep(0.2) or [][0]),
    make("need-a-place", need_a_place),
    make("abort", lambda op: os.kill(os.getpid(), signal.SIGKILL)),
    make("spin", spin),
    make("refuse", refuse),
    make("corrupt", lambda op: op.set_operand(0, op.result)),
    make("warn", lambda op: op.report("warning", "100% it's slow")),
    make("chat", lambda op: print("a division", file=sys.stderr)),
    Remember,
    api_version=1,
)
"""

PROGRAM = """
memref.global "private" @table : memref<2xi32> = dense<[1, 2]>
func.func private @helper(%x: i32) -> i32 {
  %t = memref.get_global @table : memref<2xi32>
  %zero = arith.constant 0 : index
  %y = memref.load %t[%zero] : memref<2xi32>
  %z = arith.addi %x, %y : i32
  return %z : i32
}
func.func @main(%a: i32 {my.note}, %n: index, %c: i1) -> i32 attributes {my.flag} {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %h = call @helper(%a) : (i32) -> i32
  cf.cond_br %c, ^loop(%h : i32), ^exit(%a : i32)
^loop(%start: i32):
  %r:2 = scf.for %i = %zero to %n step %one iter_args(%p = %start, %q = %a) -> (i32, i32) {
    %s = arith.muli %p, %q overflow<nsw> : i32
    %d = arith.divsi %s, %a {my.mark} : i32 loc("here.c":1:1)
    scf.yield %d, %s : i32, i32
  }
  %again = arith.cmpi slt, %r#0, %r#1 : i32
  cf.cond_br %again, ^loop(%r#1 : i32), ^exit(%r#0 : i32)
^exit(%result: i32):
  return %result : i32
}
"""
JUST_THE_DIVISION = ["builtin.module", "func.func", "arith.divsi", "func.return"]


class Project:
    def __init__(self, folder):
        self.folder = folder
        (folder / "in.mlir").write_text(PROGRAM)
        (folder / "my bugs.py").write_text(PLUGIN)

    def run(self, *words, **options):
        done = subprocess.run(
            words, cwd=self.folder, capture_output=True, text=True, timeout=300, **options
        )
        assert "Traceback" not in done.stderr or words[:4] != tuple(REDUCE)
        return done

    def reduce(self, *words, plugin=True):
        """What the reducer says. `self.test` is what it wrote."""
        plugins = ["--load-pass-plugin=my bugs.py"] if plugin else []
        done = self.run(*REDUCE, "in.mlir", *plugins, *words)
        assert done.returncode == 0, done.stderr
        return done.stderr

    @property
    def test(self):
        return (self.folder / "in.reduced.mlir").read_text()

    @property
    def ops(self):
        return [op.name for op in api.parse(self.test, allow_unregistered=True).walk()]

    def passes_lit(self):
        done = self.run(sys.executable, "-P", "-m", "passopt.lit", "-v", "in.reduced.mlir")
        assert re.search(r"(?m)^(PASS|FAIL):", done.stdout), done.stdout
        return done.returncode == 0


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.mark.parametrize(
    ("bug", "flags", "found"),
    [
        ("throw", [], "an exception in pass 'throw': IndexError"),
        ("abort", [], "a crash in pass 'abort': Killed"),
        ("refuse", [], "an error in pass 'refuse': 'arith.divsi' op cannot have 3 neighbours"),
        ("corrupt", [], "invalid IR in pass 'corrupt': operand #0 does not dominate"),
        ("warn", ["--message=100% it's"], "a message in pass 'warn'"),
        ("chat", ["--message", "a division"], "a message: a division"),
    ],
)
def test_the_test_fails_until_the_bug_is_fixed(project, bug, flags, found):
    said = project.reduce("--cse", "-p", f"func(sccp,{bug}{{level=3}},cse),symbol-dce", *flags)
    assert f"found {found}" in said
    assert project.ops == JUST_THE_DIVISION
    assert f"--pass-pipeline='builtin.module(func.func({bug}))'" in project.test
    assert "my." not in project.test
    assert (project.folder / "in.mlir").read_text() == PROGRAM
    assert not project.passes_lit()
    (project.folder / "fixed").touch()
    assert project.passes_lit()


def test_a_hang(project):
    assert "a hang in pass 'spin'" in project.reduce("--cse", "--spin", "--timeout=3")
    assert project.ops == JUST_THE_DIVISION
    assert project.test.startswith("// RUN: timeout 3 passopt %s")


def test_an_exception_stays_at_its_site(project):
    project.reduce("--throw-by-place")
    assert "KeyError: 'in a loop'" in project.test
    assert project.ops[2:-1] == ["scf.for", "arith.divsi", "scf.yield"]
    assert "iter_args" not in project.test


def test_what_a_pass_keeps_from_one_trial_does_not_sway_the_next(project):
    project.reduce("--remember")
    assert project.ops == JUST_THE_DIVISION


def test_locations_stay_if_they_matter(project):
    project.reduce("--need-a-place")
    assert project.ops == JUST_THE_DIVISION
    assert "here.c" in project.test


def test_earlier_passes_are_run_and_their_output_kept(project):
    (project.folder / "in.mlir").write_text(
        """func.func @f(%i: index) -> index {
          %0 = affine.apply affine_map<(i) -> (i floordiv 3)>(%i)
          return %0 : index
        }"""
    )
    project.reduce("--lower-affine", "--optimize", "--throw")
    assert project.ops == JUST_THE_DIVISION
    assert "'builtin.module(throw)'" in project.test


def test_llvm_functions_and_branches(project):
    project.reduce("--lower-to-llvm", "--print-ir", "--message=llvm.sdiv", plugin=False)
    assert project.ops == ["builtin.module", "llvm.func", "llvm.sdiv", "llvm.return"]


def test_a_reproducer_and_the_piece_that_fails(project):
    recipe = (
        '{-# external_resources: {mlir_reproducer: {pipeline: "builtin.module(cse,throw)"}} #-}'
    )
    (project.folder / "in.mlir").write_text(f"module {{}}\n// -----\n{PROGRAM}{recipe}")
    project.reduce("--run-reproducer", "--split-input-file")
    assert project.ops == JUST_THE_DIVISION
    assert "reproducer" not in project.test
    assert not project.passes_lit()


UNKNOWN = """
"toy.func"() <{function_type = (!toy.t, i32) -> !toy.t, sym_name = "f"}> ({
^bb0(%x: !toy.t, %n: i32):
  %0:2 = "toy.split"(%x, %n) {note = "RUN: false"} : (!toy.t, i32) -> (!toy.t, !toy.t)
  "toy.branch"(%0#0)[^bb1, ^bb2] : (!toy.t) -> ()
^bb1:
  %1 = "toy.loop"(%0#1) ({
  ^bb0(%y: !toy.t):
    %2:2 = "toy.bad"(%y, %n) <{keep = "RUN: false", drop = 1}> : (!toy.t, i32) -> (!toy.t, i8)
    "toy.yield"(%2#0) : (!toy.t) -> ()
  }) : (!toy.t) -> !toy.t
  "toy.return"(%1) : (!toy.t) -> ()
^bb2:
  "toy.return"(%x) : (!toy.t) -> ()
}) : () -> ()
"""


def test_a_script_on_unknown_dialects(project):
    (project.folder / "in.mlir").write_text(UNKNOWN)
    script = project.folder / "check it"
    script.write_text("#!/bin/sh\n! grep -q 'toy.bad.*keep' \"${1#--input=}\"\n")
    script.chmod(0o755)
    project.reduce("--", "./check it", "--input={}", plugin=False)
    assert '"toy.bad"() <{keep = "RUN: false"}> : () -> ()' in project.test
    assert len(project.ops) <= 3
    assert not project.passes_lit()
    script.write_text("#!/bin/sh\n")
    assert project.passes_lit()


def test_a_command_that_hangs(project):
    script = 'if grep -q divsi "$0"; then sleep 100; fi'
    said = project.reduce("--timeout=3", "--", "sh", "-c", script, plugin=False)
    assert "a hang" in said
    assert project.ops == JUST_THE_DIVISION


@pytest.mark.skipif(not MLIR_OPT, reason="needs mlir-opt-22")
def test_mlir_opts_pipeline_and_syntax(project):
    """The gpu dialect is one that only mlir-opt can read."""
    text = PROGRAM.replace("  %h =", "  gpu.barrier\n  %h =")
    (project.folder / "in.mlir").write_text(text)
    pipeline = "--pass-pipeline=builtin.module(cse,func.func(sccp,print-ir),symbol-dce)"
    project.reduce("--message=gpu.barrier", "--", MLIR_OPT, pipeline, plugin=False)
    assert "'builtin.module(func.func(print-ir))'" in project.test
    assert project.ops == ["builtin.module", "func.func", "gpu.barrier", "func.return"]
    assert not project.passes_lit()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_run_leaves_its_best(project, stop):
    words = [*REDUCE, "in.mlir", "--load-pass-plugin=my bugs.py", "--throw-slowly"]
    result = project.folder / "in.reduced.mlir"
    with subprocess.Popen(words, cwd=project.folder, stderr=subprocess.PIPE, text=True) as running:
        while running.poll() is None and (not result.exists() or "helper" in project.test):
            time.sleep(0.01)
        running.send_signal(stop)
        said = running.stderr.read()
    assert running.returncode != 0
    assert stop == signal.SIGKILL or "stopped at" in said
    assert "arith.divsi" in project.ops
    assert not project.passes_lit()


def test_no_file_is_overwritten_by_default(project):
    (project.folder / "in.reduced.mlir").write_text("mine")
    assert "wrote in.reduced-2.mlir" in project.reduce("--throw")
    assert project.test == "mine"


def test_standard_streams(project):
    done = project.run(
        *REDUCE, "--load-pass-plugin=my bugs.py", "--throw", "-o", "-", input=PROGRAM
    )
    assert done.stdout.count("RUN:") == done.stdout.count("arith.divsi") == 1


def test_progress_on_a_terminal(project):
    ours, theirs = os.openpty()
    words = [*REDUCE, "in.mlir", "--load-pass-plugin=my bugs.py", "--throw"]
    subprocess.run(words, cwd=project.folder, stderr=theirs, env=os.environ | {"TERM": "xterm"})
    assert re.search(rb"\r\x1b\[K\d+ ops and 1 pass after \d+ trial", os.read(ours, 1 << 16))
    os.close(ours)
    os.close(theirs)


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["in.mlir", "--cse"], "there is nothing to reduce"),
        (["in.mlir", "-p", "func(cse"], "unbalanced parentheses"),
        (["in.mlir", "--cse", "-o", "link.mlir"], "is the input"),
        (["in.mlir", "--mlir-timing"], "--mlir-timing does not go with"),
        (["in.mlir", "--cse", "--", "false"], "passes go in the command"),
        (["in.mlir", "--", "./absent"], "cannot run './absent'"),
        (["in.mlir", "-o", "absent/out.mlir", "--", "false"], "cannot write"),
        (["absent.mlir"], "cannot open input file"),
        (["my bugs.py"], "my bugs.py:2:1: error"),
    ],
)
def test_refusals(project, words, complaint):
    (project.folder / "link.mlir").symlink_to("in.mlir")
    done = project.run(*REDUCE, *words)
    assert (done.returncode, complaint in done.stderr) == (1, True), done.stderr
    assert not list(Path(project.folder).glob("*reduced*"))
    assert (project.folder / "in.mlir").read_text() == PROGRAM


def test_passopt_as_the_command(project):
    """The flag with a separate value must keep it, and the input may be named again."""
    tool = project.folder / "my-opt"
    tool.write_text(f'#!/bin/sh\nexec "{sys.executable}" -P -m passopt "$@"\n')
    tool.chmod(0o755)
    (project.folder / "in.mlir").write_text(
        "func.func @f(%x: i8) -> i8 { %0 = arith.divsi %x, %x : i8\n return %0 : i8 }"
    )
    words = ["./my-opt", "--cse", "--load-pass-plugin", "my bugs.py", "in.mlir", "-refuse"]
    project.reduce("--", *words, plugin=False)
    assert "RUN: %S/my-opt --load-pass-plugin %S/'my bugs.py' %s --refuse\n" in project.test


def test_a_command_that_always_fails_gets_a_warning(project):
    assert "fails with no IR at all" in project.reduce("--", "false", plugin=False)


def test_undefined_behaviour_in_a_run(project):
    call = "--run=main(0, 1, true)"
    assert "division by zero" in project.reduce("--cse", call, plugin=False)
    assert "arith.divsi" in project.ops
    assert "scf.for" not in project.ops
    assert not project.passes_lit()
