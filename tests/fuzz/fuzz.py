"""Fuzz for a while, and save the smallest input for each kind of failure.

python tests/fuzz/fuzz.py passes --seconds 600 --out findings [FILE_OR_FOLDER...]
"""

import argparse
import gc
import random
import re
import signal
import subprocess
import time
import traceback
from functools import partial
from pathlib import Path

from fuzz_seeds import LIT_FILES, Seeds
from fuzz_targets import TARGETS, BadIR, quietly

PATIENCE = 5  # seconds of CPU time for one check


class Hang(BaseException):
    pass


def attempts(target, seeds, rng):
    """Each check of one round, as its pipeline, its text and what it raised."""
    checks, result = TARGETS[target](seeds, rng), None
    while True:
        try:
            pipeline, text, check = checks.send(result)
        except StopIteration:
            return
        result = problem = None
        try:
            with quietly():
                result = check()
        except (Exception, Hang) as raised:
            problem = raised
        yield pipeline, text, problem


def _kind(pipeline, problem):
    if isinstance(problem, AssertionError | Hang):
        words = re.sub(r"'[^'.]*'|<.*|\d+|[%@]\w+", "", " ".join(str(problem).split()[:9]))
        name = pipeline.partition("{")[0] or "text"
        return re.sub(r"\W+", "-", f"{name} {words or 'hang'}")[:100]
    frame = traceback.extract_tb(problem.__traceback__)[-1]
    return f"{type(problem).__name__}-{Path(frame.filename).stem}-{frame.name.strip('<>')}"


def _save(folder, pipeline, text, problem):
    path = folder / f"{_kind(pipeline, problem)}.mlir"
    stack = "".join(traceback.format_exception(problem, limit=-4, chain=False))
    report = f"// {pipeline}\n{text}\n" + re.sub(r"(?m)^", "// ", stack)
    if not path.exists() or len(report) < path.stat().st_size:
        path.write_text(report, errors="replace")


def _is_shared(peer, pipeline, text, problem):
    """Whether mlir-opt also fails or gives bad IR, as for a lowering that runs too early."""
    if not peer or not isinstance(problem, BadIR):
        return False
    flags = [f"--{pipeline.replace('{', '=').rstrip('}')}"] if pipeline else []
    run = partial(subprocess.run, capture_output=True, check=True, timeout=PATIENCE)
    command = [peer, "--allow-unregistered-dialect"]
    try:
        run(command, input=run(command + flags, input=text.encode()).stdout)
    except subprocess.SubprocessError:
        return True
    return False


def _hang(*_):
    raise Hang


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("paths", nargs="*", type=Path, help="IR to start from, beside tests/lit")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--seed", type=int, default=random.randrange(1 << 32))
    parser.add_argument("--out", type=Path, default=Path("findings"))
    parser.add_argument("--peer", help="an mlir-opt; failures that it shares are only counted")
    options = parser.parse_intermixed_args()
    options.out.mkdir(exist_ok=True)
    gc.set_threshold(100_000)
    seeds, rng = Seeds([LIT_FILES, *options.paths]), random.Random(options.seed)
    signal.signal(signal.SIGVTALRM, _hang)
    rounds = checks = failures = shared = 0
    deadline = time.monotonic() + options.seconds
    while time.monotonic() < deadline:
        rounds += 1
        for pipeline, text, problem in attempts(options.target, seeds, rng):
            signal.setitimer(signal.ITIMER_VIRTUAL, PATIENCE)
            checks += 1
            if problem and _is_shared(options.peer, pipeline, text, problem):
                shared += 1
            elif problem:
                failures += 1
                _save(options.out, pipeline, text, problem)
    print(
        f"{options.target}, seed {options.seed}: {rounds} programs, {checks} checks, "
        f"{failures} failures, {shared} shared, {time.process_time():.0f} s of CPU time"
    )
    return failures > 0


if __name__ == "__main__":
    raise SystemExit(main())
