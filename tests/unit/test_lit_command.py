"""passopt-lit's options and reports, the pytest plugin, and the manual's walk-through."""

import os
import pty
import re
import shlex
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

import pytest
from lit_fixtures import CONFIG, LIT, TWICE, run, run_lit, write_files

MIXED = {
    "suite/good.mlir": "// RUN: passopt %s | FileCheck %s\n// CHECK: @twice" + TWICE,
    "suite/bad.mlir": r"""// RUN: sh -c 'printf "[red]<&]]>\033"; exit 3'""",
    "suite/expected.mlir": "// XFAIL: *\n// RUN: false",
    "suite/skipped.mlir": "// REQUIRES: gpu\n// RUN: false",
    "suite/Inputs/data.mlir": "",
}


def test_the_exit_status_and_summary(tmp_path):
    write_files(tmp_path, MIXED)
    done = run([*LIT, "suite", "suite/good.mlir"], tmp_path)
    assert done.returncode == 1
    assert "good" not in done.stdout
    assert (
        "  FAIL: suite/bad.mlir\n1 failed, 1 passed, 1 unsupported, 1 failed as exp" in done.stdout
    )
    assert run_lit(tmp_path, "suite", "--filter-out=bad").returncode == 0


@pytest.mark.parametrize(
    "arguments, message",
    [
        ("empty", "found no test in 'empty'"),
        ("suite empty/notes.txt", "found no test in 'empty/notes.txt'"),
        ("absent", "'absent' does not exist"),
        ("suite --filter=zebra", "the filter leaves none of the 4 tests"),
        ("suite --filter=(", "is not a regular expression"),
        ("suite --shard=3/2", "is not K/N"),
        ("suite -j0", "0 is not in the range"),
        ("broken", "cannot load the lit configuration of 'broken'"),
    ],
)
def test_errors(tmp_path, arguments, message):
    extra = {"empty/notes.txt": "", "broken/lit.cfg.py": "lit_config.fatal('no')"}
    write_files(tmp_path, MIXED | extra)
    done = run_lit(tmp_path, *arguments.split())
    assert (done.returncode, done.codes) == (1, {})
    assert re.search(f"passopt-lit: error: .*{message}", done.stdout)


def test_a_filter_and_shards(tmp_path):
    names = "a1", "a2", "a3", "a4", "a5", "b"
    write_files(tmp_path, {f"{name}.mlir": "// RUN: true" for name in names})
    shards = [run_lit(tmp_path, ".", "--filter=^a", f"--shard={k}/2").codes for k in (1, 2)]
    assert [sorted(shard) for shard in shards] == [["a1", "a3", "a5"], ["a2", "a4"]]


def test_jobs_run_side_by_side(tmp_path):
    os.mkfifo(tmp_path / "meeting")
    write_files(tmp_path, {"a.mlir": "// RUN: cat meeting", "b.mlir": "// RUN: tee meeting"})
    assert run_lit(tmp_path, ".", "-j2", "--timeout=60").codes == {"a": "PASS", "b": "PASS"}


def test_junit_xml(tmp_path):
    write_files(tmp_path, MIXED)
    run_lit(tmp_path, "suite", "--junit-xml=out/results.xml")
    (suite,) = ElementTree.parse(tmp_path / "out/results.xml").getroot()
    assert [suite.get(total) for total in ("tests", "failures", "skipped")] == ["4", "1", "1"]
    assert "  [red]<&]]>\ufffd\nexited with 3" in suite.find("*[@name='bad.mlir']/failure").text
    assert "gpu" in suite.find("*[@file='suite/skipped.mlir']/skipped").get("message")


def test_mlir_opt_runs_as_passopt(tmp_path):
    test = "// RUN: mlir-opt %s --cse | /llvm/bin/mlir-opt | FileCheck %s\n// CHECK: muli %0, %0"
    write_files(tmp_path, {"a.mlir": test + TWICE, "lit.cfg.py": CONFIG})
    assert run_lit(tmp_path, ".", PATH="").codes == {"a": "UNRESOLVED"}
    assert run_lit(tmp_path, ".", "--as-passopt=mlir-opt", PATH="").codes == {"a": "PASS"}


def test_a_failure_shows_the_command_the_check_and_the_output(tmp_path):
    test = "// RUN: passopt %s --cse | FileCheck %s\n// CHECK: %[[A:.*]] = arith.addi\n"
    write_files(tmp_path, {"a.mlir": test + "// CHECK: arith.muli %[[A]], %1" + TWICE})
    output = run_lit(tmp_path, ".").stdout.replace(f"{tmp_path}/", "")
    assert "RUN at line 1: passopt a.mlir --cse | FileCheck a.mlir\n" in output
    assert "a.mlir:3: error: CHECK: expected string not found in input\n" in output
    assert 'CHECK: arith.muli %[[A]], %1\n    with "A" equal to "0"\n' in output
    assert "4 |     %1 = arith.muli %0, %0 : i32    <-- possible intended match\n" in output


def test_only_a_terminal_gets_a_progress_bar(tmp_path):
    write_files(tmp_path, MIXED)
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm"}
    shown = b""
    with subprocess.Popen([*LIT, "suite"], cwd=tmp_path, stdout=theirs, env=environment):
        os.close(theirs)
        with suppress(OSError), open(ours, "rb", buffering=0) as terminal:
            while chunk := terminal.read(4096):
                shown += chunk
    assert b"4/4" in shown
    assert b"  [red]<&]]>" in shown
    assert "4/4" not in run_lit(tmp_path, "suite").stdout


def run_pytest(folder, settings, *arguments):
    write_files(folder, {"pytest.ini": f"[pytest]\n{settings}"})
    plugins = ["-p", "passopt.lit.pytest_plugin", "-p", "xdist"]
    command = [sys.executable, "-P", "-m", "pytest", *plugins, *arguments]
    return run(command, folder, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1").stdout


def test_pytest_collects_nothing_unless_asked(tmp_path):
    write_files(tmp_path, MIXED)
    assert "no tests ran" in run_pytest(tmp_path, "")
    assert "found no test in" in run_pytest(tmp_path, "passopt_lit_paths = absent")


@pytest.mark.parametrize("workers", [0, 2])
def test_pytest_has_an_item_for_each_file(tmp_path, workers):
    write_files(tmp_path, MIXED | {"elsewhere/a.mlir": "// RUN: false"})
    output = run_pytest(tmp_path, "passopt_lit_paths = suite", f"-n{workers}")
    assert "1 failed, 1 passed, 1 skipped, 1 xfailed" in output
    assert "FAILED suite/bad.mlir::run" in output
    assert "exited with 3" in output


def test_pytest_settings_and_a_linked_folder(tmp_path):
    files = {
        "real/lit.cfg.py": CONFIG
        + "config.substitutions.append(('%flag', lit_config.params['f']))",
        "real/a.mlir": "// RUN: sleep 100",
        "real/b.mlir": "// RUN: my-opt %s %flag | grep addi | count 1" + TWICE,
    }
    write_files(tmp_path, files)
    (tmp_path / "link").symlink_to("real")
    settings = "paths = link", "timeout = 2", "as_passopt = my-opt", "params = f=--cse"
    output = run_pytest(tmp_path, "\n".join(f"passopt_lit_{each}" for each in settings), "link")
    assert "TIMEOUT" in output
    assert "1 failed, 1 passed" in output


def test_the_manual_from_an_empty_folder(tmp_path):
    page = (Path(__file__).parents[2] / "docs/testing.md").read_text("utf-8")
    files = dict(re.findall(r"(?s)`([\w./]+)`:\n\n```\w+\n(.*?)```", page))
    write_files(tmp_path, files)
    commands = re.findall(r"(?m)^(?:\$| +- run:) passopt-lit (.*)", page)
    assert len(commands) == 3
    for command in commands:
        command = command.replace("${{ matrix.shard }}", "1")
        done = run([*LIT, *shlex.split(command)], tmp_path)
        assert done.returncode == 0, done.stdout
    test = tmp_path / "tests/double.mlir"
    assert test.read_text() != files["tests/double.mlir"]
    assert f"```mlir\n{test.read_text()}```" in page
    assert (tmp_path / "results.xml").exists()

    write_files(
        tmp_path, {"double.py": files["double.py"].replace("op.lhs, op.lhs", "op.lhs, op.rhs")}
    )
    failure = run([*LIT, "tests"], tmp_path).stdout.replace(str(tmp_path), "/project")
    assert failure.partition("\nFailing")[0] in page
