"""Our dialects beside the real ones. What needs LLVM 22 is skipped without it."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from passopt import api, registry

MLIR_OPT = shutil.which("mlir-opt-22")
LLVM = Path(MLIR_OPT).resolve().parents[1] if MLIR_OPT else Path()
SAMPLES = Path(__file__).parents[1] / "lit/dialects"
needs_llvm = pytest.mark.skipif(not MLIR_OPT, reason="mlir-opt-22 is not installed")


@pytest.mark.parametrize("dialect", registry.DIALECTS.names())
def test_every_op_has_a_sample_and_a_description(dialect):
    ops = registry.DIALECTS.get(dialect).ops
    used = {op.name for op in api.parse_file(SAMPLES / f"{dialect}.mlir").walk()}
    assert ops.keys() <= used
    assert all(op.__doc__ for op in ops.values())


@needs_llvm
@pytest.mark.parametrize("dialect", registry.DIALECTS.names())
@pytest.mark.parametrize(
    "flags", [["--mlir-print-op-generic"], ["--mlir-print-debuginfo"], ["--cse"]], ids=str
)
def test_samples_print_the_same(passopt_command, dialect, flags):
    arguments = [SAMPLES / f"{dialect}.mlir", *flags]
    theirs = subprocess.run([MLIR_OPT, *arguments], capture_output=True, check=True)
    assert passopt_command(*arguments).stdout == theirs.stdout


@pytest.mark.skipif(not (LLVM / "include/mlir").is_dir(), reason="MLIR's headers are not installed")
def test_no_op_is_missing():
    pattern = re.compile(r'getOperationName\(\) \{\s*return (?:::llvm::StringLiteral\()?"([\w.]+)"')
    folders = "IR Dialect/Affine Dialect/Arith Dialect/ControlFlow Dialect/Func Dialect/Index"
    folders += " Dialect/Math Dialect/MemRef Dialect/SCF Dialect/UB"
    folders += " Dialect/Bufferization Dialect/Complex Dialect/Linalg Dialect/Tensor Dialect/Vector"
    theirs = {
        name
        for folder in folders.split()
        for header in (LLVM / "include/mlir" / folder).rglob("*Ops.h*")
        for name in pattern.findall(header.read_text())
        if name.partition(".")[0] in registry.DIALECTS
    }
    ours = {op for name in registry.DIALECTS.names() for op in registry.DIALECTS.get(name).ops}
    assert ours == theirs
