"""Hides each planted bug among ten passes, and has passopt-reduce find it in 500 ops.

python benchmarks/hunts.py [--seeds=3] [--first-seed=0] [--ops=500]
"""

import re
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import click
import haystacks


class Hunt(NamedTuple):
    kind: str
    culprit: str
    ops_before: int
    ops_after: int
    trials: int
    seconds: float  # of CPU time, in all its processes
    test: Path


def hunt(bug: str, seed: int, folder: Path, ops: int = 500) -> Hunt | None:
    """None if the program does not show the bug."""
    source, test = folder / "in.mlir", folder / f"{bug}.mlir"
    source.write_text(haystacks.program(seed, ops))
    flags = [f"--load-pass-plugin={haystacks.PLUGIN}", "-p", haystacks.pipeline(bug, seed)]
    command = [sys.executable, "-P", "-m", "passopt.reduce", str(source), *flags, "-o", str(test)]
    started = _cpu_seconds()
    said = subprocess.run(command, capture_output=True, text=True).stderr
    if "nothing to reduce" in said:
        return None
    summary = r"(?s)found (.*?) in pass '(.*?)'.*: (\d+) ops .* reduced to (\d+) ops .* in (\d+) tr"
    found = re.search(summary, said.replace(",", ""))
    if found is None:
        raise click.ClickException(said)
    before, after, trials = map(int, found.groups()[2:])
    return Hunt(found[1], found[2], before, after, trials, _cpu_seconds() - started, test)


def _cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@click.command(help=__doc__)
@click.option("--seeds", default=3, help="Programs for each bug.")
@click.option("--first-seed", default=0)
@click.option("--ops", default=500)
def main(seeds: int, first_seed: int, ops: int) -> None:
    print("| Bug | Found | Blamed | Most ops left | Most trials | Most CPU time |")
    print("|---|---|---|---|---|---|")
    for bug in haystacks.BUGS:
        with tempfile.TemporaryDirectory() as folder:
            tried = range(first_seed, first_seed + seeds)
            hunts = [each for seed in tried if (each := hunt(bug, seed, Path(folder), ops))]
        row = [f"`{bug}`", f"{len(hunts)} of {seeds}", sum(each.culprit == bug for each in hunts)]
        if hunts:
            row += [max(each.ops_after for each in hunts), max(each.trials for each in hunts)]
            row.append(f"{max(each.seconds for each in hunts):.1f} s")
        print("|", " | ".join(map(str, row)), "|", flush=True)


if __name__ == "__main__":
    main()
