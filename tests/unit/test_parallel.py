"""Worker processes. Every result must be that of the serial run."""

import os
import re

import pytest
from driving import Call, opt

from passopt import api
from passopt.pm import runner
from passopt.support import pace
from passopt.support.workers import WorkerDied, map_in_workers

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")

FUNCTION = """
func.func @f{0}(%m: memref<8xf32, strided<[2]>>, %n: index, %go: i1) -> f32 {{
  %lo = arith.constant 0 : index loc("low")
  %step = arith.constant 1 : index
  %again = arith.constant 1 : index
  %zero = arith.constant {0}.0 : f32
  %sum = scf.for %i = %lo to %n step %step iter_args(%acc = %zero) -> f32 {{
    %j = arith.addi %again, %i : index
    %v = memref.load %m[%j] : memref<8xf32, strided<[2]>>
    %w = arith.addf %acc, %v : f32
    scf.yield %w : f32
  }}
  cf.br ^head(%sum : f32)
^head(%r: f32):
  %t = "other.op"(%r, %zero, %step) <{{tag = #other.tag<{0}>}}> : (f32, f32, index) -> f32
  cf.cond_br %go, ^head(%t : f32), ^done
^done:
  return %r : f32
}}
"""
FUNCTIONS = [FUNCTION.format(number) for number in range(12)]

PLUGIN = """
import os, signal, sys
from passopt import api
from passopt.dialects import func

MAIN, names = os.getpid(), []

class Probe(api.Pass[func.Func], name="probe"):
    act: str = api.option("", default="")
    in_workers: int = api.statistic("Functions done in workers")

    def run(self, op, analyses):
        self.in_workers += os.getpid() != MAIN
        print("out", op.sym_name)
        op.report("remark", "seen")
        print("err", op.sym_name, file=sys.stderr)
        if op.sym_name in ("f7", "f9"):
            if self.act == "fail":
                raise op.error("refused")
            if self.act == "crash":
                raise KeyError(op.sym_name)
            if self.act == "die":
                os.kill(os.getpid(), signal.SIGKILL)
            if self.act == "exit":
                os._exit(0)
            if self.act == "distinct":
                op.set_attribute("id", api.parse_attribute("distinct[0]<1>"))
            if self.act == "remember":
                self.last = op.sym_name
            if self.act == "global":
                names.append(op.sym_name)
        op.set_attribute("state", api.StringAttr(getattr(self, "last", "") + "".join(names)))
        return api.Preserved.NONE

class Serial(Probe, name="serial"):
    runs_in_parallel = False

PLUGIN = api.Plugin(Probe, Serial, api_version=1)
"""


@pytest.fixture
def workers_always_pay(monkeypatch):
    for name, value in (("FIRST_LAP", 0), ("WARM_UP", -1), ("FORK_COST", 0)):
        monkeypatch.setattr(pace, name, value)
    monkeypatch.setattr(runner, "TRANSFER_COST", 0)


@pytest.fixture
def run(tmp_path):
    """The outcome, and apart from it, how many functions workers did."""
    (tmp_path / "probe.py").write_text(PLUGIN)

    def run(*flags, separator=""):
        common = ["--allow-unregistered-dialect", "--mlir-pass-statistics"]
        plugin = f"--load-pass-plugin={tmp_path / 'probe.py'}"
        done = opt(tmp_path, separator.join(FUNCTIONS), plugin, *common, *flags)
        row = r" *(\d+) in-workers"
        count = sum(map(int, re.findall(row, done.err)))
        return done._replace(err=re.sub(row, "", done.err)), count

    return run


@pytest.mark.usefixtures("workers_always_pay")
class TestWithWorkers:
    PIPELINE = "func(probe,cse,composite-fixed-point-pass{pipeline=canonicalize}),cse,func(probe)"

    @pytest.mark.parametrize("separator", ["", "// -----\n"], ids=["siblings", "pieces"])
    def test_all_output_is_that_of_the_serial_run(self, run, separator):
        flags = ["-p", self.PIPELINE, "--split-input-file", "--mlir-print-debuginfo"]
        flags += ["--mlir-print-value-users", "--mlir-print-ir-after-change"]
        serial, none = run(*flags, "-j1", separator=separator)
        assert (serial.status, none) == (0, 0)
        assert run(*flags, "-j", 3, separator=separator) == (serial, 22)

    def test_timing_has_the_same_rows_and_a_column_more(self, run):
        serial, shared = (
            run("-p", self.PIPELINE, "--mlir-timing", j)[0].err for j in ("-j1", "-j2")
        )
        assert ("User Time" in serial, "User Time" in shared) == (False, True)
        assert re.findall(r"(?m)^.*%\)  (.*)", serial) == re.findall(r"(?m)^.*%\)  (.*)", shared)

    @pytest.mark.parametrize("act", ["fail", "crash", "distinct", "remember", "global"])
    def test_the_main_process_takes_over_at_the_first_doubt(self, run, act):
        flags = [f"--probe=act={act}", "--mlir-pass-pipeline-crash-reproducer=-"]
        serial, shared = run(*flags, "-j1")[0], run(*flags, "-j2")
        assert shared == (
            serial._replace(out=serial.out.replace("threading: true", "threading: false")),
            6,
        )

    def test_state_in_a_plugin_is_carried_from_piece_to_piece(self, run):
        flags = ["--probe=act=global", "--split-input-file"]
        serial = run(*flags, "-j1", separator="// -----\n")[0]
        assert run(*flags, "-j2", separator="// -----\n") == (serial, 6)

    @pytest.mark.parametrize("separator", ["", "// -----\n"], ids=["siblings", "pieces"])
    @pytest.mark.parametrize(("act", "how"), [("die", "Killed"), ("exit", "exit status 0")])
    def test_a_worker_that_dies_is_an_error(self, run, act, how, separator):
        done, _ = run(f"--probe=act={act}", "--split-input-file", "-j2", separator=separator)
        assert (done.status, "func.func" in done.out) == (1, False)
        assert f"a worker process died ({how}" in done.err

    @pytest.mark.parametrize(
        "flags",
        [
            ["--probe", "--mlir-disable-threading"],
            ["--serial"],
            ["--probe", "--mlir-print-debug-counter"],
            ["--probe", "--mlir-print-ir-after-all", "--mlir-print-ir-module-scope"],
        ],
    )
    def test_what_keeps_the_work_in_one_process(self, run, flags):
        assert run("-j2", *flags)[1] == 0

    def test_without_fork_the_work_is_still_done(self, run, monkeypatch):
        def refuse():
            raise BlockingIOError

        serial = run("--probe", "-j1")
        monkeypatch.setattr(os, "fork", refuse)
        assert run("--probe", "-j2") == serial

    @pytest.mark.parametrize("jobs", [{}, {"jobs": 2}])
    def test_from_python_workers_are_asked_for_and_the_ops_stay(self, jobs):
        module = api.parse("".join(FUNCTIONS), allow_unregistered=True)
        functions, manager = module.regions[0].entry.ops(), api.PassManager(**jobs)
        stamp = Call(lambda op, _: op.set_attribute("pid", api.StringAttr(str(os.getpid()))))
        manager.nest("func").add(stamp)
        manager.run(module)
        assert module.regions[0].entry.ops() == functions
        assert (functions[-1].get_attribute("pid").value != str(os.getpid())) == bool(jobs)


@pytest.mark.parametrize(
    ("seconds", "transfer", "left"), [(0.0001, 0, 0), (0.02, 0, 96), (0.02, 0.02, 0), (1, 0, 99)]
)
def test_workers_are_used_only_if_the_measured_work_pays(monkeypatch, seconds, transfer, left):
    done = []
    for clock in ("perf_counter", "_work_done"):
        monkeypatch.setattr(pace, clock, lambda: seconds * len(done))
    rest = pace.run_until_workers_pay(done.append, range(100), 2, lambda _: 1, transfer)
    assert [*done, *rest] == list(range(100))
    assert len(rest) == left


def test_the_pool_keeps_order_stops_at_an_exception_and_leaves_no_process():
    assert list(map_in_workers(lambda n: n * n, range(1000), 3)) == [n * n for n in range(1000)]
    assert list(map_in_workers(lambda n: 6 // (3 - n), range(9), 2)) == [2, 3, 6]
    with pytest.raises(WorkerDied):
        list(map_in_workers(os._exit, [3, 3], 2))
    pids = set(map_in_workers(lambda _: os.getpid(), range(9), 2))
    for pid in pids:
        with pytest.raises(ProcessLookupError):
            os.kill(pid, 0)
