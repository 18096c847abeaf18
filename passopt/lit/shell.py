"""Running parsed commands as lit's internal shell does, but with some tools in this process."""

import os
import shlex
import subprocess
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from typing import IO, Any, NamedTuple

from lit import InprocBuiltins, ShellEnvironment as lit_shell, TestRunner
from lit.ShCommands import Command, GlobItem, Seq

from passopt.lit.outcome import Unresolved
from passopt.lit.process import Call, Tool, spawn, unnamed_file
from passopt.lit.script import reveal

_BUILTINS: dict[str, Callable[[Command, Any], Any]] = {
    ":": InprocBuiltins.executeBuiltinColon,
    "cd": InprocBuiltins.executeBuiltinCd,
    "echo": InprocBuiltins.executeBuiltinEcho,
    "export": InprocBuiltins.executeBuiltinExport,
    "mkdir": InprocBuiltins.executeBuiltinMkdir,
    "popd": InprocBuiltins.executeBuiltinPopd,
    "pushd": InprocBuiltins.executeBuiltinPushd,
    "rm": InprocBuiltins.executeBuiltinRm,
}
_NEGATIONS = ("not", "not --crash", "!")


class Finished(NamedTuple):
    """A command that has run. Only a failing pipeline keeps its output."""

    command: str
    status: int  # after any `not`
    raw_status: int
    stdout: bytes
    stderr: bytes


class _Stage:
    """One command of a pipeline, with its leading `env` and `not` taken off."""

    def __init__(self, command: Command, state: Any) -> None:
        words = TestRunner._expandLateSubstitutions(
            command, [_reveal(word) for word in command.args], state.cwd
        )
        self.written = [each for word in words for each in lit_shell.expand_glob(word, state.cwd)]
        self.redirects = [(operator, _reveal(target)) for operator, target in command.redirects]
        self.state = state
        self.negations: list[str] = []
        self.words = self._take_prefixes(self.written)
        self.status: int | subprocess.Popen[bytes] = 0
        self.stdout: IO[bytes] | None = None
        self.stderr: IO[bytes] | None = None

    def _take_prefixes(self, words: list[str]) -> list[str]:
        while words:
            name = os.path.basename(words[0])
            if name == "env" and len(words) > 1:
                self.state = lit_shell.ShellEnvironment(self.state.cwd, self.state.env)
                words = lit_shell.updateEnv(self.state, words) or ["env"]
            elif name in _NEGATIONS:
                expects_crash = name == "not" and words[1:2] == ["--crash"]
                self.negations.append("not --crash" if expects_crash else name)
                words = words[1 + expects_crash :]
            else:
                return words
        raise Unresolved(f"'{self.negations[-1]}' needs a command")

    def wait(self) -> int:
        return self.status if isinstance(self.status, int) else self.status.wait()

    def verdict(self) -> int:
        status = self.wait()
        for negation in reversed(self.negations):
            if negation == "not --crash":
                status = int(status >= 0)
            elif status >= 0 or negation == "!":  # `not` wants an error, and a crash is none
                status = int(status == 0)
        return status

    def finished(self) -> Finished:
        output = _content(self.stdout), _content(self.stderr)
        return Finished(shlex.join(self.written), self.verdict(), self.wait(), *output)


class Shell:
    """The folder and environment of one test, which `cd` and `export` change."""

    def __init__(
        self, folder: str, environment: Mapping[str, str], find_tool: Callable[[str], Tool | None]
    ) -> None:
        self._state = lit_shell.ShellEnvironment(folder, environment)
        self._find_tool = find_tool
        self.failed: list[Finished] = []  # the last pipeline that failed

    def run(self, commands: Any) -> int:
        """The exit status of a pipeline, or of several joined by `;`, `&&` and `||`."""
        if not isinstance(commands, Seq):
            try:
                return self._run_pipeline(commands)
            except lit_shell.InternalShellError as problem:
                raise Unresolved(problem.message) from None
            except OSError as problem:
                raise Unresolved(f"'{problem.filename}': {problem.strerror}") from None
        if commands.op == "&":
            raise Unresolved("unsupported shell operator: '&'")
        status = self.run(commands.lhs)
        goes_on = commands.op == ";" or (status == 0) == (commands.op == "&&")
        return self.run(commands.rhs) if goes_on else status

    def _run_pipeline(self, pipeline: Any) -> int:
        stages = [_Stage(command, self._state) for command in pipeline.commands]
        with ExitStack() as files:
            source: IO[bytes] | None = None
            for stage in stages:
                if stage.words[0] in _BUILTINS and (len(stages) == 1 or stage.words[0] != "echo"):
                    self._run_builtin(stage, len(stages) == 1, files)
                else:
                    source = self._start(stage, source, stage is stages[-1], files)
            statuses = [stage.verdict() for stage in stages]
            failures = [each for each in statuses[0 if pipeline.pipe_err else -1 :] if each]
            if failures:
                self.failed = [stage.finished() for stage in stages]
        return failures[-1] if failures else 0

    def _run_builtin(self, stage: _Stage, is_alone: bool, files: ExitStack) -> None:
        if not is_alone or stage.state is not self._state:
            raise Unresolved(f"'{stage.words[0]}' cannot be in a pipeline or follow 'env'")
        result = _BUILTINS[stage.words[0]](Command(stage.words, stage.redirects), self._state)
        stage.status = result.exitCode
        stage.stderr = files.enter_context(unnamed_file(result.stderr.encode(errors="replace")))

    def _start(
        self, stage: _Stage, source: IO[bytes] | None, is_last: bool, files: ExitStack
    ) -> IO[bytes] | None:
        """Run a tool to its end, or start a program. The result is the next command's input."""
        tool = self._find_tool(stage.words[0])
        with ExitStack() as lent:  # the ends of pipes must close, or their other ends would wait
            if source is None:
                source = lent.enter_context(open(os.devnull, "rb", buffering=0))
            elif not source.seekable():
                lent.enter_context(source)
            stdin, stdout, stderr = _redirect(stage, source, lent)
            piped = writer = None
            if stdout == subprocess.PIPE or stderr == subprocess.STDOUT:
                if tool or is_last:
                    piped = writer = stage.stdout = files.enter_context(unnamed_file())
                else:
                    piped, writer = _pipe(files, lent)
            if stderr == subprocess.PIPE:
                stderr = stage.stderr = files.enter_context(unnamed_file())
            stdout, stderr = (
                writer if isinstance(each, int) else each for each in (stdout, stderr)
            )
            assert stdout and stderr
            streams = stdin.fileno(), stdout.fileno(), stderr.fileno()
            call = Call(
                stage.words, stage.state.cwd, stage.state.env, *streams, bool(stage.negations)
            )
            stage.status = tool(call) if tool else spawn(call)
        if tool and piped:
            piped.seek(0)
        return piped


def _redirect(stage: _Stage, source: IO[bytes], lent: ExitStack) -> list[Any]:
    """Three files, or for an output that is not redirected, subprocess's PIPE or STDOUT."""
    opened: list[Any] = []
    try:
        command = Command(stage.words, stage.redirects)
        return list(lit_shell.processRedirects(command, source, stage.state, opened))
    finally:
        for _, _, file, _ in opened:
            lent.enter_context(file)


def _pipe(reader_owner: ExitStack, writer_owner: ExitStack) -> tuple[IO[bytes], IO[bytes]]:
    reading, writing = os.pipe()
    return (
        reader_owner.enter_context(open(reading, "rb", buffering=0)),
        writer_owner.enter_context(open(writing, "wb", buffering=0)),
    )


def _reveal(word: Any) -> Any:
    return GlobItem(reveal(word.pattern)) if isinstance(word, GlobItem) else reveal(word)


def _content(file: IO[bytes] | None) -> bytes:
    if file is None:
        return b""
    file.seek(0)
    return file.read()
