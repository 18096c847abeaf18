"""Tests share a worker, and nothing else."""

import os
import select
import signal
import subprocess

import pytest
from lit_fixtures import LIT, TWICE, run_lit, write_files

# Importing it breaks a built-in pass for the rest of the process.
VANDAL = """
import os
from passopt import api
from passopt.dialects import builtin
from passopt.transforms.cse import CSE

CSE.run = lambda *_: api.Preserved.ALL
os.environ["VANDALISED"] = "yes"
os.chdir("/")

class Vandal(api.Pass[builtin.Module], name="vandal"):
    "Nothing more."
    def run(self, module, analyses):
        return api.Preserved.ALL

PLUGIN = api.Plugin(Vandal, api_version=1)
"""
CSE_WORKS = "// RUN: passopt %s --cse | grep addi | count 1\n// RUN: not printenv VANDALISED\n"
CSE_IS_BROKEN = "%s --vandal --cse | grep addi | count 2\n"


def run_in_one_worker(folder, *tests, arguments=(), **environment):
    write_files(folder, {f"{index}.mlir": test + TWICE for index, test in enumerate(tests)})
    done = run_lit(folder, "-j1", ".", *arguments, **environment)
    return list(done.codes.values()), done.stdout


def test_tools_run_in_one_warm_process(tmp_path):
    test = "// RUN: passopt %s | FileCheck %s\n// RUN: not passopt --nope 2>&1 | count 1\n"
    test += "// RUN: /bin/sh -c 'echo $PPID' >> workers\n// CHECK: @twice"
    assert run_in_one_worker(tmp_path, test, test, PATH="")[0] == ["PASS", "PASS"]
    first, second = (tmp_path / "workers").read_text().split()
    assert first == second


@pytest.mark.parametrize(
    "command",
    [
        "passopt --load-pass-plugin=%S/vandal.py",
        "passopt -load-dialect-plugin %S/vandal.py",
        "env PASSOPT_PLUGINS=%S/vandal.py passopt",
        "env PYTHONPATH=%S passopt --load-pass-plugin=vandal",
    ],
)
def test_a_plugin_is_gone_after_its_command(tmp_path, command):
    write_files(tmp_path, {"vandal.py": VANDAL})
    clean = CSE_WORKS + "// RUN: not passopt %s --vandal"
    codes, output = run_in_one_worker(tmp_path, f"// RUN: {command} {CSE_IS_BROKEN}{clean}", clean)
    assert codes == ["PASS", "PASS"], output


def test_an_installed_plugin_is_gone_after_its_command(tmp_path):
    files = {
        "site/vandal.py": VANDAL,
        "site/vandal-1.dist-info/METADATA": "Name: vandal\nVersion: 1\n",
        "site/vandal-1.dist-info/entry_points.txt": "[passopt.plugins]\nvandal = vandal\n",
    }
    write_files(tmp_path, files)
    path = os.pathsep.join([str(tmp_path / "site"), os.environ.get("PYTHONPATH", "")])
    user = f"// RUN: passopt {CSE_IS_BROKEN}{CSE_WORKS}"
    codes, output = run_in_one_worker(tmp_path, user, CSE_WORKS, user, CSE_WORKS, PYTHONPATH=path)
    assert codes == ["PASS"] * 4, output


def test_folder_environment_and_temporary_files_start_afresh(tmp_path):
    first = "// RUN: mkdir %t && cd %t && export LEAK=1 && passopt %s -o %t/../out"
    second = (
        "// RUN: passopt 1.mlir\n// RUN: not printenv LEAK\n// RUN: dirname %t | xargs ls | count 0"
    )
    (tmp_path / "temp").mkdir()
    assert (
        run_in_one_worker(tmp_path, first, second, TMPDIR=str(tmp_path / "temp"))[0] == ["PASS"] * 2
    )
    assert sorted(each.name for each in tmp_path.rglob("*")) == ["0.mlir", "1.mlir", "temp"]


def test_a_crash_fails_only_its_test(tmp_path):
    write_files(tmp_path, {"die.py": "import os\nos.kill(os.getpid(), 9)"})
    plugin = "// RUN: not passopt %s --load-pass-plugin=die.py"
    worker = "// RUN: true\n// RUN: sh -c 'kill -KILL $PPID'"
    codes, output = run_in_one_worker(tmp_path, plugin, CSE_WORKS, worker, CSE_WORKS)
    assert codes == ["FAIL", "PASS", "CRASH", "PASS"]
    assert "crashed (Killed" in output
    assert "RUN at line 2: sh -c 'kill -KILL $PPID'\nthe worker process died" in output


SLEEPER = "// RUN: sh -c 'echo started; exec sleep 100' > alive"


@pytest.fixture
def alive(tmp_path):
    """A pipe that SLEEPER holds open for as long as it runs."""
    os.mkfifo(tmp_path / "alive")
    with open(os.open(tmp_path / "alive", os.O_RDONLY | os.O_NONBLOCK), "rb", 0) as pipe:
        yield pipe


def next_from(pipe):
    assert select.select([pipe], [], [], 60)[0]
    return pipe.read(100)


def test_a_time_out_fails_only_its_test_and_stops_its_programs(tmp_path, alive):
    write_files(tmp_path, {"spin.py": "import time\ntime.sleep(100)"})
    spinner = "// XFAIL: *\n// RUN: passopt %s --load-pass-plugin=spin.py"
    tests = SLEEPER, spinner, "// RUN: true"
    codes, output = run_in_one_worker(tmp_path, *tests, arguments=["--timeout=1"])
    assert codes == ["TIMEOUT", "TIMEOUT", "PASS"]
    assert "--load-pass-plugin=spin.py\nstopped after 1s" in output
    assert [next_from(alive), next_from(alive)] == [b"started\n", b""]


def test_stopping_the_runner_stops_its_programs(tmp_path, alive):
    write_files(tmp_path, {"a.mlir": SLEEPER})
    with subprocess.Popen([*LIT, "."], cwd=tmp_path, stderr=subprocess.PIPE) as runner:
        assert next_from(alive) == b"started\n"
        runner.terminate()
        assert (runner.stderr.read(), runner.wait()) == (b"", 128 + signal.SIGTERM)
    assert next_from(alive) == b""
