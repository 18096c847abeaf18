import subprocess
import sys

import pytest

from passopt import api


@pytest.fixture
def register():
    """`api.register`, undone when the test ends."""
    with api.registry_scope():
        yield api.register


@pytest.fixture
def passopt_command(tmp_path):
    """Runs the real command in an empty folder. Input and output are bytes."""

    def run(*arguments, input=b"", **options):
        options.setdefault("stdout", subprocess.PIPE)
        done = subprocess.run(
            [sys.executable, "-P", "-m", "passopt", *map(str, arguments)],
            input=input.encode() if isinstance(input, str) else input,
            stderr=subprocess.PIPE,
            cwd=tmp_path,
            timeout=120,
            **options,
        )
        assert b"Traceback" not in done.stderr
        return done

    return run
