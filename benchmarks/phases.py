"""Prints, as JSON, the number of ops in a file and passopt's seconds in each phase."""

import gc
import json
import sys
import time
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")
seconds: dict[str, float] = {}


def timed(phase: str, work: Callable[[], T]) -> T:
    start = time.perf_counter()
    result = work()
    seconds[phase] = time.perf_counter() - start
    return result


def main(path: str, pipeline: str) -> None:
    gc.disable()  # as the command does
    timed("import", lambda: import_module("passopt.cli.command"))
    import passopt
    from passopt.ir.verifier import verify

    text = Path(path).read_text("utf-8")
    module = timed("parse", lambda: passopt.parse(text, allow_unregistered=True, verify=False))
    timed("verify", lambda: verify(module))
    ops = len(module.walk())
    timed("passes", lambda: passopt.run_pipeline(module, pipeline))
    timed("print", lambda: passopt.to_text(module, assume_verified=True))
    print(json.dumps({"ops": ops, "seconds": seconds}))


if __name__ == "__main__":
    main(*sys.argv[1:])
