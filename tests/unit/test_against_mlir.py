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
DIALECTS = registry.DIALECTS.names()
# Where a dialect's headers are, if not in `Dialect/Name`.
HEADERS = {
    "builtin": "IR",
    "cf": "Dialect/ControlFlow",
    "dlti": "Dialect/DLTI",
    "llvm": "Dialect/LLVMIR",
    "memref": "Dialect/MemRef",
    "scf": "Dialect/SCF",
    "ub": "Dialect/UB",
}
needs_headers = pytest.mark.skipif(
    not (LLVM / "include/mlir").is_dir(), reason="MLIR's headers are not installed"
)


def samples(dialect):
    return sorted([SAMPLES / f"{dialect}.mlir", *SAMPLES.glob(f"{dialect}-*.mlir")])


def declared(dialect, files, function):
    """The names that a function returns in the dialect's generated headers."""
    folder = LLVM / "include/mlir" / HEADERS.get(dialect, f"Dialect/{dialect.title()}")
    assert folder.is_dir()
    pattern = rf'{function}\s*(?:::llvm::StringLiteral\()?"({dialect}\.[\w.]+)"'
    return {name for file in folder.rglob(files) for name in re.findall(pattern, file.read_text())}


def is_intrinsic(name):
    return name.startswith("llvm.intr.")


@pytest.mark.parametrize("dialect", DIALECTS)
def test_every_op_has_a_sample_and_a_description(dialect):
    ops = registry.DIALECTS.get(dialect).ops
    modules = [api.parse_file(sample) for sample in samples(dialect)]
    assert ops.keys() <= {op.name for module in modules for op in module.walk()}
    assert all(op.__doc__ for op in ops.values())


@needs_llvm
@pytest.mark.parametrize(
    "sample", [sample for name in DIALECTS for sample in samples(name)], ids=lambda path: path.stem
)
@pytest.mark.parametrize(
    "flags", [["--mlir-print-op-generic"], ["--mlir-print-debuginfo"], ["--cse"]], ids=str
)
def test_samples_print_the_same(passopt_command, sample, flags):
    theirs = subprocess.run([MLIR_OPT, sample, *flags], capture_output=True, check=True)
    assert passopt_command(sample, *flags).stdout == theirs.stdout


@needs_headers
@pytest.mark.parametrize(
    ("dialect", "intrinsics"), [*((name, False) for name in DIALECTS), ("llvm", True)]
)
def test_no_op_is_missing(dialect, intrinsics):
    theirs = declared(dialect, "*Ops.h*", r"getOperationName\(\) \{\s*return")
    ours = registry.DIALECTS.get(dialect).ops.keys()
    assert {name for name in ours ^ theirs if is_intrinsic(name) == intrinsics} == set()


@needs_headers
@pytest.mark.parametrize("dialect", ["dlti", "llvm"])
def test_no_type_or_attribute_is_missing(dialect):
    ours = registry.DIALECTS.get(dialect)
    theirs = declared(dialect, "*.h.inc", "StringLiteral name =")
    assert theirs
    assert theirs <= ours.types.keys() | ours.attributes.keys()
