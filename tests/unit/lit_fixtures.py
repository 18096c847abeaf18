"""Shared by the tests of passopt-lit."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

_MLIR_OPT = shutil.which("mlir-opt-22")
LLVM_BIN = Path(_MLIR_OPT).resolve().parent if _MLIR_OPT else None
LLVM_FILECHECK = LLVM_BIN and shutil.which("FileCheck", path=LLVM_BIN)
needs_llvm = pytest.mark.skipif(not LLVM_FILECHECK, reason="LLVM 22's FileCheck is not installed")

LIT = [sys.executable, "-P", "-m", "passopt.lit"]
CONFIG = """
import os
import lit.formats
config.name = "sample"
config.suffixes = [".mlir"]
config.test_format = lit.formats.ShTest()
config.environment["PYTHONPATH"] = os.environ.get("PYTHONPATH", "")
"""
TWICE = """
func.func @twice(%x: i32) -> i32 {
  %a = arith.addi %x, %x : i32
  %b = arith.addi %x, %x : i32
  %c = arith.muli %a, %b : i32
  return %c : i32
}
"""


def write_files(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)


def run(command, folder, **environment):
    """Its output and its errors are both in `stdout`."""
    return subprocess.run(
        list(map(str, command)),
        cwd=folder,
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=120,
    )


def run_lit(folder, *arguments, **environment):
    """Runs passopt-lit, verbosely. The result's `codes` has the outcome of each test."""
    done = run([*LIT, "-v", *arguments], folder, **environment)
    found = re.findall(r"(?m)^([A-Z]+): (.+?)\.mlir", done.stdout)
    done.codes = {name: code for code, name in found}
    return done


def llvm_path():
    """A PATH with LLVM's tools and the installed passopt."""
    return os.pathsep.join([str(LLVM_BIN), os.environ["PATH"], os.path.dirname(sys.executable)])
