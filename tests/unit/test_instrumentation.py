"""Hooks, and the instrumentation that is built on them."""

import json
import re

import pytest
from driving import SIBLINGS, TEST_PASSES, TWICE, Call, opt

from passopt import api
from passopt.transforms.cse import CSE


def recorder(log, tag=""):
    def hook(name):
        return lambda self, *_: log.append(tag + name)

    names = [name for name in vars(api.Instrumentation) if name.startswith(("before", "after"))]
    return type("Recorder", (api.Instrumentation,), {name: hook(name) for name in names})()


def fail(op, analyses):
    raise op.error("failed")


def test_the_order_of_hooks():
    log, manager = [], api.PassManager()
    manager.nest("func").add(CSE(), CSE(), Call(fail))
    with pytest.raises(api.DiagnosticError):
        manager.instrument(recorder(log)).run(api.parse("func.func private @f()"))
    assert " ".join(log) == (
        "before_run before_adaptor before_pipeline "
        "before_pass before_analysis after_analysis after_pass before_pass after_pass "
        "before_pass after_pass_failed after_pipeline after_adaptor after_run"
    )


def test_after_hooks_run_in_reverse():
    log, manager = [], api.PassManager().add_pipeline("func(cse)")
    manager.instrument(recorder(log, "1"), recorder(log, "2")).run(api.parse(TWICE))
    assert len(log) == 20
    for first, second in zip(log[::2], log[1::2], strict=True):
        assert first[0] + second[0] == ("12" if "before" in first else "21")


def test_a_hook_can_fail_a_pass():
    class Veto(api.Instrumentation):
        def check_pass(self, current, op, preserved):
            raise op.error(f"vetoed {current.name}")

    log = []
    with pytest.raises(api.DiagnosticError, match="vetoed cse"):
        api.PassManager().add(CSE()).instrument(Veto(), recorder(log)).run(api.parse(""))
    assert "after_pass_failed" in log


def test_timing_from_python():
    timing, manager = api.Timing(), api.PassManager().add_pipeline("func(cse,cse),cse")
    with timing.scope("Reading"):
        module = api.parse(SIBLINGS)
    for runnable in (manager, manager.copy()):
        runnable.instrument(timing).run(module)
    rows = re.findall(r"%\)  (.*)", api.timing_report(timing))
    analysis = "(A) DominanceInfo"
    nested = ["'func.func' Pipeline", "  CSE", f"    {analysis}", "  CSE"]
    assert rows == ["Reading", *nested, "CSE", f"  {analysis}", "Rest", "Total"]
    flat = json.loads(api.timing_report(timing, merged=True, as_json=True))
    assert [row["name"] for row in flat].count("CSE") == 1
    durations = [row["wall"]["duration"] for row in flat[:-2]]
    assert durations == sorted(durations, reverse=True)
    tree = json.loads(api.timing_report(timing, as_json=True))
    assert tree[1]["passes"][0]["passes"][0]["name"] == analysis


def test_dumps_from_python():
    dumps = []
    printing = api.IRPrinting(
        after={"cse"}, only_on_change=True, dump=lambda *a: dumps.append(a[2])
    )
    manager = api.PassManager().add_pipeline("func(cse,cse,strip-debuginfo)")
    manager.instrument(printing).run(api.parse(TWICE))
    (dump,) = dumps
    assert dump.startswith("// -----// IR Dump After CSE (cse) //----- //\nfunc.func @twice")


def test_dumps_as_a_tree_of_files(tmp_path):
    text = 'func.func private @"../x"()\nmodule { func.func private @g() }\nmodule {}'
    flags = ["--mlir-print-ir-after-all", f"--mlir-print-ir-tree-dir={tmp_path / 'tree'}"]
    assert opt(tmp_path, text, "-p", "func(cse,cse),module(cse,func(cse)),cse", *flags).err == ""
    (top,) = (tmp_path / "tree").iterdir()
    assert sorted(str(path.relative_to(top)) for path in tmp_path.rglob("*cse.mlir")) == [
        "1_cse.mlir",
        "builtin_module_no-symbol-name/0_0_cse.mlir",
        "builtin_module_no-symbol-name/func_func_g/0_0_0_cse.mlir",
        "builtin_module_no-symbol-name~2/0_0_cse.mlir",
        "func_func_.._x/0_0_cse.mlir",
        "func_func_.._x/0_1_cse.mlir",
    ]
    assert "IR Dump After CSE" in (top / "1_cse.mlir").read_text()


def test_a_generated_reproducer_holds_the_input_and_replays(tmp_path):
    path = tmp_path / "again.mlir"
    lossy = ["--mlir-print-skip-regions", "--mlir-print-local-scope"]
    opt(tmp_path, TWICE, "-p", "func(cse)", f"--mlir-generate-reproducer={path}", *lossy)
    assert path.read_text().count("arith.muli") == 2
    assert opt(tmp_path, path.read_text(), "--run-reproducer") == opt(tmp_path, TWICE, "--cse")
    assert str(api.run_reproducer(path.read_text())).count("arith.muli") == 1


@pytest.mark.parametrize(
    "culprit", ["test-pass-failure", "test-pass-crash", "test-pass-create-invalid-ir"]
)
@pytest.mark.parametrize("local", [False, True])
def test_a_crash_reproducer_fails_in_the_same_way(tmp_path, culprit, local):
    path = tmp_path / "crash.mlir"
    flags = [
        f"--mlir-pass-pipeline-crash-reproducer={path}",
        f"--mlir-pass-pipeline-local-reproducer={local}",
    ]
    first = opt(tmp_path, TWICE, TEST_PASSES, "-p", f"func(cse,{culprit})", *flags)
    assert "reproducer generated at `crash.mlir`" in first.err
    stored = path.read_text()
    assert (stored.count("arith.muli"), "(cse," in stored) == ((1, False) if local else (2, True))
    again = opt(tmp_path, stored, TEST_PASSES, "--run-reproducer")
    assert first.status == again.status == 1
    assert re.search("error: .*", first.err)[0] == re.search("error: .*", again.err)[0]


def test_a_crash_reproducer_is_written_only_on_failure(tmp_path):
    path = tmp_path / "crash.mlir"
    flags = [TEST_PASSES, f"--mlir-pass-pipeline-crash-reproducer={path}"]
    assert opt(tmp_path, TWICE, "--cse", *flags).status == 0
    assert not path.exists()
    opt(
        tmp_path,
        TWICE,
        "-p",
        "func(test-pass-invalid-parent)",
        *flags,
        "--mlir-pass-pipeline-local-reproducer",
    )
    assert "test-pass-invalid-parent" in path.read_text()


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("colour: true", "in.mlir:2:3: error: unknown 'mlir_reproducer' resource key 'colour'"),
        ('verify_each: "x"', "in.mlir:2:16: error: expected 'true' or 'false' value for key"),
        ("pipeline: true", "in.mlir:2:13: error: expected string value for key 'pipeline'"),
    ],
)
def test_a_bad_reproducer(tmp_path, entry, message):
    text = f"{{-# external_resources: {{ mlir_reproducer: {{\n  {entry} }} }} #-}}"
    assert opt(tmp_path, text, "--run-reproducer").err.startswith(message)


def test_a_handler_sees_each_pass_and_may_skip_it():
    module, seen = api.parse(TWICE), []

    def handler(action, step):
        seen.append((action.tag, action.name, action.op.name))
        if action.name != "CSE":
            step()

    with api.handling_actions(handler):
        api.run_pipeline(module, "func(cse)")
    assert seen[1:] == [("pass-execution", "CSE", "func.func")]
    assert str(module).count("arith.muli") == 2


SUMS = """func.func @f(%x: i8) -> i8 {
  %c = arith.constant 1 : i8
  %a = arith.addi %x, %c : i8
  %b = arith.addi %a, %c : i8
  return %b : i8
}"""


@pytest.mark.parametrize("flag", ["--log-actions-to", "--profile-actions-to"])
def test_actions_are_never_written_over_the_input(tmp_path, flag):
    assert "would destroy the input" in opt(tmp_path, SUMS, flag, tmp_path / "in.mlir").err
    assert (tmp_path / "in.mlir").read_text() == SUMS


def test_the_log_of_actions(tmp_path):
    log = tmp_path / "log"
    opt(tmp_path, SUMS, "--canonicalize", f"--log-actions-to={log}")
    first, *_, last = log.read_text().splitlines()
    assert first.endswith(
        "`pass-execution` running `Canonicalizer` on Operation `builtin.module` (module {...})`"
    )
    assert last.endswith("completed `pass-execution`")
    place = f"--log-mlir-actions-filter=other.mlir,{tmp_path / 'in.mlir'}:4"
    narrow = opt(tmp_path, SUMS, "--canonicalize", "--log-actions-to=-", place).out
    assert "`apply-pattern pattern: AddIAddConstant (%1 = arith.addi %0, %c1_i8 : i8)`" in narrow
    assert "pass-execution" not in narrow


def test_the_profile_is_a_chrome_trace_even_after_a_failure(tmp_path):
    trace = tmp_path / "trace.json"
    opt(
        tmp_path,
        SUMS,
        TEST_PASSES,
        "--canonicalize",
        "--test-pass-crash",
        f"--profile-actions-to={trace}",
    )
    events = json.loads(trace.read_text())
    assert {event["name"] for event in events} == {"pass-execution", "apply-pattern"}
    assert 2 * [event["ph"] for event in events].count("B") == len(events)
    assert [event["ts"] for event in events] == sorted(event["ts"] for event in events)


def test_the_debug_counter(tmp_path):
    flags = [
        "--mlir-debug-counter=pass-execution-skip=1,pass-execution-count=2",
        "--mlir-print-debug-counter",
    ]
    err = opt(tmp_path, "", *(f"--print-ir=label=p{n}" for n in range(4)), *flags).err
    assert re.findall(r"p\d", err) == ["p1", "p2"]
    assert re.search(r"pass-execution +: \{4,1,2\}", err)
    unchanged = opt(tmp_path, SUMS, "--canonicalize", "--mlir-debug-counter=apply-pattern-count=0")
    assert unchanged.out.count("arith.addi") == 2
