"""What a command is given, whether it runs in this process or another."""

import os
import subprocess
import tempfile
from collections.abc import Callable
from typing import IO, NamedTuple

from passopt.lit.outcome import Unresolved


class Call(NamedTuple):
    words: list[str]
    folder: str
    environment: dict[str, str]
    stdin: int
    stdout: int
    stderr: int
    is_negated: bool  # by `not`

    @property
    def streams(self) -> tuple[int, int, int]:
        return self.stdin, self.stdout, self.stderr

    def read(self, path: str = "-") -> bytes:
        """The content of a file named in an argument; `-` is the standard input."""
        is_stdin = path == "-"
        where = self.stdin if is_stdin else os.path.join(self.folder, path)
        with open(where, "rb", buffering=0, closefd=not is_stdin) as stream:
            return stream.read()

    def complain(self, text: str) -> None:
        write(self.stderr, text.encode("utf-8", "surrogateescape") + b"\n")


# A command that runs in this process. It gives an exit status, which is negative for a crash.
Tool = Callable[[Call], int]


def write(descriptor: int, data: bytes) -> None:
    with open(descriptor, "wb", closefd=False) as stream:
        stream.write(data)


def spawn(call: Call) -> subprocess.Popen[bytes]:
    try:
        return subprocess.Popen(
            call.words,
            cwd=call.folder,
            env=call.environment,
            stdin=call.stdin,
            stdout=call.stdout,
            stderr=call.stderr,
        )
    except OSError as problem:
        is_missing = isinstance(problem, FileNotFoundError) and problem.filename == call.words[0]
        reason = "command not found" if is_missing else problem.strerror
        raise Unresolved(f"'{problem.filename}': {reason}") from None


def unnamed_file(content: bytes = b"") -> IO[bytes]:
    """A file to hold a stream. Unlike a pipe, it never makes its writer wait."""
    file: IO[bytes]
    if hasattr(os, "memfd_create"):
        file = open(os.memfd_create("stream"), "w+b", buffering=0)  # noqa: SIM115
    else:
        file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
    if content:
        file.write(content)
        file.seek(0)
    return file
