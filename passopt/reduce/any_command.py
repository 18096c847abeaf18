"""Trying a case with a command, such as mlir-opt or a script, which fails if the case does."""

from __future__ import annotations

import os
import re
import subprocess
import tempfile
from collections.abc import Sequence
from typing import IO

import click

from passopt.cli.arguments import Step
from passopt.cli.flags import FLAGS, PASS_PIPELINE, SHORT_FLAGS, UNSUPPORTED
from passopt.reduce import failure as kinds
from passopt.reduce.failure import Failure, describe_exit, gist
from passopt.reduce.trial import FILE, Case, Tester, Trial
from passopt.reduce.worker import kill_group, read_output
from passopt.support.strings import to_bytes

# Programs that are taken to have mlir-opt's command line, so that their passes can be dropped.
_OPT_TOOL = re.compile(r"(passopt|.+-opt)(-[\d.]+)?(\.exe)?")
_COMPLAINT = re.compile(r"(?im)^.*(?:error\b|exception\b|assertion|unreachable executed).*")
_MLIR_FRAME = re.compile(r"(?m)^ *#?\d+ .*?\b(mlir::[\w:]+)")


class AnyCommand(Tester):
    def __init__(
        self, words: Sequence[str], name: str, message: str | None, timeout: float
    ) -> None:
        """The file that the command gets has this `name`, in a folder of its own."""
        super().__init__(message, timeout)
        self.is_opt_tool = bool(_OPT_TOOL.fullmatch(os.path.basename(words[0])))
        self.hears_stdout = not self.is_opt_tool  # which prints IR there
        self._words, self.steps = _split(words) if self.is_opt_tool else (list(words), ())
        if not any(FILE in word for word in self._words):
            self._words.append(FILE)
        self._folder = tempfile.TemporaryDirectory(prefix="passopt-reduce-")
        self._path = os.path.join(self._folder.name, name)

    def command(self, case: Case) -> list[str]:
        return [*self._words, *case.pass_flags]

    def run(self, case: Case, wants_output: bool = False) -> Trial:
        with open(self._path, "wb") as stream:
            stream.write(to_bytes(case.text))
        words = [word.replace(FILE, self._path) for word in self._words] + case.pass_flags
        if wants_output and not any(word.endswith("-mlir-print-op-generic") for word in words):
            words.append("--mlir-print-op-generic")
        with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
            status = self._exit_status(words, out, err)
            printed, said = read_output(out), read_output(err)
        said = (said + printed if self.hears_stdout else said).replace(self._path, "")
        found = self._failure(status, said)
        return Trial([found] if found else [], printed if wants_output and status == 0 else "")

    def close(self) -> None:
        self._folder.cleanup()

    def _exit_status(self, words: list[str], out: IO[bytes], err: IO[bytes]) -> int | None:
        """None if time ran out."""
        try:
            child = subprocess.Popen(
                words, stdin=subprocess.DEVNULL, stdout=out, stderr=err, start_new_session=True
            )
        except OSError as problem:
            raise click.ClickException(f"cannot run '{words[0]}': {problem.strerror}") from None
        try:
            return child.wait(self.haste.limit if self.haste else self.timeout)
        except subprocess.TimeoutExpired:
            return None
        finally:
            kill_group(child.pid)
            child.wait()

    def _failure(self, status: int | None, said: str) -> Failure | None:
        if self.message is not None and self.message not in said:
            return None
        if status is None:
            return Failure(kinds.HANG, "", f"no end within {self.timeout:g} s")
        if status == 0:
            return None if self.message is None else Failure(kinds.MESSAGE, "", self.message)
        how = describe_exit(status)
        complaint = self.message or _complaint(said)
        frame = _MLIR_FRAME.search(said) if status < 0 and not complaint else None
        site = f"{how} {gist(complaint)} {frame and frame[1]}"
        kind = kinds.CRASH if status < 0 else kinds.ERROR
        return Failure(kind, "", f"{how}: {complaint}".removesuffix(": "), site)


def _complaint(said: str) -> str:
    """The first line that names an error, without its place. In Python's stack, the last."""
    lines = _COMPLAINT.findall(said) or [""]
    line: str = lines[-1 if "Traceback (most recent call last)" in said else 0]
    return re.sub(r"^[:\d ]*(error: )?", "", line)


def _split(words: Sequence[str]) -> tuple[list[str], tuple[Step, ...]]:
    """The flags that name passes are those that mlir-opt does not have for anything else."""
    others = {"", *FLAGS, *SHORT_FLAGS, *" ".join(UNSUPPORTED.values()).split()}
    fixed, steps = [words[0]], []
    rest = list(reversed(words[1:]))
    while rest:
        word = rest.pop()
        name, equals, value = word.lstrip("-").partition("=")
        may_take_next = not equals and rest and rest[-1] != FILE and not rest[-1].startswith("-")
        if word.startswith("-") and SHORT_FLAGS.get(name, name) == PASS_PIPELINE:
            steps.append(Step(None, rest.pop() if may_take_next else value))
        elif not word.startswith("-") or name in others or value == FILE or may_take_next:
            fixed.append(word)
        else:
            steps.append(Step(name, value))
    return fixed, tuple(steps)
