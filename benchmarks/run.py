"""Times passopt beside mlir-opt and xdsl-opt: whole processes, taken in turns. Linux and macOS."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

import click
from inputs import program
from rich.console import Console
from rich.table import Table
from rich.text import Text

PIPELINE = "builtin.module(func.func(cse))"


class Run(NamedTuple):
    seconds: float
    peak_bytes: int


def find(*names: str) -> str | None:
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    return next(filter(None, (shutil.which(name, path=path) for name in names)), None)


def commands(only_passopt: bool) -> dict[str, list[str]]:
    """The command line of each tool that is installed, less the input."""
    common = ["--allow-unregistered-dialect"]
    tools = {
        "passopt": (find("passopt"), [f"--pass-pipeline={PIPELINE}"]),
        "mlir-opt": (find("mlir-opt-22", "mlir-opt"), [f"--pass-pipeline={PIPELINE}"]),
        "xdsl-opt": (find("xdsl-opt"), ["-p", "cse"]),
    }
    return {
        name: [path, *common, *flags]
        for name, (path, flags) in tools.items()
        if path and (name == "passopt" or not only_passopt)
    }


# A child's peak memory starts at its parent's, so a small process stands between.
_MEASURE = """
import os, sys, time
start = time.perf_counter()
quiet = [(os.POSIX_SPAWN_OPEN, n, os.devnull, os.O_WRONLY, 0) for n in (1, 2)]
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, usage = os.wait4(child, 0)
print(time.perf_counter() - start, usage.ru_maxrss, status)
"""


def run_once(command: list[str]) -> Run | None:
    """None if the tool refuses the input."""
    seconds, peak, status = subprocess.check_output(
        [sys.executable, "-S", "-c", _MEASURE, *command], text=True
    ).split()
    unit = 1 if sys.platform == "darwin" else 1024
    return None if int(status) else Run(float(seconds), int(peak) * unit)


def measure(tools: dict[str, list[str]], path: Path, rounds: int) -> dict[str, Run]:
    """Medians for the tools that accept the file. A first run warms the caches."""
    warm = {name: run_once([*command, str(path)]) for name, command in tools.items()}
    runs: dict[str, list[Run]] = {name: [] for name, first in warm.items() if first}
    deadline = time.monotonic() + 60  # a slow tool on a large file gets fewer rounds
    for number in range(rounds):
        for name, samples in runs.items():
            if number == 0 or samples[0].seconds < 5 or time.monotonic() < deadline:
                samples += filter(None, [run_once([*tools[name], str(path)])])
    return {
        name: Run(median(s.seconds for s in samples), max(s.peak_bytes for s in samples))
        for name, samples in runs.items()
    }


@click.command(help=__doc__)
@click.argument("files", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--ops", multiple=True, type=int, help="Generate an input of this size. Repeatable.")
@click.option("--rounds", default=5, type=click.IntRange(1), show_default=True)
@click.option("--only-passopt", is_flag=True, help="Leave out the other tools.")
def main(files: tuple[Path, ...], ops: tuple[int, ...], rounds: int, only_passopt: bool) -> None:
    tools = commands(only_passopt)
    totals = Table("input", "ops", "tool", "seconds", "vs passopt", "peak MB", "bytes/op", box=None)
    phases = Table("input", "import", "parse", "verify", "passes", "print", box=None)
    with tempfile.TemporaryDirectory() as scratch:
        empty = Path(scratch, "empty.mlir")
        empty.write_text("builtin.module {}")
        floor = measure(tools, empty, 1)
        paths = list(files)
        for size in ops or (() if files else (30, 1_000, 10_000, 100_000)):
            paths.append(Path(scratch, f"generated-{size}.mlir"))
            paths[-1].write_text(program(size))
        for path in paths:
            runs = measure(tools, path, rounds)
            if "passopt" not in runs:
                raise click.ClickException(f"passopt refuses {path}")
            script = [sys.executable, str(Path(__file__).with_name("phases.py"))]
            report = json.loads(subprocess.check_output([*script, str(path), PIPELINE]))
            phases.add_row(Text(path.stem), *(f"{1e3 * s:.1f}" for s in report["seconds"].values()))
            for name in tools.keys() - runs.keys():
                click.echo(f"{name} refuses {path.name}", err=True)
            for name, run in runs.items():
                per_op = (run.peak_bytes - floor[name].peak_bytes) / report["ops"]
                totals.add_row(
                    Text(path.stem),
                    f"{report['ops']:,}",
                    name,
                    f"{run.seconds:.3f}",
                    f"{run.seconds / runs['passopt'].seconds:.2f}x",
                    f"{run.peak_bytes / 2**20:.0f}",
                    f"{per_op:.0f}" if report["ops"] >= 5_000 else "",
                )
    console = Console(width=100)
    console.print(
        subprocess.check_output([tools["passopt"][0], "--version"], text=True), markup=False
    )
    console.print(totals, "\nbytes/op is the peak above that for an empty input.\n")
    console.print("Milliseconds in each of passopt's phases:", phases)


if __name__ == "__main__":
    main()
