"""Runs tests for pytest, which has threads and other tests' state, and so is unfit to fork.

The first line of input is JSON with the settings and the tests' paths. Each later line is the index
of a test, and is answered by a line of JSON with its outcome.
"""

import json
import os
import sys

from passopt.lit.pool import Pool, Settings, exit_on_signals
from passopt.lit.suites import Suites


def serve() -> None:
    exit_on_signals()
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # a configuration file may print
    setup = json.loads(sys.stdin.readline())
    suites = Suites(setup["parameters"])
    tests = [suites.find(path)[0] for path in setup["paths"]]
    with Pool(suites, tests, Settings(1, setup["timeout"], setup["aliases"])) as pool:
        for line in sys.stdin:
            for _, outcome in pool.run([int(line)]):
                print(json.dumps(outcome), file=replies, flush=True)


if __name__ == "__main__":
    serve()
