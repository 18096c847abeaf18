"""The examples, and the Python in the docs, run as written."""

import re
import runpy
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
