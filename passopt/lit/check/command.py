"""The `FileCheck` of a RUN line."""

import os
import shutil
import subprocess
from contextlib import ExitStack
from functools import cache

from passopt.lit.check.directives import decode, implicit_directives, read_directives
from passopt.lit.check.errors import Malformed, Unsupported
from passopt.lit.check.matching import Matcher, Mismatch
from passopt.lit.check.options import Options
from passopt.lit.outcome import Unresolved
from passopt.lit.process import Call, spawn, unnamed_file

_LLVM_NAMES = ("FileCheck", "FileCheck-22")


def filecheck(call: Call) -> int:
    """As LLVM's: 0 for a match, 1 for a mismatch, and 2 if there is nothing to compare."""
    data = None
    try:
        options = Options(call.words[1:], call.environment)
        checks = call.read(options.check_file)
        data = call.read(options.input_file)
        status, complaint = check(checks, data, options)
    except OSError as problem:
        status, complaint = 2, f"Could not open '{problem.filename}': {problem.strerror}"
    except Unsupported as feature:
        return _run_llvm(call, data, feature)
    if complaint:
        call.complain(complaint)
    return status


def check(checks: bytes, data: bytes, options: Options) -> tuple[int, str]:
    """The exit status, and what went wrong."""
    try:
        directives = read_directives(decode(checks, options), options)
        implicit = implicit_directives(options)
    except Malformed as problem:
        line = f":{problem.line}" if problem.line else ""
        return 2, f"{options.check_file}{line}: error: {problem}"
    if not data and "allow-empty" not in options:
        name = "<stdin>" if options.input_file == "-" else options.input_file
        return 2, f"FileCheck error: '{name}' is empty."
    matcher = Matcher(decode(data, options), implicit, options)
    try:
        matcher.run(directives)
    except Mismatch as mismatch:
        from passopt.lit.check.failure import explain

        return 1, explain(mismatch, matcher, data, options)
    return 0, ""


def _run_llvm(call: Call, data: bytes | None, feature: Unsupported) -> int:
    """`data` is the input, if it has been read."""
    program = _find_llvm(call.words[0], call.environment.get("PATH", os.defpath))
    if program is None:
        raise Unresolved(
            f"the built-in FileCheck cannot judge {feature}, and LLVM's is not on PATH"
        )
    call = call._replace(words=[program, *call.words[1:]])
    with ExitStack() as files:
        if data is not None:
            call = call._replace(stdin=files.enter_context(unnamed_file(data)).fileno())
        return spawn(call).wait()


@cache
def _find_llvm(command: str, path: str) -> str | None:
    for name in (command, *_LLVM_NAMES):
        # The `filecheck` package is often installed under LLVM's name.
        if program := shutil.which(name, path=path):
            if b"LLVM" in subprocess.run([program, "--version"], capture_output=True).stdout:
                return program
    return None
