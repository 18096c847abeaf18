"""Times a slow Python pass over many functions, in one process and in several.

python benchmarks/parallel.py [--functions=500] [--rounds=3] [--jobs=2]
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click

from passopt import api
from passopt.dialects import func

FUNCTION = """func.func @f{}(%x: i32) -> i32 {{
  %p = arith.muli %x, %x : i32
  %s = arith.addi %p, %x : i32
  return %s : i32
}}
"""


class Busy(api.Pass[func.Func], name="busy"):
    """Compute for some milliseconds, and leave the answer on the function."""

    def run(self, op: func.Func, analyses: api.Analyses) -> api.Preserved:
        op.set_attribute("answer", api.StringAttr(str(sum(n * n for n in range(200_000)))))
        return api.Preserved.NONE


PLUGIN = api.Plugin(Busy, api_version=1)


def measure(path: Path, jobs: int) -> tuple[float, bytes]:
    command = [sys.executable, "-P", "-m", "passopt", f"--load-pass-plugin={__file__}", "--busy"]
    start = time.perf_counter()
    done = subprocess.run([*command, f"-j{jobs}", str(path)], capture_output=True, check=True)
    return time.perf_counter() - start, done.stdout


@click.command()
@click.option("--functions", default=500)
@click.option("--rounds", default=3)
@click.option("--jobs", default=2)
def main(functions: int, rounds: int, jobs: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "in.mlir")
        for count in (3, functions):
            path.write_text("".join(map(FUNCTION.format, range(count))))
            pairs = [(measure(path, 1), measure(path, jobs)) for _ in range(rounds)]
            (serial, expected), (shared, output) = map(min, zip(*pairs, strict=True))
            if output != expected:
                raise click.ClickException("the outputs differ")
            times = f"-j1 {serial:.3f} s, -j{jobs} {shared:.3f} s"
            click.echo(f"{count} functions: {times}, {serial / shared:.2f}x")


if __name__ == "__main__":
    main()
