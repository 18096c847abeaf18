"""The examples, and the Python in the docs, run as written."""

import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from passopt import api

ROOT = Path(__file__).parents[2]
PAGES = [
    page
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    if "```python" in page.read_text("utf-8")
]


def test_the_script_and_the_command_give_what_the_readme_shows(passopt_command):
    sample = ROOT / "examples/in.ir"
    script = [sys.executable, ROOT / "examples/run_cse.py", sample]
    output = subprocess.run(script, capture_output=True, check=True).stdout
    assert passopt_command("--pass-pipeline=module(func(cse))", sample).stdout == output + b"\n"
    assert output.decode() in (ROOT / "README.md").read_text("utf-8")


def test_the_square_plugin(register):
    plugin = runpy.run_path(str(ROOT / "registry_plugins/square.py"))
    register(plugin["PLUGIN"])
    module = api.parse("func @f(%x: i8) -> i8 { %0 = demo.square %x : i8\n return %0 : i8 }")
    (expand,) = api.run_pipeline(module, "demo-expand")
    assert "%0 = arith.muli %arg0, %arg0 : i8" in str(module)
    assert expand.statistics() == [("Expand", "Applications of the pattern", 1)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_python_in_the_docs(page, register, tmp_path, monkeypatch):
    script = tmp_path / "page.py"
    script.write_text("\n".join(re.findall(r"(?s)```python\n(.*?)```", page.read_text("utf-8"))))
    monkeypatch.chdir(ROOT)
    assert runpy.run_path(str(script))


@pytest.mark.parametrize(
    "name", ["../README", "command-line", "debugging", "inspecting", "plugins"]
)
def test_sessions_in_the_docs(name, tmp_path):
    """A line of `...` stands for any lines. The effort that the reducer reports may vary."""
    for folder in ("examples", "registry_plugins"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    blocks = re.findall(r"(?s)```console\n(.*?)```", (ROOT / f"docs/{name}.md").read_text("utf-8"))
    steps = re.findall(r"(?m)^\$ (.*)\n((?:[^$].*\n)*)", "".join(blocks))
    assert steps
    tool = "\n".join(
        f'{module.replace(".", "-")}() {{ {shlex.quote(sys.executable)} -P -m {module} "$@"; }}'
        for module in ("passopt", "passopt.reduce")
    )
    for command, shown in steps:
        script = f"{tool}\n{{ {command}; }} 2>&1"
        done = subprocess.run(
            ["bash", "-c", script], cwd=tmp_path, capture_output=True, encoding="utf-8"
        )
        pattern = ".*".join(
            re.escape(part.strip("\n"))
            for part in re.split(r"(?m)^\.\.\.$|\d+ trials and [\d.]+ s$", shown)
        )
        assert re.fullmatch(pattern, done.stdout.strip("\n"), re.DOTALL), done.stdout


def test_the_benchmark_of_workers_runs():
    command = [sys.executable, ROOT / "benchmarks/parallel.py", "--functions=4", "--rounds=1"]
    assert b"4 functions: -j1" in subprocess.run(command, capture_output=True, check=True).stdout


def test_the_benchmark_runs(tmp_path):
    command = [
        sys.executable,
        ROOT / "benchmarks/run.py",
        "--ops=50",
        "--rounds=1",
        "--only-passopt",
    ]
    table = subprocess.run(command, capture_output=True, text=True, check=True, cwd=tmp_path).stdout
    assert re.search(r"generated-50 .* passopt", table)
