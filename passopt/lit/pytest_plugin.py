"""Collects lit tests as pytest items, in the folders that `passopt_lit_paths` names.

pytest imports this in every project where passopt is installed, so it loads the rest lazily.
"""

from __future__ import annotations

import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import pytest

from passopt.lit.outcome import Outcome


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("passopt_lit_paths", "Folders of lit tests to collect", "paths")
    parser.addini("passopt_lit_as_passopt", "Commands to run as passopt, such as mlir-opt", "args")
    parser.addini("passopt_lit_params", "NAME=VALUE pairs for lit_config.params", "args")
    parser.addini("passopt_lit_timeout", "Seconds that a lit test may take; 0 is no limit")


def pytest_sessionstart(session: pytest.Session) -> None:
    if session.config.getini("passopt_lit_paths"):
        session.config.pluginmanager.register(LitTests(session.config))


class LitTests:
    """The lit tests of one pytest process, and the server that runs them."""

    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        pairs = (each.partition("=") for each in config.getini("passopt_lit_params"))
        self._parameters = {name: value for name, _, value in pairs}
        timeout = config.getini("passopt_lit_timeout")
        try:
            self._timeout = float(timeout) if timeout else None
        except ValueError:
            raise pytest.UsageError(f"passopt_lit_timeout: '{timeout}' is no number") from None
        self._server: subprocess.Popen[str] | None = None
        self._indices = {path: index for index, path in enumerate(self._find_all())}

    def _find_all(self) -> list[Path]:
        from passopt.lit.suites import ConfigurationError, Suites

        suites = Suites(self._parameters)
        found: dict[Path, None] = {}
        for root in self._config.getini("passopt_lit_paths"):
            try:
                tests = suites.find(str(root))
            except ConfigurationError as problem:
                raise pytest.UsageError(str(problem)) from None
            if not tests:
                raise pytest.UsageError(f"passopt_lit_paths: found no test in '{root}'")
            found |= dict.fromkeys(_key(Path(test.getSourcePath())) for test in tests)
        return list(found)

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> LitFile | None:
        if _key(file_path) not in self._indices:
            return None
        return LitFile.from_parent(parent, path=file_path, tests=self)

    def pytest_sessionfinish(self) -> None:
        self._stop_server()

    def run(self, path: Path) -> Outcome:
        server = self._server = self._server or self._start_server()
        assert server.stdin and server.stdout
        reply = ""
        try:
            with suppress(BrokenPipeError):
                print(self._indices[_key(path)], file=server.stdin, flush=True)
            reply = server.stdout.readline()
        finally:
            if (
                not reply
            ):  # it died, or we were interrupted and its answer would go to the next test
                self._stop_server()
        return Outcome(*json.loads(reply)) if reply else Outcome("CRASH", "the test server died")

    def _start_server(self) -> subprocess.Popen[str]:
        server = subprocess.Popen(
            [sys.executable, "-P", "-m", "passopt.lit.server"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        setup = {
            "paths": list(map(str, self._indices)),
            "parameters": self._parameters,
            "timeout": self._timeout,
            "aliases": self._config.getini("passopt_lit_as_passopt"),
        }
        print(json.dumps(setup), file=server.stdin)
        return server

    def _stop_server(self) -> None:
        if self._server is not None:
            with suppress(BrokenPipeError), self._server:
                self._server.terminate()
            self._server = None


class LitFile(pytest.File):
    def __init__(self, *, tests: LitTests, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.tests = tests

    def collect(self) -> Iterator[LitItem]:
        yield LitItem.from_parent(self, name="run")


class LitItem(pytest.Item):
    def runtest(self) -> None:
        assert isinstance(self.parent, LitFile)
        outcome = self.parent.tests.run(self.path)
        if outcome.is_failure:
            pytest.fail(f"{outcome.code}: {outcome.detail}", pytrace=False)
        if outcome.code == "UNSUPPORTED":
            pytest.skip(outcome.detail)
        if outcome.code == "XFAIL":
            pytest.xfail("the test has an XFAIL line")

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.path.name


def _key(path: Path) -> Path:
    """lit follows links to a suite's folder, and pytest does not."""
    return path.parent.resolve() / path.name
