"""Times `passopt --run` beside xdsl-run, in ops for each second of CPU, less start-up."""

import resource
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

import click
from rich.console import Console
from rich.table import Table
from run import find


class Kernel(NamedTuple):
    """The body of a loop over `%i`, from `%x` to `%next`. `ops` counts its yield too."""

    type: str
    prelude: str
    body: str
    ops: int


KERNELS = {
    "integers": Kernel(
        "i64",
        "%k = arith.constant 6364136223846793005 : i64",
        """%a = arith.muli %x, %k : i64
        %b = arith.addi %a, %k : i64
        %c = arith.xori %b, %x : i64
        %d = arith.andi %c, %a : i64
        %next = arith.subi %b, %d : i64""",
        6,
    ),
    "floats": Kernel(
        "f64",
        "%k = arith.constant 0.75 : f64",
        """%a = arith.mulf %x, %k : f64
        %b = arith.addf %a, %k : f64
        %c = arith.mulf %b, %k : f64
        %next = arith.subf %b, %c : f64""",
        5,
    ),
    "memory": Kernel(
        "i64",
        """%k = arith.constant 3 : i64
        %m = memref.alloc() : memref<4x4xi64>""",
        """memref.store %x, %m[%one, %zero] : memref<4x4xi64>
        %a = memref.load %m[%one, %zero] : memref<4x4xi64>
        %next = arith.addi %a, %k : i64""",
        4,
    ),
    "branches and calls": Kernel(
        "i64",
        "%k = arith.constant 1 : i64",
        """%less = arith.cmpi slt, %k, %x : i64
        %next = scf.if %less -> (i64) {
          %a = func.call @add(%x, %k) : (i64, i64) -> i64
          scf.yield %a : i64
        } else {
          %b = func.call @add(%k, %x) : (i64, i64) -> i64
          scf.yield %b : i64
        }""",
        7,
    ),
}


def program(kernel: Kernel, trips: int) -> str:
    return f"""
    func.func @add(%a: i64, %b: i64) -> i64 {{
      %sum = arith.addi %a, %b : i64
      func.return %sum : i64
    }}
    func.func @main() -> {kernel.type} {{
      %zero = arith.constant 0 : index
      %one = arith.constant 1 : index
      %trips = arith.constant {trips} : index
      {kernel.prelude}
      %last = scf.for %i = %zero to %trips step %one iter_args(%x = %k) -> ({kernel.type}) {{
        {kernel.body}
        scf.yield %next : {kernel.type}
      }}
      func.return %last : {kernel.type}
    }}"""


def cpu_seconds(command: list[str], text: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "program.mlir")
        path.write_text(text, "utf-8")
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run([*command, str(path)], check=True, stdout=subprocess.DEVNULL)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def rate(command: list[str], kernel: Kernel, trips: int, rounds: int) -> float:
    idle, busy = (
        min(cpu_seconds(command, program(kernel, count)) for _ in range(rounds))
        for count in (0, trips)
    )
    return kernel.ops * trips / (busy - idle)


@click.command(help=__doc__)
@click.option("--trips", default=300_000, show_default=True, help="xdsl-run gets a tenth as many.")
@click.option("--rounds", default=3, type=click.IntRange(1), show_default=True)
def main(trips: int, rounds: int) -> None:
    passopt, xdsl = find("passopt"), find("xdsl-run")
    if passopt is None:
        raise click.ClickException("passopt is not installed")
    table = Table("loop", "passopt", "xdsl-run", "ratio", box=None)
    for name, kernel in KERNELS.items():
        ours = rate([passopt, "--run=main"], kernel, trips, rounds)
        theirs = rate([xdsl, "--symbol=main"], kernel, trips // 10, rounds) if xdsl else None
        peer = (f"{theirs:,.0f}", f"{ours / theirs:.1f}") if theirs else ("-", "-")
        table.add_row(name, f"{ours:,.0f}", *peer)
    Console().print(table)


if __name__ == "__main__":
    main()
