"""Running one test, inside a worker."""

import copy
import os
import shutil
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from lit import TestRunner
from lit.formats import ShTest
from lit.Test import Result, Test

from passopt.lit.check.command import filecheck
from passopt.lit.outcome import Outcome, Unresolved
from passopt.lit.process import Tool
from passopt.lit.script import expand
from passopt.lit.shell import Finished, Shell
from passopt.lit.tools import Passopt, count

_MOST_LINES_SHOWN = 60


class Runner:
    """The tools and the scratch folder of one worker."""

    def __init__(
        self,
        lit_config: Any,
        passopt: Passopt,
        aliases: Sequence[str],
        scratch: str,
        note: Callable[[str], None],
    ) -> None:
        """`aliases` are commands to run as passopt. `note` is told each line before it runs."""
        self._passopt = passopt
        self._tools: dict[str, Tool] = {"count": count} | dict.fromkeys(aliases, self._passopt)
        self.scratch = scratch
        self._lit_config = lit_config
        self._has_aliases = bool(aliases)
        self._note = note

    def run(self, test: Test) -> Outcome:
        test = fresh_copy(test)
        if not self.understands(test):
            test.setResult(_as_result(test.config.test_format.execute(test, self._lit_config)))
            return Outcome(test.result.code.name, test.result.output)
        directives = read_directives(test)
        if isinstance(directives, Outcome):
            return directives
        for attempt in range(test.allowed_retries + 1):
            outcome = self.execute(test, directives)
            if outcome.code != "FAIL":
                outcome = Outcome("FLAKYPASS") if attempt and outcome.code == "PASS" else outcome
                break
        if test.isExpectedToFail() and outcome.code == "PASS":
            return Outcome("XPASS", "The test passed, but has an XFAIL line.")
        if test.isExpectedToFail() and outcome.code == "FAIL":
            return outcome._replace(code="XFAIL")
        return outcome

    def execute(
        self,
        test: Test,
        directives: list[Any],
        source: str | None = None,
        checker: Tool = filecheck,
    ) -> Outcome:
        """Run the RUN lines until one fails. `source` is a file to take for `%s`."""
        folder = os.path.dirname(test.getExecPath())
        if not os.path.isdir(folder):
            os.makedirs(folder, exist_ok=True)
        self._tools["FileCheck"] = checker
        shell = Shell(folder, test.config.environment, self._find_tool)
        place = ""
        try:
            lines = expand(test, directives, self.scratch, source)
            with self._scratch_folder(any(self.scratch in line.text for line in lines)):
                for line in lines:
                    place = f"{line}\n"
                    self._note(place)
                    if shell.run(line.commands) != 0:
                        return Outcome("FAIL", place + "".join(map(_describe, shell.failed)))
        except Unresolved as problem:
            return Outcome("UNRESOLVED", f"{place}error: {problem}")
        return Outcome("PASS")

    def understands(self, test: Test) -> bool:
        """Whether the suite's format is plain RUN lines. lit itself runs any other."""
        test_format = test.config.test_format
        is_plain = type(test_format) is ShTest
        return is_plain and (self._has_aliases or not test_format.execute_external)

    def _find_tool(self, command: str) -> Tool | None:
        # Configurations that are built on LLVM's replace the name of a tool with its path.
        return self._passopt if command == "passopt" else self._tools.get(os.path.basename(command))

    @contextmanager
    def _scratch_folder(self, is_used: bool) -> Iterator[None]:
        if is_used:
            os.makedirs(self.scratch, exist_ok=True)
        try:
            yield
        finally:
            if is_used:
                shutil.rmtree(self.scratch, ignore_errors=True)
                self.scratch += "x" * os.path.lexists(self.scratch)  # never reuse what is left


def fresh_copy(test: Test) -> Test:
    """Reading a test's directives changes it."""
    test = copy.copy(test)
    test.xfails, test.requires, test.unsupported = [], [], []
    return test


def read_directives(test: Test) -> list[Any] | Outcome:
    """The RUN and DEFINE lines, or the reason why the test does not run."""
    if test.config.unsupported:
        return Outcome("UNSUPPORTED", "The suite's configuration marks the test as unsupported")
    try:
        parsed = TestRunner.parseIntegratedTestScript(
            test, require_script=not test.config.test_format.preamble_commands
        )
    except (OSError, ValueError, IndexError) as problem:
        return Outcome("UNRESOLVED", f"cannot read the test's directives: {problem}")
    return Outcome(parsed.code.name, parsed.output) if isinstance(parsed, Result) else parsed


def _as_result(result: Any) -> Result:
    return Result(*result) if isinstance(result, tuple) else result


def _describe(command: Finished) -> str:
    """A command of a failing pipeline: how it ended, and what it had to say."""
    if command.status == 0 and not command.stderr:
        return ""
    if command.raw_status < 0:
        ending = f"crashed ({signal.strsignal(-command.raw_status)})"
    else:
        ending = f"exited with {command.raw_status}"
    lines = (command.stderr or command.stdout).decode(errors="replace").splitlines()
    if len(lines) > _MOST_LINES_SHOWN:
        half = _MOST_LINES_SHOWN // 2
        lines[half:-half] = [f"... {len(lines) - _MOST_LINES_SHOWN} lines left out ..."]
    return "".join([f"$ {command.command}\n", *(f"  {line}\n" for line in lines), f"{ending}\n"])
