"""Times every feature beside mlir-opt, worst ratio first. Names choose the rows that hold them."""

import shlex
import subprocess
import sys
import tempfile
from contextlib import chdir
from pathlib import Path
from typing import NamedTuple

import click
from inputs import KINDS
from rich.console import Console
from rich.table import Table
from rich.text import Text
from run import find, measure

from passopt.registry import PASSES, PIPELINES

PLUGINS = Path(__file__).parents[1] / "registry_plugins"
RING = PLUGINS.with_name("examples") / "ring.py"
TO_LOOPS = "--convert-linalg-to-loops --convert-vector-to-scf --expand-strided-metadata"
TO_BRANCHES = f"{TO_LOOPS} --lower-affine --convert-scf-to-cf"
TO_LLVM = f"{TO_BRANCHES} --convert-vector-to-llvm --convert-to-llvm --reconcile-unrealized-casts"


class Row(NamedTuple):
    """The input is of some kind, after passopt has run on it with the flags `before`."""

    name: str
    kind: str
    flags: str = ""
    before: str = ""
    has_peer: bool = True


def _passes(kind: str, names: str, before: str = "") -> list[Row]:
    return [Row(name, kind, f"--{name}", before) for name in names.split()]


ROWS = [
    *(Row(f"round trip, {kind}", kind) for kind in ("mixed", "tiny functions", "one function")),
    Row("round trip, constants", "constants"),
    Row("round trip, llvm", "loops", before=TO_LLVM),
    Row("generic form", "mixed", "--mlir-print-op-generic", "--mlir-print-op-generic"),
    Row("locations", "mixed", "--mlir-print-debuginfo", "--mlir-print-debuginfo"),
    Row("split input", "pieces", "--split-input-file --cse"),
    Row("canonicalize, one function", "one function", "--canonicalize"),
    Row("cse, tiny functions", "tiny functions", "-p builtin.module(func.func(cse))"),
    *_passes("mixed", "cse canonicalize loop-invariant-code-motion symbol-dce strip-debuginfo"),
    *_passes("front end", "sccp inline mem2reg sroa remove-dead-values control-flow-sink"),
    *_passes("front end", "duplicate-function-elimination topological-sort"),
    *_passes("linalg", "linalg-generalize-named-ops convert-linalg-to-loops convert-vector-to-scf"),
    *_passes("linalg", "convert-linalg-to-affine-loops expand-strided-metadata"),
    *_passes("affine", "lower-affine convert-math-to-llvm convert-math-to-libm"),
    *_passes("loops", "convert-scf-to-cf convert-arith-to-llvm convert-func-to-llvm"),
    *_passes("loops", "convert-cf-to-llvm finalize-memref-to-llvm arith-expand memref-expand"),
    *_passes("mixed", "convert-vector-to-llvm convert-to-llvm", TO_BRANCHES),
    Row("whole lowering", "mixed", TO_LLVM),
    *(
        Row(flag, "loops", f"-p builtin.module(func.func(cse)) --{flag}")
        for flag in (
            "mlir-timing",
            "mlir-pass-statistics",
            "profile-actions-to=/dev/null",
            "mlir-print-ir-after-all",
            "mlir-print-ir-after-change --mlir-print-ir-after-all",
            "log-actions-to=/dev/null",
            "mlir-generate-reproducer=/dev/null",
            "mlir-pass-pipeline-crash-reproducer=/dev/null",
            "verify-roundtrip",
        )
    ),
    *(
        Row(name, "front end", flags, has_peer=False)
        for name, flags in {
            "optimize": "--optimize",
            "view-op-graph": "--view-op-graph",  # mlir-opt takes minutes
            "a plugin's pass": f"--load-pass-plugin={PLUGINS / 'count_ops.py'} --count-ops",
            "print-ir-diff": "--optimize --print-ir-diff",
            "report": "--optimize --report=report.html",
            "check-pass-contracts": "--optimize --check-pass-contracts",
            "verify-semantics": "--optimize --verify-semantics",
        }.items()
    ),
    Row("a plugin's dialect", "ring", f"--load-dialect-plugin={RING} --optimize", has_peer=False),
]

# What a program would write to do as `passopt --PASS... FILE` does, by docs/python.md.
_PROGRAM = """
import gc, sys
from passopt import api
gc.disable()
*flags, path = sys.argv[1:]
module = api.parse_file(path)
api.run_pipeline(module, ",".join(flag[2:] for flag in flags))
print(module)
gc.freeze()
"""


def _names_only_passes(row: Row) -> bool:
    return all(flag[2:] in PASSES or flag[2:] in PIPELINES for flag in shlex.split(row.flags))


@click.command(help=__doc__)
@click.argument("names", nargs=-1)
@click.option("--ops", default=20_000, show_default=True, help="The size of the inputs.")
@click.option("--rounds", default=3, type=click.IntRange(1), show_default=True)
@click.option("--serial", is_flag=True, help="Keep both tools to one core.")
@click.option(
    "--api", is_flag=True, help="Time a Python program, in the rows that only run passes."
)
def main(names: tuple[str, ...], ops: int, rounds: int, serial: bool, api: bool) -> None:
    ours, theirs = find("passopt"), find("mlir-opt-22", "mlir-opt")
    if ours is None:
        raise click.ClickException("passopt is not installed")
    results: list[tuple[float, Row, dict[str, float]]] = []
    rows = [row for row in ROWS if not names or any(name in row.name for name in names)]
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        path = Path(scratch, "in.mlir")
        for row in filter(_names_only_passes, rows) if api else rows:
            path.write_text(KINDS[row.kind](ops))
            if row.before:
                subprocess.run([ours, path, *shlex.split(row.before), "-o", path], check=True)
            flags = [*shlex.split(row.flags), *["--mlir-disable-threading"] * serial]
            program = [sys.executable, "-c", _PROGRAM, *shlex.split(row.flags)]
            tools = {"passopt": program if api else [ours, *flags]}
            tools |= {"mlir-opt": [theirs, *flags]} if theirs and row.has_peer else {}
            runs = measure(tools, path, rounds)
            if "passopt" not in runs:
                raise click.ClickException(f"passopt fails on '{row.name}'")
            seconds = {name: run.seconds for name, run in runs.items()}
            results.append((seconds["passopt"] / seconds.get("mlir-opt", 1e9), row, seconds))
    table = Table("feature", "input", "passopt", "mlir-opt", "ratio", box=None)
    for ratio, row, seconds in sorted(results, key=lambda result: -result[0]):
        times = [f"{each:.3f}" for each in seconds.values()]
        table.add_row(Text(row.name), row.kind, *times, *[f"{ratio:.2f}x"] * (len(times) - 1))
    Console(width=110).print(table)


if __name__ == "__main__":
    main()
