"""Ways to drive passes and the command, for the tests of both."""

import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout, suppress
from io import StringIO
from pathlib import Path
from typing import NamedTuple

from passopt import api
from passopt.cli.main import run_command

PLUGINS = Path(__file__).parents[2] / "registry_plugins"
TEST_PASSES = f"--load-pass-plugin={PLUGINS / 'test_passes.py'}"

SIBLINGS = "func.func private @a()\nmodule @m { func.func private @b() }\nfunc.func private @c()"
TWICE = """func.func @twice(%x: i32) -> i32 {
  %p = arith.muli %x, %x : i32
  %q = arith.muli %x, %x : i32
  %s = arith.addi %p, %q : i32
  return %s : i32
}
"""


class Call(api.Pass[api.Operation], name="call"):
    """Calls a function of the op and its analyses, which may return what it preserves."""

    def __init__(self, function):
        self.function = function

    def run(self, op, analyses):
        result = self.function(op, analyses)
        return result if isinstance(result, api.Preserved) else api.Preserved.NONE


class Done(NamedTuple):
    status: int
    out: str
    err: str


def opt(folder, text, *arguments):
    """Run the command in this process, on a file `in.mlir` in the folder."""
    (folder / "in.mlir").write_text(text)
    with redirect_stdout(StringIO()) as out, redirect_stderr(StringIO()) as err:
        status = run_command([str(folder / "in.mlir"), *map(str, arguments)])
    return Done(status, out.getvalue(), err.getvalue().replace(f"{folder}{os.sep}", ""))


def on_a_terminal(*arguments, **environment):
    """All that the command shows, with a terminal for both stdout and stderr."""
    ours, theirs = os.openpty()
    inherited = {key: value for key, value in os.environ.items() if key != "NO_COLOR"}
    with subprocess.Popen(
        [sys.executable, "-P", "-m", "passopt", *map(str, arguments)],
        stdin=subprocess.DEVNULL,
        stdout=theirs,
        stderr=theirs,
        env=inherited | {"TERM": "xterm", "COLUMNS": "120"} | environment,
    ):
        os.close(theirs)
        shown = b""
        with suppress(OSError):  # how Linux says that the other end is closed
            while data := os.read(ours, 1 << 16):
                shown += data
    os.close(ours)
    return shown.decode()
