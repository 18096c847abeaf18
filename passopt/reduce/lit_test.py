"""The result as a lit test, which fails for as long as the bug is there."""

from __future__ import annotations

import os
import re
import shlex
import textwrap

from passopt.reduce.failure import HANG, MESSAGE, MISMATCH, Failure
from passopt.reduce.reduction import Best
from passopt.reduce.trial import FILE, Tester

_DIRECTIVE = re.compile(r"(RUN|XFAIL|REQUIRES|UNSUPPORTED|DEFINE|ALLOW_RETRIES):")


def lit_test(best: Best, tester: Tester, folder: str) -> str:
    """The text of a test in this folder. Its RUN line is a comment, so it is still plain IR."""
    program, *words = tester.command(best.case)
    name = _word(program, folder) if os.sep in program else _quoted(program)
    command = " ".join([name, *(_word(word, folder) for word in words)])
    if best.failure.kind == HANG:
        command = f"timeout {tester.timeout:g} {command}"
    elif best.failure.kind == MESSAGE:
        streams = "2>&1" if tester.hears_stdout else "2>&1 > /dev/null"
        command += f" {streams} | not grep -F -e {_quoted(tester.message or '')}"
    rest = "".join(f"// {line}\n" for line in _reason(best.failure)) + "\n" + best.case.text
    # Whatever the IR says, lit must not take it for a command.
    return f"// RUN: {command}\n" + ("// END.\n" if _DIRECTIVE.search(rest) else "") + rest


def _reason(failure: Failure) -> list[str]:
    details = failure.message.splitlines()[1:] if failure.kind == MISMATCH else []
    lines = [f"Failed with {failure}", *details]
    return [part for line in lines for part in textwrap.wrap(line, 97, max_lines=3)]


def _word(word: str, folder: str) -> str:
    """A file is named from the test's folder, where the test may be run from anywhere."""
    flag, path = re.split(r"(?<==)", word, maxsplit=1) if re.match(r"-.*=", word) else ("", word)
    is_portable = os.path.isabs(path) and not flag.startswith("--load-")
    if os.path.isfile(path) and not is_portable:
        relative = os.path.relpath(os.path.abspath(path), os.path.realpath(folder))
        return f"{flag and _quoted(flag)}%S/{_quoted(relative)}"
    if word.startswith("--pass-pipeline="):
        return flag + _quoted(path)
    return "%s".join(part and _quoted(part) for part in word.split(FILE)) or "''"


def _quoted(text: str) -> str:
    return shlex.quote(re.sub(r"[\r\n]", " ", text)).replace("%", "%%")
