"""Collects the files in `tests/lit` as tests, and makes property tests repeatable."""

import os
import re
import shlex
import subprocess
import sys
import tempfile

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# -P keeps a checkout in the current folder from hiding the installed package.
_PYTHON = f"{shlex.quote(sys.executable)} -P"
_TOOLS = f"""
passopt() {{ {_PYTHON} -m passopt "$@"; }}
FileCheck() {{ {_PYTHON} -m filecheck "$@"; }}
not() {{ "$@"; test $? -eq 1; }}
"""


def pytest_collect_file(parent, file_path):
    if file_path.suffix == ".mlir":
        return LitFile.from_parent(parent, path=file_path)
    return None


class LitFile(pytest.File):
    def collect(self):
        yield LitTest.from_parent(self, name="run")


class LitTest(pytest.Item):
    def runtest(self):
        commands = re.findall(r"^// RUN: (.*)", self.path.read_text("utf-8"), re.MULTILINE)
        if not commands:
            pytest.fail("the file has no RUN line", pytrace=False)
        with tempfile.TemporaryDirectory() as scratch:
            paths = {"%s": str(self.path), "%t": os.path.join(scratch, "t")}
            for command in commands:
                line = re.sub("%[st]", lambda found: shlex.quote(paths[found[0]]), command)
                done = subprocess.run(
                    ["bash", "-o", "pipefail", "-c", _TOOLS + line],
                    capture_output=True,
                    text=True,
                    timeout=120,
                )
                if done.returncode:
                    pytest.fail(f"{line}\n{done.stdout}{done.stderr}", pytrace=False)

    def reportinfo(self):
        return self.path, 0, self.path.name
